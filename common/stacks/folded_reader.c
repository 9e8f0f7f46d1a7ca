#include "common/stacks/folded_reader.h"

#include "common/stacks/frame_list.h"

enum { DECIDING_LINES = 1000, LINES_BEFORE_A_CUT = 10 };

void folded_reader_init(struct folded_reader *reader, const struct folded_options *options)
{
    if (options->base)
        cli_refuse_second_stdin(&options->arguments, "--base", options->base);
    *reader = (struct folded_reader){
        .comparison = {.has_base = options->base != nullptr, .normalizes = options->normalizes},
        .options = options,
        .bad_records = bad_records_new(options->arguments.skip_bad),
    };
}

static bool take_any_weight(struct text *line, struct decimal *weight)
{
    return decimal_parse(text_take_last_word(line), weight) && !decimal_is_negative(*weight);
}

/* Takes the weight off a padded line. One vector load finds it if it is a few digits. */
INLINE bool take_weight(struct text *line, struct decimal *weight)
{
    size_t tail_length = MIN(line->length, SCAN_WIDTH);
    const char *tail = text_end(*line) - tail_length;
    unsigned others = ~scan_bits(scan_are_digits(scan_load(tail))) & ((1U << tail_length) - 1);
    const char *blank = tail + 31 - __builtin_clz(others | 1);
    uint64_t whole;

    if (*blank != ' ' || blank + 1 >= text_end(*line)) {
        struct text rest = *line; /* a copy, so that the caller's line can stay in registers */
        bool is_weight = take_any_weight(&rest, weight);
        *line = rest;
        return is_weight;
    }
    decimal_read_digits(text_between(blank + 1, text_end(*line)), &whole);
    *weight = (struct decimal){whole};
    line->length = (size_t)(blank - line->data);
    return true;
}

INLINE bool is_comment(struct text line)
{
    struct decimal weight;

    return *line.data == '#' &&
           (line.data[1] == ' ' || !decimal_parse(text_take_last_word(&line), &weight));
}

/*
 * Whether the input is differential. This only peeks at its lines. A line with no weight says
 * nothing, as it is malformed in either kind of input. Nor does a last line with no newline after
 * several with two weights, as it may have been cut between its own.
 */
static bool starts_with_two_weights(struct input *input)
{
    size_t two_weight_lines = 0;

    for (size_t offset = 0, count = 0;
         count < DECIDING_LINES && (input->next + offset < input->end || input_fill(input));) {
        struct text line = text_between(input->next + offset, scan_for(input->next + offset, '\n'));
        struct decimal weight;

        offset += line.length + 1;
        line = text_trim_end(line);
        if (!line.length || is_comment(line))
            continue;
        count++;
        if (!take_any_weight(&line, &weight))
            continue;
        if (!take_any_weight(&line, &weight)) {
            bool may_be_cut = input->lacked_final_newline && input->next + offset == input->end;
            return may_be_cut && two_weight_lines >= LINES_BEFORE_A_CUT;
        }
        /* "42 7" may as well be a process that is named by its number. */
        two_weight_lines += line.length > 0;
    }
    return two_weight_lines > 0;
}

/* Records whether a file is differential, and refuses a mix of differential and plain input. */
static void settle_kind(struct folded_reader *reader, bool is_differential)
{
    const char *name = reader->input.name;

    if (is_differential && reader->options->base)
        diag_die("%s has two weights on a line, so it cannot go with --base", name);
    if (reader->first_file && is_differential != reader->is_differential)
        diag_die("%s has two weights on a line, and %s has one",
                 is_differential ? name : reader->first_file,
                 is_differential ? reader->first_file : name);
    reader->first_file = name;
    reader->is_differential = is_differential;
    reader->comparison.has_base |= is_differential;
    if (reader->options->normalizes && !reader->comparison.has_base)
        diag_die_usage("--normalize needs --base, or input with two weights on a line");
}

[[gnu::cold]] static bool open_next_file(struct folded_reader *reader)
{
    const struct folded_options *options = reader->options;

    if (reader->is_open)
        input_close(&reader->input);
    /* The stacks of the base must not make an empty profile pass for a whole one. */
    if (reader->is_in_base)
        reader->bad_records.good_count = 0;
    reader->stack.weights = (struct weights){};
    reader->is_in_base = options->base && !reader->is_open;
    reader->is_open = reader->next_operand < options->arguments.file_count;
    if (!reader->is_open)
        return false;
    input_open(&reader->input, reader->is_in_base
                                   ? options->base
                                   : options->arguments.files[reader->next_operand++]);
    for (struct text line; input_next_content(&reader->input, &line);) {
        if (!is_comment(line)) {
            input_put_back(&reader->input, line);
            settle_kind(reader, starts_with_two_weights(&reader->input));
            break;
        }
    }
    return true;
}

[[gnu::cold]] static void reject_line(struct folded_reader *reader, struct text line)
{
    struct input *input = &reader->input;
    struct text word = text_take_last_word(&line);
    struct decimal weight;
    const char *hint =
        reader->bad_records.good_count ? "" : "; the text of perf script needs stackcollapse first";

    if (decimal_parse(word, &weight) && !decimal_is_negative(weight))
        bad_records_reject(&reader->bad_records, input, input->line,
                           "the line has one weight, where those before it have two");
    else
        bad_records_reject(
            &reader->bad_records, input, input->line, "the weight '%.*s' %s%s", TEXT_SHOWN(word),
            decimal_parse(word, &weight) ? "is negative" : decimal_explain(word), hint);
}

static bool parse_line(struct folded_reader *reader, struct text line)
{
    static const char unknown[sizeof UNKNOWN_FRAME + SCAN_PADDING] = UNKNOWN_FRAME;
    struct weights *weights = &reader->stack.weights;

    if (!reader->is_in_base && !take_weight(&line, &weights->profile))
        return false;
    if (reader->is_in_base || reader->is_differential) {
        if (!take_weight(&line, &weights->base))
            return false;
        decimal_add(&reader->comparison.total.base, weights->base);
    }
    decimal_add(&reader->comparison.total.profile, weights->profile);
    line = text_trim(line);
    while (text_drop_suffix(&line, TEXT(";")))
        continue;
    reader->stack.frames = line.length ? line : text_from(unknown);
    return true;
}

const struct folded_stack *folded_reader_next(struct folded_reader *reader)
{
    do {
        for (struct text line; reader->is_open && input_next_content(&reader->input, &line);) {
            if (is_comment(line))
                continue;
            if (parse_line(reader, line)) {
                reader->bad_records.good_count++;
                return &reader->stack;
            }
            reject_line(reader, line);
        }
    } while (open_next_file(reader));
    return nullptr;
}

void folded_reader_finish(struct folded_reader *reader)
{
    const char *base = reader->options->base ? reader->options->base : reader->first_file;

    bad_records_finish_nonempty(&reader->bad_records);
    if (reader->comparison.has_base && decimal_is_zero(reader->comparison.total.base))
        diag_die("%s: the base weighs 0, so no change can be measured against it", base);
}
