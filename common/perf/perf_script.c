#include "common/perf/perf_script.h"

#include "common/number/number.h"

enum { CACHE_LIMIT = 16 * 1024 * 1024 };

#define FIELDS_CURE "perf script -F must keep time or event"

enum line_kind { LINE_BLANK, LINE_KNOWN, LINE_HEADER, LINE_REMARK, LINE_STRAY };

/* A line in the cache. For a source line, the frame is the one above with that source. */
struct known_line {
    struct perf_frame frame;
    struct text text;
    bool is_source;
    struct known_line *successor; /* what came next the last time, or NULL */
};

/* The lines from one header, or from a frame that has none, to the next. */
struct record {
    bool is_open, has_header;
    bool payload_is_frame;
    bool after_blank;
    struct known_line *latest; /* the last frame or source line */
    bool ends_cut;             /* if no newline follows the latest line */
};

void perf_script_init(struct perf_script *script, bool skip_bad)
{
    *script = (struct perf_script){.sample.memos = &script->cache.arena,
                                   .bad_records = bad_records_new(skip_bad)};
}

/* Returns NULL if the line is no frame. */
static struct known_line *intern_frame(struct perf_script *script, struct text line)
{
    struct known_line *known = map_find(&script->cache, line);
    struct perf_frame parsed;

    if (known || !perf_line_parse_frame(text_trim_end(line), &parsed))
        return known;
    known = map_get(&script->cache, line, sizeof *known, NULL);
    known->text = map_key(known);
    struct text *fields[] = {&parsed.symbol, &parsed.dso};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        fields[i]->data = known->text.data + (fields[i]->length ? fields[i]->data - line.data : 0);
    known->frame = parsed;
    return known;
}

/* A frame with its source line is a frame of its own. No line holds the LF in its key. */
static struct known_line *intern_source(struct perf_script *script, const struct perf_frame *frame,
                                        struct text line)
{
    uintptr_t address = (uintptr_t)frame;
    bool added;

    buffer_set(&script->key, line);
    buffer_add_byte(&script->key, '\n');
    buffer_add(&script->key, MAP_KEY(address));
    struct known_line *known =
        map_get(&script->cache, buffer_text(&script->key), sizeof *known, &added);
    if (added) {
        *known = (struct known_line){*frame, {map_key(known).data, line.length}, true};
        known->frame.memo = NULL;
        perf_line_parse_source(known->text, &known->frame);
    }
    return known;
}

/* The header is parsed in a copy, as the lines after it may push it out of the input's buffer. */
static bool read_header(struct perf_script *script, struct text line)
{
    struct buffer *copy = &script->header_lines[script->spare_line];
    struct perf_header header;

    buffer_set(copy, line);
    if (!perf_line_parse_header(buffer_text(copy), &header))
        return false;
    script->next_header = header;
    script->spare_line ^= 1;
    return true;
}

static inline enum line_kind classify(struct perf_script *script, const struct record *record,
                                      struct text line, struct known_line **known)
{
    if (*line.data == '\t' && (*known = intern_frame(script, line)))
        return LINE_KNOWN;
    line = text_trim_end(line);
    if (!line.length)
        return LINE_BLANK;
    if (read_header(script, line))
        return LINE_HEADER;
    if (perf_line_is_remark(line))
        return LINE_REMARK;
    if ((*known = intern_frame(script, line)) && (is_blank(*line.data) || (*known)->frame.has_dso))
        return LINE_KNOWN;
    if (!record->latest || record->latest->is_source || !text_starts_with(line, TEXT("  ")))
        return LINE_STRAY;
    *known = intern_source(script, &record->latest->frame, line);
    return LINE_KNOWN;
}

static inline void add_line(struct perf_script *script, struct record *record,
                            struct known_line *known)
{
    struct perf_sample *sample = &script->sample;

