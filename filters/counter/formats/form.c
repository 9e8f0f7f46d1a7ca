#include "filters/counter/formats/form.h"

enum { WINDOW_SIZE = 1024 * 1024, JSON_START_SIZE = 64 * 1024 };

void form_list_names(const struct form *const *forms, const char **names)
{
    for (; *forms; forms++)
        *names++ = (*forms)->name;
    *names = nullptr;
}

/* Shows the lines that begin in the next WINDOW_SIZE bytes, in whatever pieces they arrive. */
static struct text peek_window(struct input *input)
{
    while (input_peek(input).length < WINDOW_SIZE && input_fill(input))
        continue;
    struct text lines = input_peek(input);
    if (lines.length <= WINDOW_SIZE)
        return lines;
    return text_between(lines.data, scan_for(lines.data + WINDOW_SIZE - 1, '\n') + 1);
}

/* Moves on to the next window, which begins with the last line of this one, if it has several. */
static struct text slide_window(struct input *input, struct text window)
{
    const char *last = memrchr(window.data, '\n', window.length - 1);

    window = last ? text_between(window.data, last + 1) : window;
    input_take(input, text_end(window), scan_count(window, '\n'));
    return peek_window(input);
}

static struct text take_line(struct text *lines)
{
    struct text line = text_between(lines->data, scan_for(lines->data, '\n'));

    *lines = text_after(*lines, line.length + 1);
    return text_trim_end(line);
}

/* `first` is empty if the lines have nothing but comments. */
static struct head head_of(struct text lines)
{
    for (struct text rest = lines; rest.length; lines = rest) {
        struct text line = take_line(&rest);
        if (line.length && *line.data != '#')
            return (struct head){line, lines};
    }
    return (struct head){};
}

static struct head peek_head(struct input *input)
{
    struct text window = peek_window(input);

    while (window.length >= WINDOW_SIZE && !head_of(window).first.length)
        window = slide_window(input, window);
    return head_of(window);
}

static const struct form *log_of_line(const struct form *const *forms, struct text line)
{
    for (; *forms && line.length; forms++)
        if ((*forms)->recognises_line && (*forms)->recognises_line(line))
            return *forms;
    return nullptr;
}

static const struct form *find_log(const struct form *const *forms, struct text lines)
{
    const struct form *form = nullptr;

    while (lines.length && !form)
        form = log_of_line(forms, take_line(&lines));
    return form;
}

void form_refuse_late_log(const struct reading *reading, struct text line)
{
    const struct form *form =
        reading->guessed_from ? log_of_line(reading->guessed_from, line) : nullptr;

    if (form)
        diag_die_at(reading->input->name, reading->input->line,
                    "this line belongs to another form than those above; if they are no data, give "
                    "--input %s",
                    form->name);
}

static const struct form *find_by_head(const struct reading *reading,
                                       const struct form *const *forms, struct head head,
                                       enum form_fit wanted)
{
    for (; *forms; forms++)
        if ((*forms)->recognises && (*forms)->recognises(reading, head) == wanted)
            return *forms;
    return nullptr;
}

static bool is_space(char byte)
{
    return (unsigned char)byte <= ' ';
}

/* A document may be one line of any length, so this looks at bytes. */
static const struct form *find_json(struct input *input, const struct form *const *forms)
{
    struct text start = input_peek_raw(input, JSON_START_SIZE);

    start.length = MIN(start.length, JSON_START_SIZE);
    text_drop_prefix(&start, BYTE_ORDER_MARK);
    text_take_while(&start, is_space);
    if (text_drop_prefix(&start, TEXT("[")))
        text_take_while(&start, is_space);
    if (!text_starts_with(start, TEXT("{")))
        return nullptr;
    for (; *forms; forms++)
        if ((*forms)->recognises_json && (*forms)->recognises_json(start))
            return *forms;
    return nullptr;
}

static void refuse_imported(const struct input *input, const struct form *form)
{
    if (form)
        diag_die("%s: this is a benchmark tool's output, in the %s form; pass it through "
                 "counter-import first",
                 input->name, form->name);
}

static void add_advice(struct buffer *out, const struct form_table *table)
{
    buffer_printf(out, "; %s", table->advice ? table->advice : "the known forms are");
    for (const struct form *const *form = table->forms; !table->advice && *form && (*form)->name;
         form++)
        buffer_printf(out, "%s %s", form == table->forms ? "" : ",", (*form)->name);
}

/* A last word that looks like a value may be why the first line is no observation. */
static void describe_unknown(struct buffer *out, struct text first)
{
    struct text word = text_take_last_word(&first);

    buffer_add_string(out, "no known form of input begins with this line");
    if (text_trim(first).length && (is_digit(*word.data) || *word.data == '-'))
        buffer_printf(out, " ('%.*s' %s)", TEXT_SHOWN(word),
                      value_parse(word, &(scaled){}) ? "follows too many fields"
                                                     : decimal_explain(word));
}

/* Passes over other output, up to the window that has a line of one of these forms. */
static const struct form *seek_log(struct input *input, const struct form *const *forms)
{
    const struct form *form = nullptr;

    for (struct text window = peek_window(input);
         window.length && !(form = find_log(forms, window));)
        window = slide_window(input, window);
    return form;
}

static const struct form *detect(const struct reading *reading, const struct form_table *table)
{
    struct input *input = reading->input;
    const struct form *form = find_json(input, table->forms);

    if (form)
        return form;
    if (table->imported)
        refuse_imported(input, find_json(input, table->imported));

    struct head head = peek_head(input);
    if (!head.first.length)
        return table->for_comments;
    if ((form = find_by_head(reading, table->forms, head, FIT_SURE)) ||
        (form = find_log(table->forms, peek_window(input))) ||
        (form = find_by_head(reading, table->forms, head, FIT_DOUBTFUL)))
        return form;
    if (table->imported)
        refuse_imported(input, find_log(table->imported, peek_window(input)));

    uint64_t line = input->line + 1 + scan_count(text_between(input->next, head.first.data), '\n');
    struct buffer complaint = {};
    describe_unknown(&complaint, head.first);
    add_advice(&complaint, table);
    if (!(form = seek_log(input, table->forms)))
        diag_die_at(input->name, line, "%s", buffer_string(&complaint));
    buffer_release(&complaint);
    return form;
}

/* A log that has no line of the chosen form must not pass for an empty one. */
static const struct form *confirm(struct input *input, const struct form *form)
{
    if (!form->recognises_line)
        return form;
    if (!peek_head(input).first.length)
        return nullptr;
    if (!seek_log(input, (const struct form *[]){form, nullptr}))
        diag_die_at(input->name, input->line, "no line is of the form that --input %s names",
                    form->name);
    return form;
}

/* Returns false if nothing follows them. */
static bool skip_comments(struct input *input)
{
    for (struct text line; input_next_content(input, &line);) {
        if (*line.data != '#') {
            input_put_back(input, line);
            return true;
        }
    }
    return false;
}

void form_read(struct reading *reading, struct input *input, const struct form_table *table,
               int chosen)
{
    reading->input = input;
    reading->guessed_from = chosen < 0 ? table->forms : nullptr;
    const struct form *form =
        chosen < 0 ? detect(reading, table) : confirm(input, table->forms[chosen]);

    if (form && (form->reads_comments || form->recognises_json || skip_comments(input)))
        form->read(reading);
    run_totals_end(&reading->run, RUN_MISSING_IF_ANY_PART_IS, input);
    observer_flush(reading->observer);
}
