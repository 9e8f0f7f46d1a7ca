#include "filters/counter/keys/arguments.h"

#include "common/base/buffer.h"
#include "common/io/diag.h"

void arguments_add_names(struct map *names, size_t value_size, const char *option,
                         const cli_list *arguments, bool folds_case)
{
    struct buffer copy = {};

    for (size_t i = 0; i < arguments->count; i++) {
        buffer_set(&copy, text_from(arguments->items[i]));
        for (size_t at = 0; folds_case && at < copy.length; at++)
            copy.data[at] = to_lower(copy.data[at]);
        for (struct text rest = buffer_text(&copy), name; text_take_field(&rest, ',', &name);) {
            if (!text_trim(name).length)
                diag_die_usage("%s has an empty name in '%s'", option, arguments->items[i]);
            map_get(names, text_trim(name), value_size, nullptr);
        }
    }
    buffer_release(&copy);
}

struct assignment arguments_split_assignment(const char *option, const char *argument)
{
    struct assignment assignment = {.value = text_from(argument)};

    text_take_field(&assignment.value, '=', &assignment.label);
    if (!text_trim(assignment.label).length || !assignment.value.length)
        diag_die_usage("%s takes LABEL=VALUE, with neither empty, not '%s'", option, argument);
    return assignment;
}
