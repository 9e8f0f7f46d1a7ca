#include "filters/rec/chart/chart.h"

#include "common/base/sort.h"

enum { MOST_BINS_PER_STRIP = 16384 };

static void begin_rank(struct chart *chart, size_t trace, int64_t number)
{
    chart->current = memory_new(1, sizeof *chart->current);
    *chart->current = (struct chart_rank){trace, number, bins_new(chart->bins_per_strip)};
}

static void release_rank(struct chart_rank *rank)
{
    bins_release(&rank->bins);
    for (size_t i = 0; i < rank->rows.count; i++) {
        free(rank->rows.items[i]->spans.items);
        free(rank->rows.items[i]);
    }
    free(rank->rows.items);
    free(rank);
}

void chart_init(struct chart *chart, size_t width)
{
    *chart = (struct chart){.bins_per_strip = FEWEST_BINS};
    /* As few as half the bins may be in use, and none should be wider than a pixel. */
    while (chart->bins_per_strip < MIN(2 * width, MOST_BINS_PER_STRIP))
        chart->bins_per_strip *= 2;
    begin_rank(chart, 0, 0);
}

static enum activity find_task(struct chart *chart, struct text name)
{
    size_t task = 0;

    while (task < chart->task_count && !text_equals(chart->task_names[task], name))
        task++;
    if (task == chart->task_count && task < NAMED_TASKS)
        chart->task_names[chart->task_count++] = name;
    return (enum activity)task;
}

static enum activity activity_of(struct chart *chart, const struct action *action)
{
    if (text_equals(action->type, TEXT("Task")))
        return text_equals(action->name, UNKNOWN_STATE) ? UNKNOWN_TASK
                                                        : find_task(chart, action->name);
    if (text_equals(action->type, TEXT("Other")))
        return IDLE;
    return text_equals(action->name, TEXT("Scheduling")) ? SCHEDULING : OTHER_RUNTIME;
}

static struct chart_row *add_row(struct chart_rank *rank, int64_t worker)
{
    struct chart_row *row = memory_new(1, sizeof *row);

    row->worker = worker;
    *ARRAY_PUSH(&rank->rows) = row;
    return row;
}

static void add_span(struct chart_row *row, const struct bins *bins, struct chart_span span)
{
    if (row->spans_shift != bins->shift) {
        size_t kept = 0;
        for (size_t i = 0; i < row->spans.count; i++)
            if (chart_span_is_long(bins, row->spans.items[i].period))
                row->spans.items[kept++] = row->spans.items[i];
        row->spans.count = kept;
        row->spans_shift = bins->shift;
    }
    *ARRAY_PUSH(&row->spans) = span;
}

static void add_interval(void *self, const struct interval *interval)
{
    struct chart *chart = self;
    struct bins *bins = &chart->current->bins;
    struct action *action = interval->action;

    if (!interval->lane->user_data)
        interval->lane->user_data = add_row(chart->current, action->worker);
    /* An action's user_data caches its activity, as a pointer into task_names. */
    if (!action->user_data)
        action->user_data = &chart->task_names[activity_of(chart, action)];

    struct chart_row *row = interval->lane->user_data;
    enum activity activity = (enum activity)((struct text *)action->user_data - chart->task_names);
    bins_add_time(bins, &row->times[activity], interval->period.start, interval->period.duration);
    if (chart_span_is_long(bins, interval->period))
        add_span(row, bins, (struct chart_span){interval->period, action->name, activity});
}

static void add_unrecorded(void *self, struct period period)
{
    struct chart_rank *rank = ((struct chart *)self)->current;
    bins_add_time(&rank->bins, &rank->unrecorded, period.start, period.duration);
}

static void forget_rank(void *self)
{
    struct chart *chart = self;
    struct chart_rank *rank = chart->current;

    begin_rank(chart, rank->trace, rank->number);
    release_rank(rank);
}

static int compare_rows(const void *left, const void *right)
{
    const struct chart_row *a = left, *b = right;
    return ORDER_OF(a->worker, b->worker);
}

static void end_rank(void *self, size_t operand)
{
    struct chart *chart = self;
    struct chart_rank *rank = chart->current;
    int64_t number = rank->trace == operand ? rank->number : 0;

    rank->trace = operand;
    rank->number = number;
    if (rank->rows.count) {
        sort_pointers((void **)rank->rows.items, rank->rows.count, compare_rows);
        *ARRAY_PUSH(&chart->ranks) = rank;
        chart->bins_in_all += rank->bins.strips.count * rank->bins.per_strip;
    } else {
        release_rank(rank);
    }
    while (chart->bins_in_all > MOST_BINS_IN_ALL && chart_coarsen(chart))
        continue;
    begin_rank(chart, operand, number + 1);
}

static unsigned grain_of(void *self)
{
    return ((struct chart *)self)->current->bins.shift;
}

struct timeline_writer chart_writer(struct chart *chart)
{
    return (struct timeline_writer){.self = chart,
                                    .interval = add_interval,
                                    .unrecorded = add_unrecorded,
                                    .forget = forget_rank,
                                    .end_rank = end_rank,
                                    .grain = grain_of,
                                    .wants_only_workers = true};
}

bool chart_coarsen(struct chart *chart)
{
    if (chart->bins_per_strip == FEWEST_BINS)
        return false;
    chart->bins_per_strip /= 2;
    chart->bins_in_all = 0;
    for (size_t i = 0; i < chart->ranks.count; i++) {
        struct bins *bins = &chart->ranks.items[i]->bins;
        if (bins->per_strip > chart->bins_per_strip)
            bins_coarsen(bins);
        chart->bins_in_all += bins->strips.count * bins->per_strip;
    }
    return true;
}

void chart_release(struct chart *chart)
{
    for (size_t i = 0; i < chart->ranks.count; i++)
        release_rank(chart->ranks.items[i]);
    release_rank(chart->current);
    free(chart->ranks.items);
}