    record->latest = known;
    if (known->is_source) {
        sample->frames.items[sample->frames.count - 1] = &known->frame;
        record->ends_cut = false;
        return;
    }
    if (record->payload_is_frame)
        sample->frames.count = 0;
    *ARRAY_PUSH(&sample->frames) = &known->frame;
    record->is_open = true;
    record->payload_is_frame = record->after_blank = false;
    record->ends_cut = script->last_frame_had_dso && !known->frame.has_dso;
    script->last_frame_had_dso = known->frame.has_dso;
}

/* A function mostly has the caller that it had last time, and checking that takes no hashing. */
static inline void add_foreseen_lines(struct perf_script *script, struct input *input,
                                      struct record *record)
{
    for (struct known_line *next; (next = record->latest->successor);) {
        if (!input_take_line_if(input, next->text))
            break;
        add_line(script, record, next);
    }
}

static void begin_sample(struct perf_script *script, struct record *record)
{
    const struct perf_header *header = &script->next_header;
    struct text payload = header->payload;
    struct known_line *known = payload.length ? intern_frame(script, payload) : NULL;

    script->sample.event = header->event;
    script->sample.comm = header->comm;
    script->sample.pid = header->pid;
    script->sample.tid = header->tid;
    script->period = header->period;
    *record = (struct record){
        .is_open = true, .has_header = true, .ends_cut = script->last_frame_was_payload};
    if (known &&
        (known->frame.has_dso || text_end(text_take_word(&payload)) - header->payload.data >= 16)) {
        add_line(script, record, known);
        record->payload_is_frame = true;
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
    struct known_line *known = NULL;
    enum line_kind kind = classify(script, record, line, &known);

    if (!record->is_open)
        script->line = input->line;
    switch (kind) {
    case LINE_KNOWN:
        if (record->latest)
            record->latest->successor = known;
        add_line(script, record, known);
        add_foreseen_lines(script, input, record);
        return true;
    case LINE_BLANK:
        record->after_blank = true;
        record->ends_cut = *line.data == '\t'; /* the indent of a frame */
        return true;
    case LINE_HEADER:
        script->has_next_header = record->is_open;
        if (!record->is_open)
            begin_sample(script, record);
        return !script->has_next_header;
    case LINE_STRAY:
        note_stray(script, input, line);
        record->ends_cut = false;
        return !(record->is_open && record->after_blank);
    default:
        record->ends_cut = false;
        return true;
    }
}

static struct record read_record(struct perf_script *script, struct input *input)
{
    struct record record = {0};
    struct text line;

    if (script->cache.arena.size > CACHE_LIMIT)
        map_release(&script->cache);
    script->sample.frames.count = 0;
    if (script->has_next_header) {
        script->has_next_header = false;
        script->line = input->line;
        begin_sample(script, &record);
    }
    while (input_next_line(input, &line) && read_line(script, input, &record, line))
        continue;
    script->last_frame_was_payload = record.payload_is_frame;
    return record;
}

static const char *find_problem(struct perf_script *script, const struct input *input,
                                const struct record *record)
{
    struct text period = script->period;

    if (!record->has_header)
        return "frames with no header above them; " FIELDS_CURE;
    if (record->ends_cut && !script->has_next_header && input_is_cut(input))
        return "the last sample ends inside a frame";
    script->sample.weight = 1;
    if (period.length && !number_parse_unsigned(period, &script->sample.weight))
        return "the period does not fit 64 bits";
    return NULL;
}

const struct perf_sample *perf_script_next(struct perf_script *script, struct input *input)
{
    for (struct record record; (record = read_record(script, input)).is_open;) {
        const char *problem = find_problem(script, input, &record);
        if (!problem) {
            script->bad_records.good_count++;
            return &script->sample;
        }
        bool cut = !script->has_next_header && input_is_cut(input);
        bad_records_reject_at(&script->bad_records, input->name, script->line, cut, "%s", problem);
    }
    return NULL;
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
    map_release(&script->cache);
    buffer_release(&script->header_lines[0]);
    buffer_release(&script->header_lines[1]);
    buffer_release(&script->key);
    buffer_release(&script->first_stray);
}
