/* One record of TSV or CSV, split into cells. table_reader.h builds tables from these. */
#ifndef COMMON_PARSE_CELLS_H
#define COMMON_PARSE_CELLS_H

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/scan.h"

enum { CELLS_LIMIT = 100 * 1000 };

/* It is passed for each row, and at the size of a word it stays in a register. */
struct [[gnu::aligned(4)]] dialect {
    char separator; /* TAB, comma, semicolon, or a space for runs of blanks */
    bool quotes;    /* a cell may stand in double quotes */
    bool trims;     /* blanks around a cell are not part of it */
};

/* It starts zeroed. The cells are padded (scan.h), and lie in the record or in `decoded`. */
struct cells {
    ARRAY(struct text) list;
    struct buffer decoded;
};

enum cells_result {
    CELLS_SPLIT,
    CELLS_QUOTE_OPEN, /* the record may go on in the next line */
    CELLS_QUOTE_STRAY,
    CELLS_TOO_MANY,
};

/*
 * Splits padded text. With TABs, \t \n \r and \\ are decoded, in quotes too, and a cell that is not
 * properly quoted is plain text.
 */
enum cells_result cells_split(struct cells *cells, struct text record, struct dialect dialect);

/* Ends the run after CELLS_TOO_MANY. */
[[noreturn]] void cells_refuse_width(const char *file, uint64_t line);

void cells_release(struct cells *cells);

/* The number of cells up to the last that is not blank. */
static inline size_t cells_count_filled(const struct cells *cells)
{
    size_t count = cells->list.count;
    while (count && !text_trim(cells->list.items[count - 1]).length)
        count--;
    return count;
}

static inline bool cell_starts_like_number(struct text cell)
{
    cell = text_trim(cell);
    text_drop_prefix(&cell, TEXT("-"));
    return cell.length && is_digit(*cell.data);
}

/* The bits of a 64-byte mask that stand for the next `left` bytes. */
static inline uint64_t cells_within(size_t left)
{
    return left < 64 ? ((uint64_t)1 << left) - 1 : UINT64_MAX;
}

/*
 * Cuts padded text at every separator, with no quoting or trimming. Returns the number of cells,
 * or `room` + 1 if they do not fit.
 */
static inline size_t cells_cut(struct text text, char separator, struct text *cells, size_t room)
{
    const char *start = text.data;
    size_t count = 0;

    for (size_t at = 0; at < text.length; at += 64) {
        uint64_t mask = scan_mask64(text.data + at, separator) & cells_within(text.length - at);
        for (; mask; mask &= mask - 1) {
            const char *end = text.data + at + __builtin_ctzll(mask);
            cells[count++] = text_between(start, end);
            if (count == room)
                return room + 1;
            start = end + 1;
        }
    }
    cells[count] = text_between(start, text_end(text));
    return count + 1;
}

/* The same for the words between runs of spaces and of `blank`. */
static inline size_t cells_cut_words(struct text text, char blank, struct text *cells, size_t room)
{
    const char *start = nullptr;
    size_t count = 0;

    for (size_t at = 0; at <= text.length; at += 64) {
        const char *block = text.data + at;
        uint64_t inside =
            ~(scan_mask64(block, ' ') | scan_mask64(block, blank)) & cells_within(text.length - at);
        uint64_t shifted = inside << 1 | (start != nullptr);
        uint64_t starts = inside & ~shifted, ends = ~inside & shifted;

        for (; ends; ends &= ends - 1, start = nullptr) {
            if (count == room)
                return room + 1;
            if (!start) {
                start = block + __builtin_ctzll(starts);
                starts &= starts - 1;
            }
            cells[count++] = text_between(start, block + __builtin_ctzll(ends));
        }
        if (starts)
            start = block + __builtin_ctzll(starts);
    }
    return count;
}

#endif
