/* One row of perf stat, from its CSV, its JSON or its report. The parsers print nothing. */
#ifndef COUNTER_PERF_STAT_PERF_ROW_H
#define COUNTER_PERF_STAT_PERF_ROW_H

#include "common/parse/json.h"
#include "filters/counter/sums/value.h"

/* A core, a die and so on are SCOPE_SOCKET plus the number of dashes in the id: S0-D0-C1. */
enum perf_scope {
    SCOPE_NONE,
    SCOPE_CPU,
    SCOPE_THREAD,
    SCOPE_NODE,
    SCOPE_SOCKET,
    SCOPE_DIE,
    SCOPE_CORE,
    SCOPE_CACHE,
    SCOPE_CLUSTER,
};

/* Its texts are padded (scan.h), and last until the next row is parsed. */
struct perf_row {
    bool has_time, is_estimate;
    scaled time, value;
    unsigned scope_kind;
    struct text scope, unit, event;
    uint64_t line;       /* set by the caller of the parser */
    const char *problem; /* of a row that is malformed or refused */
};

enum perf_verdict {
    PERF_COUNTER,
    PERF_METRIC_ONLY,
    PERF_MALFORMED,
    PERF_REFUSED, /* skipping it would give a wrong mean */
};

#define PERF_MARK TEXT("# started on") /* begins a run in the file of perf stat -o */
#define PERF_REPEAT_PROBLEM                                                                        \
    "perf stat -r keeps no single runs, and in some versions its mean is wrong; run perf stat -o " \
    "FILE --append several times"
#define PERF_FUSED_PROBLEM                                                                         \
    "a row that was cut short is fused to the next line; remove both, or use --skip-bad"
#define PERF_STRAY_CURE "if it is the program's own output, give perf -o FILE"
#define PERF_COMMA_PROBLEM "perf has written decimal commas; run it under LC_ALL=C"

static inline enum perf_verdict perf_row_fail(struct perf_row *row, enum perf_verdict verdict,
                                              const char *problem)
{
    row->problem = problem;
    return verdict;
}

/* `line` is padded and has no trailing blanks. `separator` is tried first, and updated. */
enum perf_verdict perf_csv_parse(struct text line, char *separator, struct perf_row *row);

/* Whether such a line is a counter's row, be it one that is refused. */
bool perf_csv_recognises(struct text line);

/* It starts zeroed. */
struct perf_json {
    struct json json;
    struct buffer scope, problem;
};

/* `line` is as input_next_line gives it. */
enum perf_verdict perf_json_parse(struct perf_json *parser, struct text line, struct perf_row *row);

void perf_json_release(struct perf_json *parser);

/* The decimal sign if this is a report's line of seconds that ends in `words`, and else "". */
struct text perf_text_parse_seconds(struct text line, struct text words, struct perf_row *row);

/* Parses a line between a report's title and its seconds. `scratch` may come to hold the event. */
enum perf_verdict perf_text_parse(struct text line, struct text decimal_sign,
                                  struct buffer *scratch, struct perf_row *row);

#endif
