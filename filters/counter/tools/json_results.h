/*
 * What the tools that write JSON have in common: a document with a list that has an object for each
 * result.
 */
#ifndef COUNTER_TOOLS_JSON_RESULTS_H
#define COUNTER_TOOLS_JSON_RESULTS_H

#include "common/parse/json_document.h"
#include "filters/counter/tools/benchmark.h"

#define JSON_RESULTS_TOO_LARGE "a value reaches the limit of 2^64"

/* A reader with more to keep begins with one of these. */
struct json_results {
    const char *list_key; /* or null if the document is the list */
    void (*read_result)(struct json_results *results, struct json *json);
    const char *lack; /* the problem of an input that has no run */

    struct benchmark benchmark;
    uint64_t line;       /* on which the current result begins */
    const char *problem; /* that makes it malformed, or null */
};

/* Whether the start of a document has this key, given with its quotes. */
static inline bool json_results_mention(struct text start, const char *key)
{
    return scan_find(start, text_from(key));
}

/* Reads all documents of the input. Invalid JSON ends the run. */
void json_results_read(struct json_results *results, struct reading *reading);

/*
 * Text that is to be a label. A NUL in it, which an escape can bring, makes the result malformed.
 */
struct text json_results_label(struct json_results *results, struct text text);

/* Reads a string as the benchmark's name, or an object as its parameters. */
void json_results_read_name(struct json_results *results, struct json *json);
void json_results_read_parameters(struct json_results *results, struct json *json);

/* A number as it is written, or empty text for a null, a NaN or an infinity, quoted or not. */
struct text json_results_read_number(struct json *json);

/* The value of such text, times 10^shift. One that is too large makes the result malformed. */
scaled json_results_value(struct json_results *results, struct text number, int shift);

/* Call it when a result has been read. Returns whether it is good, which takes these keys. */
bool json_results_check(struct json_results *results, const struct json *json,
                        struct json_object object, uint32_t needed_keys);

#endif
