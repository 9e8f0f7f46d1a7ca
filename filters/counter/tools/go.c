/*
 * go test -bench. A result is a name, a count of iterations, and pairs of a value and a unit:
 *
 *     BenchmarkEncode-8 <TAB> 680240 <TAB> 60.78 ns/op <TAB> 32 B/op
 *
 * Go prints the name first and the rest when it is done, so a benchmark's own output comes between.
 */
#include "common/parse/cells.h"
#include "filters/counter/tools/benchmark.h"
#include "filters/counter/tools/tools.h"

#define PREFIX TEXT("Benchmark")

enum { MOST_WORDS = 512 };

static const struct notice NO_RESULT = {"a benchmark began and has no result; did it crash?"};

struct go_reader {
    struct benchmark benchmark;
    uint64_t waiting_line; /* of a name whose result is still to come, or 0 */
};

/* The words of a result after its name, and what each pair says. */
struct result {
    size_t count;
    struct text words[MOST_WORDS];
    struct measure measures[MOST_WORDS / 2];
    struct observation values[MOST_WORDS / 2];
};

static bool is_name(struct text word)
{
    return text_drop_prefix(&word, PREFIX) &&
           (!word.length || *word.data < 'a' || *word.data > 'z');
}

/* Whether the text begins with a count and a value, as only a result does. */
static bool begins_result(struct text text)
{
    return text_is_all(text_take_word(&text), is_digit) &&
           decimal_is_well_formed(text_take_word(&text));
}

static bool parse_result(const struct observer *observer, struct text text, struct result *result)
{
    result->count = cells_cut_words(text, '\t', result->words, MOST_WORDS);
    if (result->count < 3 || result->count % 2 == 0 || result->count > MOST_WORDS ||
        number_count_digits(result->words[0].data) != result->words[0].length)
        return false;
    /* Go puts a TAB after the count too. Without one, this is likely the benchmark's own output. */
    if (*text_end(result->words[0]) != '\t' && text_has(text, '\t') &&
        !scan_find(text, TEXT("/op")))
        return false;
    for (size_t i = 0; i < result->count / 2; i++) {
        struct text unit = result->words[2 * i + 2];
        int shift;
        result->measures[i] = measure_of_unit(unit, &shift);
        if (!observer_parse(observer, result->words[2 * i + 1], shift, &result->values[i]) ||
            (is_digit(*unit.data) && decimal_is_well_formed(unit)))
            return false;
    }
    return true;
}

/* Whether a line with no newline ends in part of one of Go's own units. */
static bool ends_within_unit(struct text line)
{
    static const char *const units[] = {"ns/op", "MB/s", "B/op", "allocs/op"};
    struct text word = text_take_last_word(&line);

    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (word.length < strlen(units[i]) && text_starts_with(text_from(units[i]), word))
            return true;
    return false;
}

static void set_name(struct go_reader *reader, struct text word)
{
    if (reader->waiting_line)
        reading_note(reader->benchmark.reading, &NO_RESULT, reader->waiting_line);
    reader->waiting_line = 0;
    benchmark_set_name(&reader->benchmark, text_after(word, PREFIX.length));
}

/*
 * Takes text that is a result, or at least begins like one, for the benchmark `name` or the current
 * one.
 */
static bool take_result(struct go_reader *reader, struct text name, struct text text)
{
    const struct input *input = reader->benchmark.reading->input;
    struct result result;
    bool is_good = parse_result(reader->benchmark.reading->observer, text, &result) &&
                   !(input_is_cut(input) && ends_within_unit(text));

    if (!is_good && !(begins_result(text) && (input_is_cut(input) || scan_find(text, TEXT("/op")))))
        return false;
    if (name.length)
        set_name(reader, name);
    reader->waiting_line = 0;
    if (!is_good) {
        benchmark_reject(&reader->benchmark, input->line, input_is_cut(input),
                         "expected a count of iterations, and then pairs of a value and a unit");
        return true;
    }
    for (size_t i = 0; i < result.count / 2; i++)
        benchmark_deliver(&reader->benchmark, result.measures[i], &result.values[i]);
    benchmark_end_run(&reader->benchmark, input->line);
    return true;
}

