#include "filters/counter/perf_stat/perf_runs.h"

#include "common/perf/event_name.h"

#define ESTIMATE_WARNING "a counter ran under 100% of the time, so its value is perf's estimate; "

static const struct notice EMPTY_RUN = {"a run of perf stat has no rows; did its command start?"};
static const struct notice UNMARKED_ROW = {"no '# started on' marks where runs begin, so several "
                                           "may count as one; use perf stat -o FILE --append"};
static const struct notice ESTIMATE = {ESTIMATE_WARNING "count fewer events at once"};
static const struct notice HYBRID_ESTIMATE = {ESTIMATE_WARNING
                                              "keep the program on one kind of core, with taskset"};

enum { MOST_KEPT_SERIES = 64 * 1024, NANOSECONDS_IN_MSEC = 1000 * 1000 };

/*
 * An event in all scopes. A tick is a stretch of rows with one time, or with none; the first is 1.
 */
struct event_state {
    uint64_t last_tick;
    bool is_for_one_kind_of_core;
    struct series *unscoped; /* its latest series that has no scope */
    struct map scoped;       /* a pointer to its latest series in each scope */
};

/* The rows of one event in one scope. */
struct series {
    uint64_t last_tick;
    struct event_state *event;
    void *sum;        /* its row among the parts of a run */
    struct text unit; /* as perf wrote it */
    bool is_in_msec;
};

void perf_runs_init(struct perf_runs *runs, struct reading *reading)
{
    struct labels *labels = reading->labels;

    *runs = (struct perf_runs){.reading = reading, .tick = 1};
    key_plan_init(&runs->plan, labels, reading->input);
    key_plan_add(&runs->plan, labels->thread, 0);
    key_plan_add(&runs->plan, labels->counter, 1);
    key_plan_add(&runs->plan, labels->unit, 2);
    key_plan_finish(&runs->plan);
}

static void forget_series(struct perf_runs *runs)
{
    MAP_FOR_EACH (struct event_state, event, &runs->events)
        map_release(&event->scoped);
    map_release(&runs->series);
    map_release(&runs->events);
}

static void end_run(struct perf_runs *runs, enum run_ending ending)
{
    struct reading *reading = runs->reading;

    if (runs->run.mark_line && !runs->run.has_rows && ending != RUN_DROPPED)
        reading_note(reading, &EMPTY_RUN, runs->run.mark_line);
    if (ending != RUN_DROPPED)
        reading->bad_records.good_count += runs->run.counted_rows;
    run_totals_end(&reading->run, ending, reading->input);
    runs->run = (struct perf_run){};
    runs->tick++;
    /* Each run may bring new thread ids. */
    if (map_count(&runs->series) > MOST_KEPT_SERIES)
        forget_series(runs);
}

void perf_runs_mark(struct perf_runs *runs, uint64_t line)
{
    end_run(runs, RUN_MISSING_IF_EVERY_PART_IS);
    runs->run.mark_line = line;
    runs->has_marks = true;
}

void perf_runs_drop(struct perf_runs *runs)
{
    end_run(runs, RUN_DROPPED);
}

static void start_series(struct perf_runs *runs, struct series *series, const struct perf_row *row)
{
    bool added;

    series->unit = text_after(map_key(series), map_key(series).length - row->unit.length);
    series->is_in_msec = text_equals(row->unit, TEXT("msec"));
    const struct text cells[] = {row->scope, row->event,
                                 series->is_in_msec ? PADDED_TEXT("ns") : row->unit};
    series->sum = observer_row(&runs->reading->run.parts, &runs->plan, cells);
    series->event = map_get(&runs->events, row->event, sizeof *series->event, &added);
    if (added)
        series->event->is_for_one_kind_of_core =
            !text_starts_with(row->event, TEXT("cpu/")) &&
            !text_equals(event_name_plain(row->event, &runs->events.arena), row->event);
}

static struct series *look_up_series(struct perf_runs *runs, const struct perf_row *row)
{
    struct buffer *key = &runs->series_key;
    char *room = buffer_reserve(key, row->scope.length + row->event.length + row->unit.length + 2);
    char *end = scan_copy(room, row->scope);
    bool added;

    *end++ = '\0';
    end = scan_copy(end, row->event);
    *end++ = '\0';
    end = scan_copy(end, row->unit);
    struct series *series = map_get(&runs->series, text_between(room, end), sizeof *series, &added);
    if (added)
        start_series(runs, series, row);
    return series;
}

