#include "filters/counter/keys/labels.h"

#include "common/io/diag.h"
#include "filters/counter/keys/arguments.h"
#include "filters/counter/keys/key.h"

void labels_init(struct labels *labels)
{
    *labels = (struct labels){};
    labels->thread = labels_get(labels, TEXT("thread"));
    labels->name = labels_get(labels, TEXT("name"));
    labels->counter = labels_get(labels, TEXT("counter"));
    labels->unit = labels_get(labels, TEXT("unit"));
    labels->counter->is_chosen = labels->unit->is_chosen = true;
    labels->default_counter = arena_copy(&labels->by_name.arena, TEXT("value"));
    labels_admit(labels, labels->counter, nullptr);
}

struct label *labels_get(struct labels *labels, struct text name)
{
    struct buffer *scratch = &labels->scratch;
    bool added;

    buffer_set(scratch, text_trim(name));
    for (size_t i = 0; i < scratch->length; i++)
        scratch->data[i] = to_lower(scratch->data[i]);
    struct label *label = map_get(&labels->by_name, buffer_text(scratch), sizeof *label, &added);
    if (added) {
        label->name = map_key(label);
        scratch->length = 0;
        key_add_tag(scratch, label->name);
        label->tag = arena_copy(&labels->by_name.arena, buffer_text(scratch));
    }
    return label;
}

void labels_keep_only(struct labels *labels, const cli_list *arguments)
{
    arguments_add_names(&labels->only, 0, "--by", arguments, true);
    MAP_FOR_EACH (void, name, &labels->only)
        labels_get(labels, map_key(name))->is_chosen = true;
}

static bool any_row_has(const struct map *rows, const struct label *label)
{
    MAP_FOR_EACH (void, row, rows)
        if (key_value(map_key(row), label->tag).length)
            return true;
    return false;
}

void labels_check_kept(struct labels *labels, const struct map *rows)
{
    MAP_FOR_EACH (void, name, &labels->only)
        if (map_count(rows) && !any_row_has(rows, labels_get(labels, map_key(name))))
            diag_die("--by names '%.*s', but no observation has that label",
                     TEXT_SHOWN(map_key(name)));
}

void labels_preset(struct labels *labels, struct label *label, struct text value)
{
    if (!label->preset.data)
        *ARRAY_PUSH(&labels->presets) = label;
    label->preset = arena_copy(&labels->by_name.arena, value);
    label->is_chosen = true;
    labels_admit(labels, label, nullptr);
}

bool labels_is_figure(struct text name)
{
    static const char *const figures[] = {FIGURE_NAMES, "mean",  "stddev", "ci",
                                          "base",       "ratio", "low",    "high"};

    return text_is_among(name, figures, COUNT_OF(figures));
}

static const char *fault_of_name(struct text name)
{
    if (!name.length)
        return "has no name";
    if (*name.data == '#')
        return "begins with #, which would make the header a comment";
    if (text_has(name, '\n') || text_has(name, '\r'))
        return "has a line break in its name";
    if (name.length > LABEL_NAME_LIMIT)
        return "has a name longer than the limit of 255 bytes";
    return labels_is_figure(name) ? "is named like a figure of the output" : nullptr;
}

void labels_admit(struct labels *labels, struct label *label, const struct input *input)
{
    if (label->is_in_use)
        return;
    const char *fault = labels->in_use.count == LABEL_LIMIT ? "passes the limit of 1000 labels"
                                                            : fault_of_name(label->name);
    if (fault && input)
        diag_die_at(input->name, input->line,
                    "the label '%.*s' %s; rename it, or leave it out with counter-merge --by",
                    TEXT_SHOWN(label->name), fault);
    if (fault)
        diag_die("the label '%.*s' %s; rename it", TEXT_SHOWN(label->name), fault);
    label->is_in_use = true;
    *ARRAY_PUSH(&labels->in_use) = label;
}

void labels_release(struct labels *labels)
{
    free(labels->presets.items);
    free(labels->in_use.items);
    map_release(&labels->only);
    map_release(&labels->by_name);
    buffer_release(&labels->scratch);
}
