#include "filters/counter/formats/lines_form.h"

#include "common/parse/cells.h"
#include "filters/counter/formats/line_memo.h"

enum { MOST_FIELDS = 4 };

/* How lines are split, and into how many fields. The first good line decides. */
struct line_shape {
    bool has_tabs;
    size_t width;
};

struct fields {
    struct text items[MOST_FIELDS + 1];
    size_t count; /* MOST_FIELDS + 1 stands for any more */
};

static void split_at_spaces(struct fields *fields, struct text line)
{
    struct text marker = {};

    if (text_ends_with(line, TEXT(">")))
        marker = value_take_last_marker(&line);
    fields->count = cells_cut_words(line, ' ', fields->items, MOST_FIELDS);
    if (marker.length && fields->count <= MOST_FIELDS)
        fields->items[fields->count++] = marker;
}

/* Trims the value, and the labels too if a space follows every TAB. */
static void drop_padding(struct fields *fields)
{
    size_t last = fields->count - 1;
    bool is_habit = true;

    for (size_t i = 1; i < last; i++)
        is_habit &= *fields->items[i].data == ' ';
    for (size_t i = is_habit ? 0 : last; i <= last; i++)
        fields->items[i] = text_trim(fields->items[i]);
}

/* `line` has no trailing blanks. */
static inline void split(struct fields *fields, struct text line, bool has_tabs)
{
    if (!has_tabs) {
        split_at_spaces(fields, line);
        return;
    }
    fields->count = cells_cut(line, '\t', fields->items, MOST_FIELDS);
    if (fields->count <= MOST_FIELDS && *fields->items[fields->count - 1].data == ' ')
        drop_padding(fields);
}

static bool is_observation(const struct fields *fields, scaled *value)
{
    return fields->count >= 2 && fields->count <= MOST_FIELDS &&
           value_parse(fields->items[fields->count - 1], value);
}

bool lines_form_is_observation(struct text line)
{
    struct fields fields;

    split(&fields, line, text_has(line, '\t'));
    return is_observation(&fields, &(scaled){});
}

/* A TAB among a line's trailing blanks opens an empty field, if that makes up the width. */
static void add_empty_fields(struct fields *fields, struct text blanks, size_t width)
{
    for (size_t tabs = scan_count(blanks, '\t'); tabs && fields->count < width; tabs--)
        fields->items[fields->count++] = (struct text){blanks.data, 0};
}

static void reject(struct reading *reading, struct text line, const struct fields *fields,
                   size_t width)
{
    struct bad_records *bad_records = &reading->bad_records;
    const struct input *input = reading->input;
    size_t count = fields->count;

    form_refuse_late_log(reading, line);
    if (count >= 2 && count <= MOST_FIELDS && (count == width || !width))
        bad_records_reject(bad_records, input, input->line, "the value '%.*s' %s",
                           TEXT_SHOWN(fields->items[count - 1]),
                           decimal_explain(fields->items[count - 1]));
    else if (!width)
        bad_records_reject(bad_records, input, input->line,
                           "expected [[thread] name] counter value");
    else
        bad_records_reject(bad_records, input, input->line,
                           "the line has %s fields than the first, which has %zu%s",
                           count < width ? "fewer" : "more", width,
                           count < width ? ""
                                         : "; write numbers with no units or thousands separators");
}

static void make_plan(struct key_plan *plan, size_t width)
{
    struct label *const from_right[] = {plan->labels->counter, plan->labels->name,
                                        plan->labels->thread};

    for (size_t i = 0; i + 1 < width; i++)
        key_plan_add(plan, from_right[i], width - 2 - i);
    key_plan_finish(plan);
}

/* Finds the first good line, and leaves it to be read. The width is 0 if there is none. */
static struct line_shape find_shape(struct reading *reading)
{
    struct input *input = reading->input;

    for (struct text whole; input_next_line(input, &whole);) {
        struct text line = text_trim_end(whole);
        struct fields fields;
        if (!line.length || *line.data == '#')
            continue;

        struct text blanks = text_after(whole, line.length);
        bool has_tabs = text_has(line, '\t');
        split(&fields, line, has_tabs);
        if (!is_observation(&fields, &(scaled){}) && text_has(blanks, '\t')) {
            split(&fields, line, has_tabs = true);
            add_empty_fields(&fields, blanks, MIN(fields.count + 1, MOST_FIELDS));
        }
        if (is_observation(&fields, &(scaled){})) {
            input_put_back(input, whole);
            return (struct line_shape){has_tabs, fields.count};
        }
        reject(reading, line, &fields, 0);
    }
    return (struct line_shape){};
}

