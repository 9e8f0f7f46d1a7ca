/*
 * cargo bench, with Rust's own harness or with criterion:
 *
 *     test text::nap ... bench:   1,072,308.20 ns/iter (+/- 43,539.85)
 *     fib 20                  time:   [29.472 µs 34.891 µs 38.728 µs]
 */
#include "common/parse/cells.h"
#include "filters/counter/tools/benchmark.h"
#include "filters/counter/tools/tools.h"

#define AFTER_TEST_NAME TEXT(" ... ")
#define BENCH TEXT("bench:")
#define INTERVAL TEXT("time:   [")

struct cargo_reader {
    struct benchmark benchmark;
    bool awaits_result; /* a test has begun, and its own output may come before its result */
    struct buffer line_above, digits;
};

static void add_run(struct cargo_reader *reader, struct text number, struct text unit)
{
    const struct input *input = reader->benchmark.reading->input;
    int shift = 0;
    bool is_time = text_equals(unit, TEXT("ns/iter")) || time_unit_parse(unit, &shift);
    struct measure measure = is_time ? MEASURE("time", "ns") : measure_of_unit(unit, &shift);
    scaled value = value_of(number, shift);

    if (value == VALUE_LIMIT || !unit.length) {
        benchmark_reject(&reader->benchmark, input->line, input_is_cut(input),
                         "the result is not a number with a unit");
        return;
    }
    benchmark_observe(&reader->benchmark, measure, value);
    benchmark_end_run(&reader->benchmark, input->line);
}

/* Takes "test NAME ... " off a line, and returns the name, or else empty text. */
static struct text take_test_name(struct text *line)
{
    struct text rest = *line;
    const char *end =
        text_drop_prefix(&rest, TEXT("test ")) ? scan_find(rest, AFTER_TEST_NAME) : nullptr;

    if (!end)
        return TEXT("");
    *line = text_between(end + AFTER_TEST_NAME.length, text_end(rest));
    return text_trim(text_between(rest.data, end));
}

/* `rest` follows "bench:". Rust groups digits with commas, whatever the locale. */
static void take_bench(struct cargo_reader *reader, struct text rest)
{
    struct text words[3] = {};
    size_t count = cells_cut_words(rest, '\t', words, COUNT_OF(words));
    bool may_be_cut = count < COUNT_OF(words) && input_is_cut(reader->benchmark.reading->input) &&
                      !text_equals(words[1], TEXT("ns/iter"));
    char *digits = buffer_reserve(&reader->digits, words[0].length), *end = digits;

    for (size_t i = 0; i < words[0].length; i++) {
        char byte = words[0].data[i];
        *end = byte;
        end += byte != ',';
    }
    add_run(reader, text_between(digits, end), may_be_cut ? TEXT("") : words[1]);
}

/* Takes what follows a test's name, on its line or a later one. */
static void take_outcome(struct cargo_reader *reader, struct text rest)
{
    const char *bench =
        text_starts_with(rest, BENCH) ? rest.data : scan_find_last(rest, TEXT("bench:  "));

    if (bench) {
        take_bench(reader, text_between(bench + BENCH.length, text_end(rest)));
    } else if (text_equals(rest, TEXT("FAILED"))) {
        reader->benchmark.has_failed = true;
        add_run(reader, TEXT(""), TEXT("ns"));
    } else if (!text_equals(rest, TEXT("ok")) && !text_starts_with(rest, TEXT("ignored"))) {
        return;
    }
    reader->awaits_result = false;
}

/*
 * Where criterion's interval of times begins, or null. Its changes look alike, but are in percent.
 */
static const char *find_interval(struct text line)
{
    const char *start = scan_find_last(line, INTERVAL);
    return start && !text_has(text_between(start, text_end(line)), '%') ? start : nullptr;
}

static void take_interval(struct cargo_reader *reader, struct text line, const char *start)
{
    enum { WORDS = 6, MIDDLE = 2 };
    struct text name = text_trim(text_between(line.data, start)), words[WORDS];
    struct text rest = text_between(start + INTERVAL.length, text_end(line));

    reader->awaits_result = false;
    benchmark_set_name(&reader->benchmark, name.length ? name : buffer_text(&reader->line_above));
    if (text_ends_with(rest, TEXT("]")) && cells_cut_words(rest, '\t', words, WORDS) == WORDS)
        add_run(reader, words[MIDDLE], words[MIDDLE + 1]);
    else
        add_run(reader, TEXT(""), TEXT(""));
}

static void take_line(struct cargo_reader *reader, struct text line)
{
    struct text rest = line, name = take_test_name(&rest);
    bool may_be_interval = text_ends_with(text_trim_end(line), TEXT("]")) ||
                           input_is_cut(reader->benchmark.reading->input);
    const char *interval = may_be_interval ? find_interval(line) : nullptr;

    if (name.length) {
        benchmark_set_name(&reader->benchmark, name);
        reader->awaits_result = true;
    }
    if (interval)
        take_interval(reader, text_trim_end(line), interval);
    else if (reader->awaits_result)
        take_outcome(reader, text_trim_end(rest));
    if (text_trim(line).length && !name.length)
        buffer_set(&reader->line_above, text_trim_end(line));
}

static void read_log(struct reading *reading)
{
    struct cargo_reader reader = {};

    benchmark_init(&reader.benchmark, reading);
    for (struct text line; input_next_line(reading->input, &line);)
        take_line(&reader, line);
    benchmark_finish(&reader.benchmark, "cargo bench has no result");
    buffer_release(&reader.line_above);
    buffer_release(&reader.digits);
}

static bool recognises_line(struct text line)
{
    char last = text_end(line)[-1];

    if (last == ']')
        return find_interval(line);
    if (take_test_name(&line).length)
        return text_starts_with(line, BENCH) || text_equals(line, TEXT("FAILED"));
    return last == ')' && text_starts_with(line, BENCH) && scan_find(line, TEXT(" (+/- "));
}

const struct form CARGO_FORM = {"cargo", .recognises_line = recognises_line, .read = read_log};
