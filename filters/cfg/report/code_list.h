/* Every instruction of the chosen methods, as a table or as pages for people. */
#ifndef CFG_REPORT_CODE_LIST_H
#define CFG_REPORT_CODE_LIST_H

#include "filters/cfg/report/annotated_reader.h"

/* Reads the whole dump and prints the list. `format` is as for table_start. */
void code_list_print(struct annotated_reader *reader, int format);

#endif
