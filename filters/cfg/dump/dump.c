#include "filters/cfg/dump/dump.h"

#include "common/io/diag.h"

enum { GATHERED_LIMIT = 64 * 1024 * 1024 };

#define BEGIN_HEADER TEXT("begin_compilation")
#define END_HEADER TEXT("end_compilation")
#define BEGIN_PASS TEXT("begin_cfg")
#define END_PASS TEXT("end_cfg")

bool dump_parse_name(struct text line, struct text *name)
{
    if (!dump_take_key(&line, TEXT("name")) || !text_drop_prefix(&line, TEXT("\"")) ||
        !text_drop_suffix(&line, TEXT("\"")))
        return false;
    *name = line;
    return true;
}

bool dump_take_item(struct text *list, struct text *item)
{
    struct text before;

    return text_take_field(list, '"', &before) && text_take_field(list, '"', item) && list->data;
}

[[noreturn]] static void die_cut(const struct dump *dump)
{
    diag_die_at(dump->input.name, dump->input.line,
                "the dump is cut short: it must end with end_cfg or end_compilation");
}

[[noreturn]] static void die_misplaced(const struct dump *dump, struct text word)
{
    diag_die_at(dump->input.name, dump->input.line,
                "the dump is damaged: %.*s is out of place, so lines are missing before it",
                TEXT_SHOWN(word));
}

static bool is_boundary(struct text word)
{
    return text_equals(word, BEGIN_HEADER) || text_equals(word, END_HEADER) ||
           text_equals(word, BEGIN_PASS) || text_equals(word, END_PASS);
}

static void gather(struct dump *dump, struct text text)
{
    if (dump->gathered.length + text.length > GATHERED_LIMIT)
        diag_die_at(dump->input.name, dump->input.line,
                    "a method's header or disassembly is longer than the limit of 64 MiB");
    buffer_add(&dump->gathered, text);
}

static struct text with_newline(struct text line)
{
    return (struct text){line.data, line.length + 1};
}

static struct text take_line(struct dump *dump)
{
    struct text line;

    if (!input_next_line(&dump->input, &line))
        die_cut(dump);
    return line;
}

static void read_header(struct dump *dump, struct dump_piece *piece)
{
    size_t name_start = 0, name_length = 0;
    struct text word;

    do {
        struct text line = take_line(dump);
        word = text_trim(line);
        if (!name_start && dump_parse_name(word, &piece->name)) {
            name_start = dump->gathered.length;
            name_length = line.length;
        }
        gather(dump, with_newline(line));
    } while (!is_boundary(word));
    if (!text_equals(word, END_HEADER) || !name_start)
        die_misplaced(dump, word);

    piece->part = DUMP_HEADER;
    piece->name_line = (struct text){dump->gathered.data + name_start, name_length};
    dump_parse_name(text_trim(piece->name_line), &piece->name);
    dump->has_header = dump->had_any_header = dump->may_end = true;
    dump->had_disassembly = dump->wants_disassembly = false;
}

/* Takes the lines at hand, up to the end of the pass. */
static struct text take_from_pass(struct dump *dump)
{
    struct text lines = input_peek(&dump->input), rest = lines, word = {};

    if (!lines.length)
        die_cut(dump);
    for (const char *found; (found = scan_find(rest, TEXT("_cfg")));) {
        const char *before = memrchr(rest.data, '\n', (size_t)(found - rest.data));
        const char *newline = scan_for(found, '\n');
        word = text_trim(text_between(before ? before + 1 : rest.data, newline));
        rest = text_between(newline + 1, text_end(rest));
        if (is_boundary(word)) {
            lines = text_between(lines.data, rest.data);
            break;
        }
    }
    input_take(&dump->input, text_end(lines), scan_count(lines, '\n'));
    if (text_equals(word, BEGIN_PASS))
        die_misplaced(dump, word);
    dump->may_end = text_equals(word, END_PASS);
    dump->is_in_pass = !dump->may_end;
    return lines;
}

static bool next_line_names_disassembly(struct dump *dump)
{
    struct text line, name;

    while (!text_trim(line = take_line(dump)).length)
        gather(dump, with_newline(line));
    input_put_back(&dump->input, line);
    return dump_parse_name(text_trim(line), &name) &&
           (text_equals(name, TEXT("disassembly (after)")) ||
            text_equals(name, TEXT("disassembly (baseline after)")));
}

static void begin_pass(struct dump *dump, struct dump_piece *piece)
{
    dump->is_in_pass = true;
    if (!next_line_names_disassembly(dump))
        return;
    /* With several threads, the compiler mixes the passes of different methods. */
    if (dump->had_disassembly)
        diag_die_at(piece->file, piece->line,
                    "a second disassembly under one method's name; run dex2oat with -j1, so that "
                    "methods do not mix");
    dump->had_disassembly = dump->had_any_disassembly = true;
    if (!dump->wants_disassembly)
        return;
    piece->part = DUMP_DISASSEMBLY;
    while (dump->is_in_pass)
        gather(dump, take_from_pass(dump));
}

static void read_between_passes(struct dump *dump, struct dump_piece *piece)
{
    struct text line = take_line(dump), word = text_trim(line);

    dump->gathered.length = 0;
    gather(dump, with_newline(line));
    if (text_equals(word, BEGIN_HEADER))
        read_header(dump, piece);
    else if (word.length && !dump->has_header)
        diag_die_at(piece->file, piece->line,
                    "'%.*s' is not the start of a dump; dex2oat --dump-cfg begins with "
                    "begin_compilation",
                    TEXT_SHOWN(word));
    else if (text_equals(word, BEGIN_PASS))
        begin_pass(dump, piece);
    else if (is_boundary(word))
        die_misplaced(dump, word);
    else if (word.length)
        dump->may_end = false;
    piece->text = buffer_text(&dump->gathered);
}

/* Moves on to the next file if this one is used up. Returns false after the last. */
static bool find_text(struct dump *dump)
{
    while (!dump->is_open || !input_peek(&dump->input).length) {
        if (dump->is_open) {
            if (dump->is_in_pass || !dump->may_end)
                die_cut(dump);
            input_close(&dump->input);
        }
        if (!dump->file_count)
            return false;
        input_open(&dump->input, *dump->files++);
        dump->file_count--;
        dump->is_open = dump->may_end = true;
        dump->has_header = false;
    }
    return true;
}

bool dump_next(struct dump *dump, struct dump_piece *piece)
{
    if (!find_text(dump)) {
        buffer_release(&dump->gathered);
        if (!dump->had_any_header)
            diag_die("the dump is empty; did a command earlier in the pipe fail?");
        if (!dump->had_any_disassembly)
            diag_die("the dump has no disassembly pass, so it holds no machine code; ART writes "
                     "that pass for each method that it compiles, and V8 never does");
        return false;
    }
    *piece = (struct dump_piece){DUMP_OTHER, .file = dump->input.name, dump->input.line + 1};
    if (dump->is_in_pass)
        piece->text = take_from_pass(dump);
    else
        read_between_passes(dump, piece);
    if (input_is_cut(&dump->input) && !dump->file_count)
        piece->text.length--; /* the newline that the input added */
    return true;
}
