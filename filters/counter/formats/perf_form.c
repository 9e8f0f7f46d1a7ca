#include "filters/counter/formats/perf_form.h"

enum { MOST_KEPT_SERIES = 64 * 1024, NANOSECONDS_IN_MSEC = 1000 * 1000 };

/* A tick is a stretch of rows with one time, or with none. They are numbered from 1. */
struct event {
    uint64_t last_tick;
};

/* The rows of one event in one scope. */
struct series {
    uint64_t last_tick;
    struct event *event;
    struct target *sum;
    bool is_in_msec;
    struct text scope, name, unit; /* within its key */
    struct series *next;           /* that came after it last time, and so likely will again */
};

struct run {
    uint64_t mark_line, counted_rows;
    bool has_rows, has_timed_rows;
    /* Of its last row: */
    bool had_time;
    scaled time;
    unsigned scope_kind;
    const struct event *event;
};

struct perf_reader {
    struct reading *reading;
    struct input *input;
    struct key_plan plan;
    struct run run;
    uint64_t tick;
    bool has_marks, lacks_marks;
    struct map series, events;
    struct series *latest;
    struct buffer series_key;
};

static void end_run(struct perf_reader *reader, enum run_ending ending)
{
    struct reading *reading = reader->reading;

    if (reader->run.mark_line && !reader->run.has_rows && ending != RUN_DROPPED)
        sightings_add(&reading->empty_runs, reader->input, reader->run.mark_line);
    if (ending != RUN_DROPPED)
        reading->merger->bad_records->good_count += reader->run.counted_rows;
    merger_end_run(reading->merger, ending, reader->input);
    reader->run = (struct run){0};
    reader->tick++;
    /* Each run may bring new thread ids. */
    if (map_count(&reader->series) > MOST_KEPT_SERIES) {
        map_release(&reader->series);
        reader->latest = NULL;
    }
}

static void begin_marked_run(struct perf_reader *reader, uint64_t line)
{
    end_run(reader, RUN_MISSING_IF_EVERY_PART_IS);
    reader->run.mark_line = line;
    reader->has_marks = true;
}

static void start_series(struct perf_reader *reader, struct series *series,
                         const struct perf_row *row)
{
    static const char ns[sizeof "ns" + SCAN_PADDING] = "ns";
    struct text key = map_key(series);

    text_take_field(&key, '\0', &series->scope);
    text_take_field(&key, '\0', &series->name);
    series->unit = key;
    series->is_in_msec = text_equals(row->unit, TEXT("msec"));
    const struct text cells[] = {row->scope, row->event,
                                 series->is_in_msec ? text_from(ns) : row->unit};
    series->sum = merger_target(reader->reading->merger, &reader->plan, cells);
    series->event = map_get(&reader->events, row->event, sizeof *series->event, NULL);
}

static struct series *look_up_series(struct perf_reader *reader, const struct perf_row *row)
{
    struct buffer *key = &reader->series_key;
    char *room = buffer_reserve(key, row->scope.length + row->event.length + row->unit.length + 2);
    char *end = key_copy_padded(room, row->scope);
    bool added;

    *end++ = '\0';
    end = key_copy_padded(end, row->event);
    *end++ = '\0';
    end = key_copy_padded(end, row->unit);
    struct series *series =
        map_get(&reader->series, text_between(room, end), sizeof *series, &added);
    if (added)
        start_series(reader, series, row);
    return series;
}

static inline bool equals_padded(struct text a, struct text b)
{
    if (a.length != b.length || a.length > SCAN_WIDTH)
        return text_equals(a, b);
    return !(scan_bits(scan_load(a.data) != scan_load(b.data)) & ((1U << a.length) - 1));
}

static struct series *series_of(struct perf_reader *reader, const struct perf_row *row)
{
    struct series *series = reader->latest ? reader->latest->next : NULL;

    if (series && equals_padded(series->name, row->event) &&
        equals_padded(series->scope, row->scope) && equals_padded(series->unit, row->unit))
        return series;
    return look_up_series(reader, row);
}

static bool is_same_tick(const struct run *run, const struct perf_row *row)
{
    return row->has_time == run->had_time && (!row->has_time || row->time == run->time);
}

/* Why the row cannot belong to the run under way, or NULL. */
static const char *sign_of_new_run(const struct perf_reader *reader, const struct perf_row *row,
                                   const struct series *series)
{
    const struct run *run = &reader->run;

    if (!run->has_rows)
        return NULL;
    if (row->scope_kind != run->scope_kind)
        return "has another kind of scope than the row before";
    if (row->has_time && (!run->had_time || row->time < run->time))
        return "goes back in time";
    if (!is_same_tick(run, row))
        return NULL;
    bool event_returns = row->scope_kind == SCOPE_THREAD && series->event != run->event &&
                         series->event->last_tick == reader->tick;
    return series->last_tick == reader->tick || event_returns ? "comes twice" : NULL;
}

