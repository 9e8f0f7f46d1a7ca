/* The benchmark whose results a tool's reader is at: its name and parameters, and its current run.
 */
#ifndef COUNTER_TOOLS_BENCHMARK_H
#define COUNTER_TOOLS_BENCHMARK_H

#include "filters/counter/formats/form.h"
#include "filters/counter/tools/units.h"

struct benchmark {
    struct reading *reading;
    bool has_failed; /* the reader sets it for a run whose values are to be empty */

    struct buffer name, parameter_text;
    ARRAY(struct parameter) parameters;
    struct key_plan plan; /* stale unless `has_plan` */
    bool has_plan, has_records;
    ARRAY(struct text) cells;
};

void benchmark_init(struct benchmark *benchmark, struct reading *reading);

/* These copy their text. A parameter that is named like a column gets param_ in front. */
void benchmark_set_name(struct benchmark *benchmark, struct text name);
void benchmark_add_parameter(struct benchmark *benchmark, struct text name, struct text value);
void benchmark_clear_parameters(struct benchmark *benchmark);

void benchmark_observe(struct benchmark *benchmark, struct measure measure, scaled value);

/* Call it after a run's values. `line` is for the warning if the run has failed. */
void benchmark_end_run(struct benchmark *benchmark, uint64_t line);

/* Reports a malformed result on this line. */
void benchmark_reject(struct benchmark *benchmark, uint64_t line, bool is_cut, const char *problem);

/* Frees it. If the input had no result at all, the run ends with this problem, unless it is NULL.
 */
void benchmark_finish(struct benchmark *benchmark, const char *problem);

#endif
