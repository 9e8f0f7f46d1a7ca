#include "filters/fold/addresses/places.h"

void places_init(struct places *places, struct processes *processes, bool keeps_unmapped_addresses)
{
    *places = (struct places){processes, .nowhere = {TEXT(""), FILE_OTHER, .is_listed = true},
                              keeps_unmapped_addresses};
    *ARRAY_PUSH(&places->by_id) = (struct place){}; /* PLACE_OF_TRUNCATION */
}

static struct placed_file *get_file(struct places *places, struct code_file *recorded)
{
    if (!recorded->memo) {
        struct placed_file *file = arena_new(&places->arena, sizeof *file);
        file->recorded = recorded;
        place_index_init(&file->index);
        recorded->memo = *ARRAY_PUSH(&places->files) = file;
    }
    return recorded->memo;
}

void places_enter_map(struct places *places, const struct process *process, uint64_t address)
{
    const struct range *range = processes_find_map(places->processes, process, address);
    const struct mapping *mapping = range->value;

    places->latest.version = process->version;
    places->latest.start = range->start;
    places->latest.length = range->last - range->start + 1;
    places->latest.bias = mapping ? mapping->bias : 0;
    places->latest.mask = mapping || places->keeps_unmapped_addresses ? UINT64_MAX : 0;
    places->latest.file = get_file(places, mapping ? mapping->file : &places->nowhere);
}

uint32_t places_add(struct places *places, struct indexed_place *free_entry, uint64_t offset,
                    enum place_kind kind)
{
    struct placed_file *file = places->latest.file;
    uint32_t id = (uint32_t)places->by_id.count;

    *ARRAY_PUSH(&places->by_id) = (struct place){file, offset};
    place_index_add(&file->index, free_entry, (struct indexed_place){offset, id, kind});
    return id;
}

void places_end_unwinding(struct places *places)
{
    for (size_t i = 0; i < places->files.count; i++)
        if (places->files.items[i]->rules)
            rule_source_close(places->files.items[i]->rules);
}

void places_release(struct places *places)
{
    for (size_t i = 0; i < places->files.count; i++)
        free(places->files.items[i]->index.entries);
    free(places->files.items);
    free(places->by_id.items);
    arena_release(&places->arena);
}
