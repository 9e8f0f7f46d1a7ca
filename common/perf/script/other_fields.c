#include "common/perf/script/other_fields.h"

#include "common/perf/script/frame_line.h"
#include "common/perf/script/words.h"

/* perf pads these numbers to 16 columns. The ip has a blank before that, and an event one after. */
enum { NUMBER_WIDTH = 16, IP_WIDTH = 17, FIRST_IP_WIDTH = 18, LINE_NUMBER_COLUMNS = 8 };

static inline bool is_number(struct word word, size_t least_width)
{
    return word.width >= least_width && word.text.length <= NUMBER_WIDTH &&
           text_is_all(word.text, is_hex_digit);
}

static bool follows_two_tabs(struct word word)
{
    return text_ends_with(text_between(word_field_start(word), word.text.data), TEXT("\t\t"));
}

static inline bool starts_registers(struct word word)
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
    return starts_registers(word) || follows_two_tabs(word) ||
           (text_drop_suffix(&word.text, TEXT(":")) && other_fields_is_label(word.text));
}

/* A branch is "from/to/P/X/A/cycles", where each flag may be a dash, and the P an M or a PN. */
static bool has_branch(struct text text)
{
    for (const char *at = text.data + 1; at + 4 < text_end(text); at++) {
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

/* A cgroup is a bare path. The path of a frame ends in a line number, an offset or ")". */
static bool is_cgroup(struct text word)
{
    struct text stem = word;

    if (!text_starts_with(word, TEXT("/")) || text_ends_with(word, TEXT(")")))
        return false;
    return !scan_find(word, TEXT("+0x")) &&
           !(text_take_last_while(&stem, is_digit).length && text_ends_with(stem, TEXT(":")));
}

/* Takes off page sizes and a cgroup, which end a line and have neither label nor padding. */
static struct text without_last_fields(struct text text)
{
    struct text rest = text;

    if (is_cgroup(text_take_last_word(&rest)) && rest.length)
        text = text_trim_end(rest);
    for (rest = text; is_page_size(text_take_last_word(&rest));)
        text = text_trim_end(rest);
    return text;
}

/* Whether the word starts a trailing field other than a number, or the target of a branch. */
static bool starts_trailing_field(struct word word, struct words after)
{
    return starts_labelled_field(word) ||
           (text_equals(word.text, TEXT("=>")) && is_number(words_take(&after), NUMBER_WIDTH));
}

/* The field that starts with `first`, and any branch stack that follows it. */
static struct text whole_field(struct word first, struct words after)
{
    while (after.rest.length) {
        struct word word = words_take(&after);
        if (is_number(word, NUMBER_WIDTH) || starts_trailing_field(word, after))
            return text_between(word_field_start(first), word_field_start(word));
    }
    return without_last_fields(text_between(word_field_start(first), after.rest.data));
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

/* Whether a number is the sampled ip, where its padding alone does not settle that. */
static bool is_plausible_ip(const struct header_line *header, struct word address, struct text text)
{
    struct perf_frame frame;
    bool is_first = word_field_start(address) == header->tail.data;

    if (!frame_line_parse(text, &frame))
        return false;
    /* A 16-digit address has no padding to show. It is the kernel's, whose names have no blanks. */
    if (address.text.length == NUMBER_WIDTH && address.width == IP_WIDTH)
        return frame.has_dso || (!is_first && !text_has(frame.symbol, ' '));
    if (!is_first)
        return true;
    /* perf names the data address of a page fault as it does a frame. */
    if (address.width == IP_WIDTH && scan_find(header->event, TEXT("faults")))
        return false;
    /* After other numbers, data_src goes on with a bar and cgroup with a slash. */
    return frame.has_dso || (address.width >= NUMBER_WIDTH && frame.symbol.length &&
                             !text_has(TEXT("|/"), *frame.symbol.data));
}

bool other_fields_find_frame(const struct header_line *header, struct text *frame)
{
    *frame = (struct text){};
    for (struct words words = words_of(header->tail); words.rest.length;) {
        size_t least_width = words.rest.data == header->tail.data ? 0 : IP_WIDTH;
        struct word word = words_take(&words);
        if (starts_registers(word) || (frame->length && starts_trailing_field(word, words)))
            break;
        if (!is_number(word, least_width))
            continue;
        struct text text = whole_field(word, words);
        bool has_branches = has_branch(text);
        if (has_branches && !drop_branches(&text))
            return false;
        if (word.width >= FIRST_IP_WIDTH || is_plausible_ip(header, word, text))
            *frame = text;
        if (has_branches)
            break;
    }
    return true;
}

struct text other_fields_trim_source(struct text line)
{
    struct words words = words_of(line);
    struct word first = words_take(&words);

    line = whole_field(first, words);
    if (has_branch(line))
        drop_branches(&line);
    return line;
}

bool other_fields_fill_line(struct text line)
{
    struct words words = words_of(without_last_fields(line));
    struct word first = words_take(&words), second = words_take(&words);

    if (first.width == NUMBER_WIDTH && is_number(first, 0))
        first = second;
    return !first.text.length || starts_labelled_field(first) ||
           (!text_starts_with(line, TEXT("  ")) && has_branch(line));
}

bool other_fields_is_instruction(struct text line)
{
    struct words words = words_of(line);
    struct word word = words_take(&words);

    if (!words.rest.length && text_ends_with(word.text, TEXT(":")))
        return true;
    bool is_disassembly = follows_two_tabs(word) ? text_is_all(word.text, is_letter)
                                                 : word.text.length == NUMBER_WIDTH &&
                                                       text_starts_with(words.rest, TEXT("\t"));
    return is_disassembly && !scan_find(line, TEXT(" ("));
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
