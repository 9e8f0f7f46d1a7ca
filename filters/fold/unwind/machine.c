#include "filters/fold/unwind/machine.h"

#include <elf.h>

static const struct machine X86_64 = {
    EM_X86_64,
    .register_count = 17,
    .pc = 16,
    .sp = 7,
    .frame_pointer = 6,
    .return_address = 16,
    .perf_numbers = {0, 3, 2, 1, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 8},
    .address_mask = UINT64_MAX,
};

static const struct machine AARCH64 = {
    EM_AARCH64,
    .register_count = 33,
    .pc = 32,
    .sp = 31,
    .frame_pointer = 29,
    .return_address = 30,
    .perf_numbers = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16,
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
    return text_equals(name, TEXT("x86_64")) ? &X86_64 : NULL;
}

bool machine_load_sample(const struct machine *machine, const struct recorded_sample *sample,
                         struct frame_state *state)
{
    uint64_t present = sample->layout->sample_regs_user, by_perf_number[MOST_REGISTERS] = {0};
    size_t taken = 0;

    state->known = 0;
    if (!sample->has_wide_registers)
        return false;
    for (unsigned number = 0; number < MOST_REGISTERS; number++)
        if (present >> number & 1)
            by_perf_number[number] = binary_u64_at(sample->registers, taken++);
    for (unsigned number = 0; number < machine->register_count; number++) {
        state->registers[number] = by_perf_number[machine->perf_numbers[number]];
        state->known |= (present >> machine->perf_numbers[number] & 1) << number;
    }
    state->stack = sample->stack;
    state->stack_start = state->registers[machine->sp];
    state->has_read_past_stack = false;
    return state->known >> machine->pc & state->known >> machine->sp & 1;
}
