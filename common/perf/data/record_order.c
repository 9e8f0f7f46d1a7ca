#include "common/perf/data/record_order.h"

enum { RUN_LIMIT = 8 * 1024 * 1024 };

void record_order_init(struct record_order *order, struct events *events, const char *file)
{
    *order = (struct record_order){events, file};
}

static bool is_before(const struct record_run *a, const struct record_run *b)
{
    return a->time != b->time ? a->time < b->time : a->serial < b->serial;
}

static void close_growing_run(struct record_order *order)
{
    if (!order->growing.spool)
        return;
    if (order->heap.count == RUN_LIMIT)
        diag_die("%s: more records are out of order than the limit of %d", order->file, RUN_LIMIT);
    ARRAY_RESERVE(&order->heap, order->heap.count + 1);

    struct record_run *runs = order->heap.items;
    size_t at = order->heap.count++;
    for (; at && is_before(&order->growing, &runs[(at - 1) / 2]); at = (at - 1) / 2)
        runs[at] = runs[(at - 1) / 2];
    runs[at] = order->growing;
    order->growing.spool = nullptr;
}

/* Puts `run` in the place of the first, and lets it sink to where it belongs. */
static void replace_first_run(struct record_order *order, struct record_run run)
{
    struct record_run *runs = order->heap.items;
    size_t at = 0;

    for (size_t child; (child = 2 * at + 1) < order->heap.count; at = child) {
        child += child + 1 < order->heap.count && is_before(&runs[child + 1], &runs[child]);
        if (!is_before(&runs[child], &run))
            break;
        runs[at] = runs[child];
    }
    runs[at] = run;
}

void record_order_add(struct record_order *order, const struct record *record, uint64_t time)
{
    struct text bytes = {record->body.rest.data - RECORD_HEADER_SIZE,
                         record->body.rest.length + RECORD_HEADER_SIZE};
    struct spool *spool = record->home ? record->home : &order->copies[order->turn];
    struct record_run *run = &order->growing;
    uint64_t start = record->home ? (uint64_t)(bytes.data - spool_view_all(spool).data)
                                  : spool_add(spool, bytes).start;

    if (run->spool != spool || run->end != start || time < order->growing_until) {
        close_growing_run(order);
        *run = (struct record_run){time, run->serial + 1, spool, start};
    }
    run->end = start + bytes.length;
    order->growing_until = time;
    order->latest = MAX(order->latest, time);
    order->bytes_held_at_home += record->home ? bytes.length : 0;
}

static void release_up_to(struct record_order *order, uint64_t limit)
{
    close_growing_run(order);
    order->release_limit = limit;
    order->is_releasing = true;
}

void record_order_end_round(struct record_order *order)
{
    release_up_to(order, order->latest_of_last_round);
    order->latest_of_last_round = order->latest;
}

void record_order_end(struct record_order *order)
{
    release_up_to(order, UINT64_MAX);
}

/*
 * Unwinding waits for memory at each frame, unless the top of the stack is on its way by then.
 * Few of those bytes are read, and only once, so they must not push the tables out of the cache.
 */
INLINE void prefetch_record(const struct record *record)
{
    enum { CACHE_LINE = 64, MOST_PREFETCHED = 4096, FOR_READING = 0, ONLY_ONCE = 0 };
    struct text body = record->body.rest;

    for (size_t at = CACHE_LINE; at < MIN(body.length, MOST_PREFETCHED); at += CACHE_LINE)
        __builtin_prefetch(body.data + at, FOR_READING, ONLY_ONCE);
    /* The length of the stack comes after it, and then the next record's time. */
    __builtin_prefetch(text_end(body) - CACHE_LINE / 2);
    __builtin_prefetch(text_end(body) + CACHE_LINE / 2 - 1);
}

bool record_order_take(struct record_order *order, struct record *record)
{
    if (!order->is_releasing)
        return false;
    if (!order->heap.count || order->heap.items->time > order->release_limit) {
        /* All records of the round before are gone, so the next can have their room. */
        order->is_releasing = false;
        spool_clear(&order->copies[order->turn ^= 1]);
        return false;
    }

    struct record_run run = *order->heap.items;
    const char *bytes = spool_view_all(run.spool).data;
    record_load(record, bytes + run.start, order->file);
    size_t size = RECORD_HEADER_SIZE + record->body.rest.length;
    if (run.spool != &order->copies[0] && run.spool != &order->copies[1])
        order->bytes_held_at_home -= size;
    if ((run.start += size) < run.end) {
        struct record next;
        record_load(&next, bytes + run.start, order->file);
        run.time = events_time_of(order->events, &next);
        prefetch_record(&next);
    } else {
        run = order->heap.items[--order->heap.count];
    }
    replace_first_run(order, run);
    return true;
}

void record_order_release(struct record_order *order)
{
    free(order->heap.items);
    spool_release(&order->copies[0]);
    spool_release(&order->copies[1]);
}
