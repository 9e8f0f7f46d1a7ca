#include "filters/fold/elf/elf_file.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "common/perf/dso.h"
#include "filters/fold/elf/packed_section.h"

static struct sigaction usual_actions[NSIG];

/* libdw uses some allocations unchecked, and asserts others. Any other crash takes its course. */
static void check_crash(int number)
{
    memory_check_errno();
    sigaction(number, &usual_actions[number], nullptr);
}

static void start_libraries(void)
{
    static bool has_started;
    const struct sigaction action = {.sa_handler = check_crash};

    if (has_started)
        return;
    has_started = true;
    elf_version(EV_CURRENT);
    sigaction(SIGSEGV, &action, &usual_actions[SIGSEGV]);
    sigaction(SIGABRT, &action, &usual_actions[SIGABRT]);
}

bool path_is_readable(const char *path)
{
    struct stat status;

    memory_check_errno();
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, R_OK) == 0;
}

/* The name of a section that was packed in the old way starts with .z, and is given without. */
static struct text name_without_dot(const struct elf_file *file, const GElf_Shdr *header)
{
    size_t names = SHN_UNDEF;

    elf_getshdrstrndx(file->elf, &names);
    const char *name = elf_strptr(file->elf, names, header->sh_name);
    struct text rest = text_from(name ? name : "");

    if (!text_drop_prefix(&rest, TEXT(".z")))
        text_drop_prefix(&rest, TEXT("."));
    return rest;
}

/* Moves on from a section, or from null to the first, and gets its header. False at the end. */
static bool next_section(const struct elf_file *file, Elf_Scn **section, GElf_Shdr *header)
{
    *section = elf_nextscn(file->elf, *section);
    return gelf_getshdr(*section, header);
}

static void read_segments(struct elf_file *file)
{
    enum { SEGMENT_LIMIT = 256 };
    GElf_Phdr segment;

    for (int i = 0; i < SEGMENT_LIMIT && gelf_getphdr(file->elf, i, &segment); i++)
        if (segment.p_type == PT_LOAD)
            *ARRAY_PUSH(&file->segments) = segment;
}

static bool adopt(struct elf_file *file, Elf *elf)
{
    GElf_Shdr header;

    file->elf = elf;
    if (!elf || !gelf_getehdr(elf, &file->header)) {
        elf_end(elf);
        elf_file_close_fd(file);
        *file = (struct elf_file){};
        return false;
    }
    for (Elf_Scn *section = nullptr; next_section(file, &section, &header);)
        if (header.sh_flags & SHF_EXECINSTR)
            file->is_debug_only = header.sh_type == SHT_NOBITS;
    read_segments(file);
    return true;
}

bool elf_file_open(struct elf_file *file, const char *path)
{
    *file = (struct elf_file){};
    if (!path_is_readable(path) || (file->fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY)) < 0)
        return false;
    start_libraries();
    /* The files in /proc claim to be regular, but have no size. */
    bool is_regular = fstat(file->fd, &file->status) == 0 && S_ISREG(file->status.st_mode) &&
                      file->status.st_size;
    return adopt(file, is_regular ? elf_begin(file->fd, ELF_C_READ_MMAP, nullptr) : nullptr);
}

bool elf_file_open_vdso(struct elf_file *file)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number.
    Elf64_Ehdr *image = (Elf64_Ehdr *)getauxval(AT_SYSINFO_EHDR);

    *file = (struct elf_file){.fd = -1};
    start_libraries();
    return image && adopt(file, elf_memory((char *)image, image->e_shoff + (size_t)image->e_shnum *
                                                                               image->e_shentsize));
}

void elf_file_close_fd(struct elf_file *file)
{
    memory_check_errno();
    if (file->fd < 0)
        return;
    if (file->elf)
        elf_cntl(file->elf, ELF_C_FDDONE);
    close(file->fd);
    file->fd = -1;
}

void elf_file_close(struct elf_file *file)
{
    if (!file->elf)
        return;
    elf_file_close_fd(file);
    dwarf_end(file->dwarf);
    elf_end(file->elf);
    while (file->unpacked.count)
        free(file->unpacked.items[--file->unpacked.count]);
    free(file->unpacked.items);
    free(file->segments.items);
    *file = (struct elf_file){};
}

void elf_file_add_folder(const struct elf_file *file, struct buffer *out)
{
    char link[sizeof "/proc/self/fd/-2147483648"], real[PATH_MAX];

    snprintf(link, sizeof link, "/proc/self/fd/%d", file->fd);
    ssize_t length = readlink(link, real, sizeof real);
    struct text path = {real, length > 0 ? (size_t)length : 0};
    buffer_add_bytes(out, real, path.length - dso_base_name(path).length);
}

