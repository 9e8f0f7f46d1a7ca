#include "filters/fold/unwind/machine.h"

#include <elf.h>

static const struct machine X86_64 = {
    EM_X86_64,
    .register_count = 17,
    .pc = 16,
    .sp = 7,
    .frame_pointer = 6,
    .return_address = 16,
    .perf_registers = 0xff01ff,
    .dwarf_numbers = {0, 3, 2, 1, 4, 5, 6, 7, 16, [16] = 8, 9, 10, 11, 12, 13, 14, 15},
    .address_mask = UINT64_MAX,
};

static const struct machine AARCH64 = {
    EM_AARCH64,
    .register_count = 33,
    .pc = 32,
    .sp = 31,
    .frame_pointer = 29,
    .return_address = 30,
    .perf_registers = 0x1ffffffff,
    .dwarf_numbers = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16,
                      17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32},
    .address_mask = (UINT64_C(1) << 48) - 1,
};

const struct machine *machine_of(const struct recording *recording,
                                 const struct perf_event_attr *layout)
{
    struct text name = container_string(&recording->container, FEATURE_ARCH);

    /* A killed recording names no machine, but only aarch64 has a register 32. */
    if (!name.length)
        return layout->sample_regs_user >> AARCH64.pc & 1 ? &AARCH64 : &X86_64;
    if (text_equals(name, TEXT("aarch64")) || text_equals(name, TEXT("arm64")))
        return &AARCH64;
    return text_equals(name, TEXT("x86_64")) ? &X86_64 : nullptr;
}

bool machine_load_sample(const struct machine *machine, const struct recorded_sample *sample,
                         struct frame_state *state)
{
    uint64_t present = sample->layout->sample_regs_user, known = 0;

    state->known = 0;
    if (!sample->has_wide_registers)
        return false;
    for (size_t i = 0; present; i++, present &= present - 1) {
        int perf_number = __builtin_ctzll(present);
        if (!(machine->perf_registers >> perf_number & 1))
            continue;
        unsigned number = machine->dwarf_numbers[perf_number];
        state->registers[number] = binary_u64_at(sample->registers, i);
        known |= UINT64_C(1) << number;
    }
    state->known = known;
    state->stack = sample->stack;
    state->has_read_past_stack = false;
    return frame_state_get(state, machine->sp, &state->stack_start) && known >> machine->pc & 1;
}
