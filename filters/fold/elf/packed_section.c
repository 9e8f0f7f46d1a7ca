#include "filters/fold/elf/packed_section.h"

#include <libdeflate.h>

#include "common/base/memory.h"
#include "common/base/text.h"

/* No zlib data unpacks to more than so many times its size. */
enum { BEST_RATIO = 1032 };

static bool inflate_exactly(struct text packed, void *bytes, size_t size)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();

    if (!inflater)
        memory_die();
    enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, packed.data, packed.length, bytes, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS;
}

void *packed_section_unpack(Elf *elf, Elf_Scn *section, GElf_Shdr header)
{
    size_t lead = gelf_fsize(elf, ELF_T_CHDR, 1, EV_CURRENT);
    GElf_Chdr packing;

    if (!gelf_getchdr(section, &packing) || packing.ch_type != ELFCOMPRESS_ZLIB ||
        packing.ch_size / BEST_RATIO > header.sh_size)
        return NULL;
    /* Some versions of libdw read the one, and some the other. gelf_getchdr has loaded both. */
    Elf_Data *raw = elf_rawdata(section, NULL), *data = elf_getdata(section, NULL);
    void *bytes = memory_resize(NULL, packing.ch_size, 1);
    if (!inflate_exactly(text_after((struct text){raw->d_buf, raw->d_size}, lead), bytes,
                         packing.ch_size)) {
        free(bytes);
        return NULL;
    }
    *raw = *data = (Elf_Data){bytes, ELF_T_BYTE, EV_CURRENT, packing.ch_size, 0, 1};
    header.sh_flags &= ~(GElf_Xword)SHF_COMPRESSED;
    gelf_update_shdr(section, &header);
    return bytes;
}
