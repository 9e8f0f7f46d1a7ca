/* Quantities as people read them, to three or four digits. Programs get the exact figures. */
#ifndef COMMON_NUMBER_UNITS_H
#define COMMON_NUMBER_UNITS_H

#include "common/base/buffer.h"

/* "850 ns", "12.3 ms", "1.50 s" */
void units_add_time(struct buffer *out, double nanoseconds);

/* "512 B", "1.50 MiB" */
void units_add_size(struct buffer *out, double bytes);

/* "7", "0.125", "12345", "12.3 M" */
void units_add_amount(struct buffer *out, double amount);

#endif
