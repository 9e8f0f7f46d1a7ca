/* The parts of a frame's name, in the spellings of C, C++, Rust, Java, Go, Python and node. */
#ifndef FOLD_FLAME_NAME_PARTS_H
#define FOLD_FLAME_NAME_PARTS_H

#include "common/base/buffer.h"

/* True for "[unknown]", "[libc.so.6]" and a bare address. */
bool name_is_unknown(struct text name);

/* A name without the marks of its kind: V8's "JS:*", Python's "py::", and "_[k]" and the like. */
struct text name_without_marks(struct text name);

/* Takes the file off "f (app/a.py:12)", "f /a.js:1:5" or "f:a.c:12". The result may be empty. */
struct text name_take_file(struct text *name);

/* The outermost namespace, the package or the file; else the name's first word, as "ngx". */
struct text name_module(struct text name);

/* Whether a name is in the standard library of C++, Rust or Java. */
bool name_is_standard(struct text name);

/* Shortens Rust's "<Map as Iterator>::next", with no generics in it, to "Map::next". */
void name_drop_trait(struct buffer *name);

/* The last `count` parts of a name, as "Vec::push" for 2. */
struct text name_last_parts(struct text name, int count);

#endif
