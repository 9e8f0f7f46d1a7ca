/*
 * The text that goes into a dump, written and read back.
 *
 *     a share    cpu-cycles: 05.38%         before a method's name, and among a block's flags
 *     a count    cpu-cycles: 90 (90.00%)    before an instruction
 */
#ifndef CFG_DUMP_ANNOTATION_H
#define CFG_DUMP_ANNOTATION_H

#include "common/base/buffer.h"

/* What stands before an instruction that has no sample. */
#define ANNOTATION_NO_SAMPLE '_'

void annotation_add_share(struct buffer *out, struct text event, uint64_t part, uint64_t whole);

/* Spaces before the number pad the whole count to `width` bytes. */
void annotation_add_count(struct buffer *out, struct text event, uint64_t part, uint64_t whole,
                          size_t width);

/* A block's heat follows from its share of the method. Heat 0 has no flag. */
enum { HEAT_COUNT = 5 };
extern const char *const HEAT_FLAGS[HEAT_COUNT];
int annotation_heat(double part, double whole);

/* Whether a method's name starts with its shares: [a: 05.38%, b: 00.00%] int demo.A.f(int) */
static inline bool annotation_starts(struct text name)
{
    return text_starts_with(name, TEXT("["));
}

/*
 * Takes the first share off such a name, and gives its event. Returns false if there is none.
 * After the last share, which sets `is_last`, the bare name is left.
 */
bool annotation_take_share(struct text *name, struct text *event, bool *is_last);

/* Takes a count of `event`, and the blanks after it, off the start of a line. */
bool annotation_take_count(struct text *line, struct text event, uint64_t *count);

#endif
