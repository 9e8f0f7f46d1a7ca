/* Numbers appended to a buffer: the bytes that printf gives, in a tenth of its time. */
#ifndef COMMON_NUMBER_FORMAT_H
#define COMMON_NUMBER_FORMAT_H

#include "common/base/buffer.h"
#include "common/number/number.h"

void format_unsigned(struct buffer *out, uint64_t value);
void format_wide(struct buffer *out, uint128 value);
void format_signed(struct buffer *out, int128 value);

/* value / 10^places, with all its places, which are at most 18: 1500 at 3 is "1.500". */
void format_fixed(struct buffer *out, int128 value, unsigned places);

/* A point, then `digits` padded with zeros to `places`. */
void format_fraction(struct buffer *out, uint64_t digits, unsigned places);

/* The same for 18 places that are not all 0, without the zeros at their end. */
void format_short_fraction(struct buffer *out, uint64_t digits);

/* Takes the trailing zeros off the fraction that ends the buffer, and its point if that is last. */
void format_drop_zeros(struct buffer *out);

/* "%.*f", up to 18 places. */
void format_double(struct buffer *out, double value, unsigned places);

/* A fraction of 1 as a percentage, so 0.125 at 1 place is "12.5%". */
void format_percent(struct buffer *out, double fraction, unsigned places);

/* "%.*g", from 1 to 12 digits. */
void format_significant(struct buffer *out, double value, unsigned digits);

#endif
