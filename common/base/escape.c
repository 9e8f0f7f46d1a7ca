#include "common/base/escape.h"

#include "common/base/scan.h"
#include "common/base/utf8.h"

/*
 * Copies bytes from `rest` up to the first that `is_special` marks, and says whether there is one.
 * The search runs over the copy, which is padded though the original may not be.
 */
static inline bool copy_plain(struct buffer *out, struct text *rest,
                              scan_vector (*is_special)(scan_vector))
{
    enum { PIECE = 256 }; /* bounds what is copied in vain before each special byte */

    while (rest->length) {
        size_t count = rest->length < PIECE ? rest->length : PIECE;
        char *copy = memcpy(buffer_reserve(out, count), rest->data, count);
        size_t plain = (size_t)(scan_until((struct text){copy, count}, is_special) - copy);
        out->length += plain;
        *rest = text_after(*rest, plain);
        if (plain < count)
            return true;
    }
    return false;
}

static scan_vector special_in_tsv(scan_vector bytes)
{
    return (bytes == '\t') | (bytes == '\n') | (bytes == '\r') | (bytes == '\\');
}

void escape_tsv(struct buffer *out, struct text text)
{
    static const char letters[] = {['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r', ['\\'] = '\\'};

    for (; copy_plain(out, &text, special_in_tsv); text = text_after(text, 1)) {
        buffer_add_byte(out, '\\');
        buffer_add_byte(out, letters[(unsigned char)*text.data]);
    }
}

static bool needs_csv_guard(struct text text)
{
    return text.length && text_has(TEXT("=+-@'\t\r"), *text.data);
}

static scan_vector special_in_csv(scan_vector bytes)
{
    return bytes == '"';
}

void escape_csv(struct buffer *out, struct text text)
{
    buffer_add_byte(out, '"');
    if (needs_csv_guard(text))
        buffer_add_byte(out, '\'');
    for (; copy_plain(out, &text, special_in_csv); text = text_after(text, 1))
        buffer_add(out, TEXT("\"\""));
    buffer_add_byte(out, '"');
}

struct text escape_csv_unguard(struct text text)
{
    struct text rest = text;
    return text_drop_prefix(&rest, TEXT("'")) && needs_csv_guard(rest) ? rest : text;
}

/* Lanes are signed, so this takes in the bytes above ASCII too. */
static scan_vector not_printable_ascii(scan_vector bytes)
{
    return (bytes < ' ') | (bytes == 0x7f);
}

static scan_vector special_in_json(scan_vector bytes)
{
    return not_printable_ascii(bytes) | (bytes == '"') | (bytes == '\\');
}

void escape_json(struct buffer *out, struct text text)
{
    buffer_add_byte(out, '"');
    while (copy_plain(out, &text, special_in_json)) {
        const char *start = text.data;
        int32_t character = utf8_take(&text);
        if (character == '"' || character == '\\')
            buffer_add_bytes(out, (char[]){'\\', *start}, 2);
        else if (character == UTF8_INVALID)
            buffer_add(out, TEXT("\\ufffd"));
        else if (character < 0xa0)
            buffer_printf(out, "\\u%04x", (unsigned)character);
        else
            buffer_add(out, text_between(start, text.data));
    }
    buffer_add_byte(out, '"');
}

/* Graphviz trips over a bracket that stands alone. */
static scan_vector special_in_markup(scan_vector bytes)
{
    return (bytes == '<') | (bytes == '>') | (bytes == '&') | (bytes == ']');
}

void escape_markup(struct buffer *out, struct text printable)
{
    for (; copy_plain(out, &printable, special_in_markup); printable = text_after(printable, 1))
        buffer_printf(out, "&#%d;", *printable.data);
}

static bool is_letter_or_digit(char byte)
{
    return is_letter(byte) || is_digit(byte);
}

void escape_markdown(struct buffer *out, struct text printable)
{
    const char *end = text_end(printable);

    for (const char *byte = printable.data; byte < end; byte++) {
        /* An underscore within a word starts no emphasis. */
        bool is_within_word = *byte == '_' && byte > printable.data && byte + 1 < end &&
                              is_letter_or_digit(byte[-1]) && is_letter_or_digit(byte[1]);
        if (text_has(TEXT("\\`*_[]<>|~&$"), *byte) && !is_within_word)
            buffer_add_byte(out, '\\');
        buffer_add_byte(out, *byte);
    }
}

void escape_terminal(struct buffer *out, struct text text)
{
    while (copy_plain(out, &text, not_printable_ascii)) {
        const char *start = text.data;
        if (utf8_character_width(utf8_take(&text)) >= 0)
            buffer_add(out, text_between(start, text.data));
        else
            for (; start < text.data; start++)
                buffer_printf(out, "\\x%02x", (unsigned char)*start);
    }
}
