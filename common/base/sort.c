#include "common/base/sort.h"

#include <endian.h>

#include "common/base/memory.h"

struct ordering {
    int (*compare)(const void *, const void *);
};

struct ranked {
    void *item;
    size_t rank;
};

static int compare_ranked(const void *a, const void *b, void *ordering)
{
    const struct ranked *x = a, *y = b;
    int order = ((struct ordering *)ordering)->compare(x->item, y->item);
    return order ? order : ORDER_OF(x->rank, y->rank);
}

void sort_pointers(void **items, size_t count, int (*compare)(const void *, const void *))
{
    struct ranked *ranked = memory_new(count, sizeof *ranked);

    for (size_t i = 0; i < count; i++)
        ranked[i] = (struct ranked){items[i], i};
    qsort_r(ranked, count, sizeof *ranked, compare_ranked, &(struct ordering){compare});
    for (size_t i = 0; i < count; i++)
        items[i] = ranked[i].item;
    free(ranked);
}

/*
 * Texts are sorted by multikey quicksort, seven bytes at a time. Those bytes are kept beside the
 * pointer, so that a text is fetched from memory once per step and not once per comparison.
 */
enum { STEP = 7, FETCH_AHEAD = 16, FEW = 24 };

struct entry {
    uint64_t digit; /* the bytes of this step, then how many there are */
    struct text rest;
    void *item;
};

static void load_digits(struct entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct entry *entry = &entries[i];
        size_t taken = MIN(entry->rest.length, STEP);
        uint64_t word;

        if (i + FETCH_AHEAD < count)
            __builtin_prefetch(entries[i + FETCH_AHEAD].rest.data);
        memcpy(&word, entry->rest.data, sizeof word);
        entry->digit = (be64toh(word) & ~(UINT64_MAX >> 8 * taken)) | taken;
        entry->rest = text_after(entry->rest, taken);
    }
}

/* Long names share long prefixes, which one pass gets over. */
static void skip_common_prefix(struct entry *entries, size_t count)
{
    struct text shared = entries[0].rest;
    for (size_t i = 1; i < count && shared.length; i++) {
        if (i + FETCH_AHEAD < count)
            __builtin_prefetch(entries[i + FETCH_AHEAD].rest.data);
        shared.length = text_common_prefix(shared, entries[i].rest);
    }
    for (size_t i = 0; i < count && shared.length; i++)
        entries[i].rest = text_after(entries[i].rest, shared.length);
}

/*
 * Moves the entries whose digit is below `limit` to the front, with no branch to mispredict, and
 * returns how many. It also counts those at the limit.
 */
static size_t partition(struct entry *entries, size_t count, uint64_t limit, size_t *equal)
{
    size_t below = 0, at_limit = 0;
    for (size_t i = 0; i < count; i++) {
        struct entry entry = entries[i];
        entries[i] = entries[below];
        entries[below] = entry;
        below += entry.digit < limit;
        at_limit += entry.digit == limit;
    }
    *equal = at_limit;
    return below;
}

/* Moves the `equal` entries that have this digit to the front. */
static void gather(struct entry *entries, size_t equal, uint64_t digit)
{
    for (size_t i = 0, found = 0; found < equal; i++) {
        if (entries[i].digit == digit) {
            struct entry entry = entries[i];
            entries[i] = entries[found];
            entries[found++] = entry;
        }
    }
}

static bool comes_before(const struct entry *a, const struct entry *b)
{
    return a->digit != b->digit ? a->digit < b->digit : text_compare(a->rest, b->rest) < 0;
}

static void sort_by_insertion(struct entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(entries[i].rest.data);
        __builtin_prefetch(entries[i].rest.data + MIN(entries[i].rest.length, 64));
    }
    for (size_t i = 1, place; i < count; i++) {
        struct entry entry = entries[i];
        for (place = i; place && comes_before(&entry, &entries[place - 1]); place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

static uint64_t choose_pivot(const struct entry *entries, size_t count, uint64_t *random)
{
    uint64_t digits[3];

    for (size_t i = 0; i < COUNT_OF(digits); i++) {
        *random = *random * 6364136223846793005 + 1442695040888963407;
        digits[i] = entries[(*random >> 32) % count].digit;
    }
    uint64_t low = MIN(digits[0], digits[1]), high = MAX(digits[0], digits[1]);
    return digits[2] < low ? low : MIN(digits[2], high);
}

struct part {
    struct entry *entries;
    size_t count;
};

static void sort_part(struct part part, uint64_t random)
{
    while (part.count > FEW) {
        uint64_t pivot = choose_pivot(part.entries, part.count, &random);
        size_t equal, below = partition(part.entries, part.count, pivot, &equal);
        gather(part.entries + below, equal, pivot);
        bool texts_go_on = (pivot & 0xff) == STEP;
        struct part parts[] = {{part.entries, below},
                               {part.entries + below, texts_go_on ? equal : 0},
                               {part.entries + below + equal, part.count - below - equal}};

        if (texts_go_on && equal > FEW) {
            skip_common_prefix(parts[1].entries, equal);
            load_digits(parts[1].entries, equal);
        }
        /* Going on with the largest part keeps the recursion shallow. */
        part = parts[0];
        for (size_t i = 1; i < COUNT_OF(parts); i++) {
            bool larger = parts[i].count > part.count;
            sort_part(larger ? part : parts[i], random + i);
            part = larger ? parts[i] : part;
        }
    }
    sort_by_insertion(part.entries, part.count);
}

void sort_pointers_by_text(void **items, size_t count, struct text (*text_of)(const void *))
{
    struct entry *entries = memory_new(count, sizeof *entries);

    for (size_t i = 0; i < count; i++)
        entries[i] = (struct entry){.rest = text_of(items[i]), .item = items[i]};
    load_digits(entries, count);
    sort_part((struct part){entries, count}, count);
    for (size_t i = 0; i < count; i++)
        items[i] = entries[i].item;
    free(entries);
}
