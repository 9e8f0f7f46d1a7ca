/* The five efficiencies of some runs as an SVG figure. */
#ifndef REC_EFFICIENCY_FIGURE_H
#define REC_EFFICIENCY_FIGURE_H

#include "filters/rec/efficiency/run.h"

/*
 * Draws lines against the number of workers if each of several runs has its own number, and else a
 * group of bars for each run. `title` may be null, and `width` 0 for one that suits the runs.
 */
void figure_print(const struct run *runs, size_t count, const char *title, int width);

#endif
