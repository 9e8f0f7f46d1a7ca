#include "filters/counter/formats/form.h"

enum { WINDOW_SIZE = 1024 * 1024 };

void form_list_names(const struct form_table *table, const char **names)
{
    for (const struct form *const *form = table->forms; *form; form++)
        *names++ = (*form)->name;
    *names = NULL;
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
    return (struct head){0};
}

static const struct form *find_log(const struct form *const *forms, struct text lines)
{
    while (lines.length) {
        struct text line = take_line(&lines);
        for (const struct form *const *form = forms; *form && line.length; form++)
            if ((*form)->recognises_line && (*form)->recognises_line(line))
                return *form;
    }
    return NULL;
}

static const struct form *find_by_head(const struct reading *reading,
                                       const struct form *const *forms, struct head head,
                                       enum form_fit wanted)
{
    for (; *forms; forms++)
        if ((*forms)->recognises && (*forms)->recognises(reading, head) == wanted)
            return *forms;
    return NULL;
}

/* A last word that looks like a value may be why the first line is no observation. */
static void describe_unknown(struct buffer *out, struct text first)
{
    struct text word = text_take_last_word(&first);

    buffer_add_string(out, "no known form begins so");
    if (text_trim(first).length && (is_digit(*word.data) || *word.data == '-'))
        buffer_printf(out, " ('%.*s' %s)", TEXT_SHOWN(word),
                      value_parse(word, &(scaled){0}) ? "follows too many fields"
                                                      : decimal_explain(word));
}

/* The last resort: a log whose first line of interest may be anywhere. */
static const struct form *seek_log(struct input *input, const struct form_table *table,
                                   struct text window)
{
    struct head head = head_of(window);
    uint64_t line = input->line + 1 + scan_count(text_between(window.data, head.first.data), '\n');
    struct buffer complaint = {0};
    const struct form *form = NULL;

    describe_unknown(&complaint, head.first);
    while (window.length && !(form = find_log(table->forms, window)))
        window = slide_window(input, window);
    if (!form)
        diag_die_at(input->name, line, "%s; %s", buffer_string(&complaint), table->advice);
    buffer_release(&complaint);
    return form;
}

static const struct form *detect(const struct reading *reading, const struct form_table *table)
{
    struct input *input = reading->input;
    struct text window = peek_window(input);
    const struct form *form;

    while (window.length >= WINDOW_SIZE && !head_of(window).first.length)
        window = slide_window(input, window);
    struct head head = head_of(window);
    if (!head.first.length)
        return table->for_comments;
    if ((form = find_by_head(reading, table->forms, head, FIT_SURE)) ||
        (form = find_log(table->forms, window)) ||
        (form = find_by_head(reading, table->forms, head, FIT_DOUBTFUL)))
        return form;
    return seek_log(input, table, window);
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
    const struct form *form = chosen < 0 ? detect(reading, table) : table->forms[chosen];

    if (form && (form->reads_comments || skip_comments(input)))
        form->read(reading);
    run_totals_end(&reading->run, RUN_MISSING_IF_ANY_PART_IS, input);
    observer_flush(reading->observer);
}
