#include "common/perf/perf_line.h"

#include "common/base/memory.h"
#include "common/base/scan.h"

/* The widths that perf pads its fields to, and the digits of its shortest timestamp. */
enum { PERIOD_COLUMNS = 10, ADDRESS_COLUMNS = 16, TIME_PLACES = 6 };

#define RECORD_PREFIX TEXT("PERF_RECORD_")

static bool is_misc_letter(char byte)
{
    switch (byte) {
    case 'K':
    case 'U':
    case 'H':
    case 'G':
    case 'g':
    case 'M':
    case 'E':
    case 'S':
    case 'p':
        return true;
    default:
        return false;
    }
}

static bool is_id(struct text word)
{
    text_drop_prefix(&word, TEXT("-"));
    return text_is_all(word, is_digit);
}

static bool is_cpu(struct text word)
{
    return text_drop_prefix(&word, TEXT("[")) && text_drop_suffix(&word, TEXT("]")) && is_id(word);
}

static bool parse_ids(struct text word, struct perf_header *header)
{
    struct text pid = word, tid = text_take_last_while(&pid, is_digit);

    if (text_drop_suffix(&pid, TEXT("-")))
        tid = text_between(text_end(pid), text_end(word));
    if (!tid.length || (*tid.data == '-' && !is_id(tid)) ||
        (pid.length && !(text_drop_suffix(&pid, TEXT("/")) && is_id(pid))))
        return false;
    header->pid = pid;
    header->tid = tid;
    return true;
}

/* What stands left of the timestamp, from the right: misc letters, [cpu], ids and comm. */
static void parse_left(struct text left, struct perf_header *header)
{
    struct text word = text_take_last_word(&left);

    if (text_is_all(word, is_misc_letter) && text_trim_end(left).length)
        word = text_take_last_word(&left);
    if (is_cpu(word))
        word = text_take_last_word(&left);
    if (!parse_ids(word, header))
        left.length += word.length;
    header->comm = text_trim(left);
}

static bool is_event(struct text word)
{
    return word.length > 1 && text_end(word)[-1] == ':';
}

/* What stands right of it: the period, the event and the payload. */
static bool parse_right(struct text right, struct perf_header *header)
{
    struct text rest = right, word = text_take_word(&rest);

    header->payload = right;
    if (text_is_all(word, is_digit)) {
        struct text number = word, after = rest;
        word = text_take_word(&rest);
        if (is_event(word) || text_end(number) - right.data < ADDRESS_COLUMNS) {
            header->period = number;
            header->payload = after;
        }
    }
    if (is_event(word)) {
        header->event = (struct text){word.data, word.length - 1};
        header->payload = rest;
    }
    return !text_starts_with(word, RECORD_PREFIX);
}

/* If `left` ends in a timestamp, takes that off and returns its number of places; else 0. */
static size_t take_timestamp(struct text *left)
{
    struct text rest = *left;
    size_t places = text_take_last_while(&rest, is_digit).length;

    if (!text_drop_suffix(&rest, TEXT(".")) || !text_take_last_while(&rest, is_digit).length ||
        (rest.length && !is_blank(text_end(rest)[-1])))
        return 0;
    *left = rest;
    return places;
}

/* The next colon from `from` on that ends a word, or else the line's end. */
static const char *find_closing_colon(struct text line, const char *from)
{
    for (;; from++) {
        from = scan_until_either(text_between(from, text_end(line)), ':', ':');
        if (from + 1 >= text_end(line) || is_blank(from[1]))
            return from;
    }
}

/* With no timestamp, only perf's padding tells a period from a tid. */
static bool parse_untimed(struct text left, struct text right, struct perf_header *header)
{
    struct text event = text_take_last_while(&left, is_not_blank), rest = left;
    struct text number = text_take_last_word(&rest);

    *header = (struct perf_header){.event = event, .payload = right};
    if (text_is_all(number, is_digit) &&
        text_end(number) - text_end(text_trim_end(rest)) >= PERIOD_COLUMNS) {
        header->period = number;
        left = rest;
    }
    parse_left(left, header);
    return event.length && !text_starts_with(event, RECORD_PREFIX) && header->comm.length &&
           (header->period.length || header->tid.length);
}

