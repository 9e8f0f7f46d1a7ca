#include "common/number/decimal.h"
#include "common/parse/cells.h"
#include "filters/cfg/profile/profile_file.h"

enum { EVENT, COUNT, OFFSET, SYMBOL, DSO, FIELD_COUNT };

/* A spreadsheet may put a cell in quotes. */
static inline struct text bare(struct text cell)
{
    cell = text_trim(cell);
    if (cell.length > 1 && *cell.data == '"' && text_drop_suffix(&cell, TEXT("\"")))
        return text_after(cell, 1);
    return cell;
}

static bool parse_machine(struct text line, struct text *machine)
{
    line = bare(line);
    if (!text_equals(text_take_word(&line), TEXT("#arch")))
        return false;
    *machine = text_trim(line);
    return true;
}

static bool is_comment(struct text line)
{
    return text_starts_with(bare(line), TEXT("#"));
}

bool profile_tsv_starts(struct text line)
{
    struct text machine;
    return parse_machine(line, &machine) || (!is_comment(line) && scan_count(line, '\t') >= SYMBOL);
}

static bool split(struct text line, struct text *fields)
{
    size_t count = cells_cut(line, '\t', fields, FIELD_COUNT);

    if (count <= SYMBOL || count > FIELD_COUNT)
        return false;
    for (size_t i = 0; i < count; i++)
        fields[i] = bare(fields[i]);
    return fields[EVENT].length;
}

/* Returns what is wrong with the text, or null. */
static const char *parse_count(struct text text, uint64_t *count)
{
    struct decimal value;

    if (!decimal_parse(text, &value))
        return text_equals_any_case(text, TEXT("count")) ? "is a heading; put # before that line"
                                                         : decimal_explain(text);
    *count = (uint64_t)value.whole;
    return value.fraction || decimal_is_negative(value) ? "is negative, or not whole" : nullptr;
}

static bool parse_offset(struct text text, uint64_t *offset)
{
    if (!text_drop_prefix(&text, TEXT("0x")))
        text_drop_prefix(&text, TEXT("0X"));
    return number_parse_hex(text, offset);
}

struct reader {
    struct profile *profile;
    struct input *input;
    struct bad_records *bad_records;
    struct offset_sums sums;
};

static void add_row(struct reader *reader, const struct text *fields, uint64_t offset,
                    uint64_t count)
{
    struct profile_event *event = profile_get_event(reader->profile, fields[EVENT]);
    enum code_kind kind = fields[DSO].length ? profile_kind_of_dso(fields[DSO]) : CODE_COMPILED;

    if (kind != CODE_COMPILED) {
        event->totals[kind] += count;
        return;
    }
    struct profile_symbol *symbol =
        profile_get_symbol(reader->profile, fields[SYMBOL], fields[DSO], (struct symbol_place){});
    offset_sums_add(&reader->sums, (struct offset_key){symbol, event, offset}, count);
}

static void read_row(struct reader *reader, struct text line)
{
    const struct input *input = reader->input;
    struct bad_records *bad_records = reader->bad_records;
    struct text fields[FIELD_COUNT] = {};
    uint64_t count = 0, offset;
    const char *fault;

    if (!split(line, fields)) {
        bad_records_reject(
            bad_records, input, input->line,
            "a row needs an event, a count, an offset, a symbol and perhaps a dso, with "
            "a TAB between each two");
    } else if ((fault = parse_count(fields[COUNT], &count))) {
        bad_records_reject(bad_records, input, input->line, "the count '%.*s' %s",
                           TEXT_SHOWN(fields[COUNT]), fault);
    } else if (!parse_offset(fields[OFFSET], &offset)) {
        bad_records_reject(bad_records, input, input->line,
                           "the offset '%.*s' is no hex number below 2^64",
                           TEXT_SHOWN(fields[OFFSET]));
    } else {
        bad_records->good_count++;
        add_row(reader, fields, offset, count);
    }
}

void profile_tsv_read(struct profile *profile, struct input *input, struct bad_records *bad_records)
{
    struct reader reader = {profile, input, bad_records};

    for (struct text line, machine; input_next_content(input, &line);) {
        if (!is_comment(line))
            read_row(&reader, line);
        else if (parse_machine(line, &machine))
            profile_set_machine(profile, machine);
    }
    bad_records_finish(bad_records);
    profile_add_sums(profile, &reader.sums);
}
