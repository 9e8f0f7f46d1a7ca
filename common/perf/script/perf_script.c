#include "common/perf/script/perf_script.h"

#include "common/number/number.h"
#include "common/perf/script/other_fields.h"

enum { ADDRESS_COLUMNS = 16, COMM_COLUMNS = 16 };

#define FIELDS_CURE "perf script -F must keep time or event"
#define FUSED "a header starts in the middle of this line, as when cat joins a file that was cut"

enum line_kind {
    LINE_FRAME, /* or its source line */
    LINE_HEADER,
    LINE_FUSED, /* a part of a call chain, and then a header */
    LINE_END,   /* a blank line, or fields that come after the frames */
    LINE_REMARK,
    LINE_STRAY,
};

/* The lines from one header, or from a frame that has none, to the next header. */
struct record {
    struct cached_line *latest; /* the last frame or source line */
    const char *problem;        /* the first thing that is wrong with it, or null */
    uint64_t problem_line;
    bool is_open, has_header;
    bool has_frame_on_header;
    bool has_ended; /* a blank line or the trailing fields came after the last frame */
    bool looks_cut; /* the latest line is not whole, if no newline follows it */
};

void perf_script_init(struct perf_script *script, bool skip_bad)
{
    *script = (struct perf_script){.sample.memos = &script->cache.lines.arena,
                                   .bad_records = bad_records_new(skip_bad),
                                   .header = &script->headers[0],
                                   .next_header = &script->headers[1]};
}

static void note_problem(struct record *record, uint64_t line, const char *problem)
{
    record->is_open = true;
    if (!record->problem) {
        record->problem = problem;
        record->problem_line = line;
    }
}

/*
 * Whether a header has the indent of the call chain above it, and so follows a line that was cut.
 * perf indents a header only where there are no chains, to end the comm in a fixed column.
 */
static bool continues_chain(const struct perf_script *script, const struct record *record)
{
    const char *line = script->next_header->line.data;
    struct text comm = script->next_header->fields.comm;

    if (!is_blank(*line) || !record->has_header || record->has_ended ||
        is_blank(*script->header->line.data))
        return false;
    return *line == '\t' || (record->latest && !record->has_frame_on_header && comm.length &&
                             text_end(comm) - line != COMM_COLUMNS);
}

static enum line_kind classify_header(const struct perf_script *script, const struct record *record)
{
    struct text event = script->next_header->fields.event;

    /* The field metric repeats the start of the header, and goes on with "\tmetric:". */
    if (text_equals(event, TEXT("metric")) && event.data[-1] == '\t')
        return LINE_REMARK;
    return continues_chain(script, record) ? LINE_FUSED : LINE_HEADER;
}

/* Classifies a line that has no trailing blanks, and is not a frame with perf's usual indent. */
static inline enum line_kind classify_other(struct perf_script *script, const struct record *record,
                                            struct text line, struct cached_line **cached)
{
    struct kept_header *next = script->next_header;

    if (!line.length || (*line.data == '|' && other_fields_is_source_code(line)))
        return LINE_END;
    if (header_line_parse(line, &next->fields) &&
        (next->fields.has_time || !other_fields_is_label(next->fields.event))) {
        buffer_set(&next->line, line);
        header_line_move(&next->fields, line.data, next->line.data);
        return classify_header(script, record);
    }
    if ((*cached = frame_cache_find(&script->cache, line)) && is_blank(*line.data))
        return LINE_FRAME;
    if (record->is_open && other_fields_fill_line(line))
        return LINE_END;
    if (header_line_is_remark(line))
        return LINE_REMARK;
    if ((*cached = frame_cache_get(&script->cache, line)) &&
        (is_blank(*line.data) || (*cached)->frame.has_dso))
        return LINE_FRAME;
    if (!record->latest || record->latest->is_source || !text_starts_with(line, TEXT("  ")))
        return LINE_STRAY;
    *cached =
        frame_cache_get_source(&script->cache, record->latest, other_fields_trim_source(line));
    return LINE_FRAME;
}

