/* A method's code for people: a heading for each block, loops in the margin, hot lines in colour.
 */
#ifndef CFG_REPORT_CODE_PAGE_H
#define CFG_REPORT_CODE_PAGE_H

#include "filters/cfg/report/annotated_reader.h"

/* Prints the reader's latest method, fitted to the window. */
void code_page_print(const struct annotated_reader *reader);

#endif
