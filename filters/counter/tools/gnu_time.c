/* The reports of GNU time -v, amid other output. Each is one run. */
#include "filters/counter/tools/benchmark.h"
#include "filters/counter/tools/tools.h"

#define FIRST_WORDS TEXT("Command being timed: \"")
#define SIGNAL_WORDS TEXT("Command terminated by signal ")

static const struct notice CUT_REPORT = {"dropped a report of time -v that is cut short or broken",
                                         "no report of time -v is whole"};

enum field { ELAPSED, USER, SYS, MAX_RSS, EXIT_STATUS, FIELD_COUNT };

struct time_reader {
    struct benchmark benchmark;
    uint64_t first_line;  /* of the current report, or 0 */
    uint64_t signal_line; /* the latest that tells of a signal */
    unsigned seen;        /* a bit for each field, and one more if any is bad or came twice */
    scaled values[FIELD_COUNT];
};

/* Takes a field's title off a line, or returns FIELD_COUNT. */
static enum field take_title(struct text *line)
{
    if (text_drop_prefix(line, TEXT("Elapsed (wall clock) time (h:mm:ss or m:ss):")))
        return ELAPSED;
    if (text_drop_prefix(line, TEXT("User time (seconds):")))
        return USER;
    if (text_drop_prefix(line, TEXT("System time (seconds):")))
        return SYS;
    if (text_drop_prefix(line, TEXT("Maximum resident set size (kbytes):")))
        return MAX_RSS;
    return text_drop_prefix(line, TEXT("Exit status:")) ? EXIT_STATUS : FIELD_COUNT;
}

/* Reads a number, or the parts of h:mm:ss, in ns or bytes. */
static bool parse_field(enum field field, struct text text, scaled *value)
{
    int unit = field == MAX_RSS ? 1024 : 1;

    *value = 0;
    for (struct text part; text_take_field(&text, ':', &part);) {
        scaled number = value_of(part, field <= SYS ? SECONDS_TO_NANOSECONDS : 0);
        if (number < 0 || number >= VALUE_LIMIT / unit || *value >= VALUE_LIMIT / 60 ||
            (text.data && field != ELAPSED))
            return false;
        *value = *value * 60 + number * unit;
    }
    return *value < VALUE_LIMIT;
}

static void end_report(struct time_reader *reader)
{
    struct benchmark *benchmark = &reader->benchmark;

    if (reader->seen == (1U << FIELD_COUNT) - 1) {
        benchmark->has_failed |= reader->values[EXIT_STATUS] != 0;
        benchmark_observe(benchmark, MEASURE("elapsed", "ns"), reader->values[ELAPSED]);
        benchmark_observe(benchmark, MEASURE("user", "ns"), reader->values[USER]);
        benchmark_observe(benchmark, MEASURE("sys", "ns"), reader->values[SYS]);
        benchmark_observe(benchmark, MEASURE("max_rss", "bytes"), reader->values[MAX_RSS]);
        benchmark_end_run(benchmark, reader->first_line);
    } else if (reader->first_line) {
        reading_note(benchmark->reading, &CUT_REPORT, reader->first_line);
    }
    reader->first_line = reader->seen = 0;
}

/*
 * Output with no newline may stand before it. A command of several lines does not end in the quote.
 */
static bool opens_report(struct text line)
{
    return text_end(line)[-1] == '"' ? scan_find(line, FIRST_WORDS) != nullptr
                                     : text_starts_with(text_trim_start(line), FIRST_WORDS);
}

static bool tells_of_signal(struct text line)
{
    return text_take_last_while(&line, is_digit).length && text_ends_with(line, SIGNAL_WORDS);
}

static void take_line(struct time_reader *reader, struct text line, uint64_t number)
{
    struct text rest = text_trim_start(line);
    enum field field = reader->first_line ? take_title(&rest) : FIELD_COUNT;

    if (field != FIELD_COUNT) {
        bool is_good = !(reader->seen >> field & 1) &&
                       parse_field(field, text_trim_start(rest), &reader->values[field]);
        reader->seen |= 1U << (is_good ? field : FIELD_COUNT);
        if (field == EXIT_STATUS)
            end_report(reader);
    } else if (opens_report(line)) {
        uint64_t previous = reader->first_line;
        end_report(reader);
        reader->first_line = number;
        reader->benchmark.has_failed = reader->signal_line > previous;
        reader->signal_line = 0;
    } else if (tells_of_signal(line)) {
        reader->signal_line = number;
    }
}

static void read_log(struct reading *reading)
{
    struct time_reader reader = {};

    benchmark_init(&reader.benchmark, reading);
    for (struct text line; input_next_content(reading->input, &line);)
        take_line(&reader, line, reading->input->line);
    end_report(&reader);
    benchmark_finish(&reader.benchmark, nullptr);
}

const struct form GNU_TIME_FORM = {"time", .recognises_line = opens_report, .read = read_log};
