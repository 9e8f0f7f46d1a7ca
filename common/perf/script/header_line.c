#include "common/perf/script/header_line.h"

#include "common/number/number.h"
#include "common/perf/script/words.h"

/*
 * A header is "comm pid/tid [cpu] misc date time-of-day time: period event:", and any field may be
 * missing. A comm can hold anything, so the line is read outwards from a word that ends in a colon.
 */
enum { TID_WIDTH = 6, SECONDS_WIDTH = 6, PERIOD_WIDTH = 11, ADDRESS_WIDTH = 16, TIME_PLACES = 6 };
enum { LATENCY_COMM_WIDTH = 8, LATENCY_CPU_WIDTH = 4, KERNEL_COMM_LIMIT = 15, HISTORY_SIZE = 16 };

#define RECORD_PREFIX TEXT("PERF_RECORD_")

/* A line that has been read up to some word. It recalls as many words as a header has fields. */
struct cursor {
    const char *line, *first_word;
    struct words words;
    struct word history[HISTORY_SIZE];
    size_t count; /* of the words so far */
};

/* The line's word of this number, counting from 1. Word 0 is an empty one at the line's start. */
INLINE struct word word_number(const struct cursor *cursor, size_t count)
{
    return count ? cursor->history[count % HISTORY_SIZE] : (struct word){{cursor->line, 0}, 0};
}

INLINE void cursor_init(struct cursor *cursor, struct text line)
{
    cursor->line = line.data;
    cursor->words = words_of(line);
    cursor->count = 0;
    struct words ahead = cursor->words;
    cursor->first_word = words_take_edge(&ahead);
}

/* Moves on past the next word that ends in a colon, which it takes off. False if there is none. */
INLINE bool pass_colon(struct cursor *cursor, struct word *word)
{
    while ((*word = words_take(&cursor->words)).text.length) {
        cursor->history[++cursor->count % HISTORY_SIZE] = *word;
        if (text_drop_suffix(&word->text, TEXT(":")))
            return true;
    }
    return false;
}

