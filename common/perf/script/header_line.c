#include "common/perf/script/header_line.h"

#include "common/number/number.h"

/*
 * A header is "comm pid/tid [cpu] misc date time-of-day time: period event:", and any field may be
 * missing. A comm can hold anything, so the line is read outwards from a word that ends in a colon.
 *
 * perf pads its numbers, which tells them apart where nothing else does. A *width* here is that of
 * a word and the blanks before it.
 */
enum { TID_WIDTH = 6, SECONDS_WIDTH = 6, PERIOD_WIDTH = 11, ADDRESS_WIDTH = 16, TIME_PLACES = 6 };
enum { LATENCY_COMM_WIDTH = 8, LATENCY_CPU_WIDTH = 4, KERNEL_COMM_LIMIT = 15 };

#define RECORD_PREFIX TEXT("PERF_RECORD_")

/* A word, and what stands left of it. */
struct last_word {
    struct text word, before;
    size_t width;
};

/* `text` has no trailing blanks, and neither has the result's `before`. */
static inline struct last_word split_last_word(struct text text)
{
    struct last_word last = {.before = text};

    last.word = text_take_last_while(&last.before, is_not_blank);
    last.before = text_trim_end(last.before);
    last.width = text.length - last.before.length;
    return last;
}

static bool is_misc_letter(char byte)
{
    return is_letter(byte) && text_has(TEXT("KUHGgMESp"), byte);
}

static bool is_cpu(struct text word)
{
    if (!text_drop_prefix(&word, TEXT("[")) || !text_drop_suffix(&word, TEXT("]")))
        return false;
    text_drop_prefix(&word, TEXT("-"));
    return text_is_all(word, is_digit);
}

/* In `shape`, a 0 stands for any digit. */
static bool starts_with_shape(struct text text, struct text shape)
{
    if (text.length < shape.length)
        return false;
    for (size_t i = 0; i < shape.length; i++)
        if (shape.data[i] == '0' ? !is_digit(text.data[i]) : text.data[i] != shape.data[i])
            return false;
    return true;
}

/* Parses "tid" or "pid/tid". */
static bool parse_ids(struct text word, int64_t *pid, int64_t *tid)
{
    const char *slash = scan_until_either(word, '/', '/');

    *pid = PERF_NO_ID;
    if (slash == text_end(word))
        return number_parse_signed(word, tid);
    return number_parse_signed(text_between(word.data, slash), pid) &&
           number_parse_signed(text_between(slash + 1, text_end(word)), tid);
}

/* Under --Latency a line starts as "%8.8s %5d %3d": a comm that is cut short, the ids and a cpu. */
static bool is_latency_layout(struct last_word cpu)
{
    int64_t pid, tid;

    if (cpu.before.length < LATENCY_COMM_WIDTH + TID_WIDTH)
        return false;
    struct last_word ids = split_last_word(cpu.before);
    return ids.before.length == LATENCY_COMM_WIDTH && parse_ids(ids.word, &pid, &tid) &&
           (cpu.width == LATENCY_CPU_WIDTH || pid != PERF_NO_ID);
}

/* The fields machine_pid and vcpu come before the comm. */
static struct text without_guest(struct text comm)
{
    struct text rest = comm;

    if (text_drop_prefix(&rest, TEXT("VM:")) && text_is_all(text_take_word(&rest), is_digit))
        comm = text_trim_start(rest);
    rest = comm;
    if (starts_with_shape(text_take_word(&rest), TEXT("VCPU:000")))
        comm = text_trim_start(rest);
    return comm;
}

/* Parses what stands left of the time. If `is_padded`, the line has kept perf's own spacing. */
static void parse_left(struct text left, bool is_padded, struct header_line *header)
{
    struct last_word last = split_last_word(text_trim_end(left));

    if (starts_with_shape(last.word, TEXT("00:00:00.")) &&
        starts_with_shape(split_last_word(last.before).word, TEXT("0000-00-00")))
        last = split_last_word(split_last_word(last.before).before);
    if (text_is_all(last.word, is_misc_letter) && last.before.length)
        last = split_last_word(last.before);
    if (is_cpu(last.word))
        last = split_last_word(last.before);

    bool has_ids = parse_ids(last.word, &header->pid, &header->tid);
    header->has_latency_layout = has_ids && is_latency_layout(last);
    if (!has_ids || (is_padded && last.width < TID_WIDTH - !last.before.length)) {
        header->pid = header->tid = PERF_NO_ID;
        last.before.length += last.width;
    }
    header->comm = text_trim_start(last.before);
    if (text_starts_with(header->comm, TEXT("V")))
        header->comm = without_guest(header->comm);
}

static bool is_event(struct text word)
{
    return word.length > 1 && text_end(word)[-1] == ':';
}

