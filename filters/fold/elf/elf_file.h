/*
 * An ELF file, through libelf. Nothing in it is trusted, and whatever cannot be read counts as
 * absent. The libraries take a lack of memory for a lack of data, so memory_check_errno must follow
 * their calls.
 */
#ifndef FOLD_ELF_ELF_FILE_H
#define FOLD_ELF_ELF_FILE_H

#include <elfutils/libdw.h>
#include <gelf.h>
#include <sys/stat.h>

#include "common/perf/data/code_files.h"

/* A zeroed one is closed. */
struct elf_file {
    Elf *elf;
    int fd; /* or -1 */
    struct stat status;
    GElf_Ehdr header;
    bool is_debug_only; /* it has the headers of a program, but not its code */
    Dwarf *dwarf;
    ARRAY(GElf_Phdr) segments; /* those that are loaded */
    ARRAY(void *) unpacked;    /* the bytes of sections that were packed */
};

/* False for anything but a regular file, which opening might block on or act upon. */
bool path_is_readable(const char *path);

/* Returns false, leaving the file closed, if the path is no regular ELF file. */
bool elf_file_open(struct elf_file *file, const char *path);

/* Opens the vdso of this process. */
bool elf_file_open_vdso(struct elf_file *file);

/* Gives up the descriptor of a file that stays open for long. */
void elf_file_close_fd(struct elf_file *file);

void elf_file_close(struct elf_file *file);

/* Appends the folder in which the file really lies, with a slash at its end. */
void elf_file_add_folder(const struct elf_file *file, struct buffer *out);

struct build_id elf_file_build_id(const struct elf_file *file);

/* The section of that name if it has contents, or else null. `header` may be null. */
Elf_Scn *elf_file_section(const struct elf_file *file, const char *name, GElf_Shdr *header);

/* The bytes of a section, which may be null. */
struct text elf_section_bytes(Elf_Scn *section);

/* Turns an offset in the recorded file into the address that symbols and DWARF use. */
bool elf_file_address(const struct elf_file *file, const struct code_file *recorded,
                      uint64_t offset, uint64_t *address);

/* Whether the instruction that ends at an offset is the system call of x86-64 or aarch64. */
bool elf_file_has_system_call_before(const struct elf_file *file, uint64_t offset);

enum dwarf_use { DWARF_FOR_FRAMES = 1, DWARF_FOR_INLINES = 2, DWARF_FOR_LINES = 4 };

/* Sets `dwarf`, which stays null if there is none, and unpacks only what these uses need. */
Dwarf *elf_file_begin_dwarf(struct elf_file *file, unsigned uses);

#endif
