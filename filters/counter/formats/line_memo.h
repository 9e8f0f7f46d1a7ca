/*
 * The quick way through lines and rows. Most differ from an earlier one only in their last field,
 * the value, and perhaps in a thread that is merged away. The memo keeps an entry for what lies
 * between, so that the reader need not split it and make it into a key again.
 */
#ifndef COUNTER_FORMATS_LINE_MEMO_H
#define COUNTER_FORMATS_LINE_MEMO_H

#include "common/base/map.h"
#include "common/io/input.h"

enum { LINE_MEMO_BLOCK = 64 };

struct line_memo {
    struct input *input;
    char separator;  /* before the value; a space stands for any blank */
    char thread_end; /* the separator after a first field that does not matter, or 0 */
    size_t entry_size;
    struct map known; /* the entries, which start zeroed and are the reader's to fill */

    /* The current batch of lines. */
    size_t count, taken;
    const char *starts[MAP_BATCH + LINE_MEMO_BLOCK + 1];
    struct text values[MAP_BATCH];
    void *entries[MAP_BATCH];
};

void line_memo_init(struct line_memo *memo, struct input *input, char separator, size_t entry_size);

/*
 * Takes the rest of the current batch from the input, and looks at the next. Returns false at the
 * end, or once there are so many entries that remembering them no longer pays.
 */
bool line_memo_next_batch(struct line_memo *memo);

static inline struct text line_memo_line(const struct line_memo *memo, size_t index)
{
    return text_between(memo->starts[index], memo->starts[index + 1] - 1);
}

/* Takes the lines of the batch up to this one from the input, and returns it. */
static inline struct text line_memo_take(struct line_memo *memo, size_t index)
{
    input_take(memo->input, memo->starts[index + 1], index + 1 - memo->taken);
    memo->taken = index + 1;
    return line_memo_line(memo, index);
}

void line_memo_release(struct line_memo *memo);

#endif