/* Parses what stands right of the time. Returns false if that is no sample. */
static bool parse_right(struct text right, struct header_line *header)
{
    struct text rest = right, word = text_take_word(&rest);

    header->tail = right;
    header->period = header->event = (struct text){0};
    if (text_is_all(word, is_digit)) {
        struct text number = word, after = rest;
        word = text_take_word(&rest);
        if (is_event(word) || text_end(number) - right.data < ADDRESS_WIDTH) {
            header->period = number;
            header->tail = after;
        }
    }
    if (is_event(word)) {
        header->event = (struct text){word.data, word.length - 1};
        header->tail = rest;
    }
    return !text_starts_with(word, RECORD_PREFIX);
}

/* Parses a line whose timestamp has `seconds` and ends at `colon`. */
static bool parse_timed(struct text line, struct text seconds, const char *colon,
                        struct header_line *header)
{
    struct text left = text_trim_end(text_between(line.data, seconds.data));

    if (!parse_right(text_between(colon + 1, text_end(line)), header))
        return false;
    parse_left(left,
               text_end(seconds) - text_end(left) >= SECONDS_WIDTH && header->period.length &&
                   text_end(header->period) - (colon + 1) == PERIOD_WIDTH,
               header);
    return true;
}

/* Parses a line that has no time, and whose event ends at `colon`. */
static bool parse_untimed(struct text line, const char *colon, struct header_line *header)
{
    struct last_word event = split_last_word(text_between(line.data, colon));
    struct last_word period = split_last_word(event.before);
    bool has_period = text_is_all(period.word, is_digit) && period.width >= PERIOD_WIDTH - 1;

    *header = (struct header_line){.event = event.word,
                                   .period = has_period ? period.word : (struct text){0},
                                   .tail = text_between(colon + 1, text_end(line))};
    parse_left(has_period ? period.before : event.before, false, header);
    return event.word.length && header->comm.length && (has_period || header->tid != PERF_NO_ID);
}

/* If `left` ends in a timestamp of at least so many places, returns its seconds; else nothing. */
static inline struct text find_seconds(struct text left, size_t places)
{
    if (text_take_last_while(&left, is_digit).length < places ||
        !text_drop_suffix(&left, TEXT(".")))
        return (struct text){0};
    struct text seconds = text_take_last_while(&left, is_digit);
    return left.length && !is_blank(text_end(left)[-1]) ? (struct text){0} : seconds;
}

/* The next colon from `from` on that ends a word, or else the line's end. */
static inline const char *find_closing_colon(struct text line, const char *from)
{
    for (;; from++) {
        from = scan_until_either(text_between(from, text_end(line)), ':', ':');
        if (from + 1 >= text_end(line) || is_blank(from[1]))
            return from;
    }
}

/* Parses a line that has a timestamp of few places, or none. */
static bool parse_without_full_time(struct text line, struct header_line *header)
{
    if (text_starts_with(line, TEXT("# ")) || scan_find(line, RECORD_PREFIX))
        return false;
    line = text_trim_start(line); /* or each try would pass over the indent again */
    for (const char *colon = find_closing_colon(line, line.data); colon < text_end(line);
         colon = find_closing_colon(line, colon + 1)) {
        struct text seconds = find_seconds(text_between(line.data, colon), 1);
        if (seconds.length)
            return parse_timed(line, seconds, colon, header) && header->event.length;
        if (parse_untimed(line, colon, header))
            return true;
    }
    return false;
}

static bool parse_with_full_time(struct text line, struct header_line *header)
{
    for (const char *colon = find_closing_colon(line, line.data); colon < text_end(line);
         colon = find_closing_colon(line, colon + 1)) {
        struct text seconds = find_seconds(text_between(line.data, colon), TIME_PLACES);
        if (seconds.length)
            return parse_timed(line, seconds, colon, header);
    }
    return false;
}

/* A full timestamp is looked for first, wherever it stands, so that no comm can pass for one. */
bool header_line_parse(struct text line, struct header_line *header)
{
    header->has_time = parse_with_full_time(line, header);
    return header->has_time || parse_without_full_time(line, header);
}

bool header_line_is_remark(struct text line)
{
    return text_starts_with(line, TEXT("#")) || scan_find(line, RECORD_PREFIX);
}

/* Some tools print names longer than the kernel's, but none has padded numbers between its words.
 */
bool header_line_follows_cut_header(const struct header_line *header)
{
    int64_t pid, tid;

    if (header->comm.length <= KERNEL_COMM_LIMIT)
        return false;
    for (struct last_word last = split_last_word(header->comm); last.before.length;) {
        if (last.width > last.word.length + 1)
            return true;
        last = split_last_word(last.before);
        if (last.before.length && last.width >= TID_WIDTH && parse_ids(last.word, &pid, &tid))
            return true;
    }
    return false;
}

/* A tracepoint's text may quote a time, but hardly with the other fields of a header around it. */
bool header_line_is_within(struct text text, const struct header_line *model)
{
    struct header_line inner;

    if (parse_with_full_time(text, &inner))
        return (inner.tid != PERF_NO_ID || model->tid == PERF_NO_ID) &&
               (inner.event.length || !model->event.length);
    return !model->has_time && parse_without_full_time(text, &inner) &&
           text_equals(inner.event, model->event);
}
