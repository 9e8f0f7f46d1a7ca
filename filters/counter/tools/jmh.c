/*
 * JMH's JSON. The iterations of one fork share a JVM and its compiled code, so each fork's mean is
 * a run. Only with a single fork do its iterations stand in for runs.
 */
#include "filters/counter/tools/json_results.h"
#include "filters/counter/tools/tools.h"

enum key { BENCHMARK, MODE, PARAMS, PRIMARY_METRIC };
enum metric_key { SCORE, SCORE_UNIT, RAW_DATA };

static const struct json_key KEYS[] = {JSON_KEY("benchmark"),
                                       JSON_KEY("mode"),
                                       JSON_KEY("params"),
                                       JSON_KEY("primaryMetric"),
                                       {.length = 0}};
static const struct json_key METRIC_KEYS[] = {
    JSON_KEY("score"), JSON_KEY("scoreUnit"), JSON_KEY("rawData"), {.length = 0}};

/* A score times 10^shift, times `factor` and divided by `divisor`, is in ns or ops/s. */
struct conversion {
    int shift;
    unsigned long factor, divisor;
};

struct jmh {
    struct json_results results;
    struct text score, unit;
    ARRAY(struct text) iterations; /* of all forks */
    ARRAY(size_t) run_ends;        /* in `iterations` */
    ARRAY(scaled) runs;
    mpz_t sum, divisor, scratch;
};

static void read_forks(struct jmh *reader, struct json *json)
{
    for (bool has_forks = json_begin_array(json); json_next_item(json, &has_forks);) {
        size_t before = reader->iterations.count;
        for (bool started = json_begin_array(json); json_next_item(json, &started);)
            *ARRAY_PUSH(&reader->iterations) = json_results_read_number(json);
        if (reader->iterations.count > before)
            *ARRAY_PUSH(&reader->run_ends) = reader->iterations.count;
    }
}

static void read_metric(struct jmh *reader, struct json *json)
{
    struct json_object object = json_begin_object(json, METRIC_KEYS);

    for (int key; (key = json_next_member(json, &object)) != JSON_END;) {
        if (key == SCORE)
            reader->score = json_results_read_number(json);
        else if (key == SCORE_UNIT)
            reader->unit = json_read_string(json);
        else if (key == RAW_DATA)
            read_forks(reader, json);
        else
            json_skip(json);
    }
}

/* Takes a unit such as us/op, or ops/min for a speed. */
static bool parse_unit(struct text unit, bool is_speed, struct conversion *conversion)
{
    unsigned long seconds = 1;
    int shift = SECONDS_TO_NANOSECONDS;

    if (is_speed ? !text_drop_prefix(&unit, TEXT("ops/")) : !text_drop_suffix(&unit, TEXT("/op")))
        return false;
    if (text_equals(unit, TEXT("min")))
        seconds = 60;
    else if (text_equals(unit, TEXT("hr")))
        seconds = 60UL * 60;
    else if (text_equals(unit, TEXT("day")))
        seconds = 24UL * 60 * 60;
    else if (!time_unit_parse(unit, &shift))
        return false;
    *conversion = is_speed ? (struct conversion){SECONDS_TO_NANOSECONDS - shift, 1, seconds}
                           : (struct conversion){shift, seconds, 1};
    return true;
}

/* Adds a score to a sum that has twice the usual places, so that the score need not be rounded. */
static void add_score(struct jmh *reader, struct text score, int shift)
{
    bool is_short = score.length <= DECIMAL_PLACES + strlen("0.") && shift >= 0 &&
                    scan_until_either(score, 'e', 'E') == text_end(score);
    int64_t surplus = is_short ? 0 : -DECIMAL_PLACES - shift - decimal_last_place(score);
    int extra = (int)MIN(MAX(surplus, 0), DECIMAL_PLACES);
    scaled value = json_results_value(&reader->results, score, shift + extra);

    mpz_addmul_ui(reader->sum, limbs_view_wide(&(struct limbs_view){}, value),
                  POWERS_OF_TEN[DECIMAL_PLACES - extra]);
}