static scaled in_nanoseconds(const struct perf_reader *reader, scaled msec)
{
    if ((msec < 0 ? -msec : msec) > (VALUE_LIMIT - 1) / NANOSECONDS_IN_MSEC)
        diag_die_at(reader->input->name, reader->input->line,
                    "the value in ns reaches the limit of 2^64");
    return msec * NANOSECONDS_IN_MSEC;
}

static void count_row(struct perf_reader *reader, const struct perf_row *row,
                      const struct series *series)
{
    struct reading *reading = reader->reading;
    bool has_value = row->value != VALUE_MISSING;

    if (has_value && row->is_estimate)
        sightings_add(&reading->estimates, reader->input, reader->input->line);
    merger_add(reading->merger, series->sum,
               has_value && series->is_in_msec ? in_nanoseconds(reader, row->value) : row->value);
    reader->run.counted_rows++;
}

/* Finds the row's series, after ending the run under way if the row begins another. */
static struct series *place_row(struct perf_reader *reader, const struct perf_row *row)
{
    struct series *series = series_of(reader, row);
    const char *sign = sign_of_new_run(reader, row, series);

    if (!sign)
        return series;
    if (reader->has_marks)
        diag_die_at(reader->input->name, reader->input->line,
                    "'%.*s' %s in one run; if perf was given the event twice, tell the two apart "
                    "with name=, and if this is another run, use perf stat -o FILE --append",
                    TEXT_SHOWN(row->event), sign);
    end_run(reader, RUN_MISSING_IF_EVERY_PART_IS);
    return series_of(reader, row);
}

static void take_row(struct perf_reader *reader, const struct perf_row *row)
{
    struct series *series = place_row(reader, row);
    struct run *run = &reader->run;

    if ((row->has_time || row->scope_kind == SCOPE_THREAD) && !reader->has_marks &&
        !reader->lacks_marks) {
        reader->lacks_marks = true;
        sightings_add(&reader->reading->unmarked_rows, reader->input, reader->input->line);
    }
    if (reader->latest)
        reader->latest->next = series;
    reader->latest = series;
    reader->tick += !is_same_tick(run, row);
    series->last_tick = series->event->last_tick = reader->tick;
    run->has_rows = true;
    run->has_timed_rows |= row->has_time;
    run->had_time = row->has_time;
    run->time = row->time;
    run->scope_kind = row->scope_kind;
    run->event = series->event;
    /* Rows with no time after timed ones are perf's own sum of them. */
    if (row->has_time || !run->has_timed_rows)
        count_row(reader, row, series);
}

static void reject_row(struct perf_reader *reader, enum perf_verdict verdict, const char *problem)
{
    struct bad_records *bad_records = reader->reading->merger->bad_records;
    const struct input *input = reader->input;

    if (input_is_cut(input) && strcmp(problem, PERF_REPEAT_PROBLEM) != 0 &&
        strcmp(problem, PERF_COMMA_PROBLEM) != 0) {
        bad_records_reject(bad_records, input, input->line,
                           "the row ends early, so its whole run is left out");
        end_run(reader, RUN_DROPPED);
    } else if (verdict == PERF_REFUSED) {
        diag_die_at(input->name, input->line, "%s", problem);
    } else {
        bad_records_reject(bad_records, input, input->line, "%s", problem);
    }
}

static void read_rows(struct perf_reader *reader, bool is_json)
{
    struct input *input = reader->input;
    struct perf_json json = {0};
    struct perf_row row = {0};
    char separator = ',';

    for (struct text whole; input_next_line(input, &whole);) {
        struct text line = text_trim_end(whole);
        if (!line.length)
            continue;
        if (perf_form_marks_run(line)) {
            begin_marked_run(reader, input->line);
            continue;
        }
        enum perf_verdict verdict =
            is_json ? perf_json_parse(&json, whole, &row) : perf_csv_parse(line, &separator, &row);
        if (verdict == PERF_COUNTER)
            take_row(reader, &row);
        else if (verdict == PERF_METRIC_ONLY)
            sightings_add(&reader->reading->metric_rows, input, input->line);
        else if (*line.data != '#')
            reject_row(reader, verdict, row.problem);
    }
    perf_json_release(&json);
}

void perf_form_read(struct reading *reading, struct input *input, bool is_json,
                    const struct sightings *run_marks)
{
    struct labels *labels = reading->merger->labels;
    struct perf_reader reader = {
        .reading = reading, .input = input, .plan = {.labels = labels, .input = input}, .tick = 1};

    key_plan_add(&reader.plan, labels->thread, 0);
    key_plan_add(&reader.plan, labels->counter, 1);
    key_plan_add(&reader.plan, labels->unit, 2);
    key_plan_finish(&reader.plan);
    reading->merger->sums_run = true;
    for (uint64_t i = 0; i < run_marks->count; i++)
        begin_marked_run(&reader, run_marks->line);
    read_rows(&reader, is_json);
    end_run(&reader, RUN_MISSING_IF_EVERY_PART_IS);
    reading->merger->sums_run = false;

    key_plan_release(&reader.plan);
    map_release(&reader.series);
    map_release(&reader.events);
    buffer_release(&reader.series_key);
}
