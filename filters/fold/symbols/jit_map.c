#include "filters/fold/symbols/jit_map.h"

#include <stdio.h>

#include "common/number/number.h"
#include "filters/fold/elf/elf_file.h"

static bool take_hex(struct text *rest, uint64_t *value)
{
    struct text word = text_take_word(rest);

    text_drop_prefix(&word, TEXT("0x"));
    return number_parse_hex(word, value);
}

/* The runtime may still be writing, or may have crashed, so a line of another form is no error. */
bool jit_map_assign_names(const char *path, struct symbol_choice *choice)
{
    FILE *file = path_is_readable(path) ? fopen(path, "r") : nullptr;
    char *bytes = nullptr;
    size_t room = 0;

    memory_check_errno();
    if (!file)
        return false;
    for (ssize_t length; (length = getline(&bytes, &room, file)) > 0;) {
        struct text line = {bytes, strnlen(bytes, (size_t)length)};
        uint64_t start, size;
        text_drop_suffix(&line, TEXT("\n"));
        text_drop_suffix(&line, TEXT("\r"));
        if (take_hex(&line, &start) && take_hex(&line, &size))
            symbol_choice_assign(choice, start, size, text_trim(line));
    }
    if (!feof(file))
        diag_die("cannot read %s: %m", path);
    free(bytes);
    fclose(file);
    return true;
}
