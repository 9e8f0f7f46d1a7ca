#include "filters/rec/efficiency/run_tables.h"

#include <unistd.h>

#include "common/io/terminal.h"
#include "filters/rec/trace/record.h"

enum { RATIO_PLACES = 6 };

static void add_milliseconds(struct table *table, struct decimal time)
{
    table_add_fixed(table, decimal_scale(time, MILLISECOND_PLACES), MILLISECOND_PLACES);
}

static void add_run_columns(struct table *table, const struct run *runs, size_t count,
                            struct text only_heading, enum column_kind kind)
{
    for (size_t i = 0; i < count; i++)
        table_add_column(table, count == 1 ? only_heading : text_from(runs[i].file), kind);
}

void run_tables_print_times(struct table *table, const struct run *runs, size_t count)
{
    static const char *const names[] = {"Runtime", "Task", "Idle", "Scheduling"};

    table_add_column(table, TEXT("Time"), COLUMN_NAME);
    add_run_columns(table, runs, count, TEXT("Duration"), COLUMN_MILLISECONDS);
    for (enum time_kind kind = 0; kind < TIME_KIND_COUNT; kind++) {
        table_add_text(table, text_from(names[kind]));
        for (size_t i = 0; i < count; i++)
            add_milliseconds(table, runs[i].times.milliseconds[kind]);
    }
    table_finish(table);
}

void run_tables_print_efficiencies(struct table *table, const struct run *runs, size_t count)
{
    bool has_balance = false;

    for (size_t i = 0; i < count; i++)
        has_balance |= runs[i].times.has_worker_column;
    table_add_column(table, TEXT("Efficiency"), COLUMN_NAME);
    add_run_columns(table, runs, count, TEXT("Value"), COLUMN_SHARE);
    for (enum efficiency row = 0; row <= (has_balance ? BALANCE : PIPELINE); row++) {
        if (count == 1 && row == run_worst_factor(runs))
            table_set_remark(table, TONE_BAD, "← loses most");
        table_add_text(table, text_from(EFFICIENCY_NAMES[row]));
        for (size_t i = 0; i < count; i++)
            table_add_double(table, runs[i].efficiencies[row], RATIO_PLACES);
    }
    table_finish(table);
}

/* Whether short headings keep the table in one piece, where whole ones would not. */
static bool needs_short_headings(const struct table *table, const struct run *runs, size_t count)
{
    enum { SHORT_FIGURES_WIDTH = 72, WHOLE_FIGURES_WIDTH = 86 };
    size_t window = terminal_width(STDOUT_FILENO), name_width = strlen("Run");
    bool has_workers = false;

    for (size_t i = 0; i < count; i++) {
        name_width = MAX(name_width, strlen(runs[i].file));
        has_workers |= runs[i].times.worker_count > 0;
    }
    return table->format == TABLE_PEOPLE && has_workers &&
           window >= name_width + SHORT_FIGURES_WIDTH && window < name_width + WHOLE_FIGURES_WIDTH;
}

static void add_loss_note(struct table *table, enum efficiency factor, const struct run *runs,
                          size_t count)
{
    struct buffer note = {};
    size_t losers = 0;

    buffer_printf(&note, "%s loses most", EFFICIENCY_NAMES[factor]);
    size_t plain_length = note.length;
    for (size_t i = 0; i < count; i++)
        if (run_worst_factor(&runs[i]) == factor)
            buffer_printf(&note, "%s%s", losers++ ? ", " : " in ", runs[i].file);
    note.length = losers == count ? plain_length : note.length;
    buffer_add_byte(&note, '.');
    if (losers)
        table_add_note(table, buffer_text(&note));
    buffer_release(&note);
}

static void add_run_row(struct table *table, const struct run *run)
{
    table_add_text(table, text_from(run->file));
    if (run->times.worker_count) {
        table_add_integer(table, run->times.worker_count);
        add_milliseconds(table, run->times.makespan);
    } else {
        table_add_undefined(table);
        table_add_undefined(table);
    }
    table_add_double(table, run->speedup, table_is_for_people(table) ? 2 : RATIO_PLACES);
    for (size_t i = 0; i < EFFICIENCY_COUNT; i++)
        table_add_double(table, run->efficiencies[i], RATIO_PLACES);
}

void run_tables_print_runs(struct table *table, const struct run *runs, size_t count)
{
    static const char *const short_names[] = {"Paral.", "Task",   "Runt.",
                                              "Sched.", "Pipel.", "Bal."};
    bool is_short = needs_short_headings(table, runs, count);

    table_add_column(table, TEXT("Run"), COLUMN_NAME);
    table_add_column(table, is_short ? TEXT("Wkrs") : TEXT("Workers"), COLUMN_NUMBER);
    table_add_column(table, is_short ? TEXT("Time") : TEXT("Makespan"), COLUMN_MILLISECONDS);
    table_add_column(table, TEXT("Speedup"), COLUMN_NUMBER);
    for (size_t i = 0; i < EFFICIENCY_COUNT; i++)
        table_add_column(table, text_from((is_short ? short_names : EFFICIENCY_NAMES)[i]),
                         COLUMN_PERCENT);
    for (size_t i = 0; i < count; i++)
        add_run_row(table, &runs[i]);
    for (enum efficiency factor = TASK; factor <= PIPELINE; factor++)
        add_loss_note(table, factor, runs, count);
    table_finish(table);
}
