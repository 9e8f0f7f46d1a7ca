/*
 * A dump of dex2oat --dump-cfg, as a stream of pieces that add up to its text.
 *
 * Nearly all of a dump is passes that nobody reads, so those go by in blocks. A dump that is cut,
 * damaged or without any disassembly ends the run.
 */
#ifndef CFG_DUMP_DUMP_H
#define CFG_DUMP_DUMP_H

#include "common/io/input.h"

enum dump_part {
    DUMP_HEADER,      /* from begin_compilation to end_compilation */
    DUMP_DISASSEMBLY, /* that pass, whole, if it was asked for */
    DUMP_OTHER,
};

/* A piece's text is padded (scan.h) and lasts until the next piece is read. */
struct dump_piece {
    enum dump_part part;
    struct text text;
    const char *file;
    uint64_t line;               /* where the piece starts */
    struct text name, name_line; /* of a header; the line is without its LF */
};

struct dump {
    const char *const *files;
    size_t file_count;
    bool wants_disassembly; /* set it after a header; the next header clears it */

    struct input input;
    struct buffer gathered;
    bool is_open, has_header, had_disassembly, is_in_pass, may_end;
    bool had_any_header, had_any_disassembly;
};

/* The files are read as one dump. */
static inline struct dump dump_new(const char *const *files, size_t file_count)
{
    return (struct dump){files, file_count};
}

/* Returns false at the end, having freed everything. */
bool dump_next(struct dump *dump, struct dump_piece *piece);

/* Takes `key` and the blanks after it off a trimmed line, if that is its first word. */
static inline bool dump_take_key(struct text *line, struct text key)
{
    struct text rest = *line;

    if (!text_drop_prefix(&rest, key) || (rest.length && !is_blank(*rest.data)))
        return false;
    *line = text_trim_start(rest);
    return true;
}

/* Finds the name in a trimmed line that reads: name "...". */
bool dump_parse_name(struct text line, struct text *name);

/* Takes the next quoted item of a list, without its quotes. Returns false when none is left. */
bool dump_take_item(struct text *list, struct text *item);

#endif
