/*
 * Where a reader sends what it finds. An observer keeps a row of its own type for each key, and
 * says in two functions what an observation does to a row. Rows start zeroed and never move.
 */
#ifndef COUNTER_SUMS_OBSERVER_H
#define COUNTER_SUMS_OBSERVER_H

#include "filters/counter/keys/key_plan.h"
#include "filters/counter/sums/figures.h"

/* For a parameter that one implementation of an interface has no use for. */
struct observer;

/* Takes one value, which may be VALUE_MISSING. */
typedef void observe_value(struct observer *observer, void *row, scaled value);

/* Takes several at once: a merged row, or a batch of lines. */
typedef void observe_figures(struct observer *observer, void *row, const struct figures *figures);

/* Takes one value as value_format writes it, in padded text. */
typedef void observe_digits(struct observer *observer, void *row, struct text digits);

struct observer {
    struct map rows;
    size_t row_size;
    observe_value *observe;
    observe_figures *observe_figures;
    observe_digits *observe_digits; /* only in an observer that writes values out again */

    /* Observations wait here, because a large map finds many keys faster than one at a time. */
    size_t waiting;
    struct buffer keys;
    size_t key_ends[MAP_BATCH];
    scaled values[MAP_BATCH]; /* VALUE_LIMIT stands for the figures of the same index */
    struct figures figures[MAP_BATCH];
    struct buffer scratch;
};

void observer_init(struct observer *observer, size_t row_size, observe_value *observe,
                   observe_figures *observe_many);

/* Delivers the waiting observations. Call it before reading `rows`. */
void observer_flush(struct observer *observer);

/* Queues a value under the key of a row of cells. */
static inline void observer_add(struct observer *observer, struct key_plan *plan,
                                const struct text *cells, scaled value)
{
    enum { ENOUGH_BYTES = 16 * 1024 };

    key_plan_write(plan, cells, &observer->keys);
    observer->values[observer->waiting] = value;
    observer->key_ends[observer->waiting++] = observer->keys.length;
    if (observer->waiting == MAP_BATCH || observer->keys.length > ENOUGH_BYTES)
        observer_flush(observer);
}

static inline void observer_add_figures(struct observer *observer, struct key_plan *plan,
                                        const struct text *cells, const struct figures *figures)
{
    observer->figures[observer->waiting] = *figures;
    observer_add(observer, plan, cells, VALUE_LIMIT);
}

/* The row for these cells, for a reader that remembers it and calls `observe` itself. */
void *observer_row(struct observer *observer, struct key_plan *plan, const struct text *cells);

/* A value that a reader has checked. It stays text if the observer wants just that text. */
struct observation {
    struct text digits;
    scaled value; /* if `digits` is empty */
};

/*
 * Takes all of padded text, times 10^shift, or fails. The text must outlast the observation. To
 * check it only, `observer` may be null.
 */
INLINE bool observer_parse(const struct observer *observer, struct text text, int shift,
                           struct observation *observation)
{
    if (observer && observer->observe_digits && !shift &&
        (observation->digits = value_as_written(text)).length)
        return true;
    observation->digits = (struct text){};
    return shift ? (observation->value = value_of(text, shift)) != VALUE_LIMIT
                 : value_parse(text, &observation->value);
}

/* Adds an observation to a row from observer_row. */
INLINE void observer_deliver(struct observer *observer, void *row,
                             const struct observation *observation)
{
    if (observation->digits.length)
        observer->observe_digits(observer, row, observation->digits);
    else
        observer->observe(observer, row, observation->value);
}

/* Asks for the memory of a row, a little before `observe` needs it. */
INLINE void observer_prefetch(const void *row)
{
    enum { CACHE_LINE = 64 };

    __builtin_prefetch(row);
    __builtin_prefetch((const char *)row + CACHE_LINE);
    __builtin_prefetch((const char *)row + sizeof(struct figures) - 1);
}

void observer_release(struct observer *observer);

#endif
