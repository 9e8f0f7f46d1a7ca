/* The layout of `analyzer summary` in the instrumenter crate. */
#ifndef SPAN_INSTRUMENTER_H
#define SPAN_INSTRUMENTER_H

#include "filters/span/groups.h"

void instrumenter_print(const struct groups *groups);

#endif
