/* The files that a recording ran code from, and what it says of which files they were. */
#ifndef COMMON_PERF_DATA_CODE_FILES_H
#define COMMON_PERF_DATA_CODE_FILES_H

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/perf/data/records.h"

#define KERNEL_PATH TEXT("[kernel.kallsyms]")

enum { BUILD_ID_SIZE = 20 };

/* perf keeps the first 20 bytes of a longer one. The bytes past `size` are 0. */
struct build_id {
    uint8_t bytes[BUILD_ID_SIZE];
    uint32_t size; /* 0 if there is none */
};

/* What the record of a map says of its file. Whatever it does not say is 0. */
struct file_identity {
    struct build_id build_id;
    uint64_t inode;
    uint64_t generation; /* changes when an inode's number is used again */
};

/* The first five are simpleperf's numbers. */
enum code_file_type { FILE_KERNEL, FILE_MODULE, FILE_ELF, FILE_DEX, FILE_SYMBOL_MAP, FILE_OTHER };

struct listed_symbol {
    struct text name;
    uint64_t start, length;
};

/* What the recording itself has of a file's symbols. */
struct symbol_list {
    uint64_t min_vaddr, min_vaddr_offset;
    ARRAY(struct listed_symbol) symbols;
};

struct code_file {
    struct text path; /* ends in NUL */
    enum code_file_type type;
    bool is_listed;
    struct symbol_list list;

    struct file_identity identity;
    struct code_path *of_path;
    bool is_replaced; /* a later file had the same path and inode number */

    /* The first map of the file. For the kernel, `anchor` is the symbol at `map_offset`. */
    uint64_t map_start, map_length, map_offset;
    struct text anchor;

    void *memo; /* for the user of the recording; null at first */
};

/* Zeroed files are empty. */
struct code_files {
    ARRAY(struct code_file *) all;
    struct map paths, by_identity;
    struct buffer key;
};

/* Finds a file, or adds it with the given type. */
struct code_file *code_files_get(struct code_files *files, struct text path,
                                 const struct file_identity *identity, enum code_file_type type);

/* Takes in the build id of a path, from a record of a stream or from the whole feature. */
void code_files_add_build_id(struct code_files *files, struct record record);
void code_files_read_build_ids(struct code_files *files, const struct container *container);

struct build_id build_id_of(struct text bytes);

/* Whether other files of the recording had the same path. */
bool code_file_has_namesakes(const struct code_file *file);

/* The build id of the file, as far as the records up to now tell it for sure. */
struct build_id code_file_build_id(const struct code_file *file);

static inline bool build_id_equals(struct build_id a, struct build_id b)
{
    return memcmp(a.bytes, b.bytes, BUILD_ID_SIZE) == 0;
}

void code_files_release(struct code_files *files);

#endif
