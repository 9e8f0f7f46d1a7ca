#include "filters/rec/efficiency/run.h"

#include <math.h>

#include "common/io/diag.h"

const char *const EFFICIENCY_NAMES[EFFICIENCY_COUNT] = {"Parallel",   "Task",     "Runtime",
                                                        "Scheduling", "Pipeline", "Balance"};

double run_task_time(const struct run *run)
{
    if (decimal_is_zero(run->times.milliseconds[TASK_TIME]))
        diag_die("%s: the table has no task time, so there is no efficiency; -t shows its times",
                 run->file);
    return decimal_to_double(run->times.milliseconds[TASK_TIME]);
}

static double add_time(struct decimal *sum, const struct run *run, enum time_kind kind)
{
    decimal_add(sum, run->times.milliseconds[kind]);
    return decimal_to_double(*sum);
}

void run_evaluate(struct run *run, double sequential_time)
{
    struct decimal sum = run->times.milliseconds[TASK_TIME];
    double tasks = run_task_time(run);
    double with_scheduling = add_time(&sum, run, SCHEDULING_TIME);
    double with_runtime = add_time(&sum, run, RUNTIME_TIME);
    double all = add_time(&sum, run, IDLE_TIME);
    double ideal = sequential_time > 0 ? sequential_time : tasks;

    run->efficiencies[PARALLEL] = ideal / all;
    run->efficiencies[TASK] = ideal / tasks;
    run->efficiencies[RUNTIME] = with_scheduling / with_runtime;
    run->efficiencies[SCHEDULING] = tasks / with_scheduling;
    run->efficiencies[PIPELINE] = with_runtime / all;
    run->efficiencies[BALANCE] = run->times.balance;
    run->speedup =
        decimal_is_zero(run->times.makespan) ? NAN : ideal / decimal_to_double(run->times.makespan);
}

enum efficiency run_worst_factor(const struct run *run)
{
    enum efficiency worst = TASK;

    for (enum efficiency factor = RUNTIME; factor <= PIPELINE; factor++)
        if (run->efficiencies[factor] < run->efficiencies[worst])
            worst = factor;
    return run->efficiencies[worst] < 1 ? worst : EFFICIENCY_COUNT;
}
