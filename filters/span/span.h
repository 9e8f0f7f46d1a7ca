/* One line of the span file that the Rust crate instrumenter writes. */
#ifndef SPAN_SPAN_H
#define SPAN_SPAN_H

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/parse/json.h"

enum { SECOND_NS = 1000000000 };

enum meta_text { META_NAME, META_TARGET, META_MODULE, META_FILE, META_TEXT_COUNT };

struct meta {
    struct text texts[META_TEXT_COUNT]; /* `data` is NULL for a null */
    bool has_line;
    uint64_t line;
};

struct span_parameter {
    struct text name;
    int128 value;
};

struct memory_use {
    uint64_t max, max_own, current, current_items;
};

/* It starts zeroed, and serves one line after another. Its text lasts as long as the line. */
struct span {
    void **meta_memo; /* NULL, or a place for what the caller has worked out for this meta */
    struct meta meta; /* good only as long as nothing is in that place */
    uint128 wall_ns, cpu_ns;
    uint64_t enters;
    ARRAY(uint64_t) counters;
    ARRAY(struct span_parameter) parameters;
    struct memory_use memory;

    struct json json;
    struct map meta_spellings;
    struct buffer message;
};

/* `line` is as input_next_line gives it. If this fails, span->json has the problem. */
bool span_parse(struct span *span, struct text line);

void span_release(struct span *span);

#endif
