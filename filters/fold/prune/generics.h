/* Takes the arguments of C++ templates and of Rust generics out of a frame's name. */
#ifndef FOLD_PRUNE_GENERICS_H
#define FOLD_PRUNE_GENERICS_H

#include "common/base/buffer.h"

/*
 * Sets `out` to the name without each <...> that follows a name. Returns false, with `out` of no
 * use, if the name's brackets do not balance.
 */
bool generics_remove(struct buffer *out, struct text name);

#endif
