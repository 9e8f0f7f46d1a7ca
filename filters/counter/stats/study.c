#include "filters/counter/stats/study.h"

#include <math.h>

#include "filters/counter/formats/merged_reader.h"
#include "filters/counter/keys/key_batch.h"
#include "filters/counter/keys/label_columns.h"
#include "filters/counter/stats/roll.h"

static bool is_wanted(struct study *study, struct text key)
{
    if (!map_count(&study->counters))
        return true;
    bool *is_seen = map_find(&study->counters, key_value(key, study->labels.counter->tag));
    if (is_seen)
        *is_seen = true;
    return is_seen;
}

struct waiting_rows {
    struct key_batch keys;
    struct figures figures[MAP_BATCH];
};

static void add_rows(struct study *study, struct waiting_rows *waiting, mpz_ptr scratch)
{
    void *found[MAP_BATCH];
    size_t count = key_batch_get(&waiting->keys, &study->rows, sizeof(struct study_row), found);

    for (size_t i = 0; i < count; i++) {
        struct study_row *row = found[i];
        if (study->compared && sample_is_empty(&row->sample))
            map_intern(&study->compared_values, key_value(map_key(row), study->compared->tag));
        sample_add(&row->sample, &waiting->figures[i], scratch);
    }
}

/* A run that crashed early may have left only counters that are not wanted. */
static void note_unwanted(struct study *study, struct text key)
{
    if (!study->compared || study->compared == study->labels.counter)
        return;
    struct text value = key_value(key, study->compared->tag);
    if (value.length)
        map_intern(&study->compared_values, value);
}

static void read_rows(struct study *study, struct merged_reader *reader)
{
    struct waiting_rows waiting = {0};

    for (struct merged_row row; merged_reader_next(reader, &row);) {
        if (!is_wanted(study, row.key)) {
            note_unwanted(study, row.key);
            continue;
        }
        waiting.figures[waiting.keys.count] = row.figures;
        buffer_add(&waiting.keys.bytes, row.key);
        if (key_batch_end_key(&waiting.keys))
            add_rows(study, &waiting, reader->left);
    }
    add_rows(study, &waiting, reader->left);
    buffer_release(&waiting.keys.bytes);
}

static void read_file(struct study *study, const char *name, struct bad_records *bad_records)
{
    struct input input;
    struct merged_reader reader;
    struct text line;
    bool has_content;

    input_open(&input, name);
    while ((has_content = input_next_content(&input, &line)) && *line.data == '#')
        continue;
    if (has_content) {
        input_put_back(&input, line);
        merged_reader_start(&reader, &input, &study->labels, bad_records);
        read_rows(study, &reader);
        merged_reader_release(&reader);
    }
    input_close(&input);
}

void study_read(struct study *study, const struct cli_arguments *arguments)
{
    struct bad_records bad_records = bad_records_new(arguments->skip_bad);

    for (size_t i = 0; i < arguments->file_count; i++)
        read_file(study, arguments->files[i], &bad_records);
    bad_records_finish_nonempty(&bad_records);
    MAP_FOR_EACH (bool, is_seen, &study->counters)
        if (!*is_seen)
            diag_die("--counter names '%.*s', but no row has that counter",
                     TEXT_SHOWN(map_key(is_seen)));
}

void study_warn_of_missing(struct study_row *const *rows, size_t count)
{
    struct roll roll = {.is_brief = true};

    for (size_t i = 0; i < count; i++) {
        const struct study_row *row = rows[i];
        if (row->sample.has_missing && !sample_is_empty(&row->sample))
            roll_add(&roll, map_key(row));
        else if (row->base && row->base->sample.has_missing)
            roll_add(&roll, map_key(row->base));
    }
    roll_warn(&roll, "the mean leaves out missing values");
}

static void print_sample(struct table *table, struct student *student, const struct sample *sample,
                         struct estimate *estimate)
{
    double mean = NAN, deviation = NAN, half_width = NAN;

    if (!sample_is_empty(sample)) {
        estimate_from(estimate, sample);
        mean = estimate->mean;
        deviation = sqrt(estimate->variance);
        half_width = student_quantile(student, estimate->count - 1) * sqrt(estimate->mean_variance);
    }
    table_add_integer(table, sample_count(sample));
    table_add_significant(table, mean, MEAN_DIGITS);
    table_add_significant(table, deviation, FIGURE_DIGITS);
    table_add_significant(table, half_width, FIGURE_DIGITS);
    figures_print_extremes(table, &sample->first);
}

void study_print(struct study *study)
{
    static const char *const measures[] = {"mean", "stddev", "ci", "min", "max"};
    struct study_row **rows = map_sorted(&study->rows, NULL);
    size_t count = map_count(&study->rows);
    struct estimate estimate;
    struct table table;

    study_warn_of_missing(rows, count);
    estimate_start(&estimate);
    table_start(&table, study->format, TABLE_TSV);
    struct label_columns columns = label_columns_add(&table, &study->labels, (void **)rows, count);
    table_add_column(&table, TEXT("count"), COLUMN_AMOUNT);
    for (size_t i = 0; i < COUNT_OF(measures); i++)
        table_add_column(&table, text_from(measures[i]), COLUMN_MEASURE);
    for (size_t i = 0; i < count; i++) {
        map_prefetch_ahead((void **)rows, i, count);
        label_columns_fill(&table, &columns, map_key(rows[i]));
        print_sample(&table, &study->student, &rows[i]->sample, &estimate);
    }
    table_finish(&table);
    estimate_release(&estimate);
    free(columns.items);
    free(rows);
}

void study_release(struct study *study)
{
    MAP_FOR_EACH (struct study_row, row, &study->rows)
        sample_release(&row->sample);
    map_release(&study->rows);
    map_release(&study->counters);
    map_release(&study->compared_values);
    labels_release(&study->labels);
}
