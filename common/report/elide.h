/* Long names cut to a width, so that different names still look different. */
#ifndef COMMON_REPORT_ELIDE_H
#define COMMON_REPORT_ELIDE_H

#include "common/base/map.h"

/* Add all names, solve, and then ask for each. */
struct elision {
    size_t width;
    struct map names;
};

static inline struct elision elision_new(size_t width)
{
    return (struct elision){.width = width};
}

/* `name` is printable UTF-8 that is wider than the width. Returns its handle. */
const struct elided *elision_add(struct elision *elision, struct text name);

void elision_solve(struct elision *elision);

/*
 * The name's start and end, and the places where it parts from its look-alikes, joined by "…".
 * If even that tells it from no other, the whole name.
 */
struct text elided_text(const struct elided *elided);

void elision_release(struct elision *elision);

#endif
