/* Unpacks a section of zlib data with libdeflate, which is several times as fast as libelf. */
#ifndef FOLD_ELF_PACKED_SECTION_H
#define FOLD_ELF_PACKED_SECTION_H

#include <gelf.h>

#include "common/base/arena.h"

/*
 * Makes the section a plain one, whose bytes lie in the arena. One that is packed in another way,
 * or is damaged, stays as it is.
 */
void packed_section_unpack(Elf *elf, Elf_Scn *section, GElf_Shdr header, struct arena *arena);

#endif
