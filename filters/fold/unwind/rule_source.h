/* The call frame information of one file, from which a rule is made for each place as needed. */
#ifndef FOLD_UNWIND_RULE_SOURCE_H
#define FOLD_UNWIND_RULE_SOURCE_H

#include "filters/fold/elf/file_search.h"
#include "filters/fold/unwind/rule.h"

/* A zeroed source has opened nothing yet. */
struct rule_source {
    bool is_opened, has_sought_debug_frame;
    struct elf_file code;
    struct debug_files debug;
    Dwarf_CFI *eh_frame, *debug_frame;
};

/* The file that ran, which stays open until the source is closed; or null if it is not found. */
const struct elf_file *rule_source_code(struct rule_source *source, struct file_search *search,
                                        const struct code_file *file);

/* The rule at an offset in the file. It lasts as long as the map. */
const struct rule *rule_source_find(struct rule_source *source, struct file_search *search,
                                    const struct code_file *file, uint64_t offset,
                                    const struct machine *machine, struct map *rules);

void rule_source_close(struct rule_source *source);

#endif
