#include "filters/counter/keys/label_options.h"

#include "common/io/diag.h"
#include "filters/counter/keys/arguments.h"

static void assign(struct label_options *options, struct labels *labels, const char *argument)
{
    struct assignment assignment = arguments_split_assignment("--label", argument);
    struct label *label = labels_get(labels, assignment.label);

    if (label->preset.length && !text_equals(label->preset, assignment.value))
        diag_die("--label gives %.*s two values, '%.*s' and '%.*s'", TEXT_SHOWN(label->name),
                 TEXT_SHOWN(label->preset), TEXT_SHOWN(assignment.value));
    labels_preset(labels, label, assignment.value);
    map_intern(&options->assigned, label->name);
}

void label_options_apply(struct label_options *options, struct labels *labels)
{
    if (options->file_expression) {
        options->file_pattern = pattern_compile("--file-labels", options->file_expression);
        if (!pattern_group_name(options->file_pattern, 0))
            diag_die_usage("--file-labels needs a named group, such as (?<config>\\w+)");
    }
    for (size_t i = 0; i < options->assignments.count; i++)
        assign(options, labels, options->assignments.items[i]);
}

void label_options_enter_file(struct label_options *options, struct labels *labels,
                              const char *path)
{
    struct pattern *pattern = options->file_pattern;
    const char *name;

    if (!pattern)
        return;
    if (!pattern_match(pattern, text_from(path)))
        diag_die("%s: the path does not match --file-labels '%s'", path, options->file_expression);
    for (size_t i = 0; i < labels->presets.count; i++)
        if (!map_find(&options->assigned, labels->presets.items[i]->name))
            labels->presets.items[i]->preset.length = 0;

    for (unsigned i = 0; (name = pattern_group_name(pattern, i)); i++) {
        struct label *label = labels_get(labels, text_from(name));
        struct text value = pattern_named_group(pattern, name);
        if (!label->preset.length)
            labels_preset(labels, label, value);
        else if (value.length && !text_equals(value, label->preset))
            diag_die("%s: the path gives %s the value '%.*s', but it is set to '%.*s'", path, name,
                     TEXT_SHOWN(value), TEXT_SHOWN(label->preset));
    }
}

void label_options_release(struct label_options *options)
{
    free(options->assignments.items);
    map_release(&options->assigned);
    pattern_free(options->file_pattern);
}
