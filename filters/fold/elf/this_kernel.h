/* Whether a recording is of the kernel that runs now, whose symbols and vdso then serve for it. */
#ifndef FOLD_ELF_THIS_KERNEL_H
#define FOLD_ELF_THIS_KERNEL_H

#include "common/perf/data/recording.h"

/* Goes by the kernel's build id, or else by its release. */
bool this_kernel_made(const struct recording *recording);

/* Whether the loaded module of that name is another build than `recorded`, which may be none. */
bool this_kernel_has_other_module(struct text name, struct build_id recorded);

#endif