/* So many integers of so many digits add up to under 2^63. */
enum { MOST_PENDING = 512, MOST_DIGITS = 16 };

/* A line that has been seen. Its integers gather in machine words, which is much cheaper. */
struct known {
    void *row;
    uint64_t count, total, min, max;
    uint128 sumsq;
};

static void settle(struct observer *observer, struct known *known)
{
    struct figures figures = {(scaled)known->min * DECIMAL_ONE, (scaled)known->max * DECIMAL_ONE,
                              known->count};

    limbs_set_product(figures.total, TOTAL_LIMBS, known->total, DECIMAL_ONE);
    limbs_set_product(figures.sumsq, SUMSQ_LIMBS, known->sumsq, (uint128)DECIMAL_ONE * DECIMAL_ONE);
    observer->observe_figures(observer, known->row, &figures);
    *known = (struct known){known->row};
}

static inline bool add_known(struct observer *observer, struct known *known, struct text text)
{
    uint64_t integer;
    scaled value;

    if (text.length <= MOST_DIGITS && number_count_digits(text.data) == text.length) {
        decimal_read_digits(text, &integer);
        known->min = known->count++ ? MIN(known->min, integer) : integer;
        known->max = MAX(known->max, integer);
        known->total += integer;
        known->sumsq += (uint128)integer * integer;
        if (known->count == MOST_PENDING)
            settle(observer, known);
    } else if (value_parse(text, &value)) {
        observer->observe(observer, known->row, value);
    } else {
        return false;
    }
    return true;
}

struct lines_reader {
    struct reading *reading;
    struct observer *observer;
    struct line_shape shape;
    struct key_plan plan;
};

/* Returns false if the line is no observation. */
static bool parse_line(struct lines_reader *reader, struct text whole, struct fields *fields,
                       scaled *value)
{
    struct text line = text_trim_end(whole);
    size_t width = reader->shape.width;

    if (!line.length || *line.data == '#')
        return false;
    split(fields, line, reader->shape.has_tabs);
    if (fields->count < width && reader->shape.has_tabs)
        add_empty_fields(fields, text_after(whole, line.length), width);
    if (fields->count == width && is_observation(fields, value))
        return true;
    reject(reader->reading, line, fields, width);
    return false;
}

/* Returns whether the line is an observation, whose fields are then stored. */
static bool take_line(struct lines_reader *reader, struct text line, struct fields *fields)
{
    scaled value;

    if (!parse_line(reader, line, fields, &value))
        return false;
    reader->reading->bad_records.good_count++;
    observer_add(reader->observer, &reader->plan, fields->items, value);
    return true;
}

static void take_batch(struct lines_reader *reader, struct line_memo *memo)
{
    size_t known_count = 0;
    struct fields fields;

    for (size_t i = 0; i < memo->count; i++) {
        struct known *known = memo->entries[i];
        struct text value = memo->values[i];
        if (known->row && *memo->starts[i] != '#' && add_known(reader->observer, known, value))
            known_count++;
        else if (take_line(reader, line_memo_take(memo, i), &fields) && value.length &&
                 fields.items[fields.count - 1].data == value.data)
            known->row = observer_row(reader->observer, &reader->plan, fields.items);
    }
    reader->reading->bad_records.good_count += known_count;
}

static void read_with_memo(struct lines_reader *reader)
{
    struct line_memo memo;

    line_memo_init(&memo, reader->reading->input, ' ', sizeof(struct known));
    if (reader->shape.width == MOST_FIELDS && !reader->reading->labels->thread->is_chosen)
        memo.thread_end = reader->shape.has_tabs ? '\t' : ' ';
    while (line_memo_next_batch(&memo))
        take_batch(reader, &memo);
    MAP_FOR_EACH (struct known, known, &memo.known)
        if (known->count)
            settle(reader->observer, known);
    line_memo_release(&memo);
}

static void read_lines(struct reading *reading)
{
    struct input *input = reading->input;
    struct line_shape shape = find_shape(reading);
    struct lines_reader reader = {reading, reading_unmarked_observer(reading), shape};
    struct fields fields;

    key_plan_init(&reader.plan, reading->labels, input);
    make_plan(&reader.plan, shape.width);
    read_with_memo(&reader);
    for (struct text line; input_next_line(input, &line);)
        take_line(&reader, line, &fields);
    key_plan_release(&reader.plan);
}

static enum form_fit recognises(const struct reading *reading, struct head head)
{
    return !reading->value_columns && lines_form_is_observation(head.first) ? FIT_DOUBTFUL
                                                                            : FIT_NONE;
}

const struct form LINES_FORM = {"lines", recognises, .read = read_lines};