/* The count of a late result is followed by a TAB, and may follow output that has no newline. */
static void take_late_result(struct go_reader *reader, struct text line)
{
    enum { MOST_TRIES = 16 };
    struct text rest = line, field;

    for (int i = 0; i < MOST_TRIES && text_take_field(&rest, '\t', &field) && rest.data; i++) {
        struct text count = text_take_last_while(&field, is_digit);
        if (count.length && take_result(reader, TEXT(""), text_between(count.data, text_end(line))))
            return;
    }
    if (scan_find(line, TEXT(" ns/op")))
        take_result(reader, TEXT(""), line);
}

/* Takes --- FAIL: or --- SKIP: and a benchmark's name, wherever on the line they are. */
static bool take_verdict(struct go_reader *reader, struct text line)
{
    const char *start = scan_find(line, TEXT("--- "));
    struct text rest = start ? text_between(start + strlen("--- "), text_end(line)) : TEXT("");
    bool has_failed = text_drop_prefix(&rest, TEXT("FAIL:"));

    if (!has_failed && !text_drop_prefix(&rest, TEXT("SKIP:")))
        return false;
    struct text name = text_take_word(&rest);
    if (!is_name(name))
        return false;
    reader->waiting_line = 0;
    if (has_failed) {
        set_name(reader, name);
        reader->benchmark.has_failed = true;
        benchmark_observe(&reader->benchmark, MEASURE("time", "ns"), VALUE_MISSING);
        benchmark_end_run(&reader->benchmark, reader->benchmark.reading->input->line);
    }
    return true;
}

/*
 * The name before a line's first TAB, which may follow output that has no newline; or empty text.
 */
static struct text name_before_tab(struct text *rest)
{
    const char *tab = memchr(rest->data, '\t', rest->length);
    struct text field = text_between(rest->data, tab ? tab : rest->data),
                word = text_take_last_word(&field);
    const char *start = scan_find(word, PREFIX);

    if (!start || !is_name(word = text_between(start, text_end(word))))
        return TEXT("");
    *rest = text_between(tab + 1, text_end(*rest));
    return word;
}

static void take_line(struct go_reader *reader, struct text line)
{
    struct text name = text_between(line.data, scan_until_either(line, ' ', '\t'));

    if (is_name(name) && take_result(reader, name, text_after(line, name.length)))
        return;
    if (text_equals(name, TEXT("pkg:"))) {
        benchmark_clear_parameters(&reader->benchmark);
        benchmark_add_parameter(&reader->benchmark, TEXT("pkg"),
                                text_trim(text_after(line, name.length)));
        return;
    }
    if ((name = name_before_tab(&line)).length) {
        set_name(reader, name);
        reader->waiting_line = reader->benchmark.reading->input->line;
    }
    if (take_verdict(reader, line))
        return;
    if (reader->waiting_line)
        take_late_result(reader, line);
    else if (begins_result(line) && scan_find(line, TEXT(" ns/op")))
        benchmark_reject(&reader->benchmark, reader->benchmark.reading->input->line, false,
                         "no benchmark's name and TAB come before this result");
}

static void read_log(struct reading *reading)
{
    struct go_reader reader = {};

    benchmark_init(&reader.benchmark, reading);
    for (struct text line; input_next_line(reading->input, &line);)
        take_line(&reader, line);
    set_name(&reader, PREFIX);
    benchmark_finish(&reader.benchmark,
                     "go test has no result of a benchmark; does -bench match any?");
}

static bool recognises_line(struct text line)
{
    struct result result;

    if (*line.data != 'B' && *line.data != ' ')
        return text_starts_with(line, TEXT("goos: ")) ||
               text_starts_with(line, TEXT("--- FAIL: Benchmark"));
    if (*line.data == ' ')
        return text_ends_with(line, TEXT("/op")) && text_has(line, '\t') &&
               parse_result(nullptr, line, &result);
    return is_name(text_take_word(&line)) && parse_result(nullptr, line, &result);
}

const struct form GO_FORM = {"go", .recognises_line = recognises_line, .read = read_log};