/* Nearly every row is found by its event and scope, where they lie, and needs no key. */
static struct series *series_of(struct perf_runs *runs, const struct perf_row *row)
{
    struct event_state *event = runs->run.event;

    if (!row->scope.length || !event || !text_equals(map_key(event), row->event))
        event = map_find(&runs->events, row->event);
    if (!event)
        return look_up_series(runs, row);
    struct series **latest = row->scope.length
                                 ? map_get(&event->scoped, row->scope, sizeof *latest, nullptr)
                                 : &event->unscoped;
    if (!*latest || !scan_equals((*latest)->unit, row->unit))
        *latest = look_up_series(runs, row);
    return *latest;
}

static bool is_same_tick(const struct perf_run *run, const struct perf_row *row)
{
    return row->has_time == run->had_time && (!row->has_time || row->time == run->time);
}

/* Why the row cannot belong to the run under way, or null. */
static const char *sign_of_new_run(const struct perf_runs *runs, const struct perf_row *row,
                                   const struct series *series)
{
    const struct perf_run *run = &runs->run;

    if (!run->has_rows)
        return nullptr;
    if (row->scope_kind != run->scope_kind)
        return "has another kind of scope than the row before";
    if (row->has_time && (!run->had_time || row->time < run->time))
        return "goes back in time";
    if (!is_same_tick(run, row))
        return nullptr;
    bool event_returns = row->scope_kind == SCOPE_THREAD && series->event != run->event &&
                         series->event->last_tick == runs->tick;
    return series->last_tick == runs->tick || event_returns ? "comes twice" : nullptr;
}

static scaled in_nanoseconds(const struct perf_runs *runs, const struct perf_row *row)
{
    scaled msec = row->value;

    if ((msec < 0 ? -msec : msec) > (VALUE_LIMIT - 1) / NANOSECONDS_IN_MSEC)
        diag_die_at(runs->reading->input->name, row->line,
                    "the value in ns reaches the limit of 2^64");
    return msec * NANOSECONDS_IN_MSEC;
}

static void count_row(struct perf_runs *runs, const struct perf_row *row,
                      const struct series *series)
{
    struct reading *reading = runs->reading;
    bool has_value = row->value != VALUE_MISSING;

    if (has_value && row->is_estimate)
        reading_note(reading, series->event->is_for_one_kind_of_core ? &HYBRID_ESTIMATE : &ESTIMATE,
                     row->line);
    reading->run.parts.observe(&reading->run.parts, series->sum,
                               has_value && series->is_in_msec ? in_nanoseconds(runs, row)
                                                               : row->value);
    runs->run.counted_rows++;
}

/* Finds the row's series, after ending the run under way if the row begins another. */
static struct series *place_row(struct perf_runs *runs, const struct perf_row *row)
{
    struct series *series = series_of(runs, row);
    const char *sign = sign_of_new_run(runs, row, series);

    if (!sign)
        return series;
    if (runs->has_marks)
        diag_die_at(runs->reading->input->name, row->line,
                    "'%.*s' %s in one run; if perf was given the event twice, tell the two apart "
                    "with name=, and if this is another run, use perf stat -o FILE --append",
                    TEXT_SHOWN(row->event), sign);
    end_run(runs, RUN_MISSING_IF_EVERY_PART_IS);
    return series_of(runs, row);
}

void perf_runs_add(struct perf_runs *runs, const struct perf_row *row)
{
    struct series *series = place_row(runs, row);
    struct perf_run *run = &runs->run;

    if ((row->has_time || row->scope_kind == SCOPE_THREAD) && !runs->has_marks &&
        !runs->lacks_marks) {
        runs->lacks_marks = true;
        reading_note(runs->reading, &UNMARKED_ROW, row->line);
    }
    runs->tick += !is_same_tick(run, row);
    series->last_tick = series->event->last_tick = runs->tick;
    run->has_rows = true;
    run->has_timed_rows |= row->has_time;
    run->had_time = row->has_time;
    run->time = row->time;
    run->scope_kind = row->scope_kind;
    run->event = series->event;
    /* Rows with no time after timed ones are perf's own sum of them. */
    if (row->has_time || !run->has_timed_rows)
        count_row(runs, row, series);
}

void perf_runs_finish(struct perf_runs *runs)
{
    end_run(runs, RUN_MISSING_IF_EVERY_PART_IS);
    key_plan_release(&runs->plan);
    forget_series(runs);
    buffer_release(&runs->series_key);
}
