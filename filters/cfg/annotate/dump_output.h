/* Writes the annotated dump so that it looks whole only after output_close(). */
#ifndef CFG_ANNOTATE_DUMP_OUTPUT_H
#define CFG_ANNOTATE_DUMP_OUTPUT_H

#include "common/io/output.h"

/*
 * A dump that stops between two passes is valid, so the next filter would rank what a failed run
 * had written. The last letter therefore stays in the buffer, which a failure discards.
 */
static inline void dump_output_write(struct text text)
{
    size_t end = text.length;

    while (end && (unsigned char)text.data[end - 1] <= ' ')
        end--;
    size_t early = end ? end - 1 : text.length;
    output_write((struct text){text.data, early});
    buffer_add(output_buffer(), text_after(text, early));
}

#endif