/* Tries each word that ends in a colon as the anchor. If `strict`, only a full timestamp is one. */
static bool parse_anchored(struct text line, bool strict, struct perf_header *header)
{
    const char *end = text_end(line);

    /* Or else each try would pass over the indent again. */
    line = text_trim_start(line);
    for (const char *colon = find_closing_colon(line, line.data); colon < end;
         colon = find_closing_colon(line, colon + 1)) {
        struct text left = text_between(line.data, colon), right = text_between(colon + 1, end);
        struct text before_time = left;
        if (take_timestamp(&before_time) >= (strict ? TIME_PLACES : 1)) {
            *header = (struct perf_header){.is_timed = strict};
            parse_left(before_time, header);
            return parse_right(right, header) && (strict || header->event.length);
        }
        if (!strict && parse_untimed(left, right, header))
            return true;
    }
    return false;
}

/* A real timestamp anchors the line wherever it stands, so that no comm can pass for an anchor. */
bool perf_line_parse_header(struct text line, struct perf_header *header)
{
    return parse_anchored(line, true, header) ||
           (!text_starts_with(line, TEXT("# ")) && !scan_find(line, RECORD_PREFIX) &&
            parse_anchored(line, false, header));
}

static bool differ_only_in_digits(const char *a, const char *b, size_t length)
{
    for (size_t at = 0; at < length; at += SCAN_WIDTH) {
        scan_vector left = scan_load(a + at), right = scan_load(b + at);
        unsigned differences =
            scan_bits((left != right) & ~(scan_are_digits(left) & scan_are_digits(right)));
        if (differences && at + (size_t)__builtin_ctz(differences) < length)
            return false;
    }
    return true;
}

/* Up to its event, a timed header parses the same whatever its digits are. */
bool perf_line_move_header(struct perf_header *header, const char *old_line, struct text line)
{
    if (!header->is_timed || !header->event.length)
        return false;
    size_t length = (size_t)(header->payload.data - old_line);
    if (line.length < length || (line.length > length && !is_blank(line.data[length])) ||
        !differ_only_in_digits(old_line, line.data, length))
        return false;

    struct text *fields[] = {&header->comm, &header->pid, &header->tid, &header->period,
                             &header->event};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        fields[i]->data = line.data + (fields[i]->length ? fields[i]->data - old_line : 0);
    header->payload = text_after(line, length);
    return true;
}

/* Takes " (dso)" off the end of `rest`. */
static bool take_dso(struct text *rest, struct text *dso)
{
    size_t depth = 0;

    if (!text_ends_with(*rest, TEXT(")")))
        return false;
    for (const char *at = text_end(*rest) - 1; at > rest->data; at--) {
        depth += *at == ')';
        if (*at == '(' && --depth == 0) {
            if (!is_blank(at[-1]))
                return false;
            *dso = text_between(at + 1, text_end(*rest) - 1);
            *rest = text_between(rest->data, at);
            return true;
        }
    }
    return false;
}

bool perf_line_parse_frame(struct text line, struct perf_frame *frame)
{
    struct text rest = text_trim_start(line), address = text_take_while(&rest, is_hex_digit);

    if (!address.length || (rest.length && !is_blank(*rest.data)))
        return false;
    *frame = (struct perf_frame){.address = address,
                                 .is_padded = rest.data - line.data >= ADDRESS_COLUMNS};
    frame->has_dso = take_dso(&rest, &frame->dso);
    frame->dso = perf_line_plain_dso(frame->dso);
    frame->is_inlined = text_equals(frame->dso, TEXT("inlined"));
    if (frame->is_inlined)
        frame->dso.length = 0;

    struct text symbol = frame->symbol = text_trim(rest);
    struct text offset = text_take_last_while(&symbol, is_hex_digit);
    if (offset.length && text_drop_suffix(&symbol, TEXT("+0x"))) {
        frame->symbol = symbol;
        frame->offset = offset;
    }
    if (text_equals(frame->symbol, TEXT("[unknown]")))
        frame->symbol.length = 0;
    return true;
}

void perf_line_parse_source(struct text line, struct perf_frame *frame)
{
    frame->is_inlined |= text_drop_suffix(&line, TEXT(" (inlined)"));

    /* Where perf finds no line, it prints "??:0", or the dso and the address. */
    struct text source = text_trim(line), file = source;
    if (text_take_last_while(&file, is_digit).length && text_drop_suffix(&file, TEXT(":")) &&
        file.length && !text_equals(file, TEXT("??")))
        frame->source = source;
}

bool perf_line_is_remark(struct text line)
{
    return text_starts_with(line, TEXT("#")) || scan_find(line, RECORD_PREFIX);
}