static scaled mean_of(struct jmh *reader, const struct text *scores, size_t count,
                      struct conversion conversion)
{
    mpz_set_ui(reader->sum, 0);
    for (size_t i = 0; i < count; i++) {
        if (!scores[i].length)
            return VALUE_MISSING;
        add_score(reader, scores[i], conversion.shift);
    }
    mpz_mul_ui(reader->sum, reader->sum, conversion.factor);
    mpz_set_ui(reader->divisor, DECIMAL_ONE);
    mpz_mul_ui(reader->divisor, reader->divisor, count * conversion.divisor);
    divide_half_even(reader->sum, reader->divisor, reader->scratch);
    if (mpz_cmpabs(reader->sum, limbs_view_wide(&(struct limbs_view){}, VALUE_LIMIT)) >= 0)
        reader->results.problem = JSON_RESULTS_TOO_LARGE;
    return mpz_sgn(reader->sum) * (scaled)(limbs_magnitude(reader->sum) & ~((uint128)1 << 127));
}

static void work_out_runs(struct jmh *reader, struct conversion conversion)
{
    const struct text *scores = reader->iterations.items;

    if (!reader->run_ends.count && !reader->score.data)
        reader->results.problem = "the primaryMetric has neither 'rawData' nor 'score'";
    else if (!reader->run_ends.count)
        *ARRAY_PUSH(&reader->runs) = mean_of(reader, &reader->score, 1, conversion);
    for (size_t fork = 0, start = 0; start < reader->iterations.count; fork++) {
        size_t end = reader->run_ends.count == 1 ? start + 1 : reader->run_ends.items[fork];
        *ARRAY_PUSH(&reader->runs) = mean_of(reader, scores + start, end - start, conversion);
        start = end;
    }
}

/* Its counter is empty if the mode is not known. */
static struct measure measure_of(struct text mode)
{
    if (text_equals(mode, TEXT("avgt")))
        return MEASURE("time", "ns");
    if (text_equals(mode, TEXT("thrpt")))
        return MEASURE("speed", "ops/s");
    if (text_equals(mode, TEXT("sample")))
        return MEASURE("sample_time", "ns");
    return text_equals(mode, TEXT("ss")) ? MEASURE("shot_time", "ns") : MEASURE("", "");
}

static void read_benchmark(struct json_results *results, struct json *json)
{
    struct jmh *reader = (struct jmh *)results;
    struct json_object object = json_begin_object(json, KEYS);
    struct measure measure = {};
    struct conversion conversion;

    reader->iterations.count = reader->run_ends.count = reader->runs.count = 0;
    reader->score = reader->unit = (struct text){};
    for (int key; (key = json_next_member(json, &object)) != JSON_END;) {
        if (key == BENCHMARK)
            json_results_read_name(results, json);
        else if (key == MODE)
            measure = measure_of(json_read_string(json));
        else if (key == PARAMS)
            json_results_read_parameters(results, json);
        else if (key == PRIMARY_METRIC)
            read_metric(reader, json);
        else
            json_skip(json);
    }
    if (measure.counter.length &&
        parse_unit(reader->unit, text_equals(measure.unit, TEXT("ops/s")), &conversion))
        work_out_runs(reader, conversion);
    else
        results->problem = "the mode or its scoreUnit is not known";
    if (!json_results_check(results, json, object,
                            1 << BENCHMARK | 1 << MODE | 1 << PRIMARY_METRIC))
        return;
    for (size_t i = 0; i < reader->runs.count; i++) {
        benchmark_observe(&results->benchmark, measure, reader->runs.items[i]);
        benchmark_end_run(&results->benchmark, results->line);
    }
}

static void read_json(struct reading *reading)
{
    struct jmh reader = {{nullptr, read_benchmark, "JMH ran no benchmark"}};

    mpz_inits(reader.sum, reader.divisor, reader.scratch, nullptr);
    json_results_read(&reader.results, reading);
    mpz_clears(reader.sum, reader.divisor, reader.scratch, nullptr);
    free(reader.iterations.items);
    free(reader.run_ends.items);
    free(reader.runs.items);
}

static bool recognises_json(struct text start)
{
    return json_results_mention(start, "\"jmhVersion\"") ||
           json_results_mention(start, "\"primaryMetric\"");
}

const struct form JMH_FORM = {"jmh", .recognises_json = recognises_json, .read = read_json};
