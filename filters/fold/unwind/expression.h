/* Evaluates the DWARF expressions of call frame information, as signal frames and PLTs have. */
#ifndef FOLD_UNWIND_EXPRESSION_H
#define FOLD_UNWIND_EXPRESSION_H

#include <elfutils/libdw.h>

#include "filters/fold/unwind/frame_state.h"

/* Returns false if an operation is not known, or needs what the state lacks. */
bool expression_evaluate(const Dwarf_Op *operations, size_t count, struct frame_state *state,
                         uint64_t cfa, uint64_t *result);

#endif
