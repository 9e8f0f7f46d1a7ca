/* The words of a line and their widths. perf pads its fields, so a width tells what a word is. */
#ifndef COMMON_PERF_SCRIPT_WORDS_H
#define COMMON_PERF_SCRIPT_WORDS_H

#include "common/base/scan.h"

struct word {
    struct text text;
    size_t width; /* of the word and the blanks before it */
};

/* A place among the words of a text. A copy of it can look ahead. */
struct words {
    struct text rest;  /* what follows the last word that was taken */
    const char *block; /* 64 bytes of the text */
    uint64_t edges;    /* the places in the block, not yet taken, where a word starts or ends */
};

/* Makes a part of a line point into a copy of that line. */
static inline void words_move(struct text *part, const char *line, const char *copy)
{
    part->data = copy + (part->length ? part->data - line : 0);
}

/* Where the blanks before a word start. */
static inline const char *word_field_start(struct word word)
{
    return text_end(word.text) - word.width;
}

INLINE uint64_t words_find_edges(const char *block, bool follows_blank)
{
    uint64_t blanks = scan_mask64(block, ' ') | scan_mask64(block, '\t');
    return blanks ^ (blanks << 1 | follows_blank);
}

/* `text` is padded (scan.h). */
INLINE struct words words_of(struct text text)
{
    return (struct words){text, text.data, words_find_edges(text.data, true)};
}

INLINE const char *words_take_edge(struct words *words)
{
    const char *end = text_end(words->rest);

    while (!words->edges) {
        if (end - words->block <= 64)
            return end;
        words->block += 64;
        words->edges = words_find_edges(words->block, is_blank(words->block[-1]));
    }
    const char *edge = words->block + __builtin_ctzll(words->edges);
    words->edges &= words->edges - 1;
    return edge < end ? edge : end;
}

/* The next word, whose text is empty when none is left. */
INLINE struct word words_take(struct words *words)
{
    const char *start = words_take_edge(words), *end = words_take_edge(words);
    struct word word = {text_between(start, end), (size_t)(end - words->rest.data)};

    words->rest = text_between(end, text_end(words->rest));
    return word;
}

#endif
