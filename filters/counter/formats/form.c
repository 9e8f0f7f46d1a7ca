#include "filters/counter/formats/form.h"

#include "filters/counter/formats/lines_form.h"
#include "filters/counter/formats/merged_form.h"
#include "filters/counter/formats/mmtk_form.h"
#include "filters/counter/formats/perf_form.h"
#include "filters/counter/formats/table_form.h"

const char *const FORM_NAMES[] = {"lines", "table", "merged", "perf", "perf-json", "mmtk", NULL};

/* A line that starts with # is data if it is perf's row for such a thread, or opens a block. */
static bool is_comment(struct text line)
{
    return *line.data == '#' && !perf_csv_recognises(line) && !mmtk_form_opens_block(line);
}

/* Shows the first line that is neither blank nor a comment. Notes perf's marks on the way. */
static bool peek_content(struct input *input, struct text *line, struct sightings *run_marks)
{
    while (input_next_content(input, line)) {
        if (perf_form_marks_run(*line)) {
            sightings_add(run_marks, input, input->line);
        } else if (!is_comment(*line)) {
            input_put_back(input, *line);
            return true;
        }
    }
    return false;
}

static bool opens_any_block(struct text lines)
{
    for (struct text line; text_take_field(&lines, '\n', &line);)
        if (mmtk_form_opens_block(text_trim_end(line)))
            return true;
    return false;
}

/* One title may read as an observation, as "Run 3" does. Several are more likely to be ones. */
static size_t count_observations(struct text lines)
{
    size_t count = 0;
    for (struct text line; text_take_field(&lines, '\n', &line);)
        count += lines_form_recognises(text_trim_end(line)) && *line.data != '#';
    return count;
}

static struct text next_content(struct text lines)
{
    struct text line = {lines.data, 0};
    while (!line.length && text_take_field(&lines, '\n', &line))
        line = text_trim_end(line);
    return line;
}

/* Whether a header stands below titles, and is not a stray line amid input of another form. */
static bool has_titled_header(struct table_reader *table, struct text head,
                              const struct header_rule *rule)
{
    enum { MOST_DOUBTFUL_TITLES = 2 };
    struct text header = table_reader_locate_header(table, head, rule);

    if (!header.data || lines_form_recognises(text_trim_end(header)) || opens_any_block(head))
        return false;
    size_t doubtful_titles = count_observations(text_between(head.data, header.data));
    struct text row = next_content(text_between(text_end(header), text_end(head)));
    if (doubtful_titles > MOST_DOUBTFUL_TITLES)
        return false;
    bool has_separators = table->dialect.separator != ' ' && table->names.count > 1;
    bool is_amid_lines = doubtful_titles && (!row.length || lines_form_recognises(row));
    return (has_separators && !is_amid_lines) || table_form_fits(table, rule, row);
}

static enum form detect_by_header(const struct reading *reading, struct table_reader *table,
                                  struct text first)
{
    const struct header_rule rule = table_form_rule(reading);
    bool is_observation = !reading->value_columns && lines_form_recognises(first);

    if (table_reader_adopt_header(table, first, &MERGED_HEADER))
        return FORM_MERGED;
    bool is_header = !is_observation && table_reader_adopt_header(table, first, &rule);
    if (is_header && table->dialect.separator != ' ')
        return FORM_TABLE;

    struct text head = table_reader_peek(table->input);
    if (has_titled_header(table, head, &MERGED_HEADER))
        return FORM_MERGED;
    if (is_header || reading->value_columns || has_titled_header(table, head, &rule))
        return FORM_TABLE;
    return is_observation ? FORM_LINES : FORM_MMTK;
}

static enum form detect(const struct reading *reading, struct input *input, struct text first)
{
    if (text_starts_with(first, TEXT("{\"")) || text_starts_with(first, TEXT("{}")))
        return FORM_PERF_JSON;
    if (perf_csv_recognises(first))
        return FORM_PERF;

    struct table_reader table = {.input = input};
    enum form form = detect_by_header(reading, &table, first);
    table_reader_release(&table);
    return form;
}

/* These forms do not tell where a run ends, so with --totals the input is one. */
static void read_observations(struct reading *reading, struct input *input, enum form form)
{
    struct merger *merger = reading->merger;

    merger->sums_run = reading->takes_totals;
    if (form == FORM_LINES)
        lines_form_read(merger, input);
    else
        table_form_read(reading, input);
    merger_end_run(merger, RUN_MISSING_IF_ANY_PART_IS, input);
    merger->sums_run = false;
}

void form_read(struct reading *reading, struct input *input, enum form form)
{
    struct sightings run_marks = {0};
    struct text first;
    bool has_content = peek_content(input, &first, &run_marks);

    if (form == FORM_UNCHOSEN)
        form = has_content ? detect(reading, input, first) : FORM_PERF;
    if (form == FORM_PERF || form == FORM_PERF_JSON)
        perf_form_read(reading, input, form == FORM_PERF_JSON, &run_marks);
    else if (has_content && form == FORM_MERGED)
        merged_form_read(reading, input);
    else if (has_content && form == FORM_MMTK)
        mmtk_form_read(reading, input);
    else if (has_content)
        read_observations(reading, input, form);
    merger_flush(reading->merger);
}

static void warn_of(const struct sightings *sightings, const char *what)
{
    if (sightings->count == 1)
        diag_warn("%s:%" PRIu64 ": %s", sightings->file, sightings->line, what);
    else if (sightings->count)
        diag_warn("%s:%" PRIu64 " and %" PRIu64 " more: %s", sightings->file, sightings->line,
                  sightings->count - 1, what);
}

static void die_of(const struct sightings *sightings, const char *what)
{
    if (sightings->count)
        diag_die_at(sightings->file, sightings->line, "%s", what);
}

void form_finish(struct reading *reading)
{
    struct bad_records *bad_records = reading->merger->bad_records;

    bad_records_finish(bad_records);
    if (!bad_records->good_count) {
        die_of(&reading->broken_blocks, "no MMTk block is whole; did the run crash?");
        die_of(&reading->metric_rows, "perf's rows hold no counter; leave out --metric-only");
    }
    warn_of(&reading->broken_blocks, "dropped an MMTk block that is broken; did the run crash?");
    warn_of(&reading->empty_runs, "a run of perf stat has no rows; did its command start?");
    warn_of(&reading->unmarked_rows, "no '# started on' marks where runs begin, so several may "
                                     "count as one; use perf stat -o FILE --append");
    warn_of(&reading->estimates, "a counter ran under 100% of the time, so its value is perf's "
                                 "estimate; count fewer events at once");
}
