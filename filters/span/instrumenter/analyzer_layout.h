/* Prints the groups in the layout of `analyzer summary` in the instrumenter crate. */
#ifndef SPAN_INSTRUMENTER_ANALYZER_LAYOUT_H
#define SPAN_INSTRUMENTER_ANALYZER_LAYOUT_H

#include "filters/span/instrumenter/span_groups.h"

void analyzer_layout_print(const struct span_groups *groups);

#endif
