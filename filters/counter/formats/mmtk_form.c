#include "filters/counter/formats/mmtk_form.h"

#include "common/parse/cells.h"

static const struct notice BROKEN_BLOCK = {
    "dropped an MMTk block that is broken; did the run crash?",
    "no MMTk block is whole; did the run crash?"};

static const struct notice FAILED_RUN = {
    "dropped the MMTk block of a run that DaCapo reports as failed",
    "DaCapo reports every run as failed"};

enum part { OUTSIDE, NAMES, VALUES, TOTAL_OR_END, END, BROKEN };

struct block {
    enum part awaited;
    uint64_t first_line;
    bool awaits_verdict; /* it is whole, and counts unless DaCapo goes on to say FAILED */
    struct buffer name_line, value_line;
    struct cells names, words;
    ARRAY(struct observation) values;
    struct map rows; /* the observer's row for each name of any block so far */
    bool has_total;
    scaled total;
};

static bool is_equals_sign(char byte)
{
    return byte == '=';
}

static bool is_dash(char byte)
{
    return byte == '-';
}

static bool opens_block(struct text line)
{
    if (!text_take_last_while(&line, is_equals_sign).length)
        return false;
    line = text_trim_end(line);
    return (text_drop_suffix(&line, TEXT("MMTk Statistics Totals")) ||
            text_drop_suffix(&line, TEXT("Tabulate Statistics"))) &&
           text_ends_with(text_trim_end(line), TEXT("="));
}

/* The words between the dashes of a line that closes a block, or empty text. */
static struct text closing_words(struct text line)
{
    line = text_trim_start(line);
    bool is_ruled =
        text_take_while(&line, is_dash).length && text_take_last_while(&line, is_dash).length;
    line = text_trim(line);
    return is_ruled && text_starts_with(line, TEXT("End ")) ? line : TEXT("");
}

static void split(struct cells *cells, struct text line, const struct input *input)
{
    if (cells_split(cells, line, (struct dialect){.separator = ' '}) == CELLS_TOO_MANY)
        diag_die_at(input->name, input->line, "a block has more than the limit of %d columns",
                    CELLS_LIMIT);
}

static bool parse_values(struct block *block, const struct observer *observer)
{
    size_t count = block->names.list.count;

    if (block->words.list.count != count)
        return false;
    ARRAY_RESERVE(&block->values, count);
    for (size_t i = 0; i < count; i++)
        if (!observer_parse(observer, block->words.list.items[i], 0, &block->values.items[i]))
            return false;
    return true;
}

static bool parse_total(struct block *block, struct text line)
{
    line = text_trim_start(line);
    text_drop_suffix(&line, TEXT("ms"));
    block->has_total = text_drop_prefix(&line, TEXT("Total time:")) && text_trim(line).length &&
                       value_parse(text_trim(line), &block->total);
    return block->has_total;
}

/* Takes a line that neither opens nor closes the block, and returns what must follow. */
static enum part take_inner_line(struct block *block, struct text line,
                                 const struct reading *reading)
{
    switch (block->awaited) {
    case NAMES:
        buffer_set(&block->name_line, line);
        split(&block->names, buffer_text(&block->name_line), reading->input);
        block->has_total = false;
        return VALUES;
    case VALUES:
        buffer_set(&block->value_line, line);
        split(&block->words, buffer_text(&block->value_line), reading->input);
        return parse_values(block, reading->observer) ? TOTAL_OR_END : BROKEN;
    case TOTAL_OR_END:
        return parse_total(block, line) ? END : BROKEN;
    default:
        return BROKEN;
    }
}

INLINE void observe(struct observer *observer, struct key_plan *plan, struct block *block,
                    const struct text *name, const struct observation *value)
{
    void **row = map_get(&block->rows, *name, sizeof *row, nullptr);

    if (!*row)
        *row = observer_row(observer, plan, name);
    observer_deliver(observer, *row, value);
}

/* Counts the latest whole block, unless that has been done. */
static void observe_block(struct reading *reading, struct key_plan *plan, struct block *block)
{
    bool wants_total = block->has_total;

    if (!block->awaits_verdict)
        return;
    block->awaits_verdict = false;
    for (size_t i = 0; i < block->names.list.count; i++) {
        const struct text *name = &block->names.list.items[i];
        wants_total &= !text_equals(*name, TEXT("time"));
        observe(reading->observer, plan, block, name, &block->values.items[i]);
    }
    if (wants_total)
        observe(reading->observer, plan, block, (struct text[]){PADDED_TEXT("time")},
                &(struct observation){.value = block->total});
    reading->bad_records.good_count++;
}

/* DaCapo's lines between rules say that a run starts, or how it ended. */
static void take_verdict(struct reading *reading, struct key_plan *plan, struct block *block,
                         struct text line)
{
    if (block->awaits_verdict && scan_find(line, TEXT(" FAILED "))) {
        reading_note(reading, &FAILED_RUN, reading->input->line);
        block->awaits_verdict = false;
    }
    observe_block(reading, plan, block);
}

static void close_block(struct reading *reading, struct block *block, struct text words)
{
    const struct input *input = reading->input;

    if (block->awaited == TOTAL_OR_END || block->awaited == END)
        block->awaits_verdict = true;
    else if (block->awaited != OUTSIDE)
        reading_note(reading, &BROKEN_BLOCK, block->first_line);
    else if (text_equals(words, TEXT("End MMTk Statistics"))) /* other output broke its opening */
        reading_note(reading, &BROKEN_BLOCK, input->line);
    block->awaited = OUTSIDE;
}

static void read_blocks(struct reading *reading, struct key_plan *plan, struct block *block,
                        struct input *input)
{
    for (struct text line, words; input_next_content(input, &line);) {
        char last = line.data[line.length - 1];
        if (last == '=' && opens_block(line)) {
            observe_block(reading, plan, block);
            if (block->awaited != OUTSIDE)
                reading_note(reading, &BROKEN_BLOCK, block->first_line);
            block->awaited = NAMES;
            block->first_line = input->line;
        } else if (last == '-' && (words = closing_words(line)).length) {
            close_block(reading, block, words);
        } else if (block->awaited != OUTSIDE && *line.data != '#') {
            block->awaited = take_inner_line(block, line, reading);
        } else if (last == '=' && scan_find(line, TEXT("= DaCapo "))) {
            take_verdict(reading, plan, block, line);
        }
    }
    observe_block(reading, plan, block);
    if (block->awaited != OUTSIDE)
        reading_note(reading, &BROKEN_BLOCK, block->first_line);
}

static void read_log(struct reading *reading)
{
    struct key_plan plan;
    struct block block = {};

    key_plan_init(&plan, reading->labels, reading->input);
    key_plan_add(&plan, plan.labels->counter, 0);
    key_plan_finish(&plan);
    read_blocks(reading, &plan, &block, reading->input);

    key_plan_release(&plan);
    buffer_release(&block.name_line);
    buffer_release(&block.value_line);
    map_release(&block.rows);
    cells_release(&block.names);
    cells_release(&block.words);
    free(block.values.items);
}

const struct form MMTK_FORM = {"mmtk", .recognises_line = opens_block, .read = read_log,
                               .reads_comments = true};
