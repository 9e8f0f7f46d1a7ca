#include "filters/counter/formats/line_memo.h"

#include "common/parse/cells.h"
#include "filters/counter/sums/integer_sums.h"

enum { MOST_REMEMBERED_BYTES = 4 * 1024 * 1024, BLOCK = 64 };

struct known {
    struct target *target;
    struct integer_sums pending;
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

static void settle(struct merger *merger, struct known *known)
{
    struct figures figures = integer_sums_to_figures(&known->pending);

    merger_add_figures(merger, known->target, &figures);
    known->pending = (struct integer_sums){0};
}

static inline bool add_known(struct merger *merger, struct known *known, struct text text)
{
    uint64_t integer;
    scaled value;

    if (text.length <= INTEGER_SUMS_DIGITS && number_count_digits(text.data) == text.length) {
        decimal_read_digits(text, &integer);
        integer_sums_add(&known->pending, integer);
        if (known->pending.count == INTEGER_SUMS_ROOM)
            settle(merger, known);
    } else if (value_parse(text, &value)) {
        merger_add(merger, known->target, value);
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
        if (known->target && *batch->starts[i] != '#' &&
            add_known(memo->merger, known, batch->values[i])) {
            added++;
            continue;
        }
        input_take(input, batch->starts[i + 1], i + 1 - taken);
        taken = i + 1;
        struct target *target =
            memo->add_line(memo->self, line_at(batch, i), batch->values[i].data);
        known->target = target ? target : known->target;
    }
    input_take(input, batch->starts[batch->count], batch->count - taken);
    memo->merger->bad_records->good_count += added;
}

void line_memo_read(const struct line_memo *memo, struct input *input)
{
    struct map middles = {0};
    struct line_batch batch = {0};

    while (middles.arena.size < MOST_REMEMBERED_BYTES && input_peek(input).length) {
        find_lines(&batch, input_peek(input));
        cut_lines(&batch, memo->thread_end);
        add_lines(memo, &batch, &middles, input);
    }
    MAP_FOR_EACH (struct known, known, &middles)
        if (known->pending.count)
            settle(memo->merger, known);
    map_release(&middles);
}
