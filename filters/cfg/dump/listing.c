#include "filters/cfg/dump/listing.h"

#include "common/io/diag.h"
#include "filters/cfg/dump/annotation.h"

#define END_OF_OPERATION TEXT("<|@")

struct parser {
    struct listing *listing;
    const struct dump_piece *pass;
    const struct listing_events *events;
    struct text rest;
    struct text raw, line; /* the latest line as it came, and trimmed */
};

[[noreturn]] static void die_damaged(const struct parser *parser, const char *what)
{
    const struct dump_piece *pass = parser->pass;
    uint64_t line = pass->line + scan_count(text_between(pass->text.data, parser->raw.data), '\n');

    diag_die_at(pass->file, line, "the dump is damaged: %s", what);
}

static scan_vector not_blank(scan_vector bytes)
{
    return (bytes != ' ') & (bytes != '\t');
}

static scan_vector not_hex_digit(scan_vector bytes)
{
    scan_vector lower = bytes | 0x20;
    return ~(scan_are_digits(bytes) | ((lower >= 'a') & (lower <= 'f')));
}

/* Takes the bytes before the first that passes `test`. */
INLINE struct text take_until(struct text *rest, scan_vector (*test)(scan_vector))
{
    struct text taken = text_between(rest->data, scan_until(*rest, test));
    *rest = text_after(*rest, taken.length);
    return taken;
}

static inline bool next_line(struct parser *parser)
{
    if (!parser->rest.length)
        return false;
    struct text raw = text_between(parser->rest.data, scan_until_either(parser->rest, '\n', '\n'));
    parser->rest = text_after(parser->rest, MIN(raw.length + 1, parser->rest.length));
    parser->raw = raw;
    take_until(&raw, not_blank);
    parser->line = text_trim_end(raw);
    return true;
}

/* Takes the next line of a part that `last` closes. Returns false for that one. */
INLINE bool next_line_until(struct parser *parser, struct text last)
{
    if (!next_line(parser) || text_equals(parser->line, TEXT("begin_block")))
        die_damaged(parser, "the block before this line has no end");
    return !text_equals(parser->line, last);
}

static bool parse_code(struct parser *parser, struct text code, struct instruction *instruction)
{
    struct text rest = code;

    if (!text_drop_prefix(&rest, TEXT("0x")) ||
        !number_parse_hex(take_until(&rest, not_hex_digit), &instruction->offset))
        return false;
    instruction->code = code;
    instruction->address = text_between(code.data, rest.data);
    if (!text_drop_prefix(&rest, TEXT(":")))
        return false;

    take_until(&rest, not_blank);
    instruction->assembly = rest;
    size_t size = take_until(&rest, not_hex_digit).length / 2;
    if (take_until(&rest, not_blank).length || !rest.length)
        instruction->assembly = rest;
    else
        size = 0;
    parser->listing->length = MAX(parser->listing->length, (uint128)instruction->offset + size);
    return true;
}

/* The first event's count is on the instruction's line, and each other has a line after it. */
static uint64_t read_other_counts(struct parser *parser, uint64_t count)
{
    const struct listing_events *events = parser->events;
    uint64_t weight = count;

    for (size_t i = 1; i < events->count; i++) {
        while (next_line(parser) && !parser->line.length)
            continue;
        if (!annotation_take_count(&parser->line, events->names[i], &count))
            die_damaged(parser, "an event's count is missing here");
        if (i == events->weighed)
            weight = count;
    }
    return weight;
}

static bool parse_annotated_code(struct parser *parser, struct instruction *instruction)
{
    struct text line = parser->line, event = parser->events->names[0];
    uint64_t count;

    if (annotation_take_count(&line, event, &count)) {
        if (!parse_code(parser, line, instruction))
            die_damaged(parser, "this count has no instruction");
        instruction->weight = read_other_counts(parser, count);
        return true;
    }
    if (line.length && *line.data == ANNOTATION_NO_SAMPLE) {
        line = text_after(line, 1);
        take_until(&line, not_blank);
    }
    if (parse_code(parser, line, instruction))
        return true;
    /* A damaged count must not pass for other text, or its weight would be lost. */
    if (scan_find(line, TEXT("%) 0x")) || text_ends_with(line, TEXT("%)")) ||
        (text_drop_prefix(&line, event) && text_starts_with(line, TEXT(":"))))
        die_damaged(parser, "this count is malformed, or out of place");
    return false;
}

