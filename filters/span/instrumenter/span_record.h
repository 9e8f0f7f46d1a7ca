/* Parses one line of the span file that the Rust crate instrumenter writes. */
#ifndef SPAN_INSTRUMENTER_SPAN_RECORD_H
#define SPAN_INSTRUMENTER_SPAN_RECORD_H

#include "common/base/memory.h"
#include "common/parse/json.h"

constexpr int SECOND_NS = 1000000000;

/* The fields that say where in the program a span is. */
enum meta_text { META_NAME, META_TARGET, META_MODULE, META_FILE, META_TEXT_COUNT };

struct meta {
    struct text texts[META_TEXT_COUNT]; /* `data` is null for a null */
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

/* A zeroed record is ready for use, and serves one line after another. Its text is the line's. */
struct span_record {
    struct meta meta;
    struct text meta_spelling; /* the meta object as it is written */
    uint128 wall_ns, cpu_ns;
    uint64_t enters;
    ARRAY(uint64_t) counters;
    ARRAY(struct span_parameter) parameters;
    struct memory_use memory;

    struct json json;
    bool skims;
    struct buffer message;
};

/* `line` is as input_next_line gives it. If this fails, span->json has the problem. */
bool span_record_parse(struct span_record *span, struct text line);

/*
 * The same, but it leaves `meta` unread, and guesses that its spelling ends at the first brace. The
 * result holds only if span_record_parse has found that very spelling in some line.
 */
bool span_record_skim(struct span_record *span, struct text line);

void span_record_release(struct span_record *span);

#endif
