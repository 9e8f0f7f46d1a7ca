#include "filters/counter/tools/benchmark.h"

enum { NAME_CELL, COUNTER_CELL, UNIT_CELL, FIXED_CELLS };

static const struct notice FAILED_RUN = {"a run failed, so its values are empty"};

struct parameter {
    struct label *label;
    size_t start, length; /* of its value, in `parameter_text` */
};

void benchmark_init(struct benchmark *benchmark, struct reading *reading)
{
    *benchmark = (struct benchmark){.reading = reading};
    key_plan_init(&benchmark->plan, reading->labels, reading->input);
}

static void forget_rows(struct benchmark *benchmark)
{
    benchmark->has_run = false;
    benchmark->rows.count = 0;
}

void benchmark_set_name(struct benchmark *benchmark, struct text name)
{
    if (text_equals(name, buffer_text(&benchmark->name)))
        return;
    buffer_set(&benchmark->name, name);
    forget_rows(benchmark);
}

static bool is_reserved(struct text name)
{
    static const char *const names[] = {"file",   "name",   "counter",    "unit",     "value",
                                        "thread", "median", "base_count", "outliers", "verdict"};

    return text_is_among(name, names, COUNT_OF(names)) || labels_is_figure(name);
}

void benchmark_add_parameter(struct benchmark *benchmark, struct text name, struct text value)
{
    struct labels *labels = benchmark->reading->labels;
    struct label *label = labels_get(labels, name);
    struct buffer *text = &benchmark->parameter_text;
    size_t start = text->length;

    if (is_reserved(label->name)) {
        buffer_printf(text, "param_%s", label->name.data);
        label = labels_get(labels, text_after(buffer_text(text), start));
        text->length = start;
    }
    *ARRAY_PUSH(&benchmark->parameters) = (struct parameter){label, start, value.length};
    buffer_add(text, value);
    benchmark->has_plan = false;
    forget_rows(benchmark);
}

void benchmark_clear_parameters(struct benchmark *benchmark)
{
    if (!benchmark->parameters.count)
        return;
    benchmark->has_plan = false;
    forget_rows(benchmark);
    benchmark->parameters.count = benchmark->parameter_text.length = 0;
}

static void make_plan(struct benchmark *benchmark)
{
    struct key_plan *plan = &benchmark->plan;

    key_plan_clear(plan);
    key_plan_add(plan, plan->labels->name, NAME_CELL);
    key_plan_add(plan, plan->labels->counter, COUNTER_CELL);
    key_plan_add(plan, plan->labels->unit, UNIT_CELL);
    ARRAY_RESERVE(&benchmark->cells, FIXED_CELLS + benchmark->parameters.count);
    for (size_t i = 0; i < benchmark->parameters.count; i++) {
        struct parameter parameter = benchmark->parameters.items[i];
        key_plan_add(plan, parameter.label, FIXED_CELLS + i);
        benchmark->cells.items[FIXED_CELLS + i] =
            (struct text){benchmark->parameter_text.data + parameter.start, parameter.length};
    }
    key_plan_finish(plan);
    benchmark->has_plan = true;
}

void benchmark_observe_anew(struct benchmark *benchmark, const struct measure *measure,
                            scaled value)
{
    struct observer *observer = benchmark->reading->observer;
    struct text counter = measure->counter, unit = measure->unit;

    if (!benchmark->has_plan)
        make_plan(benchmark);
    struct text *cells = benchmark->cells.items;
    cells[NAME_CELL] = buffer_text(&benchmark->name);
    cells[COUNTER_CELL] = counter;
    cells[UNIT_CELL] = unit;
    if (!benchmark->has_run) {
        observer_add(observer, &benchmark->plan, cells, value);
        return;
    }
    observer_flush(observer);
    void *row = observer_row(observer, &benchmark->plan, cells);
    benchmark->rows.count = benchmark->next_row - 1;
    struct known_row *known = ARRAY_PUSH(&benchmark->rows);
    *known = (struct known_row){row, counter.length, unit.length};
    memcpy(known->counter, counter.data, MIN(counter.length, sizeof known->counter));
    memcpy(known->unit, unit.data, MIN(unit.length, sizeof known->unit));
    observer->observe(observer, row, value);
}

void benchmark_end_run(struct benchmark *benchmark, uint64_t line)
{
    if (benchmark->has_failed)
        reading_note(benchmark->reading, &FAILED_RUN, line);
    benchmark->reading->bad_records.good_count++;
    benchmark->has_records = benchmark->has_run = true;
    benchmark->next_row = 0;
    benchmark->has_failed = false;
}

void benchmark_reject(struct benchmark *benchmark, uint64_t line, bool is_cut, const char *problem)
{
    struct reading *reading = benchmark->reading;

    bad_records_reject_at(&reading->bad_records, reading->input->name, line, is_cut, "%s", problem);
    benchmark->has_records = true;
    benchmark->has_failed = false;
}

void benchmark_finish(struct benchmark *benchmark, const char *problem)
{
    const struct input *input = benchmark->reading->input;

    if (problem && !benchmark->has_records)
        diag_die_at(input->name, MAX(input->line, 1), "%s", problem);
    buffer_release(&benchmark->name);
    buffer_release(&benchmark->parameter_text);
    key_plan_release(&benchmark->plan);
    free(benchmark->parameters.items);
    free(benchmark->cells.items);
    free(benchmark->rows.items);
}
