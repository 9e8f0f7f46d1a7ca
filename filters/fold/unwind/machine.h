/* The machines whose stacks can be unwound, and how perf and DWARF number their registers. */
#ifndef FOLD_UNWIND_MACHINE_H
#define FOLD_UNWIND_MACHINE_H

#include "common/perf/data/recording.h"
#include "filters/fold/unwind/frame_state.h"

struct machine {
    unsigned elf_machine;
    unsigned register_count;
    unsigned pc, sp, frame_pointer, return_address; /* DWARF numbers */
    uint64_t perf_registers; /* a bit for each of perf's numbers that has a DWARF number */
    uint8_t dwarf_numbers[MOST_REGISTERS]; /* by perf's number */
    uint64_t address_mask; /* the other bits of a return address are its signature */
};

/* The machine that a layout with user registers is of, or null if it is another. */
const struct machine *machine_of(const struct recording *recording,
                                 const struct perf_event_attr *layout);

/* Sets the state to that of a sample. Returns false if the sample lacks its place in the code. */
bool machine_load_sample(const struct machine *machine, const struct recorded_sample *sample,
                         struct frame_state *state);

#endif
