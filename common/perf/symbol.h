/* Symbols as Rust, C++ and Java compilers spell them, made fit for a flame graph. */
#ifndef COMMON_PERF_SYMBOL_H
#define COMMON_PERF_SYMBOL_H

#include "common/base/buffer.h"

/*
 * If the frame starts with a mangled symbol, appends its demangled name without argument lists and
 * then the rest of the frame, such as "@plt" or "_[k]". Otherwise appends nothing and returns
 * false.
 */
bool symbol_tidy_mangled(struct buffer *out, struct text frame);

/* Appends the symbol; a legacy Rust one loses its hash and has its escapes decoded. */
void symbol_repair_rust(struct buffer *out, struct text symbol);

/* Appends the symbol, which is padded (scan.h), without its argument lists. */
void symbol_remove_arguments(struct buffer *out, struct text symbol);

/* Whether a symbol from a JIT map is Java. */
bool symbol_is_java(struct text symbol);

/* Takes the caller, or the next method inlined into it, off a Java symbol. */
struct text symbol_take_java_method(struct text *rest);

#endif