/* Adds the latest line to the operation if it is code. */
static bool read_code(struct parser *parser, struct operation *operation)
{
    struct listing *listing = parser->listing;
    struct instruction instruction = {.line = parser->raw};

    if (parser->events ? !parse_annotated_code(parser, &instruction)
                       : !parse_code(parser, parser->line, &instruction))
        return false;
    *ARRAY_PUSH(&listing->instructions) = instruction;
    operation->end = listing->instructions.count;
    operation->weight += instruction.weight;
    return true;
}

static void read_operations(struct parser *parser)
{
    struct listing *listing = parser->listing;
    struct operation *open = nullptr;

    while (next_line_until(parser, TEXT("end_HIR"))) {
        bool closes = text_ends_with(parser->line, END_OF_OPERATION);
        if (open && closes && parser->line.length == END_OF_OPERATION.length) {
            open = nullptr;
        } else if (open) {
            read_code(parser, open);
        } else if (parser->line.length) {
            size_t count = listing->instructions.count;
            struct operation *added = ARRAY_PUSH(&listing->operations);
            *added = (struct operation){parser->line, count, count};
            if (read_code(parser, added))
                die_damaged(parser, "this code has no HIR line");
            open = closes ? nullptr : added;
        }
    }
}

static void read_field(struct parser *parser, struct block *block)
{
    struct text line = parser->line;

    if (dump_take_key(&line, TEXT("successors"))) {
        block->successors = line;
    } else if (dump_take_key(&line, TEXT("xhandlers"))) {
        block->handlers = line;
    } else if (dump_take_key(&line, TEXT("flags"))) {
        block->flags = line;
        block->flags_line = parser->raw;
    } else if (text_equals(line, TEXT("begin_HIR"))) {
        read_operations(parser);
    } else if (!block->name.data) {
        dump_parse_name(line, &block->name);
    }
}

static void read_block(struct parser *parser)
{
    struct listing *listing = parser->listing;
    struct block block = {.first = listing->operations.count,
                          .first_instruction = listing->instructions.count};

    while (next_line_until(parser, TEXT("end_block"))) {
        /* Annotation rewrites lines in order, and takes the flags to come before the code. */
        if (listing->operations.count == block.first)
            read_field(parser, &block);
    }
    block.end = listing->operations.count;
    block.end_instruction = listing->instructions.count;
    for (size_t i = block.first; i < block.end; i++)
        block.weight += listing->operations.items[i].weight;
    listing->weight += block.weight;
    *ARRAY_PUSH(&listing->blocks) = block;
}

void listing_parse(struct listing *listing, const struct dump_piece *pass,
                   const struct listing_events *events)
{
    struct parser parser = {listing, pass, events, pass->text};

    listing->blocks.count = listing->operations.count = listing->instructions.count = 0;
    listing->length = listing->weight = 0;
    while (next_line(&parser)) {
        if (text_equals(parser.line, TEXT("begin_block")))
            read_block(&parser);
        else if (text_equals(parser.line, TEXT("end_block")))
            die_damaged(&parser, "this block has no beginning");
    }
}

struct text operation_name(const struct operation *operation)
{
    struct text rest = operation->line;

    for (int skipped = 0; skipped < 3; skipped++)
        text_take_word(&rest);
    struct text name = text_take_word(&rest);
    text_drop_suffix(&name, END_OF_OPERATION);
    return name;
}

/* Every operation of a block names the same loops, so the first is asked. */
static struct text find_loop(const struct listing *listing, const struct block *block,
                             struct text key)
{
    if (block->first == block->end)
        return (struct text){};
    struct text rest = listing->operations.items[block->first].line;
    for (struct text word; (word = text_take_word(&rest)).length;) {
        text_drop_suffix(&word, END_OF_OPERATION);
        if (text_drop_prefix(&word, key) && !text_equals(word, TEXT("none")))
            return word;
    }
    return (struct text){};
}

struct text listing_loop_of(const struct listing *listing, const struct block *block)
{
    return find_loop(listing, block, TEXT("loop:"));
}

struct text listing_outer_loop_of(const struct listing *listing, const struct block *block)
{
    return find_loop(listing, block, TEXT("outer_loop:"));
}

void listing_release(struct listing *listing)
{
    free(listing->blocks.items);
    free(listing->operations.items);
    free(listing->instructions.items);
}
