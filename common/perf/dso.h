/* What the path of a mapped file, which perf calls a dso, says about the code in it. */
#ifndef COMMON_PERF_DSO_H
#define COMMON_PERF_DSO_H

#include "common/base/text.h"

/* The path without the mark of a deleted file. The other functions expect that. */
static inline struct text dso_plain_path(struct text dso)
{
    text_drop_suffix(&dso, TEXT(" (deleted)"));
    return dso;
}

struct text dso_base_name(struct text dso);

/* The kernel or one of its modules. */
bool dso_is_kernel(struct text dso);

/* A perf-PID.map, a file of perf inject --jit, or a code cache of Android's runtime. */
bool dso_is_jit(struct text dso);

#endif
