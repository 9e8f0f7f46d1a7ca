/* Fits a display to the window and prints it. */
#ifndef COMMON_REPORT_LAYOUT_H
#define COMMON_REPORT_LAYOUT_H

#include "common/report/display.h"

/*
 * Columns that are empty throughout are left out. Long text gives way first, then bars, then
 * details, then the calls that end the names of functions. If that is not enough, the table is
 * printed in panels, one below the other, each of which repeats the name columns.
 */
void layout_print(const struct display *display);

#endif
