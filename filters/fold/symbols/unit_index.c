#include "filters/fold/symbols/unit_index.h"

void unit_index_init(struct unit_index *index, Dwarf *dwarf, const struct sought *sought)
{
    Dwarf_Aranges *ranges;
    size_t count;

    *index = (struct unit_index){};
    if (dwarf_getaranges(dwarf, &ranges, &count) != 0)
        return;
    for (size_t i = 0; i < count; i++) {
        Dwarf_Addr start;
        Dwarf_Word length;
        Dwarf_Off unit;
        dwarf_getarangeinfo(dwarf_onearange(ranges, i), &start, &length, &unit);
        size_t first = sought_first_from(sought, start);
        *(bool *)map_get(&index->is_sought, MAP_KEY(unit), sizeof(bool), nullptr) |=
            first < sought->count && sought->addresses[first] - start < length;
    }
}

bool unit_index_rules_out(const struct unit_index *index, Dwarf_Die *unit)
{
    Dwarf_Off offset = dwarf_dieoffset(unit);
    const bool *is_sought = map_find(&index->is_sought, MAP_KEY(offset));

    return is_sought && !*is_sought;
}

void unit_index_release(struct unit_index *index)
{
    map_release(&index->is_sought);
}