static inline enum line_kind classify(struct perf_script *script, const struct record *record,
                                      struct text line, struct cached_line **cached)
{
    if (*line.data == '\t') {
        if ((*cached = frame_cache_find(&script->cache, line)))
            return LINE_FRAME;
        if (record->has_header && *script->header->line.data != '\t' &&
            header_line_is_within(text_trim_end(line), &script->header->fields))
            return LINE_FUSED;
        if (other_fields_is_instruction(text_trim_end(line)))
            return LINE_END;
        if ((*cached = frame_cache_get(&script->cache, line)))
            return LINE_FRAME;
    }
    return classify_other(script, record, text_trim_end(line), cached);
}

static inline void add_line(struct perf_script *script, struct record *record,
                            struct cached_line *cached)
{
    struct perf_sample *sample = &script->sample;

    record->latest = cached;
    if (cached->is_source) {
        sample->frames.items[sample->frames.count - 1] = &cached->frame;
        record->looks_cut = false;
        return;
    }
    /* A call chain starts with the sampled ip, so what came before it was another field. */
    if (record->has_frame_on_header)
        sample->frames.count = 0;
    *ARRAY_PUSH(&sample->frames) = &cached->frame;
    record->has_frame_on_header = record->has_ended = false;
    record->looks_cut = script->last_frame_had_dso && !cached->frame.has_dso;
    script->last_frame_had_dso = cached->frame.has_dso;
}

/* A function mostly has the caller that it had last time, and checking that takes no hashing. */
static inline void add_predicted_lines(struct perf_script *script, struct input *input,
                                       struct record *record)
{
    for (struct cached_line *next; (next = record->latest->successor);) {
        if (!input_take_line_if(input, next->text))
            break;
        add_line(script, record, next);
    }
}

/* A quick test for the first line of a call chain in perf's own layout. */
static bool starts_call_chain(struct text lines)
{
    return lines.length > ADDRESS_COLUMNS + 1 && lines.data[0] == '\t' &&
           is_hex_digit(lines.data[ADDRESS_COLUMNS]) && lines.data[ADDRESS_COLUMNS + 1] == ' ' &&
           lines.data[1] != '\t';
}

/* The frame that a header has in its tail, as where there are no call chains; or null. */
static struct cached_line *read_tail(struct perf_script *script, struct input *input,
                                     struct record *record)
{
    const struct header_line *header = &script->header->fields;
    bool has_chain = starts_call_chain(input_peek(input));
    struct cached_line *cached =
        has_chain ? nullptr : frame_cache_find(&script->cache, header->tail);
    struct text frame = {};

    if (cached && cached->is_whole_tail)
        return cached;
    if (header_line_is_within(header->tail, header))
        note_problem(record, script->line, FUSED);
    else if (!has_chain && !other_fields_find_frame(header, &frame))
        note_problem(record, script->line,
                     "the frame runs into a branch stack; use perf script -F -brstacksym");
    if (record->problem || !frame.length)
        return nullptr;
    cached = frame_cache_get(&script->cache, frame);
    cached->is_whole_tail |= frame.length == header->tail.length;
    return cached;
}

static void begin_sample(struct perf_script *script, struct input *input, struct record *record)
{
    struct kept_header *kept = script->next_header;
    const struct header_line *header = &kept->fields;
    struct perf_sample *sample = &script->sample;

    script->next_header = script->header;
    script->header = kept;
    script->line = input->line;
    *record = (struct record){
        .is_open = true, .has_header = true, .looks_cut = script->last_frame_was_on_header};
    sample->event = header->event;
    sample->comm = header->comm;
    sample->pid = header->pid;
    sample->tid = header->tid;
    sample->weight = 1;
    if (header_line_follows_cut_header(header))
        note_problem(record, input->line, FUSED);
    if (header->has_latency_layout)
        note_problem(record, input->line,
                     "perf script --Latency cuts the comm short; pick fields with -F instead");
    if (header->period.length &&
        number_read_sixteen(header->period.data, &sample->weight) != header->period.length &&
        !number_parse_unsigned(header->period, &sample->weight))
        note_problem(record, input->line, "the period does not fit 64 bits");

    struct cached_line *frame = header->tail.length ? read_tail(script, input, record) : nullptr;
    if (frame) {
        add_line(script, record, frame);
        record->has_frame_on_header = true;
    }
}

