#include "filters/counter/formats/perf_form.h"

#include "filters/counter/formats/perf_row.h"

static const struct notice EMPTY_RUN = {"a run of perf stat has no rows; did its command start?"};
static const struct notice METRIC_ROW = {
    .error = "perf's rows hold no counter; leave out --metric-only"};
static const struct notice UNMARKED_ROW = {"no '# started on' marks where runs begin, so several "
                                           "may count as one; use perf stat -o FILE --append"};
static const struct notice ESTIMATE = {"a counter ran under 100% of the time, so its value is "
                                       "perf's estimate; count fewer events at once"};

enum { MOST_KEPT_SERIES = 64 * 1024, NANOSECONDS_IN_MSEC = 1000 * 1000 };

/* An event in all scopes. A tick is a stretch of rows with one time, or with none; the first is 1.
 */
struct event_state {
    uint64_t last_tick;
};

/* The rows of one event in one scope. */
struct series {
    uint64_t last_tick;
    struct event_state *event;
    void *sum; /* its row among the parts of a run */
    bool is_in_msec;
};

struct run {
    uint64_t mark_line, counted_rows;
    bool has_rows, has_timed_rows;
    /* Of its last row: */
    bool had_time;
    scaled time;
    unsigned scope_kind;
    const struct event_state *event;
};

struct perf_reader {
    struct reading *reading;
    struct input *input;
    struct key_plan plan;
    struct run run;
    uint64_t tick;
    bool has_marks, lacks_marks;
    struct map series, events;
    struct buffer series_key;
};

static void end_run(struct perf_reader *reader, enum run_ending ending)
{
    struct reading *reading = reader->reading;

    if (reader->run.mark_line && !reader->run.has_rows && ending != RUN_DROPPED)
        reading_note(reading, &EMPTY_RUN, reader->run.mark_line);
    if (ending != RUN_DROPPED)
        reading->bad_records.good_count += reader->run.counted_rows;
    run_totals_end(&reading->run, ending, reader->input);
    reader->run = (struct run){0};
    reader->tick++;
    /* Each run may bring new thread ids. */
    if (map_count(&reader->series) > MOST_KEPT_SERIES)
        map_release(&reader->series);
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

    series->is_in_msec = text_equals(row->unit, TEXT("msec"));
    const struct text cells[] = {row->scope, row->event,
                                 series->is_in_msec ? text_from(ns) : row->unit};
    series->sum = observer_row(&reader->reading->run.parts, &reader->plan, cells);
    series->event = map_get(&reader->events, row->event, sizeof *series->event, NULL);
}

static struct series *series_of(struct perf_reader *reader, const struct perf_row *row)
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
        reading_note(reading, &ESTIMATE, reader->input->line);
    reading->run.parts.observe(&reading->run.parts, series->sum,
                               has_value && series->is_in_msec ? in_nanoseconds(reader, row->value)
                                                               : row->value);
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
        reading_note(reader->reading, &UNMARKED_ROW, reader->input->line);
    }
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
    struct bad_records *bad_records = &reader->reading->bad_records;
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
        if (text_starts_with(line, TEXT("# started on"))) {
            begin_marked_run(reader, input->line);
            continue;
        }
        enum perf_verdict verdict =
            is_json ? perf_json_parse(&json, whole, &row) : perf_csv_parse(line, &separator, &row);
        if (verdict == PERF_COUNTER)
            take_row(reader, &row);
        else if (verdict == PERF_METRIC_ONLY)
            reading_note(reader->reading, &METRIC_ROW, input->line);
        else if (*line.data != '#')
            reject_row(reader, verdict, row.problem);
    }
    perf_json_release(&json);
}

static void read_runs(struct reading *reading, bool is_json)
{
    struct labels *labels = reading->labels;
    struct perf_reader reader = {.reading = reading, .input = reading->input, .tick = 1};

    key_plan_init(&reader.plan, labels, reading->input);
    key_plan_add(&reader.plan, labels->thread, 0);
    key_plan_add(&reader.plan, labels->counter, 1);
    key_plan_add(&reader.plan, labels->unit, 2);
    key_plan_finish(&reader.plan);
    read_rows(&reader, is_json);
    end_run(&reader, RUN_MISSING_IF_EVERY_PART_IS);

    key_plan_release(&reader.plan);
    map_release(&reader.series);
    map_release(&reader.events);
    buffer_release(&reader.series_key);
}

static void read_csv(struct reading *reading)
{
    read_runs(reading, false);
}

static void read_json(struct reading *reading)
{
    read_runs(reading, true);
}

static enum form_fit recognises_csv(UNUSED const struct reading *reading, struct head head)
{
    return perf_csv_recognises(head.first) ? FIT_SURE : FIT_NONE;
}

static enum form_fit recognises_json(UNUSED const struct reading *reading, struct head head)
{
    bool fits =
        text_starts_with(head.first, TEXT("{\"")) || text_starts_with(head.first, TEXT("{}"));
    return fits ? FIT_SURE : FIT_NONE;
}

const struct form PERF_FORM = {"perf", recognises_csv, .read = read_csv, .reads_comments = true};
const struct form PERF_JSON_FORM = {"perf-json", recognises_json, .read = read_json,
                                    .reads_comments = true};
