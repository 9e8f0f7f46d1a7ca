/*
 * perf stat's default reports, amid other output. Each is one run. Its lines are held back until it
 * is known to be whole, and until its line of seconds has shown the decimal sign.
 */
#include "filters/counter/perf_stat/perf_form.h"
#include "filters/counter/perf_stat/perf_runs.h"

static const struct notice CUT_REPORT = {"dropped a report of perf stat that is cut short",
                                         "no report of perf stat is whole; was perf killed?"};

/* What comes next. */
enum part { ELAPSED, USER, SYS, TITLE_END, OUTSIDE };

enum { TIME_COUNT = SYS + 1 };

struct report_reader {
    struct perf_runs runs;
    enum part awaited;
    uint64_t title_line, body_line;
    struct buffer body, decimal_sign, scratch;
    scaled times[TIME_COUNT];
};

static bool opens_report(struct text line)
{
    struct text title = TEXT("Performance counter stats for ");

    /* Only a command of several lines keeps the title from ending in a colon. */
    if (text_end(line)[-1] == ':')
        return scan_find(line, title);
    return line.data[1] == 'P' && text_starts_with(text_after(line, 1), title);
}

static void add_counters(struct report_reader *reader)
{
    struct reading *reading = reader->runs.reading;
    struct text rest = buffer_text(&reader->body), line;
    struct perf_row row;

    for (uint64_t number = reader->body_line; text_take_field(&rest, '\n', &line); number++) {
        if (!line.length)
            continue;
        enum perf_verdict verdict =
            perf_text_parse(line, buffer_text(&reader->decimal_sign), &reader->scratch, &row);
        row.line = number;
        if (verdict == PERF_COUNTER)
            perf_runs_add(&reader->runs, &row);
        else if (verdict == PERF_REFUSED)
            diag_die_at(reading->input->name, number, "%s", row.problem);
        else if (verdict == PERF_MALFORMED)
            bad_records_reject_at(&reading->bad_records, reading->input->name, number, false, "%s",
                                  row.problem);
    }
}

/* Counts the report, which has the first `time_count` of the times. */
static void add_report(struct report_reader *reader, size_t time_count)
{
    const struct text counters[] = {PADDED_TEXT("elapsed"), PADDED_TEXT("user"),
                                    PADDED_TEXT("sys")};
    struct perf_row row = {
        .scope = PADDED_TEXT(""), .unit = PADDED_TEXT("ns"), .line = reader->title_line};

    perf_runs_mark(&reader->runs, reader->title_line);
    add_counters(reader);
    for (size_t i = 0; i < time_count; i++) {
        row.event = counters[i];
        row.value = reader->times[i];
        perf_runs_add(&reader->runs, &row);
    }
    reader->awaited = OUTSIDE;
}

/*
 * Ends a report before its last time. One of a process that perf did not start has only the first.
 */
static void end_early(struct report_reader *reader, bool is_cut)
{
    if (reader->awaited == USER && !is_cut)
        add_report(reader, 1);
    else if (reader->awaited != OUTSIDE)
        reading_note(reader->runs.reading, &CUT_REPORT, reader->title_line);
    reader->awaited = OUTSIDE;
}

static void take_title(struct report_reader *reader, struct text line)
{
    const struct input *input = reader->runs.reading->input;

    if (text_ends_with(line, TEXT(" runs):")))
        diag_die_at(input->name, input->line, PERF_REPEAT_PROBLEM);
    if (!text_ends_with(line, TEXT("':")))
        return;
    reader->awaited = ELAPSED;
    reader->body_line = input->line + 1;
    reader->body.length = 0;
}

static bool take_time(struct report_reader *reader, struct text line)
{
    const struct text words[] = {TEXT(" seconds time elapsed"), TEXT(" seconds user"),
                                 TEXT(" seconds sys")};
    struct perf_row row;
    struct text sign = perf_text_parse_seconds(line, words[reader->awaited], &row);

    if (!sign.length)
        return false;
    buffer_set(&reader->decimal_sign, sign);
    reader->times[reader->awaited] = row.value;
    if (reader->awaited++ == SYS)
        add_report(reader, TIME_COUNT);
    return true;
}

static void take_line(struct report_reader *reader, struct text line)
{
    if (line.length && opens_report(line)) {
        end_early(reader, false);
        reader->title_line = reader->runs.reading->input->line;
        reader->awaited = TITLE_END;
    }
    if (reader->awaited == TITLE_END) {
        take_title(reader, line);
    } else if (reader->awaited == OUTSIDE || take_time(reader, line)) {
        return;
    } else if (reader->awaited == ELAPSED && reader->body.length < INPUT_LINE_LIMIT) {
        buffer_add(&reader->body, line);
        buffer_add_byte(&reader->body, '\n');
    } else if (line.length) {
        end_early(reader, *line.data == ' ' && input_is_cut(reader->runs.reading->input));
    }
}

static void read_reports(struct reading *reading)
{
    struct report_reader reader = {.awaited = OUTSIDE};

    perf_runs_init(&reader.runs, reading);
    for (struct text line; input_next_line(reading->input, &line);)
        take_line(&reader, text_trim_end(line));
    end_early(&reader, false);
    perf_runs_finish(&reader.runs);
    buffer_release(&reader.body);
    buffer_release(&reader.decimal_sign);
    buffer_release(&reader.scratch);
}

const struct form PERF_TEXT_FORM = {"perf-text", .recognises_line = opens_report,
                                    .read = read_reports};
