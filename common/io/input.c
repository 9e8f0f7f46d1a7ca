#include "common/io/input.h"

#include "common/base/memory.h"
#include "common/io/diag.h"

enum { READ_SIZE = 256 * 1024 };

void input_open(struct input *input, const char *name)
{
    *input = (struct input){.name = name};
    source_open(&input->source, name);
    input->next = input->end = buffer_reserve(&input->bytes, (size_t)2 * READ_SIZE);
}

void input_close(struct input *input)
{
    source_close(&input->source);
    buffer_release(&input->bytes);
}

/* What has been read past the last whole line. */
static struct text unfinished(const struct input *input)
{
    return text_between(input->end, input->bytes.data + input->bytes.length);
}

static uint64_t line_at(const struct input *input, const char *place)
{
    return input->line + 1 + scan_count(text_between(input->next, place), '\n');
}

/* Drops what has been taken, reads once, and returns the new bytes. */
static struct text read_more(struct input *input)
{
    struct buffer *bytes = &input->bytes;
    size_t taken = (size_t)(input->next - bytes->data), whole = (size_t)(input->end - input->next);

    bytes->length -= taken;
    if (taken)
        memmove(bytes->data, input->next, bytes->length);
    char *room = buffer_reserve(bytes, READ_SIZE + 1);
    input->next = bytes->data;
    input->end = bytes->data + whole;

    size_t count = source_read(&input->source, room, READ_SIZE);
    memset(room + count, 0, SCAN_PADDING);
    bytes->length += count;
    input->exhausted = count == 0;
    return (struct text){room, count};
}

void input_refuse_binary(const char *name, uint64_t line, struct text text)
{
    const char *nul = memchr(text.data, '\0', text.length);
    if (!nul)
        return;
    if (text_starts_with(text, TEXT("\xff\xfe")) || text_starts_with(text, TEXT("\xfe\xff")))
        diag_die_at(name, line,
                    "UTF-16 text reads as binary; save it as UTF-8, or use iconv -f UTF-16");
    if (text_starts_with(text, TEXT("PERFILE2")))
        diag_die_at(name, line,
                    "binary data, not text; use perf-fold or perf script on a perf.data");
    diag_die_at(name, line + scan_count(text_between(text.data, nul), '\n'),
                "binary data, not text; gzip needs zcat or a name in .gz, "
                "zstd and xz need unpacking, and UTF-16 needs iconv");
}

static void refuse_binary(const struct input *input, struct text text)
{
    if (text_has(text, '\0'))
        input_refuse_binary(input->name, line_at(input, text.data), text);
}

/* Refuses a first line that has no end, unless it ends at a CR. */
static void refuse_lone_carriage_returns(const struct input *input, struct text line)
{
    while (text_drop_suffix(&line, TEXT("\r")))
        continue;
    if (line_at(input, line.data) == 1 && text_has(line, '\r'))
        diag_die_at(input->name, 1, INPUT_LONE_CR_PROBLEM);
}

static void refuse_long_line(const struct input *input, struct text line)
{
    if (line.length <= INPUT_LINE_LIMIT)
        return;
    refuse_binary(input, line);
    refuse_lone_carriage_returns(input, line);
    diag_die_at(input->name, line_at(input, line.data), "line is longer than the limit of 64 MiB");
}

/* Whether nothing needs refusing or removing, as is usual. A NUL follows all that was read. */
static bool is_clean(struct text text)
{
    return strchrnul(text.data, '\r') >= text_end(text) && !text_has(text, *BYTE_ORDER_MARK.data);
}

/* Rewrites whole lines in place, and returns their new end. */
static char *clean_lines(char *to, const char *end)
{
    for (const char *from = to; from < end;) {
        struct text line = text_between(from, scan_for(from, '\n'));
        from = text_end(line) + 1;
        /* Not only on the first line: cat joins files with their marks. */
        text_drop_prefix(&line, BYTE_ORDER_MARK);
        while (text_drop_suffix(&line, TEXT("\r")))
            continue;
        memmove(to, line.data, line.length);
        to += line.length;
        *to++ = '\n';
    }
    return to;
}

/* Adds the lines up to `end` to those at hand. */
static void admit_lines(struct input *input, const char *end)
{
    struct text lines = text_between(input->end, end);

    refuse_long_line(input, text_between(lines.data, memchr(lines.data, '\n', lines.length)));
    input->end = end;
    if (is_clean(lines))
        return;
    refuse_binary(input, lines);

    struct text rest = unfinished(input);
    char *start = input->bytes.data + (lines.data - input->bytes.data);
    input->end = memmove(clean_lines(start, end), rest.data, rest.length);
    input->bytes.length -= (size_t)(end - input->end);
    input->bytes.data[input->bytes.length] = '\0';
}

static bool admit_last_line(struct input *input)
{
    struct text line = unfinished(input);
    if (!line.length)
        return false;
    refuse_binary(input, line);
    refuse_lone_carriage_returns(input, line);
    input->bytes.data[input->bytes.length++] = '\n';
    input->lacked_final_newline = true;
    admit_lines(input, text_end(line) + 1);
    return true;
}

bool input_fill(struct input *input)
{
    for (struct text fresh = unfinished(input);; fresh = read_more(input)) {
        const char *newline = memrchr(fresh.data, '\n', fresh.length);
        if (newline) {
            admit_lines(input, newline + 1);
            return true;
        }
        if (input->exhausted)
            return admit_last_line(input);
        refuse_long_line(input, unfinished(input));
    }
}

struct text input_peek_lines(struct input *input, size_t count)
{
    size_t length = 0;
    for (; count && (input->next + length < input->end || input_fill(input)); count--)
        length = (size_t)(scan_for(input->next + length, '\n') + 1 - input->next);
    return (struct text){input->next, length};
}

struct text input_peek_raw(struct input *input, size_t count)
{
    while (input->bytes.length < count && !input->exhausted)
        read_more(input);
    return buffer_text(&input->bytes);
}
