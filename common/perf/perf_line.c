#include "common/perf/perf_line.h"

#include "common/number/number.h"
#include "common/perf/dso.h"

/* The widths that perf pads its fields to, and the digits of its shortest timestamp. */
enum { PERIOD_COLUMNS = 10, ADDRESS_COLUMNS = 16, TIME_PLACES = 6 };

#define RECORD_PREFIX TEXT("PERF_RECORD_")

static bool is_misc_letter(char byte)
{
    return is_letter(byte) && text_has(TEXT("KUHGgMESp"), byte);
}

static bool is_cpu(struct text word)
{
    int64_t cpu;
    return text_drop_prefix(&word, TEXT("[")) && text_drop_suffix(&word, TEXT("]")) &&
           number_parse_signed(word, &cpu);
}

/* Parses "tid" or "pid/tid". */
static bool parse_ids(struct text word, struct perf_header *header)
{
    const char *slash = scan_until_either(word, '/', '/');

    header->pid = PERF_NO_ID;
    if (slash == text_end(word))
        return number_parse_signed(word, &header->tid);
    return number_parse_signed(text_between(word.data, slash), &header->pid) &&
           number_parse_signed(text_between(slash + 1, text_end(word)), &header->tid);
}

/* What stands left of the timestamp, from the right: misc letters, [cpu], ids and comm. */
static void parse_left(struct text left, struct perf_header *header)
{
    struct text word = text_take_last_word(&left);

    if (text_is_all(word, is_misc_letter) && text_trim_end(left).length)
        word = text_take_last_word(&left);
    if (is_cpu(word))
        word = text_take_last_word(&left);
    if (!parse_ids(word, header)) {
        header->pid = header->tid = PERF_NO_ID;
        left.length += word.length;
    }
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
           (header->period.length || header->tid != PERF_NO_ID);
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
            *header = (struct perf_header){0};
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

    *frame = (struct perf_frame){0};
    if (!number_parse_hex(address, &frame->address) || (rest.length && !is_blank(*rest.data)))
        return false;
    frame->has_dso = take_dso(&rest, &frame->dso);
    frame->dso = dso_plain_path(frame->dso);
    frame->is_inlined = text_equals(frame->dso, TEXT("inlined"));
    if (frame->is_inlined)
        frame->dso.length = 0;

    struct text symbol = frame->symbol = text_trim(rest);
    struct text offset = text_take_last_while(&symbol, is_hex_digit);
    if (offset.length && text_drop_suffix(&symbol, TEXT("+0x"))) {
        frame->symbol = symbol;
        frame->has_offset = number_parse_hex(offset, &frame->offset);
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
