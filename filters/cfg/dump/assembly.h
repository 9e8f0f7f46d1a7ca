/* The text of an instruction, as ART's disassemblers write it for any ISA. */
#ifndef CFG_DUMP_ASSEMBLY_H
#define CFG_DUMP_ASSEMBLY_H

#include "common/base/buffer.h"

/* Whether the instruction jumps to a fixed offset in its method, which is then in `target`. */
bool assembly_find_jump(struct text assembly, uint64_t *target);

/* Appends the text as printable UTF-8, with one space for each run of blanks. */
void assembly_add_printable(struct buffer *out, struct text assembly);

#endif
