/*
 * Tells frames from the other fields that `perf script -F` can print around them.
 *
 * Before the frames come a tracepoint's text, addr, data_src, weight and the like. The *trailing*
 * fields come after them: registers, branches, insn, phys_addr, page sizes and ipc. A cgroup is
 * on either side, depending on the version of perf. Without a call chain all of this shares the
 * header's line, and with one the trailing fields get a line below it. All text given to these
 * functions is padded (scan.h), and has no trailing blanks.
 */
#ifndef COMMON_PERF_SCRIPT_OTHER_FIELDS_H
#define COMMON_PERF_SCRIPT_OTHER_FIELDS_H

#include "common/perf/script/header_line.h"

/*
 * Sets `frame` to the sampled ip's frame in the tail of a header, or empties it if there is none.
 * Returns false if the frame runs into a branch stack, with nothing to show where it ends.
 */
bool other_fields_find_frame(const struct header_line *header, struct text *frame);

/* A source line without the trailing fields. */
struct text other_fields_trim_source(struct text line);

/* Whether a line has nothing but trailing fields. */
bool other_fields_fill_line(struct text line);

/* Whether a word that ends in a colon, as an event does, names a trailing field. Omit the colon. */
bool other_fields_is_label(struct text name);

/* Whether a line that starts with a TAB, as a frame does, is from disasm or brstackinsn. */
bool other_fields_is_instruction(struct text line);

/* Whether a line is program text, from the field srccode. It may look like any other line. */
bool other_fields_is_source_code(struct text line);

#endif
