#include "filters/rec/chart/chart.h"

static enum activity find_task(struct chart *chart, struct text name)
{
    size_t task = 0;

    while (task < chart->task_count && !text_equals(chart->activities[task].task_name, name))
        task++;
    if (task == chart->task_count && task < NAMED_TASKS)
        chart->activities[chart->task_count++].task_name = name;
    return (enum activity)task;
}

static enum activity activity_of(struct chart *chart, const struct action *action)
{
    if (text_equals(action->type, TEXT("Task")))
        return find_task(chart, action->name);
    if (text_equals(action->type, TEXT("Other")))
        return IDLE;
    return text_equals(action->name, TEXT("Scheduling")) ? SCHEDULING : OTHER_RUNTIME;
}

static struct chart_row *add_row(struct chart *chart, const struct timeline_lane *lane)
{
    struct chart_row *row = map_get(&chart->rows, MAP_KEY(lane->number), sizeof *row, NULL);

    row->rank = lane->rank;
    row->worker = lane->worker;
    return row;
}

static void add_interval(void *self, const struct interval *interval)
{
    struct chart *chart = self;
    struct timeline_lane *lane = interval->lane;
    struct action *action = interval->action;

    if (lane->worker == NO_WORKER)
        return;
    if (!lane->user_data)
        lane->user_data = add_row(chart, lane);
    if (!action->user_data)
        action->user_data = &chart->activities[activity_of(chart, action)];

    struct chart_row *row = lane->user_data;
    struct chart_activity *activity = action->user_data;
    ptrdiff_t index = activity - chart->activities;
    activity->total += interval->duration;
    bins_add_time(&chart->bins, &row->times[index], interval->start, interval->duration);
    if (index <= OTHER_TASKS)
        bins_add_mark(&chart->bins, &row->task_starts, interval->start);
}

static void add_unrecorded(void *self, int64_t rank, int64_t from, int64_t to)
{
    struct chart *chart = self;
    struct strip *strip = map_get(&chart->unrecorded, MAP_KEY(rank), sizeof *strip, NULL);

    bins_add_time(&chart->bins, strip, from, (uint64_t)to - (uint64_t)from);
}

struct timeline_writer chart_writer(struct chart *chart)
{
    return (struct timeline_writer){chart, add_interval, .unrecorded = add_unrecorded};
}

static int compare_rows(const void *left, const void *right)
{
    const struct chart_row *a = left, *b = right;
    return a->rank != b->rank ? ORDER_OF(a->rank, b->rank) : ORDER_OF(a->worker, b->worker);
}

struct chart_row **chart_sorted_rows(const struct chart *chart)
{
    return map_sorted(&chart->rows, compare_rows);
}

void chart_release(struct chart *chart)
{
    bins_release(&chart->bins);
    map_release(&chart->rows);
    map_release(&chart->unrecorded);
}
