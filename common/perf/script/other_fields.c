#include "common/perf/script/other_fields.h"

#include "common/base/scan.h"
#include "common/perf/script/frame_line.h"

/*
 * perf pads the numbers among these fields to 16 columns. It puts one more blank before the ip, and
 * one after the event. A *width* here is that of a word and the blanks before it.
 */
enum { NUMBER_WIDTH = 16, IP_WIDTH = 17, FIRST_IP_WIDTH = 18, LINE_NUMBER_COLUMNS = 8 };

struct word {
    struct text blanks, text;
    struct text after;
};

static struct word first_word(struct text rest)
{
    struct word word = {.blanks = text_take_while(&rest, is_blank)};

    word.text = text_take_while(&rest, is_not_blank);
    word.after = rest;
    return word;
}

static bool is_number(struct word word, size_t least_width)
{
    return word.blanks.length + word.text.length >= least_width &&
           word.text.length <= NUMBER_WIDTH && text_is_all(word.text, is_hex_digit);
}

static bool starts_registers(struct word word)
{
    return text_drop_prefix(&word.text, TEXT("ABI:")) && text_is_all(word.text, is_digit);
}

bool other_fields_is_label(struct text name)
{
    return text_equals(name, TEXT("insn")) || text_equals(name, TEXT("ilen")) ||
           text_equals(name, TEXT("IPC"));
}

/* Registers, insn, insnlen, ipc or disasm. */
static bool starts_labelled_field(struct word word)
{
    return starts_registers(word) || text_ends_with(word.blanks, TEXT("\t\t")) ||
           (text_drop_suffix(&word.text, TEXT(":")) && other_fields_is_label(word.text));
}

/* A branch is "from/to/P/X/A/cycles", where each flag may be a dash, and the P an M or a PN. */
static bool has_branch(struct text text)
{
    for (size_t i = 1; i + 4 < text.length; i++) {
        const char *at = text.data + i;
        if (at[0] == '/' && at[2] == '/' && at[4] == '/' && text_has(TEXT("PMN-"), at[-1]) &&
            text_has(TEXT("X-"), at[1]) && text_has(TEXT("A-"), at[3]))
            return true;
    }
    return false;
}

static bool is_page_size(struct text word)
{
    return text_equals(word, TEXT("N/A")) ||
           (text_take_while(&word, is_digit).length && word.length == 1 &&
            text_has(TEXT("BKMGT"), *word.data));
}

static struct text without_page_sizes(struct text text)
{
    for (struct text rest = text; is_page_size(text_take_last_word(&rest));)
        text = text_trim_end(rest);
    return text;
}

/* Whether the word starts a trailing field other than a number, or the target of a branch. */
static bool starts_trailing_field(struct word word)
{
    return starts_labelled_field(word) ||
           (text_equals(word.text, TEXT("=>")) && is_number(first_word(word.after), NUMBER_WIDTH));
}

/* `text` up to the next field after its first word, though with any branch stack. */
static struct text until_next_field(struct text text)
{
    for (struct word word = first_word(first_word(text).after); word.text.length;
         word = first_word(word.after))
        if (is_number(word, NUMBER_WIDTH) || starts_trailing_field(word))
            return text_between(text.data, word.blanks.data);
    return without_page_sizes(text);
}

/* Whether the parenthesis at `at`, which has bytes on both sides, opens the path of a dso. */
static bool opens_dso(const char *at)
{
    return at[-1] == ' ' && at[0] == '(' && (at[1] == '/' || at[1] == '[');
}

/*
 * Cuts a frame off from the branch stack that follows it. brstack and brstackoff start with " 0x",
 * but brstacksym touches the frame, and then only a dso shows the end. Returns false if none does.
 */
static bool drop_branches(struct text *frame)
{
    size_t depth = 0;

    for (const char *at = frame->data + 1; at + 1 < text_end(*frame); at++) {
        bool closes_dso = depth == 1 && *at == ')';
        if (closes_dso ||
            (!depth && text_starts_with(text_between(at, text_end(*frame)), TEXT(" 0x")))) {
            *frame = text_between(frame->data, at + closes_dso);
            return true;
        }
        if (depth || opens_dso(at))
            depth += (*at == '(') - (*at == ')');
    }
    return false;
}

/* Whether a number that has not quite the look of an ip is one all the same. */
static bool is_plausible_ip(const struct header_line *header, struct word address, struct text text)
{
    struct perf_frame frame;
    bool is_first = address.blanks.data == header->tail.data;

    if (!frame_line_parse(text, &frame))
        return false;
    /* A 16-digit address has no padding to show. It is the kernel's, whose names have no blanks. */
    if (address.text.length == NUMBER_WIDTH && address.blanks.length == 1)
        return frame.has_dso || (!is_first && !text_has(frame.symbol, ' '));
    if (!is_first)
        return true;
    /* perf names the data address of a page fault as it does a frame. */
    if (is_number(address, IP_WIDTH) && scan_find(header->event, TEXT("faults")))
        return false;
    return frame.has_dso || (is_number(address, NUMBER_WIDTH) && frame.symbol.length);
}

bool other_fields_find_frame(const struct header_line *header, struct text *frame)
{
    *frame = (struct text){0};
    for (struct word word = first_word(header->tail); word.text.length;
         word = first_word(word.after)) {
        bool is_first = word.blanks.data == header->tail.data;
        if (starts_registers(word) || (frame->length && starts_trailing_field(word)))
            break;
        if (!is_number(word, is_first ? 0 : IP_WIDTH))
            continue;
        struct text text = until_next_field(text_between(word.blanks.data, text_end(header->tail)));
        bool has_branches = has_branch(text);
        if (has_branches && !drop_branches(&text))
            return false;
        if (is_number(word, FIRST_IP_WIDTH) || is_plausible_ip(header, word, text))
            *frame = text;
        if (has_branches)
            break;
    }
    return true;
}

struct text other_fields_trim_source(struct text line)
{
    line = until_next_field(line);
    if (has_branch(line))
        drop_branches(&line);
    return line;
}

bool other_fields_fill_line(struct text line)
{
    struct word word = first_word(line);
    struct text numbers = without_page_sizes(line);
    bool has_address = !word.after.length || word.after.data == text_end(numbers) ||
                       starts_labelled_field(first_word(word.after));

    return !numbers.length || starts_labelled_field(word) ||
           (word.blanks.length < 2 && has_branch(line)) ||
           (has_address && is_number(word, 0) && word.after.data == line.data + NUMBER_WIDTH);
}

bool other_fields_is_instruction(struct text line)
{
    struct word word = first_word(line);

    if (scan_find(line, TEXT(" (")))
        return false;
    if (text_equals(word.blanks, TEXT("\t\t")))
        return text_is_all(word.text, is_letter);
    if (!word.after.length)
        return text_ends_with(word.text, TEXT(":"));
    return word.text.length == NUMBER_WIDTH && *word.after.data == '\t';
}

/* The line is "|%-8d code". */
bool other_fields_is_source_code(struct text line)
{
    if (!text_drop_prefix(&line, TEXT("|")))
        return false;
    struct text rest = line, number = text_take_while(&rest, is_digit);
    rest = text_trim_start(rest);
    return number.length && (!rest.length || rest.data - line.data > LINE_NUMBER_COLUMNS);
}
