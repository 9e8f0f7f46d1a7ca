#include "common/perf_script.h"

#include "common/number.h"

enum { CACHE_LIMIT = 16 * 1024 * 1024 };

#define FIELDS_CURE "perf script -F must keep time or event"

enum line_kind { LINE_BLANK, LINE_FRAME, LINE_SOURCE, LINE_HEADER, LINE_REMARK, LINE_STRAY };

/* The lines from one header, or from a frame that has none, to the next. */
struct record {
    bool is_open, has_header;
    bool payload_is_frame;
    bool after_blank, after_frame;
    bool ends_cut; /* if no newline follows the latest line */
};

/* Returns NULL if the line is no frame. */
static struct perf_frame *intern_frame(struct perf_script *script, struct text line)
{
    struct perf_frame *frame = map_find(&script->cache, line), parsed;

    if (frame || !perf_line_parse_frame(text_trim_end(line), &parsed))
        return frame;
    frame = map_get(&script->cache, line, sizeof *frame, NULL);
    *frame = parsed;
    struct text *fields[] = {&frame->address, &frame->symbol, &frame->offset, &frame->dso};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        fields[i]->data =
            map_key(frame).data + (fields[i]->length ? fields[i]->data - line.data : 0);
    return frame;
}

/* A frame with its source line is a frame of its own. No line holds the LF in its key. */
static void attach_source(struct perf_script *script, struct perf_frame **frame, struct text line)
{
    bool added;

    buffer_set(&script->key, line);
    buffer_add_byte(&script->key, '\n');
    buffer_add(&script->key, MAP_KEY(*frame));
    struct perf_frame *sourced =
        map_get(&script->cache, buffer_text(&script->key), sizeof *sourced, &added);
    if (added) {
        *sourced = **frame;
        sourced->memo = NULL;
        perf_line_parse_source((struct text){map_key(sourced).data, line.length}, sourced);
    }
    *frame = sourced;
}

/* The header is parsed in a copy, as the lines after it may push it out of the input's buffer. */
static bool read_header(struct perf_script *script, struct text line)
{
    struct buffer *copy = &script->header_lines[script->spare_line];

    buffer_set(copy, line);
    if (!perf_line_parse_header(buffer_text(copy), &script->next_header))
        return false;
    script->spare_line ^= 1;
    return true;
}

static inline enum line_kind classify(struct perf_script *script, const struct record *record,
                                      struct text line, struct perf_frame **frame)
{
    if (*line.data == '\t' && (*frame = intern_frame(script, line)))
        return LINE_FRAME;
    line = text_trim_end(line);
    if (!line.length)
        return LINE_BLANK;
    if (read_header(script, line))
        return LINE_HEADER;
    if (perf_line_is_remark(line))
        return LINE_REMARK;
    if ((*frame = intern_frame(script, line)) && (is_blank(*line.data) || (*frame)->has_dso))
        return LINE_FRAME;
    return record->after_frame && text_starts_with(line, TEXT("  ")) ? LINE_SOURCE : LINE_STRAY;
}

static inline void add_frame(struct perf_script *script, struct record *record,
                             struct perf_frame *frame)
{
    *ARRAY_PUSH(&script->sample.frames) = frame;
    record->after_frame = true;
    record->after_blank = false;
    record->ends_cut = script->last_frame_had_dso && !frame->has_dso;
    script->last_frame_had_dso = frame->has_dso;
}

static void begin_sample(struct perf_script *script, struct record *record)
{
    struct text payload = script->next_header.payload;
    struct perf_frame *frame = payload.length ? intern_frame(script, payload) : NULL;

    script->sample.header = script->next_header;
    *record = (struct record){.is_open = true,
                              .has_header = true,
                              .payload_is_frame = frame && (frame->has_dso || frame->is_padded),
                              .ends_cut = script->last_frame_was_payload};
    if (record->payload_is_frame)
        add_frame(script, record, frame);
}

static void note_stray(struct perf_script *script, const struct input *input, struct text line)
{
    if (script->stray_lines++ == 0)
        buffer_printf(&script->first_stray, "%s:%" PRIu64 ": '%.*s'", input->name, input->line,
                      TEXT_SHOWN(text_trim(line)));
}

/* Returns false if the line ends the record. */
static inline bool read_line(struct perf_script *script, const struct input *input,
                             struct record *record, struct text line)
{
    struct perf_sample *sample = &script->sample;
    struct perf_frame *frame = NULL;
    enum line_kind kind = classify(script, record, line, &frame);

    if (!record->is_open)
        sample->line = input->line;
    switch (kind) {
    case LINE_FRAME:
        if (record->payload_is_frame)
            sample->frames.count = 0;
        record->payload_is_frame = false;
        record->is_open = true;
        add_frame(script, record, frame);
        return true;
    case LINE_SOURCE:
        attach_source(script, &sample->frames.items[sample->frames.count - 1], text_trim_end(line));
        record->after_frame = record->ends_cut = false;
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
        script->sample.line = input->line;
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
    struct text period = script->sample.header.period;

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
            script->tally->good++;
            return &script->sample;
        }
        bool cut = !script->has_next_header && input_is_cut(input);
        tally_reject_at(script->tally, input->name, script->sample.line, cut, "%s", problem);
    }
    return NULL;
}

void perf_script_finish(struct perf_script *script)
{
    if (script->stray_lines && !script->tally->good)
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
