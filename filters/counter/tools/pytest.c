/* pytest-benchmark's JSON. A file is one run of each test, as its rounds are only moments apart. */
#include "filters/counter/tools/json_results.h"
#include "filters/counter/tools/tools.h"

enum key { FULLNAME, STATS };

static const struct json_key KEYS[] = {JSON_KEY("fullname"), JSON_KEY("stats"), {.length = 0}};
static const struct json_key STATS_KEYS[] = {JSON_KEY("mean"), {.length = 0}};

static scaled read_mean(struct json_results *results, struct json *json)
{
    struct json_object object = json_begin_object(json, STATS_KEYS);
    scaled mean = VALUE_MISSING;

    for (int key; (key = json_next_member(json, &object)) != JSON_END;) {
        if (key == JSON_OTHER_KEY)
            json_skip_large(json);
        else
            mean =
                json_results_value(results, json_results_read_number(json), SECONDS_TO_NANOSECONDS);
    }
    if (!object.seen)
        results->problem = "the stats have no 'mean'";
    return mean;
}

static void read_test(struct json_results *results, struct json *json)
{
    struct json_object object = json_begin_object(json, KEYS);
    scaled mean = VALUE_MISSING;

    for (int key; (key = json_next_member(json, &object)) != JSON_END;) {
        if (key == FULLNAME)
            json_results_read_name(results, json);
        else if (key == STATS)
            mean = read_mean(results, json);
        else
            json_skip(json);
    }
    if (!json_results_check(results, json, object, 1 << FULLNAME | 1 << STATS))
        return;
    benchmark_observe(&results->benchmark, MEASURE("time", "ns"), mean);
    benchmark_end_run(&results->benchmark, results->line);
}

static void read_json(struct reading *reading)
{
    json_results_read(&(struct json_results){"benchmarks", read_test, "pytest ran no benchmark"},
                      reading);
}

static bool recognises_json(struct text start)
{
    return json_results_mention(start, "\"machine_info\"") ||
           json_results_mention(start, "\"fullname\"");
}

const struct form PYTEST_FORM = {"pytest", .recognises_json = recognises_json, .read = read_json};
