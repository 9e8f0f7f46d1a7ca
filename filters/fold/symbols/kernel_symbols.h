/* Names in the kernel and its modules, from a list in the form of /proc/kallsyms. */
#ifndef FOLD_SYMBOLS_KERNEL_SYMBOLS_H
#define FOLD_SYMBOLS_KERNEL_SYMBOLS_H

#include "filters/fold/elf/file_search.h"
#include "filters/fold/symbols/symbol_choice.h"

struct kernel_symbols {
    bool is_given;      /* by the user */
    struct buffer list; /* that one, or the running kernel's once it is needed */
};

/* Reads the user's list, unless `path` is null. */
void kernel_symbols_init(struct kernel_symbols *symbols, const char *path);

void kernel_symbols_release(struct kernel_symbols *symbols);

/* `file` is the kernel or a module. Returns false if no list is known to be of that one. */
bool kernel_symbols_choose(struct kernel_symbols *symbols, struct file_search *search,
                           const struct code_file *file, struct symbol_choice *choice);

#endif
