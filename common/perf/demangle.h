/* Mangled C++ and Rust symbols turned into the names that perf prints, at a bounded cost. */
#ifndef COMMON_PERF_DEMANGLE_H
#define COMMON_PERF_DEMANGLE_H

#include "common/base/buffer.h"

/* A quick test that every mangled symbol passes. */
static inline bool demangle_may_apply(struct text symbol)
{
    return text_starts_with(symbol, TEXT("_Z")) || text_starts_with(symbol, TEXT("_R"));
}

/*
 * Appends the name of the mangled symbol that starts `rest`, as c++filt -i -p gives it, and leaves
 * in `rest` what follows the symbol, such as "@plt" or "_[k]". Changes nothing and returns false
 * if there is no such symbol, or if it would take too much time, stack or room.
 *
 * The first call takes SIGVTALRM and its timer for the rest of the run.
 */
bool demangle(struct buffer *out, struct text *rest);

#endif
