/* Unpacks a section. libelf takes several times as long for zlib, and may not know zstd. */
#ifndef FOLD_ELF_PACKED_SECTION_H
#define FOLD_ELF_PACKED_SECTION_H

#include <gelf.h>

/*
 * Makes the section a plain one, and returns its bytes, to be freed after the file. One that is
 * packed in another way, or is damaged, stays as it is, and the result is null.
 */
void *packed_section_unpack(Elf *elf, Elf_Scn *section, GElf_Shdr header);

#endif
