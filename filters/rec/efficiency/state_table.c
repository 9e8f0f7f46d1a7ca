#include "filters/rec/efficiency/state_table.h"

#include <math.h>

#include "common/io/bad_records.h"
#include "common/parse/table_reader.h"
#include "filters/rec/trace/record.h"

enum { LEFT_OUT = TIME_KIND_COUNT, UNKNOWN_TYPE };

struct worker_times {
    struct decimal tasks, all;
};

struct reading {
    struct input input;
    struct table_reader table;
    struct bad_records bad_records;
    int name, type, duration, rank, worker;
    struct map workers, *task_names;
    struct state_times times;
    uint64_t unknown_rows, first_unknown_line;
};

/* StarPU's script prints these into its table. */
static bool is_script_warning(struct text line)
{
    return (text_starts_with(line, TEXT("WARNING:")) || text_starts_with(line, TEXT("warning:"))) &&
           !text_has(line, '\t');
}

/* Returns false at the end of the input. */
static bool skip_script_warnings(struct input *input)
{
    for (struct text line; input_next_line(input, &line);) {
        if (text_trim_end(line).length && !is_script_warning(text_trim_end(line))) {
            input_put_back(input, line);
            return true;
        }
    }
    return false;
}

static void read_header(struct reading *reading)
{
    static const char *const names[] = {"name", "type", "duration", nullptr};
    const struct header_rule rule = {.names = names, .is_ours = true};
    struct table_reader *table = &reading->table;

    if (!skip_script_warnings(&reading->input))
        diag_die("%s: empty input; did a command earlier in the pipe fail?", reading->input.name);
    if (!table_reader_find_header(table, &rule))
        diag_die_at(reading->input.name, reading->input.line + 1,
                    "no header with Name, Type and Duration; a trace must go through rec-states");
    reading->name = table_reader_column(table, TEXT("name"));
    reading->type = table_reader_column(table, TEXT("type"));
    reading->duration = table_reader_column(table, TEXT("duration"));
    reading->rank = table_reader_column(table, TEXT("rank"));
    reading->worker = table_reader_column(table, TEXT("worker"));
}

static int kind_of_row(const struct reading *reading)
{
    static const char *const others[] = {"User", "MPI", "UNK", "Program"};
    struct text type = text_trim(table_reader_cell(&reading->table, reading->type));
    struct text name = text_trim(table_reader_cell(&reading->table, reading->name));

    if (text_equals_any_case(type, TEXT("Task")))
        return TASK_TIME;
    if (text_equals_any_case(type, TEXT("Other")))
        return IDLE_TIME;
    if (text_equals_any_case(type, TEXT("Runtime")))
        return text_equals_any_case(name, TEXT("Scheduling")) ? SCHEDULING_TIME : RUNTIME_TIME;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (text_equals_any_case(type, text_from(others[i])))
            return LEFT_OUT;
    return UNKNOWN_TYPE;
}

/* A spreadsheet may write 1 as 1.0. A column that is not there reads as 0. */
static bool read_id(struct reading *reading, int column, int128 *id)
{
    struct decimal value = {};
    bool is_good =
        column == NO_COLUMN || decimal_parse(table_reader_number(&reading->table, column), &value);
    *id = value.whole;
    return is_good && !value.fraction;
}

static void add_to_worker(struct worker_times *worker, int kind, struct decimal duration)
{
    if (kind == TASK_TIME)
        decimal_add(&worker->tasks, duration);
    if (kind < TIME_KIND_COUNT)
        decimal_add(&worker->all, duration);
}

static void add_task_name(struct reading *reading)
{
    struct text name = text_trim(table_reader_cell(&reading->table, reading->name));

    if (!text_equals(name, UNKNOWN_STATE))
        map_intern(reading->task_names, name);
}

/* Returns what is wrong with the row, or null. */
static const char *add_row(struct reading *reading)
{
    struct table_reader *table = &reading->table;
    struct decimal duration = {};
    int kind = kind_of_row(reading);
    int128 place[2];

    /* An unknown Type with no figure may be a second header, or a row whose cells have slipped. */
    if (kind != LEFT_OUT &&
        !decimal_parse(table_reader_number(table, reading->duration), &duration))
        return table_reader_explain(table, reading->duration);
    if (kind < TIME_KIND_COUNT && decimal_is_negative(duration))
        return "the duration is negative";
    if (reading->worker != NO_COLUMN) {
        if (!read_id(reading, reading->rank, &place[0]) ||
            !read_id(reading, reading->worker, &place[1]))
            return "the rank or worker is not an integer";
        if (place[1] >= 0)
            add_to_worker(
                map_get(&reading->workers, MAP_KEY(place), sizeof(struct worker_times), nullptr),
                kind, duration);
    }
    if (kind == TASK_TIME && reading->task_names)
        add_task_name(reading);
    if (kind < TIME_KIND_COUNT)
        decimal_add(&reading->times.milliseconds[kind], duration);
    else if (kind == UNKNOWN_TYPE && reading->unknown_rows++ == 0)
        reading->first_unknown_line = table->line_number;
    return nullptr;
}

static void sum_up_workers(struct state_times *times, const struct map *workers)
{
    struct decimal total = {}, greatest = {};

    MAP_FOR_EACH (struct worker_times, worker, workers) {
        decimal_add(&total, worker->tasks);
        if (decimal_compare(worker->tasks, greatest) > 0)
            greatest = worker->tasks;
        if (decimal_compare(worker->all, times->makespan) > 0)
            times->makespan = worker->all;
    }
    times->worker_count = map_count(workers);
    times->balance =
        decimal_is_zero(greatest)
            ? NAN
            : decimal_to_double(total) / (double)times->worker_count / decimal_to_double(greatest);
}

struct state_times state_table_read(const char *file, bool skip_bad, struct map *task_names)
{
    struct reading reading = {.table = table_reader_new(&reading.input),
                              .bad_records = bad_records_new(skip_bad),
                              .task_names = task_names};
    struct table_reader *table = &reading.table;

    input_open(&reading.input, file);
    read_header(&reading);
    while (skip_script_warnings(&reading.input) && table_reader_next(table)) {
        if (is_script_warning(table->line))
            continue;
        const char *problem = table->problem ? table->problem : add_row(&reading);
        if (problem) {
            bad_records_reject(&reading.bad_records, &reading.input, table->line_number, "%s",
                               problem);
            continue;
        }
        table_reader_accept(table);
        reading.bad_records.good_count++;
    }
    bad_records_finish(&reading.bad_records);
    if (reading.unknown_rows)
        diag_warn("left out %" PRIu64 " row%s of a Type that StarPU does not write, the first at "
                  "%s:%" PRIu64,
                  reading.unknown_rows, plural(reading.unknown_rows), file,
                  reading.first_unknown_line);
    reading.times.has_worker_column = reading.worker != NO_COLUMN;
    sum_up_workers(&reading.times, &reading.workers);

    input_close(&reading.input);
    table_reader_release(table);
    map_release(&reading.workers);
    return reading.times;
}
