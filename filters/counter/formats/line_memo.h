/*
 * The quick way through lines. Most differ from an earlier one only in their last word, the value,
 * and perhaps in a thread that is merged away. What lies between is remembered with its row,
 * so that it need not be split and made into a key again.
 */
#ifndef COUNTER_FORMATS_LINE_MEMO_H
#define COUNTER_FORMATS_LINE_MEMO_H

#include "filters/counter/formats/reading.h"

struct line_memo {
    struct reading *reading;
    struct observer *observer;
    char thread_end; /* the separator after a first field that does not matter, or 0 */

    /*
     * Deals with a line that is not known, and that has just been taken. Returns the observer's row
     * if it is an observation whose value starts at `value`, and else NULL.
     */
    void *(*add_line)(void *self, struct text line, const char *value);
    void *self;
};

/* Reads to the end, or until there are so many keys that remembering them no longer pays. */
void line_memo_read(const struct line_memo *memo);

#endif
