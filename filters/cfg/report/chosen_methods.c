#include "filters/cfg/report/chosen_methods.h"

#include "common/io/diag.h"

struct chosen_methods chosen_methods_read(struct annotated_reader *reader)
{
    struct chosen_methods chosen = {};

    for (uint128 heaviest = 0; annotated_reader_next(reader);) {
        if (!reader->wanted_part) {
            if (chosen.methods.count && reader->listing.weight <= heaviest)
                continue;
            heaviest = reader->listing.weight;
            chosen.methods.count = 0;
            spool_clear(&chosen.texts);
        }
        struct extent name = spool_add(&chosen.texts, buffer_text(&reader->annotated_name));
        *ARRAY_PUSH(&chosen.methods) =
            (struct chosen_method){name, spool_add(&chosen.texts, reader->pass)};
    }
    if (!chosen.methods.count)
        diag_die("no annotated method has a disassembly");
    return chosen;
}

bool chosen_methods_next(struct chosen_methods *chosen, struct annotated_reader *reader)
{
    if (chosen->next == chosen->methods.count) {
        spool_release(&chosen->texts);
        free(chosen->methods.items);
        buffer_release(&chosen->name_scratch);
        buffer_release(&chosen->pass_scratch);
        return false;
    }
    struct chosen_method method = chosen->methods.items[chosen->next++];
    annotated_reader_return_to(reader,
                               spool_view(&chosen->texts, method.name, &chosen->name_scratch),
                               spool_view(&chosen->texts, method.pass, &chosen->pass_scratch));
    return true;
}
