/* A display as a table in GitHub's Markdown. */
#ifndef COMMON_REPORT_MARKDOWN_H
#define COMMON_REPORT_MARKDOWN_H

#include "common/report/display.h"

/* Columns that are empty throughout are left out. Remarks get a last column with no heading. */
void markdown_print(const struct display *display);

#endif
