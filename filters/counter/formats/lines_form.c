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
    struct text marker = {0};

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
    return is_observation(&fields, &(scaled){0});
}

/* A TAB among a line's trailing blanks opens an empty field, if that makes up the width. */
static void add_empty_fields(struct fields *fields, struct text blanks, size_t width)
{
    for (size_t tabs = scan_count(blanks, '\t'); tabs && fields->count < width; tabs--)
        fields->items[fields->count++] = (struct text){blanks.data, 0};
}

static void reject(struct bad_records *bad_records, const struct input *input,
                   const struct fields *fields, size_t width)
{
    size_t count = fields->count;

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
static struct line_shape find_shape(struct bad_records *bad_records, struct input *input)
{
    for (struct text whole; input_next_line(input, &whole);) {
        struct text line = text_trim_end(whole);
        struct fields fields;
        if (!line.length || *line.data == '#')
            continue;

        struct text blanks = text_after(whole, line.length);
        bool has_tabs = text_has(line, '\t');
        split(&fields, line, has_tabs);
        if (!is_observation(&fields, &(scaled){0}) && text_has(blanks, '\t')) {
            split(&fields, line, has_tabs = true);
            add_empty_fields(&fields, blanks, MIN(fields.count + 1, MOST_FIELDS));
        }
        if (is_observation(&fields, &(scaled){0})) {
            input_put_back(input, whole);
            return (struct line_shape){has_tabs, fields.count};
        }
        reject(bad_records, input, &fields, 0);
    }
    return (struct line_shape){0};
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
    reject(&reader->reading->bad_records, reader->plan.input, fields, width);
    return false;
}

/* See struct line_memo. `expected` may be NULL. */
static void *add_line(void *self, struct text line, const char *expected)
{
    struct lines_reader *reader = self;
    struct fields fields;
    scaled value;

    if (!parse_line(reader, line, &fields, &value))
        return NULL;
    reader->reading->bad_records.good_count++;
    observer_add(reader->observer, &reader->plan, fields.items, value);
    struct text last = fields.items[fields.count - 1];
    if (last.data != expected || !last.length)
        return NULL;
    return observer_row(reader->observer, &reader->plan, fields.items);
}

static void read_lines(struct reading *reading)
{
    struct input *input = reading->input;
    struct line_shape shape = find_shape(&reading->bad_records, input);
    struct lines_reader reader = {reading, reading_unmarked_observer(reading), shape};
    struct line_memo memo = {reading, reader.observer, .add_line = add_line, .self = &reader};

    key_plan_init(&reader.plan, reading->labels, input);
    make_plan(&reader.plan, shape.width);
    if (shape.width == MOST_FIELDS && !reading->labels->thread->is_chosen)
        memo.thread_end = shape.has_tabs ? '\t' : ' ';
    line_memo_read(&memo);
    for (struct text line; input_next_line(input, &line);)
        add_line(&reader, line, NULL);
    key_plan_release(&reader.plan);
}

static enum form_fit recognises(const struct reading *reading, struct head head)
{
    return !reading->value_columns && lines_form_is_observation(head.first) ? FIT_DOUBTFUL
                                                                            : FIT_NONE;
}

const struct form LINES_FORM = {"lines", recognises, .read = read_lines};
