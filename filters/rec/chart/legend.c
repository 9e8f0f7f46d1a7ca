#include "filters/rec/chart/legend.h"

#include "common/base/sort.h"
#include "common/report/svg.h"
#include "common/report/svg_text.h"

enum { LONGEST_NAME = 240 }; /* pixels */

/* For the tasks that the shared palette has no room for. They are darker, or paler, than it. */
static const char *const MORE_COLOURS[TASK_COLOURS - SVG_COLOUR_COUNT] = {
    "#332288", "#999933", "#882255", "#a6e3c4", "#8c510a", "#ffbbcc", "#1b5e20"};

static const struct {
    const char *label, *colour;
} MUTED[ACTIVITY_COUNT] = {
    [OTHER_TASKS] = {"other tasks", "#33303f"},
    [UNKNOWN_TASK] = {"[unknown]", "#cbbf9f"},
    [SCHEDULING] = {"scheduling", "#7d838c"},
    [OTHER_RUNTIME] = {"runtime", "#b9bdc3"},
    [IDLE] = {"idle", "#e9ebee"},
};

/* The workers' time in all traces, and in each of the first few. */
struct total {
    double all, in_trace[MOST_TRACES_WITH_SHARES];
};

static void add_total(struct total *total, const struct total *part)
{
    total->all += part->all;
    for (size_t i = 0; i < MOST_TRACES_WITH_SHARES; i++)
        total->in_trace[i] += part->in_trace[i];
}

static struct total total_of(const struct chart *chart, size_t activity)
{
    struct total total = {};

    for (size_t i = 0; i < chart->ranks.count; i++) {
        const struct chart_rank *rank = chart->ranks.items[i];
        double time = 0;
        for (size_t row = 0; row < rank->rows.count; row++)
            time += (double)bins_sum(&rank->bins, &rank->rows.items[row]->times[activity]);
        total.all += time;
        if (rank->trace < MOST_TRACES_WITH_SHARES)
            total.in_trace[rank->trace] += time;
    }
    return total;
}

static void add_shares(struct buffer *label, const struct total *part, const struct total *whole,
                       size_t trace_count)
{
    for (size_t i = 0; i < trace_count && trace_count <= MOST_TRACES_WITH_SHARES; i++) {
        buffer_add(label, i ? TEXT(" / ") : TEXT(" "));
        if (part->in_trace[i] == 0)
            buffer_add(label, TEXT("0%"));
        else if (part->in_trace[i] < 0.001 * whole->in_trace[i])
            buffer_add(label, TEXT("<0.1%"));
        else
            buffer_printf(label, "%.1f%%", 100 * part->in_trace[i] / whole->in_trace[i]);
    }
}

static size_t add_entry(struct legend *legend, struct text name, const char *colour)
{
    legend->entries[legend->count].colour = colour;
    svg_cut_text(&legend->entries[legend->count].label, name, LONGEST_NAME);
    return legend->count++;
}

/* A map from the name of each task to its place in the order of those names. */
static struct map number_tasks(const struct map *actions)
{
    struct map places = {};

    MAP_FOR_EACH (struct action, action, actions)
        if (action->worker != NO_WORKER && text_equals(action->type, TEXT("Task")))
            map_get(&places, action->name, sizeof(size_t), nullptr);
    size_t **sorted = map_sorted(&places, nullptr);
    for (size_t i = 0; i < map_count(&places); i++)
        *sorted[i] = i;
    free(sorted);
    return places;
}

static const char *task_colour(size_t index)
{
    return index < SVG_COLOUR_COUNT ? SVG_PALETTE[index] : MORE_COLOURS[index - SVG_COLOUR_COUNT];
}

/* With more names than colours, two may want one. The later entry then gets one that is left. */
static void colour_tasks(struct legend *legend, const size_t *wanted)
{
    bool is_taken[TASK_COLOURS] = {};

    for (size_t i = 0; i < legend->count; i++) {
        if (!is_taken[wanted[i]])
            legend->entries[i].colour = task_colour(wanted[i]);
        is_taken[wanted[i]] = true;
    }
    for (size_t i = 0, spare = 0; i < legend->count; i++) {
        if (legend->entries[i].colour)
            continue;
        while (is_taken[spare])
            spare++;
        legend->entries[i].colour = task_colour(spare++);
    }
}

static int compare_totals(const void *left, const void *right)
{
    const struct total *a = left, *b = right;
    return ORDER_OF(b->all, a->all);
}

/* Gives entries to the longest tasks. The others go under the entry that comes next. */
static void add_tasks(struct legend *legend, const struct chart *chart, const struct map *actions,
                      const struct total *totals)
{
    const struct total *longest_first[NAMED_TASKS];
    struct map places = number_tasks(actions);
    size_t wanted[TASK_COLOURS] = {};

    for (size_t i = 0; i < chart->task_count; i++)
        longest_first[i] = &totals[i];
    sort_pointers((void **)longest_first, chart->task_count, compare_totals);
    for (size_t i = 0; i < chart->task_count && longest_first[i]->all > 0; i++) {
        ptrdiff_t task = longest_first[i] - totals;
        legend->entry_of[task] = MIN(i, TASK_COLOURS);
        if (i < TASK_COLOURS) {
            wanted[i] = *(size_t *)map_find(&places, chart->task_names[task]) % TASK_COLOURS;
            add_entry(legend, chart->task_names[task], nullptr);
        }
    }
    colour_tasks(legend, wanted);
    map_release(&places);
}

struct legend legend_make(const struct chart *chart, const struct map *actions, size_t trace_count)
{
    struct total totals[ACTIVITY_COUNT], of_entry[LEGEND_ROOM] = {}, whole = {};
    struct legend legend = {};

    for (size_t i = 0; i < ACTIVITY_COUNT; i++)
        totals[i] = total_of(chart, i);
    add_tasks(&legend, chart, actions, totals);
    for (size_t i = 0; i < ACTIVITY_COUNT; i++) {
        /* Tasks that got no colour have already put their time under the next entry. */
        if (i >= OTHER_TASKS && (totals[i].all > 0 || of_entry[legend.count].all > 0))
            legend.entry_of[i] = add_entry(&legend, text_from(MUTED[i].label), MUTED[i].colour);
        add_total(&of_entry[legend.entry_of[i]], &totals[i]);
        add_total(&whole, &totals[i]);
    }
    for (size_t i = 0; i < legend.count; i++)
        add_shares(&legend.entries[i].label, &of_entry[i], &whole, trace_count);
    return legend;
}

void legend_release(struct legend *legend)
{
    for (size_t i = 0; i < legend->count; i++)
        buffer_release(&legend->entries[i].label);
}
