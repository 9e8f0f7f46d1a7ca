/*
 * One operand as lines of text.
 *
 * Parsers see clean text: every line ends in one LF, and CRs before it and byte order marks after
 * it are gone. A NUL byte, CR-only line ends and a line over the limit end the run. Text handed
 * out is padded (scan.h) and lasts until the next call that may read.
 */
#ifndef COMMON_IO_INPUT_H
#define COMMON_IO_INPUT_H

#include "common/base/buffer.h"
#include "common/base/scan.h"
#include "common/io/source.h"

enum { INPUT_LINE_LIMIT = 64 * 1024 * 1024 };

#define BYTE_ORDER_MARK TEXT("\xef\xbb\xbf")
#define INPUT_LONE_CR_PROBLEM "lines end in CR alone; convert them with tr '\\r' '\\n'"

struct input {
    const char *name; /* as typed */
    uint64_t line;    /* the number of the last line taken */

    const char *next, *end; /* whole lines that are not yet taken; part of one may follow */
    struct buffer bytes;
    struct source source;
    bool exhausted, lacked_final_newline;
};

/* `name` must outlive the input. */
void input_open(struct input *input, const char *name);
void input_close(struct input *input);

/* Reads until at least one more whole line is at hand. Returns false at the end. */
bool input_fill(struct input *input);

/* Takes the next line, without its LF, which is still there to be read after it. */
static inline bool input_next_line(struct input *input, struct text *line)
{
    if (input->next == input->end && !input_fill(input))
        return false;
    *line = text_between(input->next, scan_for(input->next, '\n'));
    input->next = text_end(*line) + 1;
    input->line++;
    return true;
}

/* Takes the next line that is not blank, without its trailing blanks. */
static inline bool input_next_content(struct input *input, struct text *line)
{
    while (input_next_line(input, line)) {
        *line = text_trim_end(*line);
        if (line->length)
            return true;
    }
    return false;
}

/* Takes the next line if it is at hand and equals `expected`, and says whether it did. */
static inline bool input_take_line_if(struct input *input, struct text expected)
{
    if ((size_t)(input->end - input->next) <= expected.length ||
        input->next[expected.length] != '\n' ||
        memcmp(input->next, expected.data, expected.length) != 0)
        return false;
    input->next += expected.length + 1;
    input->line++;
    return true;
}

/* Puts back the line that was just taken. */
static inline void input_put_back(struct input *input, struct text line)
{
    input->next = line.data;
    input->line--;
}

/* Shows all the whole lines at hand, with their LFs, and takes none. Empty only at the end. */
static inline struct text input_peek(struct input *input)
{
    if (input->next == input->end)
        input_fill(input);
    return text_between(input->next, input->end);
}

/* Takes what input_peek showed up to `until`, the start of a line: that is `lines` lines. */
static inline void input_take(struct input *input, const char *until, uint64_t lines)
{
    input->next = until;
    input->line += lines;
}

/* Shows exactly the next `count` lines, or as many as are left, and takes none. */
struct text input_peek_lines(struct input *input, size_t count);

/* True once the last line has been taken, if it had no newline: the mark of a killed writer. */
static inline bool input_is_cut(const struct input *input)
{
    return input->lacked_final_newline && input->next == input->end;
}

/*
 * For formats that are not lines, before any line is taken: shows at least the first `count` bytes,
 * or all that there are, and a NUL after them. Go on with lines, or with source_read for the rest.
 */
struct text input_peek_raw(struct input *input, size_t count);

/* Ends the run if `text`, which starts on that line of the named input, is binary or UTF-16. */
void input_refuse_binary(const char *name, uint64_t line, struct text text);

#endif
