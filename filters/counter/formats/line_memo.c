#include "filters/counter/formats/line_memo.h"

#include "common/parse/cells.h"

enum { MOST_REMEMBERED_BYTES = 4 * 1024 * 1024, BLOCK = 64 };

/* So many integers of so many digits add up to under 2^63. */
enum { MOST_PENDING = 512, MOST_DIGITS = 16 };

/* A line that has been seen. Its integers gather in machine words, which is much cheaper. */
struct known {
    void *row;
    uint64_t count, total, min, max;
    uint128 sumsq;
};

/* Each step is taken for many lines in turn, so that the processor can overlap them. */
struct line_batch {
    size_t count;
    const char *starts[MAP_BATCH + BLOCK + 1];
    struct text middles[MAP_BATCH], values[MAP_BATCH];
};

static void find_lines(struct line_batch *batch, struct text lines)
{
    size_t found = 0;

    batch->starts[0] = lines.data;
    for (size_t at = 0; at < lines.length && found < MAP_BATCH; at += BLOCK) {
        const char *after = lines.data + at + 1;
        uint64_t mask = scan_mask64(lines.data + at, '\n') & cells_within(lines.length - at);
        /* Whether a block has a newline cannot be foreseen, so the first takes no branch. */
        do {
            batch->starts[found + 1] = after + __builtin_ctzll(mask | (uint64_t)1 << 63);
            found += mask != 0;
        } while (mask &= mask - 1);
    }
    batch->count = MIN(found, MAP_BATCH);
}

static inline const char *start_of_last_word(struct text line)
{
    for (size_t end = line.length, start; end; end = start) {
        start = end - MIN(end, SCAN_WIDTH);
        scan_vector bytes = scan_load(line.data + start);
        unsigned blanks = scan_bits((bytes == ' ') | (bytes == '\t')) & ((1U << (end - start)) - 1);
        if (blanks)
            return line.data + start + 32 - __builtin_clz(blanks);
    }
    return line.data;
}

static inline struct text without_thread(struct text text, char separator)
{
    while (separator == ' ' && text_drop_prefix(&text, TEXT(" ")))
        continue;
    return text_between(scan_until_either(text, separator, separator), text_end(text));
}

static inline struct text line_at(const struct line_batch *batch, size_t index)
{
    return text_between(batch->starts[index], batch->starts[index + 1] - 1);
}

static void cut_lines(struct line_batch *batch, char thread_end)
{
    for (size_t i = 0; i < batch->count; i++) {
        struct text line = text_trim_end(line_at(batch, i));
        struct text middle = text_between(line.data, start_of_last_word(line));

        batch->values[i] = text_between(text_end(middle), text_end(line));
        batch->middles[i] = thread_end ? without_thread(middle, thread_end) : middle;
    }
}

static void settle(struct observer *observer, struct known *known)
{
    struct figures figures = {(scaled)known->min * DECIMAL_ONE, (scaled)known->max * DECIMAL_ONE,
                              known->count};

    limbs_set_product(figures.total, TOTAL_LIMBS, known->total, DECIMAL_ONE);
    limbs_set_product(figures.sumsq, SUMSQ_LIMBS, known->sumsq, (uint128)DECIMAL_ONE * DECIMAL_ONE);
    observer->observe_figures(observer, known->row, &figures);
    *known = (struct known){known->row};
}

static inline bool add_known(struct observer *observer, struct known *known, struct text text)
{
    uint64_t integer;
    scaled value;

    if (text.length <= MOST_DIGITS && number_count_digits(text.data) == text.length) {
        decimal_read_digits(text, &integer);
        known->min = known->count++ ? MIN(known->min, integer) : integer;
        known->max = MAX(known->max, integer);
        known->total += integer;
        known->sumsq += (uint128)integer * integer;
        if (known->count == MOST_PENDING)
            settle(observer, known);
    } else if (value_parse(text, &value)) {
        observer->observe(observer, known->row, value);
    } else {
        return false;
    }
    return true;
}

static void add_lines(const struct line_memo *memo, const struct line_batch *batch,
                      struct map *middles, struct input *input)
{
    void *found[MAP_BATCH];
    size_t taken = 0, added = 0;

    map_get_batch(middles, batch->middles, batch->count, sizeof(struct known), found);
    for (size_t i = 0; i < batch->count; i++) {
        struct known *known = found[i];
        if (known->row && *batch->starts[i] != '#' &&
            add_known(memo->observer, known, batch->values[i])) {
            added++;
            continue;
        }
        input_take(input, batch->starts[i + 1], i + 1 - taken);
        taken = i + 1;
        void *row = memo->add_line(memo->self, line_at(batch, i), batch->values[i].data);
        known->row = row ? row : known->row;
    }
    input_take(input, batch->starts[batch->count], batch->count - taken);
    memo->reading->bad_records.good_count += added;
}

void line_memo_read(const struct line_memo *memo)
{
    struct input *input = memo->reading->input;
    struct map middles = {0};
    struct line_batch batch = {0};

    while (middles.arena.size < MOST_REMEMBERED_BYTES && input_peek(input).length) {
        find_lines(&batch, input_peek(input));
        cut_lines(&batch, memo->thread_end);
        add_lines(memo, &batch, &middles, input);
    }
    MAP_FOR_EACH (struct known, known, &middles)
        if (known->count)
            settle(memo->observer, known);
    map_release(&middles);
}
