#include "filters/rec/chart/legend.h"

#include "common/base/sort.h"
#include "common/report/svg_text.h"

enum { LONGEST_LABEL = 240 }; /* pixels */

static const struct {
    const char *label, *colour;
} MUTED[ACTIVITY_COUNT] = {
    [OTHER_TASKS] = {"other tasks", "#33303f"},
    [SCHEDULING] = {"scheduling", "#7d838c"},
    [OTHER_RUNTIME] = {"runtime", "#b9bdc3"},
    [IDLE] = {"idle", "#e9ebee"},
};

static void add_label(struct buffer *label, struct text name, double share)
{
    svg_cut_text(label, name, LONGEST_LABEL);
    if (share < 0.001)
        buffer_add(label, TEXT(" <0.1%"));
    else
        buffer_printf(label, " %.1f%%", 100 * share);
}

static size_t add_entry(struct legend *legend, const char *colour, struct text name, double share)
{
    legend->entries[legend->count].colour = colour;
    add_label(&legend->entries[legend->count].label, name, share);
    return legend->count++;
}

static int compare_totals(const void *left, const void *right)
{
    const struct chart_activity *a = left, *b = right;
    return ORDER_OF(b->total, a->total);
}

struct legend legend_make(const struct chart *chart)
{
    struct legend legend = {0};
    const struct chart_activity *tasks[NAMED_TASKS];
    uint128 all = 0, other_tasks = chart->activities[OTHER_TASKS].total;

    for (size_t i = 0; i < ACTIVITY_COUNT; i++)
        all += chart->activities[i].total;
    for (size_t i = 0; i < chart->task_count; i++)
        tasks[i] = &chart->activities[i];
    sort_pointers((void **)tasks, chart->task_count, compare_totals);

    for (size_t i = 0; i < chart->task_count; i++) {
        legend.entry_of[tasks[i] - chart->activities] = MIN(i, TASK_COLOURS);
        if (i < TASK_COLOURS)
            add_entry(&legend, SVG_PALETTE[i], tasks[i]->task_name,
                      (double)tasks[i]->total / (double)all);
        else
            other_tasks += tasks[i]->total;
    }
    for (size_t i = OTHER_TASKS; i < ACTIVITY_COUNT; i++) {
        uint128 total = i == OTHER_TASKS ? other_tasks : chart->activities[i].total;
        if (total)
            legend.entry_of[i] = add_entry(&legend, MUTED[i].colour, text_from(MUTED[i].label),
                                           (double)total / (double)all);
    }
    return legend;
}

void legend_release(struct legend *legend)
{
    for (size_t i = 0; i < legend->count; i++)
        buffer_release(&legend->entries[i].label);
}