INLINE bool is_number(struct text word)
{
    return word.length && (number_count_digits(word.data) >= word.length ||
                           (word.length > SCAN_WIDTH && text_is_all(word, is_digit)));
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

INLINE bool take_id(struct text *rest, int64_t *id)
{
    bool is_negative = text_drop_prefix(rest, TEXT("-"));
    uint64_t value;
    size_t digits = number_read_sixteen(rest->data, &value);

    if (!digits || digits > rest->length)
        return false;
    *id = is_negative ? -(int64_t)value : (int64_t)value;
    *rest = text_after(*rest, digits);
    return true;
}

/* Parses "tid" or "pid/tid". */
INLINE bool parse_ids(struct text word, int64_t *pid, int64_t *tid)
{
    *pid = PERF_NO_ID;
    if (!take_id(&word, tid))
        return false;
    if (!text_drop_prefix(&word, TEXT("/")))
        return !word.length;
    *pid = *tid;
    return take_id(&word, tid) && !word.length;
}

/* Under --Latency a line starts as "%8.8s %5d %3d": a comm that is cut short, the ids and a cpu. */
INLINE bool is_latency_layout(const char *line, struct word ids, struct word cpu)
{
    int64_t pid, tid;

    return word_field_start(ids) - line == LATENCY_COMM_WIDTH && ids.width >= TID_WIDTH &&
           parse_ids(ids.text, &pid, &tid) && (cpu.width == LATENCY_CPU_WIDTH || pid != PERF_NO_ID);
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

/* Whether a number is padded as perf pads a tid. One that is not is the end of the comm. */
INLINE bool has_width_of_ids(struct word ids, bool is_first)
{
    return is_first ? ids.width >= TID_WIDTH - 1 && ids.width <= KERNEL_COMM_LIMIT
                    : ids.width >= TID_WIDTH;
}

/* Finds the comm and the ids in the first `count` words. `is_padded`: perf's spacing is intact. */
INLINE void parse_comm_and_ids(const struct cursor *cursor, size_t count, bool is_padded,
                               struct header_line *header)
{
    if (starts_with_shape(word_number(cursor, count).text, TEXT("00:00:00.")) &&
        starts_with_shape(word_number(cursor, count - 1).text, TEXT("0000-00-00")))
        count -= 2;
    if (count > 1 && text_is_all(word_number(cursor, count).text, is_misc_letter))
        count--;
    if (is_cpu(word_number(cursor, count).text))
        count--;

    struct word ids = word_number(cursor, count);
    bool has_ids = count && parse_ids(ids.text, &header->pid, &header->tid);
    header->has_latency_layout =
        has_ids && is_latency_layout(cursor->line, word_number(cursor, count - 1), ids);
    if (has_ids && (!is_padded || has_width_of_ids(ids, count == 1)))
        count--;
    else
        header->pid = header->tid = PERF_NO_ID;
    header->comm = text_between(count ? cursor->first_word : cursor->line,
                                text_end(word_number(cursor, count).text));
}

static bool is_event(struct text word)
{
    return word.length > 1 && text_end(word)[-1] == ':';
}

/* Parses a line whose cursor is past the time. Returns false if that is no sample. */
INLINE bool parse_timed(struct cursor *cursor, size_t seconds_width, struct header_line *header)
{
    struct words *right = &cursor->words;
    struct word period = {};

    header->tail = right->rest;
    header->event = (struct text){};
    struct word word = words_take(right);
    if (is_number(word.text)) {
        struct word number = word;
        struct text after = right->rest;
        word = words_take(right);
        if (is_event(word.text) || number.width < ADDRESS_WIDTH) {
            period = number;
            header->tail = after;
        }
    }
    if (is_event(word.text)) {
        header->event = (struct text){word.text.data, word.text.length - 1};
        header->tail = right->rest;
    }
    header->period = period.text;
    parse_comm_and_ids(cursor, cursor->count - 1,
                       seconds_width >= SECONDS_WIDTH && period.width == PERIOD_WIDTH, header);
    return !text_starts_with(word.text, RECORD_PREFIX);
}

/* Parses a line that has no time, and whose cursor is past the event. */
static bool parse_untimed(const struct cursor *cursor, struct text event,
                          struct header_line *header)
{
    struct word period = word_number(cursor, cursor->count - 1);
    bool has_period = is_number(period.text) && period.width >= PERIOD_WIDTH - 1;

    *header = (struct header_line){.event = event,
                                   .period = has_period ? period.text : (struct text){},
                                   .tail = cursor->words.rest};
    parse_comm_and_ids(cursor, cursor->count - 1 - has_period, false, header);
    return event.length && header->comm.length && (has_period || header->tid != PERF_NO_ID);
}

/* If the word is a time with at least so many places, returns the width of its seconds; else 0. */
INLINE size_t measure_seconds(struct word word, size_t places)
{
    size_t digits = number_count_digits(word.text.data);

    if (!digits || digits + 1 + places > word.text.length || word.text.data[digits] != '.' ||
        !is_number(text_after(word.text, digits + 1)))
        return 0;
    return word.width - 1 - word.text.length + digits;
}

/* Parses a line that has a timestamp of few places, or none. */
static bool parse_without_full_time(struct text line, struct header_line *header)
{
    struct cursor cursor;

    if (!text_has(line, ':') || text_starts_with(line, TEXT("# ")) ||
        scan_find(line, RECORD_PREFIX))
        return false;
    cursor_init(&cursor, line);
    for (struct word word; pass_colon(&cursor, &word);) {
        if (measure_seconds(word, 1))
            return parse_timed(&cursor, 0, header) && header->event.length;
        if (parse_untimed(&cursor, word.text, header))
            return true;
    }
    return false;
}

static bool parse_with_full_time(struct text line, struct header_line *header)
{
    struct cursor cursor;

    cursor_init(&cursor, line);
    for (struct word word; pass_colon(&cursor, &word);) {
        size_t seconds_width = measure_seconds(word, TIME_PLACES);
        if (seconds_width)
            return parse_timed(&cursor, seconds_width, header);
    }
    return false;
}

/* A full timestamp is looked for first, wherever it stands, so that no comm can pass for one. */
bool header_line_parse(struct text line, struct header_line *header)
{
    header->has_time = parse_with_full_time(line, header);
    if (!header->has_time && !parse_without_full_time(line, header))
        return false;
    if (text_starts_with(header->comm, TEXT("V")))
        header->comm = without_guest(header->comm);
    return true;
}

void header_line_move(struct header_line *header, const char *line, const char *copy)
{
    words_move(&header->comm, line, copy);
    words_move(&header->period, line, copy);
    words_move(&header->event, line, copy);
    words_move(&header->tail, line, copy);
}

bool header_line_is_remark(struct text line)
{
    return text_starts_with(line, TEXT("#")) || scan_find(line, RECORD_PREFIX);
}

/* A comm may be longer than the kernel's limit, but it has no padded numbers between its words. */
bool header_line_follows_cut_header(const struct header_line *header)
{
    int64_t pid, tid;

    if (header->comm.length <= KERNEL_COMM_LIMIT)
        return false;
    struct words words = words_of(header->comm);
    for (words_take(&words); words.rest.length;) {
        struct word word = words_take(&words);
        if (word.width > word.text.length + 1 ||
            (words.rest.length && word.width >= TID_WIDTH && parse_ids(word.text, &pid, &tid)))
            return true;
    }
    return false;
}

/* A tracepoint's text may quote a time, but hardly with the other fields of a header around it. */
bool header_line_is_within(struct text text, const struct header_line *model)
{
    struct header_line inner;

    /* The joined file may begin with the banner of --header, or with a record that is no sample. */
    if (text_ends_with(text, TEXT("# ========")))
        return true;
    if (!text_has(text, ':'))
        return false;
    if (scan_find(text, TEXT(": PERF_RECORD_")))
        return true;
    if (parse_with_full_time(text, &inner)) {
        if (inner.event.length && text_equals(inner.event, model->event))
            return true;
        return (inner.tid != PERF_NO_ID || model->tid == PERF_NO_ID) &&
               (inner.event.length || !model->event.length);
    }
    return !model->has_time && parse_without_full_time(text, &inner) &&
           text_equals(inner.event, model->event);
}
