#include "filters/counter/formats/line_memo.h"

#include "common/parse/cells.h"

enum { MOST_REMEMBERED_BYTES = 4 * 1024 * 1024 };

static void find_lines(struct line_memo *memo, struct text lines)
{
    size_t found = 0;

    memo->starts[0] = lines.data;
    for (size_t at = 0; at < lines.length && found < MAP_BATCH; at += LINE_MEMO_BLOCK) {
        const char *after = lines.data + at + 1;
        uint64_t mask = scan_mask64(lines.data + at, '\n') & cells_within(lines.length - at);
        /* Whether a block has a newline cannot be foreseen, so the first takes no branch. */
        do {
            memo->starts[found + 1] = after + __builtin_ctzll(mask | (uint64_t)1 << 63);
            found += mask != 0;
        } while (mask &= mask - 1);
    }
    memo->count = MIN(found, MAP_BATCH);
}

static inline const char *start_of_last_field(struct text line, char separator, char other)
{
    for (size_t end = line.length, start; end; end = start) {
        start = end - MIN(end, SCAN_WIDTH);
        scan_vector bytes = scan_load(line.data + start);
        unsigned found =
            scan_bits((bytes == (signed char)separator) | (bytes == (signed char)other)) &
            ((1U << (end - start)) - 1);
        if (found)
            return line.data + start + 32 - __builtin_clz(found);
    }
    return line.data;
}

static inline struct text without_thread(struct text text, char separator)
{
    while (separator == ' ' && text_drop_prefix(&text, TEXT(" ")))
        continue;
    return text_between(scan_until_either(text, separator, separator), text_end(text));
}

/* Each step is taken for many lines in turn, so that the processor can overlap them. */
bool line_memo_next_batch(struct line_memo *memo)
{
    struct text middles[MAP_BATCH];
    char other = (char)(memo->separator == ' ' ? '\t' : memo->separator);

    if (memo->taken < memo->count)
        line_memo_take(memo, memo->count - 1);
    if (memo->known.arena.size >= MOST_REMEMBERED_BYTES || !input_peek(memo->input).length)
        return false;
    find_lines(memo, input_peek(memo->input));
    memo->taken = 0;
    for (size_t i = 0; i < memo->count; i++) {
        struct text line = text_trim_end(line_memo_line(memo, i));
        struct text middle =
            text_between(line.data, start_of_last_field(line, memo->separator, other));

        memo->values[i] = text_between(text_end(middle), text_end(line));
        middles[i] = memo->thread_end ? without_thread(middle, memo->thread_end) : middle;
    }
    map_get_batch(&memo->known, middles, memo->count, memo->entry_size, memo->entries);
    return true;
}

void line_memo_init(struct line_memo *memo, struct input *input, char separator, size_t entry_size)
{
    *memo = (struct line_memo){.input = input, .separator = separator, .entry_size = entry_size};
}

void line_memo_release(struct line_memo *memo)
{
    map_release(&memo->known);
}
