/* The axis of a comparison's plot, which shows ratios as changes in percent. */
#ifndef COUNTER_STATS_REPORT_CHANGE_AXIS_H
#define COUNTER_STATS_REPORT_CHANGE_AXIS_H

#include "common/report/svg_axis.h"
#include "filters/counter/stats/report/digest.h"

/* An axis between two pixels. A few huge changes run off it, or they would crush the rest. */
struct svg_axis change_axis_new(const struct comparison *comparison, const struct digest *digest,
                                double left, double right);

double change_axis_pixel(const struct svg_axis *axis, double ratio);

/* -1 or 1 if a ratio lies off that end of the axis, and else 0. */
int change_axis_overrun(const struct svg_axis *axis, double ratio);

#endif
