#include "filters/cfg/dump/machine.h"

#include "common/io/diag.h"

static bool can_run(struct text machine, struct text isa)
{
    /* Besides the machine of the ISA's own name. A star stands for any ending. */
    static const struct {
        const char *isa, *machine;
    } pairs[] = {
        {"x86", "i686"},    {"x86", "x86_64"},   {"arm", "armv7*"},    {"arm", "armv8*"},
        {"arm", "aarch64"}, {"arm64", "armv8*"}, {"arm64", "aarch64"},
    };

    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct text name = text_from(pairs[i].machine);
        bool is_open = text_drop_suffix(&name, TEXT("*"));
        if (text_equals(isa, text_from(pairs[i].isa)) &&
            (is_open ? text_starts_with(machine, name) : text_equals(machine, name)))
            return true;
    }
    return text_equals(machine, isa);
}

void machine_check_isa(const struct profile *profile, struct text isa,
                       const struct dump_piece *header)
{
    struct text machine = buffer_text(&profile->machine);

    if (machine.length && !can_run(machine, isa))
        diag_die_at(header->file, header->line,
                    "the dump's ISA is %.*s, which cannot run on %.*s, where %s was recorded",
                    TEXT_SHOWN(isa), TEXT_SHOWN(machine), profile->machine_file);
}
