/* Sorting of arrays of pointers. The callbacks get the items, not pointers to them. */
#ifndef COMMON_BASE_SORT_H
#define COMMON_BASE_SORT_H

#include "common/base/text.h"

/* Ties keep their order. */
void sort_pointers(void **items, size_t count, int (*compare)(const void *, const void *));

/* In bytewise order of padded text (scan.h). Ties come in any order. */
void sort_pointers_by_text(void **items, size_t count, struct text (*text_of)(const void *));

#endif
