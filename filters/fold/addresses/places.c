#include "filters/fold/addresses/places.h"

void places_init(struct places *places, struct processes *processes, bool keeps_unmapped_addresses)
{
    *places = (struct places){processes, keeps_unmapped_addresses};
    places->recent = memory_new(1 << RECENT_PLACE_BITS, sizeof *places->recent);
}

static struct placed_file *get_file(struct places *places, struct code_file *recorded)
{
    if (!recorded->memo) {
        struct placed_file *file = arena_new(&places->by_key.arena, sizeof *file);
        file->recorded = recorded;
        recorded->memo = *ARRAY_PUSH(&places->files) = file;
    }
    return recorded->memo;
}

static void give_id(struct places *places, struct place *place)
{
    place->id = (uint32_t)places->by_id.count;
    *ARRAY_PUSH(&places->by_id) = place;
}

static void give_frame(struct places *places, struct place *place, struct perf_frame frame)
{
    struct arena *arena = &places->by_key.arena;

    place->frames = arena_new(arena, sizeof(void *));
    *place->frames = memcpy(arena_new(arena, sizeof frame), &frame, sizeof frame);
    place->frame_count = 1;
}

struct place *places_look_up(struct places *places, const struct process *process, uint64_t address,
                             bool is_call)
{
    const struct mapping *mapping = processes_find_map(places->processes, process, address);
    struct placed_file *file = mapping ? get_file(places, mapping->file) : NULL;
    uint64_t offset = mapping                            ? address + mapping->bias
                      : places->keeps_unmapped_addresses ? address
                                                         : 0;
    uint64_t key[] = {(uintptr_t)file | is_call, offset};
    bool added;
    struct place *place = map_get(&places->by_key, MAP_KEY(key), sizeof *place, &added);

    if (!added)
        return place;
    *place = (struct place){0, is_call, file, offset};
    give_id(places, place);
    if (file)
        *ARRAY_PUSH(&file->places) = place;
    else
        give_frame(places, place, (struct perf_frame){.address = offset + is_call});
    return place;
}

struct place *places_add_mark(struct places *places, struct text name)
{
    struct place *place = arena_new(&places->by_key.arena, sizeof *place);

    give_id(places, place);
    give_frame(places, place, (struct perf_frame){arena_copy(&places->by_key.arena, name)});
    return place;
}

void places_end_unwinding(struct places *places)
{
    for (size_t i = 0; i < places->files.count; i++)
        rule_source_close(&places->files.items[i]->rules);
}

void places_release(struct places *places)
{
    for (size_t i = 0; i < places->files.count; i++)
        free(places->files.items[i]->places.items);
    free(places->files.items);
    free(places->by_id.items);
    free(places->recent);
    map_release(&places->by_key);
}
