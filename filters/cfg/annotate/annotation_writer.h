/* Writes the lines of a matched method that change: its name, its flags and its code. */
#ifndef CFG_ANNOTATE_ANNOTATION_WRITER_H
#define CFG_ANNOTATE_ANNOTATION_WRITER_H

#include "filters/cfg/annotate/kept_events.h"
#include "filters/cfg/annotate/matcher.h"

struct annotation_writer {
    const struct kept_events *kept;
    bool has_landed; /* some sample was on an instruction */
    uint64_t landed; /* the primary event's weight on instructions */

    struct map by_offset;       /* the method's samples, as a spot for each offset */
    ARRAY(uint64_t) sums;       /* the method's counts by column, then a block's */
    ARRAY(struct spot *) spots; /* of the instructions of a block */
    size_t count_width, shares_width;
    struct buffer scratch;
};

static inline struct annotation_writer annotation_writer_new(const struct kept_events *kept)
{
    return (struct annotation_writer){.kept = kept};
}

/* Sums the samples that a method won, and writes the line of its name, without a newline. */
void annotation_writer_begin_method(struct annotation_writer *writer,
                                    const struct candidate *method);

/* Writes that method's disassembly. `listing` is the parsed `pass`. */
void annotation_writer_add_pass(struct annotation_writer *writer, struct text pass,
                                const struct listing *listing);

void annotation_writer_release(struct annotation_writer *writer);

#endif
