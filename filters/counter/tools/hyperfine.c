/* hyperfine --export-json. Each of a command's times is a run. */
#include "filters/counter/tools/json_results.h"
#include "filters/counter/tools/tools.h"

enum { HELD_BYTES = 64 * 1024 }; /* of a long list, before the parser may let go of them */

enum key { COMMAND, TIMES, EXIT_CODES, PARAMETERS };

static const struct json_key KEYS[] = {JSON_KEY("command"),
                                       JSON_KEY("times"),
                                       JSON_KEY("exit_codes"),
                                       JSON_KEY("parameters"),
                                       {.length = 0}};

struct hyperfine {
    struct json_results results;
    ARRAY(scaled) times;
    ARRAY(bool) failures;
};

/* The code is null if a signal ended the run. */
static bool read_failure(struct json *json)
{
    scaled code;

    return json_take_null(json) || !value_parse(json_read_number(json), &code) || code != 0;
}

static void read_runs(struct hyperfine *reader, struct json *json, int key)
{
    for (bool started = json_begin_array(json); json_next_item(json, &started);) {
        json_peek(json);
        if (json_offset(json) - json->kept_offset > HELD_BYTES)
            json_forget(json);
        if (key == TIMES)
            *ARRAY_PUSH(&reader->times) = json_results_value(
                &reader->results, json_read_number(json), SECONDS_TO_NANOSECONDS);
        else
            *ARRAY_PUSH(&reader->failures) = read_failure(json);
    }
}

static void read_command(struct json_results *results, struct json *json)
{
    struct hyperfine *reader = (struct hyperfine *)results;
    struct json_object object = json_begin_object(json, KEYS);

    reader->times.count = reader->failures.count = 0;
    for (int key; (key = json_next_member(json, &object)) != JSON_END;) {
        if (key == COMMAND)
            json_results_read_name(results, json);
        else if (key == PARAMETERS)
            json_results_read_parameters(results, json);
        else if (key == JSON_OTHER_KEY)
            json_skip_large(json);
        else
            read_runs(reader, json, key);
    }
    if (reader->failures.count && reader->failures.count != reader->times.count)
        results->problem = "the result has not as many exit codes as times";
    if (!json_results_check(results, json, object, 1 << COMMAND | 1 << TIMES))
        return;
    for (size_t i = 0; i < reader->times.count; i++) {
        results->benchmark.has_failed = reader->failures.count && reader->failures.items[i];
        benchmark_observe(&results->benchmark, MEASURE("time", "ns"), reader->times.items[i]);
        benchmark_end_run(&results->benchmark, results->line);
    }
}

static void read_json(struct reading *reading)
{
    struct hyperfine reader = {{"results", read_command, "hyperfine's results have no run"}};

    json_results_read(&reader.results, reading);
    free(reader.times.items);
    free(reader.failures.items);
}

static bool recognises_json(struct text start)
{
    return json_results_mention(start, "\"results\"") && json_results_mention(start, "\"command\"");
}

const struct form HYPERFINE_FORM = {"hyperfine", .recognises_json = recognises_json,
                                    .read = read_json};

static bool is_csv_header(struct text line)
{
    return text_starts_with(line, TEXT("command,mean,stddev,"));
}

static void refuse_csv(struct reading *reading)
{
    diag_die("%s: hyperfine's CSV has no single runs; give hyperfine --export-json FILE",
             reading->input->name);
}

const struct form HYPERFINE_CSV_FORM = {.recognises_line = is_csv_header, .read = refuse_csv};
