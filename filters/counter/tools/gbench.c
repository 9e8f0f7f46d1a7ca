/*
 * Google Benchmark's JSON. Each repetition is a run, and what the library derives from them is not.
 */
#include "filters/counter/tools/json_results.h"
#include "filters/counter/tools/tools.h"

#define AGGREGATES_CURE "leave out --benchmark_report_aggregates_only and ReportAggregatesOnly()"

static const struct notice ONLY_AGGREGATES = {
    "left out a benchmark that has only aggregates; " AGGREGATES_CURE};

/* In the order of a usual row, which is the quickest to read. */
enum key {
    NAME,
    FAMILY,
    INSTANCE,
    RUN_NAME,
    RUN_TYPE,
    REPETITIONS,
    REPETITION,
    THREADS,
    ITERATIONS,
    REAL_TIME,
    CPU_TIME,
    TIME_UNIT,
    ERROR_OCCURRED,
    SKIPPED
};

static const struct json_key KEYS[] = {JSON_KEY("name"),
                                       JSON_KEY("family_index"),
                                       JSON_KEY("per_family_instance_index"),
                                       JSON_KEY("run_name"),
                                       JSON_KEY("run_type"),
                                       JSON_KEY("repetitions"),
                                       JSON_KEY("repetition_index"),
                                       JSON_KEY("threads"),
                                       JSON_KEY("iterations"),
                                       JSON_KEY("real_time"),
                                       JSON_KEY("cpu_time"),
                                       JSON_KEY("time_unit"),
                                       JSON_KEY("error_occurred"),
                                       JSON_KEY("skipped"),
                                       {.length = 0}};

struct counter {
    struct text name;
    scaled value;
};

struct row {
    struct text name, real_time, cpu_time, time_unit;
    bool is_aggregate, is_skipped, has_failed;
};

struct gbench {
    struct json_results results;
    ARRAY(struct counter) counters; /* the benchmark's own, in the current row */
};

static bool read_flag(struct json *json)
{
    bool is_true = json_peek(json) == 't';

    json_skip(json);
    return is_true;
}

/* The library writes counters after the time's unit, and they may repeat any key before it. */
static bool read_counter(struct gbench *reader, struct json *json, struct text name)
{
    struct text number = TEXT("");

    if (json_number_is_next(json))
        number = json_read_number(json);
    else if (!json_take_non_finite(json))
        return false;
    name = json_results_label(&reader->results, name);
    *ARRAY_PUSH(&reader->counters) =
        (struct counter){name, json_results_value(&reader->results, number, 0)};
    return true;
}

static void read_member(struct json *json, int key, struct row *row)
{
    if (key == NAME)
        row->name = json_read_string(json);
    else if (key == RUN_TYPE)
        row->is_aggregate = text_equals(json_read_string(json), TEXT("aggregate"));
    else if (key == ERROR_OCCURRED)
        row->has_failed = read_flag(json);
    else if (key == SKIPPED)
        row->is_skipped = read_flag(json);
    else if (key == REAL_TIME)
        row->real_time = json_results_read_number(json);
    else if (key == CPU_TIME)
        row->cpu_time = json_results_read_number(json);
    else if (key == TIME_UNIT)
        row->time_unit = json_read_string(json);
    else
        json_skip_integer(json);
}

static struct measure measure_of(struct text counter)
{
    if (text_equals(counter, TEXT("bytes_per_second")))
        return (struct measure){counter, PADDED_TEXT("bytes/s")};
    if (text_equals(counter, TEXT("items_per_second")))
        return (struct measure){counter, PADDED_TEXT("items/s")};
    return (struct measure){counter, TEXT("")};
}

static void add_run(struct gbench *reader, struct json *json, struct json_object object,
                    const struct row *row)
{
    struct json_results *results = &reader->results;
    struct benchmark *benchmark = &results->benchmark;
    int shift = 0;

    if (!time_unit_parse(row->time_unit, &shift))
        results->problem = "the time_unit is not known";
    scaled real_time = json_results_value(results, row->real_time, shift);
    scaled cpu_time = json_results_value(results, row->cpu_time, shift);
    benchmark_set_name(benchmark, json_results_label(results, row->name));
    if (!json_results_check(results, json, object,
                            1 << NAME | 1 << REAL_TIME | 1 << CPU_TIME | 1 << TIME_UNIT))
        return;
    benchmark->has_failed = row->has_failed;
    benchmark_observe(benchmark, MEASURE("real_time", "ns"), real_time);
    benchmark_observe(benchmark, MEASURE("cpu_time", "ns"), cpu_time);
    for (size_t i = 0; i < reader->counters.count; i++)
        benchmark_observe(benchmark, measure_of(reader->counters.items[i].name),
                          reader->counters.items[i].value);
    benchmark_end_run(benchmark, results->line);
}

static void read_row(struct json_results *results, struct json *json)
{
    struct gbench *reader = (struct gbench *)results;
    struct json_object object = json_begin_object(json, KEYS);
    struct row row = {};
    bool is_reordered = false; /* as by jq -S, so that a counter may stand anywhere */

    reader->counters.count = 0;
    for (int key; (key = json_next_member(json, &object)) != JSON_END;) {
        is_reordered |= !(object.seen >> NAME & 1);
        bool is_free_name =
            key == JSON_OTHER_KEY || key >= ERROR_OCCURRED || object.repeated >> key & 1;
        bool may_be_counter = is_free_name && (row.time_unit.data || is_reordered);
        if (!may_be_counter ||
            !read_counter(reader, json, key < 0 ? object.other_key : json_key_name(&KEYS[key])))
            read_member(json, key, &row);
    }
    if (!row.is_aggregate && !row.is_skipped)
        add_run(reader, json, object, &row);
    else if (row.is_aggregate && text_drop_suffix(&row.name, TEXT("_mean")) &&
             !text_equals(row.name, buffer_text(&results->benchmark.name)))
        reading_note(results->benchmark.reading, &ONLY_AGGREGATES, results->line);
}

static void read_json(struct reading *reading)
{
    struct gbench reader = {
        {"benchmarks", read_row,
         "no benchmark has a run; if there are only aggregates, " AGGREGATES_CURE}};

    json_results_read(&reader.results, reading);
    free(reader.counters.items);
}

static bool recognises_json(struct text start)
{
    return json_results_mention(start, "\"num_cpus\"") ||
           json_results_mention(start, "\"time_unit\"");
}

const struct form GBENCH_FORM = {"gbench", .recognises_json = recognises_json, .read = read_json};

static bool is_csv_header(struct text line)
{
    return text_starts_with(line, TEXT("name,iterations,real_time,cpu_time,"));
}

static void refuse_csv(struct reading *reading)
{
    diag_die("%s: Google Benchmark's CSV does not tell runs from aggregates; use "
             "--benchmark_format=json, or --benchmark_out_format=json",
             reading->input->name);
}

const struct form GBENCH_CSV_FORM = {.recognises_line = is_csv_header, .read = refuse_csv};
