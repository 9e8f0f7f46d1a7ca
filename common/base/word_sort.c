#include "common/base/word_sort.h"

#include "common/base/memory.h"
#include "common/base/text.h"

/* Rows that are not nearly in order get a radix sort, from the highest bit in which they differ. */
enum { MOST_WORDS = 3, MOST_BITS = 10, FEW_ROWS = 24 };

struct rows {
    uint64_t *words;
    size_t count, width;
    size_t key; /* the word to sort by; the rows agree in those before it */
};

INLINE bool comes_before(const uint64_t *a, const uint64_t *b, size_t width)
{
    size_t word = 0;

    while (word + 1 < width && a[word] == b[word])
        word++;
    return a[word] < b[word];
}

INLINE void copy_row(uint64_t *to, const uint64_t *from, size_t width)
{
    for (size_t word = 0; word < width; word++)
        to[word] = from[word];
}

/* Gives up, and returns false, unless rows move only a few places each on average. */
INLINE bool sort_by_insertion(uint64_t *words, size_t count, size_t width)
{
    for (size_t i = 1, moves = 0; i < count; i++) {
        uint64_t row[MOST_WORDS], *place = words + i * width;

        copy_row(row, place, width);
        for (; place > words && comes_before(row, place - width, width); place -= width, moves++)
            copy_row(place, place - width, width);
        copy_row(place, row, width);
        if (moves > count + i * FEW_ROWS / 2)
            return false;
    }
    return true;
}

/* The bucket of a key is (key - least) >> shift. */
struct buckets {
    uint64_t least;
    unsigned shift;
    size_t count;
    size_t next[1 << MOST_BITS], ends[1 << MOST_BITS]; /* rows up to `next` are in place */
};

/* Returns false if all keys are equal. */
INLINE bool plan_buckets(struct buckets *buckets, struct rows rows)
{
    const uint64_t *keys = rows.words + rows.key;
    uint64_t least = UINT64_MAX, most = 0;

    for (size_t i = 0; i < rows.count; i++) {
        least = MIN(least, keys[i * rows.width]);
        most = MAX(most, keys[i * rows.width]);
    }
    if (least == most)
        return false;
    int bits = MIN(MOST_BITS, 63 - __builtin_clzll(rows.count));
    unsigned shift = (unsigned)MAX(64 - __builtin_clzll(most - least) - bits, 0);

    buckets->least = least;
    buckets->shift = shift;
    buckets->count = ((most - least) >> shift) + 1;
    memset(buckets->ends, 0, buckets->count * sizeof *buckets->ends);
    for (size_t i = 0; i < rows.count; i++)
        buckets->ends[(keys[i * rows.width] - least) >> shift]++;
    for (size_t i = 0, start = 0; i < buckets->count; i++) {
        buckets->next[i] = start;
        start = buckets->ends[i] += start;
    }
    return true;
}

/* Each swap puts one row in place and leaves the other for later, so swaps can overlap in time. */
INLINE void distribute(struct buckets *buckets, struct rows rows)
{
    const uint64_t least = buckets->least;
    const unsigned shift = buckets->shift;

    for (size_t placed = 0; placed < rows.count;) {
        for (size_t bucket = 0; bucket < buckets->count; bucket++) {
            for (size_t i = buckets->next[bucket], end = buckets->ends[bucket]; i < end; i++) {
                uint64_t row[MOST_WORDS], *from = rows.words + i * rows.width;
                size_t home = (from[rows.key] - least) >> shift;
                uint64_t *to = rows.words + buckets->next[home]++ * rows.width;

                copy_row(row, from, rows.width);
                copy_row(from, to, rows.width);
                copy_row(to, row, rows.width);
                placed++;
            }
        }
    }
}

static void sort_rows(struct rows rows);

INLINE void sort_rows_of_width(struct rows rows, size_t width)
{
    struct buckets buckets;

    rows.width = width;
    if (sort_by_insertion(rows.words, rows.count, width))
        return;
    /* Rows have just been moved, so they differ in some word. */
    while (!plan_buckets(&buckets, rows))
        rows.key++;
    distribute(&buckets, rows);
    for (size_t i = 0, start = 0; i < buckets.count; start = buckets.ends[i++]) {
        struct rows part = {rows.words + start * width, buckets.ends[i] - start, width, rows.key};
        if (part.count > FEW_ROWS)
            sort_rows(part);
        else
            sort_by_insertion(part.words, part.count, width);
    }
}

/* With a constant width, the loops over a row's words compile to a few moves. */
static void sort_rows(struct rows rows)
{
    if (rows.width == 1)
        sort_rows_of_width(rows, 1);
    else if (rows.width == 2)
        sort_rows_of_width(rows, 2);
    else
        sort_rows_of_width(rows, MOST_WORDS);
}

void word_sort(void *rows, size_t count, size_t size)
{
    sort_rows((struct rows){rows, count, size / sizeof(uint64_t)});
}

void word_sort_falling(void **items, size_t count, unsigned __int128 (*number_of)(const void *item),
                       void (*sort_ties)(void **items, size_t count))
{
    struct {
        uint64_t high, low;
        void *item;
    } *rows = memory_new(count, sizeof *rows);

    for (size_t i = 0; i < count; i++) {
        unsigned __int128 inverted = ~number_of(items[i]);
        rows[i].high = (uint64_t)(inverted >> 64);
        rows[i].low = (uint64_t)inverted;
        rows[i].item = items[i];
    }
    word_sort(rows, count, sizeof *rows);
    for (size_t i = 0, first_tied = 0; i < count; i++) {
        items[i] = rows[i].item;
        if (i + 1 < count && rows[i + 1].high == rows[i].high && rows[i + 1].low == rows[i].low)
            continue;
        if (i > first_tied)
            sort_ties(items + first_tied, i + 1 - first_tied);
        first_tied = i + 1;
    }
    free(rows);
}
