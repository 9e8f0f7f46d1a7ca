/*
 * Feeds a whole operand to the JSON parser, be it many lines or one of any length.
 *
 * Memory follows the longest record, which is what is read between two calls of json_forget. Call
 * that after each item of a long array, and pass over unwanted values with json_skip_large.
 */
#ifndef COMMON_PARSE_JSON_DOCUMENT_H
#define COMMON_PARSE_JSON_DOCUMENT_H

#include "common/io/input.h"
#include "common/parse/json.h"

struct json_document {
    struct json json;
    struct input *input;
    struct buffer window; /* holds the parser's bytes at hand, after those that `input` had read */
    bool is_exhausted;
};

/* No line of `input` may have been taken, and none can be afterwards. */
void json_document_open(struct json_document *document, struct input *input);

/*
 * Opens the first `count` bytes or more, to find out what the input is, and takes nothing. If
 * the parser runs out of them, it has the problem json.is_cut.
 */
void json_document_open_sample(struct json_document *document, struct input *input, size_t count);

/* At the start or after a whole document: says whether another follows, as cat joins them. */
bool json_document_next(struct json_document *document);

/* If the parser has a problem, ends the run with "FILE:LINE: problem, at column N". */
void json_document_check(const struct json_document *document);

/* Leaves the input open. */
void json_document_close(struct json_document *document);

#endif