struct build_id elf_file_build_id(const struct elf_file *file)
{
    const void *bytes;
    ssize_t size = dwelf_elf_gnu_build_id(file->elf, &bytes);

    return size > 0 ? build_id_of((struct text){bytes, (size_t)size}) : (struct build_id){};
}

Elf_Scn *elf_file_section(const struct elf_file *file, const char *name, GElf_Shdr *header)
{
    GElf_Shdr unwanted;

    header = header ? header : &unwanted;
    for (Elf_Scn *section = nullptr; next_section(file, &section, header);)
        if (header->sh_type != SHT_NOBITS && header->sh_size &&
            text_equals(name_without_dot(file, header), text_from(name + 1)))
            return section;
    return nullptr;
}

struct text elf_section_bytes(Elf_Scn *section)
{
    const Elf_Data *data = elf_getdata(section, nullptr);

    return data && data->d_buf ? (struct text){data->d_buf, data->d_size} : TEXT("");
}

/* A debug file has lost the offsets, but a map that fits a segment's pages starts at the first. */
static bool address_by_size(const GElf_Phdr *segment, bool is_first,
                            const struct code_file *recorded, uint64_t offset, uint64_t *address)
{
    enum { SMALLEST_PAGE = 4096, LARGEST_PAGE = 65536 };

    for (uint64_t page = SMALLEST_PAGE; page <= LARGEST_PAGE; page *= 4) {
        uint64_t start = segment->p_vaddr & -page;
        uint64_t end = (segment->p_vaddr + segment->p_memsz + page - 1) & -page;
        *address = start + offset - recorded->map_offset;
        if (recorded->map_length == end - start || (is_first && !recorded->map_offset))
            return *address - segment->p_vaddr < segment->p_memsz;
    }
    return false;
}

bool elf_file_address(const struct elf_file *file, const struct code_file *recorded,
                      uint64_t offset, uint64_t *address)
{
    for (size_t i = 0; i < file->segments.count; i++) {
        const GElf_Phdr *segment = &file->segments.items[i];
        *address = offset - segment->p_offset + segment->p_vaddr;
        if (file->is_debug_only
                ? segment->p_flags & PF_X && address_by_size(segment, !i, recorded, offset, address)
                : offset - segment->p_offset < segment->p_filesz)
            return true;
    }
    return false;
}

bool elf_file_has_system_call_before(const struct elf_file *file, uint64_t offset)
{
    size_t size;
    const char *bytes = elf_rawfile(file->elf, &size);
    bool is_arm = file->header.e_machine == EM_AARCH64;

    return bytes && offset <= size && !file->is_debug_only &&
           (is_arm || file->header.e_machine == EM_X86_64) &&
           text_ends_with((struct text){bytes, offset},
                          is_arm ? TEXT("\1\0\0\xd4") : TEXT("\x0f\5"));
}

static unsigned uses_of_section(struct text name)
{
    static const char *const of_units[] = {"info", "abbrev", "str",      "line_str", "str_offsets",
                                           "addr", "ranges", "rnglists", "aranges"};

    if (text_is_among(name, of_units, COUNT_OF(of_units)))
        return DWARF_FOR_INLINES | DWARF_FOR_LINES;
    if (text_equals(name, TEXT("line")))
        return DWARF_FOR_LINES;
    return text_equals(name, TEXT("frame")) ? DWARF_FOR_FRAMES : 0;
}

[[gnu::noreturn]] static void die_of_memory(void)
{
    memory_die();
}

/* libdw unpacks every section that it knows at once, unless the section seems to be empty. */
Dwarf *elf_file_begin_dwarf(struct elf_file *file, unsigned uses)
{
    GElf_Shdr header;

    for (Elf_Scn *section = nullptr; next_section(file, &section, &header);) {
        struct text name = name_without_dot(file, &header);
        if (!text_drop_prefix(&name, TEXT("debug_")))
            continue;
        if (uses_of_section(name) & uses) {
            *ARRAY_PUSH(&file->unpacked) = packed_section_unpack(file->elf, section, header);
        } else {
            header.sh_type = SHT_NOBITS;
            gelf_update_shdr(section, &header);
        }
    }
    file->dwarf = dwarf_begin_elf(file->elf, DWARF_C_READ, nullptr);
    memory_check_errno();
    if (file->dwarf)
        dwarf_new_oom_handler(file->dwarf, die_of_memory);
    return file->dwarf;
}
