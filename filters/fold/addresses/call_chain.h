/* The places on a sample's stack: from the kernel's chain, the branch stack, or by unwinding. */
#ifndef FOLD_ADDRESSES_CALL_CHAIN_H
#define FOLD_ADDRESSES_CALL_CHAIN_H

#include "filters/fold/addresses/places.h"

/* Why the outermost frames of a stack are missing. */
enum truncation {
    TRUNCATION_NONE,
    TRUNCATION_SHORT_COPY,
    TRUNCATION_NO_STACK,
    TRUNCATION_NO_RULE,
    TRUNCATION_OTHER_MACHINE,
    TRUNCATION_DEPTH_LIMIT,
    TRUNCATION_NEVER_CAME,
    TRUNCATION_COUNT
};

struct call_chain {
    ARRAY(uint32_t) ids; /* of the places, leaf first; the last may be PLACE_OF_TRUNCATION */
    enum truncation truncation;

    struct places *places;
    struct file_search *search;
    const struct machine *machine;
    bool knows_machine;
    struct map rules;
};

void call_chain_init(struct call_chain *chain, struct places *places, struct file_search *search);

/* Sets `ids` and `truncation`. */
void call_chain_trace(struct call_chain *chain, const struct recorded_sample *sample);

void call_chain_release(struct call_chain *chain);

#endif
