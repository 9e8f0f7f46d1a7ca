/* Finds the very files that a recording ran, and their debug files. It never asks a server. */
#ifndef FOLD_ELF_FILE_SEARCH_H
#define FOLD_ELF_FILE_SEARCH_H

#include "common/perf/data/recording.h"
#include "filters/fold/elf/elf_file.h"

struct file_search {
    const struct recording *recording;
    const char *root;            /* that of the recorded paths, or null for this machine's */
    struct timespec recorded_at; /* or 0 if that is not known */
    struct buffer path;          /* release it afterwards */
};

enum finding {
    FINDING_SAME,
    FINDING_NONE,
    FINDING_OTHER_BUILD, /* the file at the path is not the one that ran */
    FINDING_UNSURE,      /* the recording has nothing to tell that by */
};

/* Opens the file that ran, or else its debug file, and only then returns FINDING_SAME. */
enum finding file_search_code(struct file_search *search, const struct code_file *recorded,
                              struct elf_file *code);

/* The other files of one build, such as its debug file. They start zeroed. */
struct debug_files {
    ARRAY(struct elf_file) list;
    bool were_sought;
};

/* Returns a file of the build of `code` that has the section: that, one of `others`, or null. */
struct elf_file *file_search_section(struct file_search *search, const struct code_file *recorded,
                                     struct elf_file *code, const char *section,
                                     struct debug_files *others);

void debug_files_close(struct debug_files *files);

/* Opens the file in which dwz keeps what `debug` shares with others. False if it is missing. */
bool file_search_shared_dwarf(struct file_search *search, const struct elf_file *debug,
                              struct elf_file *shared);

/* These two paths last until the next call. */
const char *file_search_under_root(struct file_search *search, struct text path);

/* The file of that name in perf's cache of a build. */
const char *file_search_in_cache(struct file_search *search, struct build_id id, const char *name);

#endif
