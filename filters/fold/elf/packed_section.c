#include "filters/fold/elf/packed_section.h"

#include <libdeflate.h>
#include <zstd.h>

#include "common/base/memory.h"
#include "common/base/text.h"

/* No zlib data unpacks to more than so many times its size, and no real debug information does. */
enum { BEST_RATIO = 1032 };

/* Debian 12's elf.h lacks this ELFCOMPRESS_ZSTD. */
enum { PACKED_BY_ZSTD = 2 };

static bool inflate_exactly(struct text packed, void *bytes, size_t size)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();

    if (!inflater)
        memory_die();
    enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, packed.data, packed.length, bytes, size, nullptr);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS;
}

static bool unpack_exactly(GElf_Word method, struct text packed, void *bytes, size_t size)
{
    if (method == PACKED_BY_ZSTD)
        return ZSTD_decompress(bytes, size, packed.data, packed.length) == size;
    return method == ELFCOMPRESS_ZLIB && inflate_exactly(packed, bytes, size);
}

void *packed_section_unpack(Elf *elf, Elf_Scn *section, GElf_Shdr header)
{
    size_t lead = gelf_fsize(elf, ELF_T_CHDR, 1, EV_CURRENT);
    GElf_Chdr packing;

    if (!gelf_getchdr(section, &packing) || packing.ch_size / BEST_RATIO > header.sh_size)
        return nullptr;
    /* Some versions of libdw read the one, and some the other. gelf_getchdr has loaded both. */
    Elf_Data *raw = elf_rawdata(section, nullptr), *data = elf_getdata(section, nullptr);
    void *bytes = memory_resize(nullptr, packing.ch_size, 1);
    struct text packed = text_after((struct text){raw->d_buf, raw->d_size}, lead);
    if (!unpack_exactly(packing.ch_type, packed, bytes, packing.ch_size)) {
        free(bytes);
        return nullptr;
    }
    *raw = *data = (Elf_Data){bytes, ELF_T_BYTE, EV_CURRENT, packing.ch_size, 0, 1};
    header.sh_flags &= ~(GElf_Xword)SHF_COMPRESSED;
    gelf_update_shdr(section, &header);
    return bytes;
}