static void note_stray(struct perf_script *script, const struct input *input, struct text line)
{
    if (script->stray_lines++ == 0)
        buffer_printf(&script->first_stray, "%s:%" PRIu64 ": '%.*s'", input->name, input->line,
                      TEXT_SHOWN(text_trim(line)));
}

/* Returns false if the line ends the record. */
static inline bool read_line(struct perf_script *script, struct input *input, struct record *record,
                             struct text line)
{
    struct cached_line *cached = nullptr;
    enum line_kind kind = classify(script, record, line, &cached);

    if (cached && kind == LINE_FRAME) {
        if (!record->is_open)
            note_problem(record, input->line, "frames with no header above them; " FIELDS_CURE);
        if (record->latest)
            record->latest->successor = cached;
        add_line(script, record, cached);
        add_predicted_lines(script, input, record);
        return true;
    }
    switch (kind) {
    case LINE_HEADER:
        script->has_next_header = record->is_open;
        if (!record->is_open)
            begin_sample(script, input, record);
        return !script->has_next_header;
    case LINE_FUSED:
        note_problem(record, input->line, FUSED);
        return true;
    case LINE_END:
        record->has_ended = true;
        record->looks_cut = *line.data == '\t' && !text_trim(line).length; /* a frame's indent */
        return true;
    case LINE_STRAY:
        note_stray(script, input, line);
        record->looks_cut = false;
        return !(record->is_open && record->has_ended);
    default:
        record->looks_cut = false;
        return true;
    }
}

static struct record read_record(struct perf_script *script, struct input *input)
{
    struct record record = {};
    struct text line;

    frame_cache_make_room(&script->cache);
    script->sample.frames.count = 0;
    if (script->has_next_header) {
        script->has_next_header = false;
        begin_sample(script, input, &record);
    }
    while (input_next_line(input, &line) && read_line(script, input, &record, line))
        continue;
    script->last_frame_was_on_header = record.has_frame_on_header;
    return record;
}

const struct perf_sample *perf_script_next(struct perf_script *script, struct input *input)
{
    for (struct record record; (record = read_record(script, input)).is_open;) {
        bool is_cut = !script->has_next_header && input_is_cut(input);
        if (is_cut && record.looks_cut)
            note_problem(&record, script->line, "the last sample ends inside a frame");
        if (!record.problem) {
            script->bad_records.good_count++;
            return &script->sample;
        }
        bad_records_reject_at(&script->bad_records, input->name, record.problem_line, is_cut, "%s",
                              record.problem);
    }
    return nullptr;
}

void perf_script_finish(struct perf_script *script)
{
    bad_records_finish(&script->bad_records);
    if (script->stray_lines && !script->bad_records.good_count)
        diag_die("%s is no sample, nor is any other line; the input must come from perf script, "
                 "and " FIELDS_CURE,
                 buffer_string(&script->first_stray));
    if (script->stray_lines)
        diag_warn("skipped %" PRIu64 " stray line%s, the first at %s", script->stray_lines,
                  plural(script->stray_lines), buffer_string(&script->first_stray));
    free(script->sample.frames.items);
    frame_cache_release(&script->cache);
    buffer_release(&script->headers[0].line);
    buffer_release(&script->headers[1].line);
    buffer_release(&script->first_stray);
}
