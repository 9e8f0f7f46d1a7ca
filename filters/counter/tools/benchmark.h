/* The benchmark that a tool's reader is at: its name, its parameters and its current run. */
#ifndef COUNTER_TOOLS_BENCHMARK_H
#define COUNTER_TOOLS_BENCHMARK_H

#include "filters/counter/formats/form.h"
#include "filters/counter/tools/units.h"

enum { KNOWN_ROW_TEXT = 32 };

/* The observer's row for a measure of the current benchmark. */
struct known_row {
    void *row;
    size_t counter_length, unit_length;
    char counter[KNOWN_ROW_TEXT], unit[KNOWN_ROW_TEXT]; /* a row with a longer one is never found */
};

struct benchmark {
    struct reading *reading;
    bool has_failed; /* the reader sets it for a run whose values are to be empty */

    struct buffer name, parameter_text;
    ARRAY(struct parameter) parameters;
    struct key_plan plan; /* stale unless `has_plan` */
    bool has_plan, has_records;
    ARRAY(struct text) cells;

    /* The runs of one benchmark come together and are alike, so the next needs no look-up. */
    bool has_run;
    ARRAY(struct known_row) rows;
    size_t next_row;
};

void benchmark_init(struct benchmark *benchmark, struct reading *reading);

/* These copy their text. A parameter that is named like a column gets param_ in front. */
void benchmark_set_name(struct benchmark *benchmark, struct text name);
void benchmark_add_parameter(struct benchmark *benchmark, struct text name, struct text value);
void benchmark_clear_parameters(struct benchmark *benchmark);

/* For benchmark_deliver. */
INLINE bool known_row_is_for(const struct known_row *known, struct measure measure)
{
    return MAX(measure.counter.length, measure.unit.length) <= KNOWN_ROW_TEXT &&
           scan_equals(measure.counter, (struct text){known->counter, known->counter_length}) &&
           scan_equals(measure.unit, (struct text){known->unit, known->unit_length});
}

void benchmark_observe_anew(struct benchmark *benchmark, const struct measure *measure,
                            scaled value);

/* Adds a value from observer_parse to the current run. */
INLINE void benchmark_deliver(struct benchmark *benchmark, struct measure measure,
                              const struct observation *observation)
{
    size_t index = benchmark->next_row++;
    static const struct observation missing = {.value = VALUE_MISSING};

    observation = benchmark->has_failed ? &missing : observation;
    if (index < benchmark->rows.count && known_row_is_for(&benchmark->rows.items[index], measure))
        observer_deliver(benchmark->reading->observer, benchmark->rows.items[index].row,
                         observation);
    else
        benchmark_observe_anew(benchmark, &(struct measure){measure.counter, measure.unit},
                               observation->digits.length ? value_of(observation->digits, 0)
                                                          : observation->value);
}

INLINE void benchmark_observe(struct benchmark *benchmark, struct measure measure, scaled value)
{
    benchmark_deliver(benchmark, measure, &(struct observation){.value = value});
}

/* Call it after a run's values. `line` is for the warning if the run has failed. */
void benchmark_end_run(struct benchmark *benchmark, uint64_t line);

/* Reports a malformed result on this line. */
void benchmark_reject(struct benchmark *benchmark, uint64_t line, bool is_cut, const char *problem);

/* Frees it. An input with no result at all ends the run with `problem`, unless that is null. */
void benchmark_finish(struct benchmark *benchmark, const char *problem);

#endif
