/* rec-states: the time that a StarPU trace spends in each state. */
#include "common/io/output.h"
#include "common/report/table.h"
#include "filters/rec/trace/trace.h"

enum grouping { BY_STATE, BY_RANK, BY_WORKER };

struct options {
    struct cli_arguments arguments;
    struct time_range range;
    int grouping, format;
};

static struct options parse_options(int argc, char **argv)
{
    static const char *const groupings[] = {"state", "rank", "worker", nullptr};
    struct options options = {.grouping = BY_STATE, .format = TABLE_UNCHOSEN};
    const char *from = nullptr, *to = nullptr;
    bool no_windows = false;
    const struct cli_option table[] = {
        {0, "by", "sum over all, or for each rank or worker", .choice = &options.grouping,
         .choices = groupings},
        TIME_RANGE_OPTIONS(&from, &to, &no_windows),
        TABLE_FORMAT_OPTION(&options.format, TABLE_FORMATS),
        {},
    };
    const struct cli_program program = {
        .name = "rec-states",
        .summary = "Sum up the time that a StarPU trace.rec spends in each state.",
        .example = "rec-states --by worker trace.rec",
        .takes_one_file = true,
        .options = table,
    };

    options.arguments = cli_parse(&program, argc, argv);
    options.range = time_range_parse(from, to, no_windows);
    return options;
}

/* The figures of one action in the current rank, which are its user_data. */
struct action_sum {
    const struct action *action;
    uint64_t count, duration;
};

/* The trace, a rank or a worker: the whole that the shares of some rows refer to. */
struct group {
    int64_t rank, worker;
    int128 worker_time;
};

struct row {
    struct group *group;
    struct text name, type;
    int128 count, duration, worker_time;
    bool has_worker;
};

struct summary {
    enum grouping grouping;
    int64_t rank;
    ARRAY(struct action_sum *) counted;
    struct map groups, rows;
    struct buffer key;
};

static void count_visit(void *self, struct action *action)
{
    struct summary *summary = self;

    if (!action->user_data)
        action->user_data = arena_new(&summary->rows.arena, sizeof(struct action_sum));
    struct action_sum *sum = action->user_data;
    if (sum->count++ == 0) {
        sum->action = action;
        *ARRAY_PUSH(&summary->counted) = sum;
    }
}

static void charge_visit(void *, struct lane *, const struct visit *visit, uint64_t duration,
                         struct windows *)
{
    struct action_sum *sum = visit->action->user_data;

    sum->duration += duration;
}

static void forget_rank(void *self)
{
    struct summary *summary = self;
    while (summary->counted.count)
        *summary->counted.items[--summary->counted.count] = (struct action_sum){};
}

static struct row *find_row(struct summary *summary, const struct action *action)
{
    int64_t place[] = {summary->grouping >= BY_RANK ? summary->rank : 0,
                       summary->grouping >= BY_WORKER ? action->worker : 0};
    struct group *group = map_get(&summary->groups, MAP_KEY(place), sizeof *group, nullptr);
    group->rank = place[0];
    group->worker = place[1];

    buffer_set(&summary->key, MAP_KEY(place));
    buffer_add(&summary->key, action->type);
    buffer_add_byte(&summary->key, '\0');
    buffer_add(&summary->key, action->name);
    struct row *row = map_get(&summary->rows, buffer_text(&summary->key), sizeof *row, nullptr);
    row->group = group;
    row->name = action->name;
    row->type = action->type;
    return row;
}

static void end_rank(void *self, size_t)
{
    struct summary *summary = self;

    for (size_t i = 0; i < summary->counted.count; i++) {
        const struct action_sum *sum = summary->counted.items[i];
        struct row *row = find_row(summary, sum->action);
        row->count += sum->count;
        row->duration += sum->duration;
        if (sum->action->worker != NO_WORKER) {
            row->has_worker = true;
            row->worker_time += sum->duration;
            row->group->worker_time += sum->duration;
        }
    }
    forget_rank(summary);
    summary->rank++;
}

static int compare_rows(const void *left, const void *right)
{
    const struct row *a = left, *b = right;
    int order = ORDER_OF(a->group->rank, b->group->rank);

    order = order ? order : ORDER_OF(a->group->worker, b->group->worker);
    order = order ? order : text_compare(a->type, b->type);
    return order ? order : text_compare(a->name, b->name);
}

static void print_row(struct table *table, enum grouping grouping, const struct row *row)
{
    if (grouping >= BY_RANK)
        table_add_integer(table, row->group->rank);
    if (grouping >= BY_WORKER)
        table_add_integer(table, row->group->worker);
    table_add_text(table, row->name);
    table_add_integer(table, row->count);
    table_add_text(table, row->type);
    table_add_fixed(table, row->duration, MILLISECOND_PLACES);
    if (!table_is_for_people(table))
        return;
    if (row->has_worker)
        table_add_share(table, (double)row->worker_time, (double)row->group->worker_time);
    else
        table_add_undefined(table);
}

static void print_summary(const struct summary *summary, int format)
{
    struct row **rows = map_sorted(&summary->rows, compare_rows);
    struct table table;

    table_start(&table, format, TABLE_CSV);
    if (summary->grouping >= BY_RANK)
        table_add_column(&table, TEXT("Rank"), COLUMN_NUMBER);
    if (summary->grouping >= BY_WORKER)
        table_add_column(&table, TEXT("Worker"), COLUMN_NUMBER);
    table_add_column(&table, TEXT("Name"), COLUMN_NAME);
    table_add_column(&table, TEXT("Count"), COLUMN_AMOUNT);
    table_add_column(&table, TEXT("Type"), COLUMN_TEXT);
    table_add_column(&table, TEXT("Duration"), COLUMN_MILLISECONDS);
    if (table_is_for_people(&table))
        table_add_column(&table, TEXT("Share"), COLUMN_SHARE);
    for (size_t i = 0; i < map_count(&summary->rows); i++)
        print_row(&table, summary->grouping, rows[i]);
    table_finish(&table);
    free(rows);
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    struct summary summary = {.grouping = options.grouping};
    const struct lane_observer observer = {.self = &summary,
                                           .count = count_visit,
                                           .charge = charge_visit,
                                           .forget = forget_rank,
                                           .end_rank = end_rank};
    struct trace trace = {};

    trace_replay(&trace, &options.arguments, options.range, &observer);
    print_summary(&summary, options.format);
    output_close();

    trace_release(&trace);
    map_release(&summary.groups);
    map_release(&summary.rows);
    buffer_release(&summary.key);
    free(summary.counted.items);
    return EXIT_SUCCESS;
}
