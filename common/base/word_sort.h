/* Sorts rows of a few 64-bit words in place, by radix, where qsort would be too slow. */
#ifndef COMMON_BASE_WORD_SORT_H
#define COMMON_BASE_WORD_SORT_H

#include <stddef.h>

/* A row of `size` bytes has one to three uint64_t. Rows ascend by the first, then the next. */
void word_sort(void *rows, size_t count, size_t size);

#define WORD_SORT(array) word_sort((array)->items, (array)->count, sizeof *(array)->items)

/*
 * Sorts pointers by a number of each item, the greatest first. `sort_ties` is called for each run
 * of equal numbers. Items are visited once, so this is quick even if they are scattered in memory.
 */
void word_sort_falling(void **items, size_t count, unsigned __int128 (*number_of)(const void *item),
                       void (*sort_ties)(void **items, size_t count));

#endif
