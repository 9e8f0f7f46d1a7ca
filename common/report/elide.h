/* Long names cut to a width, so that different names still look different. */
#ifndef COMMON_REPORT_ELIDE_H
#define COMMON_REPORT_ELIDE_H

#include "common/base/buffer.h"
#include "common/base/map.h"

/* Add all names, solve, and then ask for each. */
struct elision {
    size_t width;
    struct map names;
    size_t numbered_count;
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
 * If even that tells it from no other, it gets a number, as in "std::…<int> #2". A name that ends
 * in a call, as demo.A.sum(int[]) does, loses its start before any of the call.
 */
struct text elided_text(const struct elided *elided);

void elision_release(struct elision *elision);

/* The width at which a name keeps its call whole, and a hint of its class. 0 if it has no call. */
size_t elision_width_for_call(struct text name);

/* Cuts a printable name that stands alone, if it is wider than `width`. */
void elide_in_place(struct buffer *name, size_t width);

#endif
