/* The forms of perf stat that have a row on each line: -x and -j. */
#include "filters/counter/perf_stat/perf_form.h"

#include "filters/counter/perf_stat/perf_runs.h"

static const struct notice METRIC_ROW = {
    .error = "perf's rows hold no counter; leave out --metric-only"};

static void drop_cut_run(struct perf_runs *runs)
{
    const struct input *input = runs->reading->input;

    bad_records_reject(&runs->reading->bad_records, input, input->line,
                       "the row ends early, so its whole run is left out");
    perf_runs_drop(runs);
}

static void reject_row(struct perf_runs *runs, enum perf_verdict verdict, const char *problem)
{
    const struct input *input = runs->reading->input;

    if (input_is_cut(input) && strcmp(problem, PERF_REPEAT_PROBLEM) != 0 &&
        strcmp(problem, PERF_COMMA_PROBLEM) != 0)
        drop_cut_run(runs);
    else if (verdict == PERF_REFUSED)
        diag_die_at(input->name, input->line, "%s", problem);
    else
        bad_records_reject(&runs->reading->bad_records, input, input->line, "%s", problem);
}

/* Takes the line if it marks a run. A mark, which ends in the year, may be fused to half a row. */
static bool take_mark(struct perf_runs *runs, struct text line)
{
    const char *mark =
        *line.data == '#' || is_digit(text_end(line)[-1]) ? scan_find(line, PERF_MARK) : nullptr;

    if (!mark || (mark > line.data && *line.data == '#'))
        return false;
    if (mark > line.data)
        drop_cut_run(runs);
    perf_runs_mark(runs, runs->reading->input->line);
    return true;
}

static void read_rows(struct reading *reading, bool is_json)
{
    struct input *input = reading->input;
    struct perf_runs runs;
    struct perf_json json = {};
    struct perf_row row = {};
    char separator = ',';

    perf_runs_init(&runs, reading);
    for (struct text whole; input_next_line(input, &whole);) {
        struct text line = text_trim_end(whole);
        if (!line.length || take_mark(&runs, line))
            continue;
        enum perf_verdict verdict =
            is_json ? perf_json_parse(&json, whole, &row) : perf_csv_parse(line, &separator, &row);
        row.line = input->line;
        if (verdict == PERF_COUNTER)
            perf_runs_add(&runs, &row);
        else if (verdict == PERF_METRIC_ONLY)
            reading_note(reading, &METRIC_ROW, input->line);
        else if (*line.data != '#')
            reject_row(&runs, verdict, row.problem);
    }
    perf_runs_finish(&runs);
    perf_json_release(&json);
}

static void read_csv(struct reading *reading)
{
    read_rows(reading, false);
}

static void read_json(struct reading *reading)
{
    read_rows(reading, true);
}

static enum form_fit recognises_csv(const struct reading *, struct head head)
{
    return perf_csv_recognises(head.first) ? FIT_SURE : FIT_NONE;
}

static enum form_fit recognises_json(const struct reading *, struct head head)
{
    struct text line = head.first;
    bool fits = text_equals(line, TEXT("{}")) || (text_starts_with(line, TEXT("{\"")) &&
                                                  (scan_find(line, TEXT("\"counter-value\"")) ||
                                                   scan_find(line, TEXT("\"metric-")) ||
                                                   text_starts_with(line, TEXT("{\"interval\""))));

    return fits ? FIT_SURE : FIT_NONE;
}

const struct form PERF_FORM = {"perf", recognises_csv, .read = read_csv, .reads_comments = true};
const struct form PERF_JSON_FORM = {"perf-json", recognises_json, .read = read_json,
                                    .reads_comments = true};
