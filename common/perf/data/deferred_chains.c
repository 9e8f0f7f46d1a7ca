#include "common/perf/data/deferred_chains.h"

enum { WORD = sizeof(uint64_t), HELD_LIMIT = 512 * 1024 * 1024, MOST_IDLE_THREADS = 4096 };

void deferred_chains_hold(struct deferred_chains *chains, const struct recorded_sample *sample,
                          const char *file)
{
    /* Threads come and go, so their empty buffers must not pile up. */
    if (!chains->held_size && map_count(&chains->by_tid) > MOST_IDLE_THREADS)
        map_release(&chains->by_tid);
    struct buffer *held =
        map_get(&chains->by_tid, MAP_KEY(sample->sample.tid), sizeof *held, nullptr);

    buffer_add_bytes(held, sample, sizeof *sample);
    buffer_add(held, sample->chain);
    if ((chains->held_size += sizeof *sample + sample->chain.length) > HELD_LIMIT)
        diag_die("%s: the samples that wait for their chains pass the limit of 512 MiB", file);
}

static void release_thread(struct deferred_chains *chains, struct buffer *held)
{
    buffer_release(&chains->released);
    chains->released = *held;
    chains->taken = 0;
    chains->held_size -= held->length;
    *held = (struct buffer){};
}

void deferred_chains_arrive(struct deferred_chains *chains, int32_t tid, struct binary body)
{
    int64_t key = tid;
    struct buffer *held = map_find(&chains->by_tid, MAP_KEY(key));

    chains->cookie = binary_take_u64(&body);
    chains->user_chain = binary_take_array(&body, binary_take_u64(&body), WORD);
    if (held)
        release_thread(chains, held);
}

bool deferred_chains_end(struct deferred_chains *chains)
{
    struct buffer *held = chains->last ? map_next(chains->last) : map_first(&chains->by_tid);

    if (!held)
        return false;
    chains->user_chain = (struct text){};
    release_thread(chains, chains->last = held);
    return true;
}

bool deferred_chains_take(struct deferred_chains *chains, struct recorded_sample *sample)
{
    if (chains->taken == chains->released.length)
        return false;
    memcpy(sample, chains->released.data + chains->taken, sizeof *sample);
    sample->chain.data = chains->released.data + chains->taken + sizeof *sample;
    chains->taken += sizeof *sample + sample->chain.length;

    uint64_t cookie = binary_u64_at(sample->chain, sample->chain.length / WORD - 1);
    sample->chain.length -= (size_t)2 * WORD;
    sample->branches = sample->registers = sample->stack = (struct text){};
    sample->lacks_user_chain = !chains->user_chain.data || cookie != chains->cookie;
    if (!sample->lacks_user_chain)
        sample->user_chain = chains->user_chain;
    return true;
}

void deferred_chains_release(struct deferred_chains *chains)
{
    MAP_FOR_EACH (struct buffer, held, &chains->by_tid)
        buffer_release(held);
    map_release(&chains->by_tid);
    buffer_release(&chains->released);
}
