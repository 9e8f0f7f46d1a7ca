#include "filters/counter/stats/run_table.h"

#include "filters/counter/formats/merged_form.h"
#include "filters/counter/formats/table_form.h"
#include "filters/counter/keys/arguments.h"
#include "filters/counter/stats/key_list.h"

static void add_value(struct observer *observer, void *row, scaled value)
{
    struct stats_row *found = row;
    runs_add_value(&found->runs, value, &((struct run_table *)observer)->store);
}

static void add_merged_row(struct observer *observer, void *row, const struct figures *figures)
{
    struct stats_row *found = row;
    runs_add_row(&found->runs, figures, &((struct run_table *)observer)->store);
}

static void apply_choice(struct run_table *all, const struct run_choice *choice)
{
    *all = (struct run_table){.store.pools = choice->pools};
    observer_init(&all->observer, sizeof(struct stats_row), add_value, add_merged_row);
    arguments_add_names(&all->counters, sizeof(bool), "--counter", &choice->counters, false);
    labels_init(&all->labels);
    /* Unlike counter-merge, keep threads apart: they would pass for runs. */
    all->labels.thread->is_chosen = !choice->by.count;
    labels_keep_only(&all->labels, &choice->by);
    if (choice->compared.length) {
        all->compared = labels_get(&all->labels, choice->compared);
        all->compared->is_chosen = true;
    }
}

static void read_files(struct run_table *all, const struct cli_arguments *arguments)
{
    const struct form_table forms = {
        (const struct form *[]){&MERGED_FORM, &TABLE_FORM, nullptr},
        .advice = "give a table with a column named value, or pass the input through "
                  "counter-import or counter-merge first"};
    struct reading reading;

    reading_init(&reading, &all->labels, &all->observer, arguments->skip_bad);
    for (size_t i = 0; i < arguments->file_count; i++) {
        struct input input;
        input_open(&input, arguments->files[i]);
        form_read(&reading, &input, &forms, FORM_UNCHOSEN);
        input_close(&input);
    }
    reading_finish(&reading);
    if (!reading.bad_records.good_count)
        bad_records_finish_nonempty(&reading.bad_records);
}

static bool is_wanted(struct run_table *all, struct text key)
{
    if (!map_count(&all->counters))
        return true;
    bool *is_seen = map_find(&all->counters, key_value(key, all->labels.counter->tag));
    if (is_seen)
        *is_seen = true;
    return is_seen;
}

/* A run that crashed early may have left only unwanted counters, so their rows are noted too. */
static void note_compared_value(struct run_table *all, struct text key, bool is_kept)
{
    struct text value = key_value(key, all->compared->tag);

    if (is_kept || (value.length && all->compared != all->labels.counter))
        map_intern(&all->compared_values, value);
}

static void keep_wanted(struct run_table *all)
{
    size_t count = map_count(&all->observer.rows);

    all->rows = map_sorted(&all->observer.rows, nullptr);
    for (size_t i = 0; i < count; i++) {
        struct stats_row *row = all->rows[i];
        bool is_kept = is_wanted(all, map_key(row));

        if (all->compared)
            note_compared_value(all, map_key(row), is_kept);
        if (is_kept)
            all->rows[all->count++] = row;
        else
            runs_release(&row->runs);
    }
    MAP_FOR_EACH (bool, is_seen, &all->counters)
        if (!*is_seen)
            diag_die("--counter names '%.*s', but no row has that counter",
                     TEXT_SHOWN(map_key(is_seen)));
}

static void warn_of_missing(const struct run_table *all)
{
    struct key_list incomplete = {.is_brief = true};

    for (size_t i = 0; i < all->count; i++) {
        const struct stats_row *row = all->rows[i];
        if (row->runs.missing && !runs_are_empty(&row->runs))
            key_list_add(&incomplete, map_key(row));
    }
    key_list_warn(&incomplete, "the mean leaves out missing values");
}

void run_table_read(struct run_table *all, const struct run_choice *choice,
                    const struct cli_arguments *arguments)
{
    apply_choice(all, choice);
    read_files(all, arguments);
    labels_check_kept(&all->labels, &all->observer.rows);
    keep_wanted(all);
    warn_of_missing(all);
}

void run_table_prefetch_ahead(void *const *rows, size_t index, size_t count)
{
    enum { DISTANCE = 3 };

    map_prefetch_ahead(rows, index, count);
    if (index + DISTANCE < count)
        runs_prefetch(&((const struct stats_row *)rows[index + DISTANCE])->runs);
}

void run_table_release(struct run_table *all)
{
    MAP_FOR_EACH (struct stats_row, row, &all->observer.rows)
        runs_release(&row->runs);
    observer_release(&all->observer);
    arena_release(&all->store.arena);
    labels_release(&all->labels);
    map_release(&all->counters);
    map_release(&all->compared_values);
    free(all->rows);
}
