#include "filters/counter/keys/key_plan.h"

#include "common/io/diag.h"

void key_plan_init(struct key_plan *plan, struct labels *labels, const struct input *input)
{
    *plan = (struct key_plan){.labels = labels, .input = input};
}

void key_plan_clear(struct key_plan *plan)
{
    plan->steps.count = 0;
}

static bool is_kept(const struct key_plan *plan, const struct label *label)
{
    const struct labels *labels = plan->labels;
    return label->is_chosen ||
           (!map_count(&labels->only) && (label != labels->thread || plan->keeps_thread));
}

void key_plan_add(struct key_plan *plan, struct label *label, size_t cell)
{
    if (is_kept(plan, label))
        *ARRAY_PUSH(&plan->steps) = (struct key_step){label, label->tag, cell, .has_cell = true};
}

static void add_without_cell(struct key_plan *plan, struct label *label)
{
    *ARRAY_PUSH(&plan->steps) = (struct key_step){label, label->tag};
}

/* Of two steps for one label, that with a cell comes first. */
static int compare_steps(const void *a, const void *b)
{
    const struct key_step *x = a, *y = b;
    int order = key_compare_tags(x->tag, y->tag);
    return order ? order : y->has_cell - x->has_cell;
}

void key_plan_finish(struct key_plan *plan)
{
    const struct labels *labels = plan->labels;
    size_t kept = 1;

    add_without_cell(plan, labels->counter);
    for (size_t i = 0; i < labels->presets.count; i++)
        add_without_cell(plan, labels->presets.items[i]);
    struct key_step *steps = plan->steps.items;
    qsort(steps, plan->steps.count, sizeof *steps, compare_steps);

    for (size_t i = 1; i < plan->steps.count; i++) {
        struct text name = steps[i].label->name;
        /* Columns with no name do no harm for as long as they are empty. */
        if (steps[i].label != steps[kept - 1].label || !name.length)
            steps[kept++] = steps[i];
        else if (steps[i].has_cell)
            diag_die_at(plan->input->name, plan->input->line, "two columns are named '%.*s'",
                        TEXT_SHOWN(name));
    }
    plan->steps.count = kept;
}

struct text key_plan_resolve(struct key_plan *plan, struct key_step *step, struct text cell)
{
    struct labels *labels = plan->labels;
    struct label *label = step->label;
    struct text value = cell.length ? cell : label->preset;
    bool is_checked = step->has_cell && label->preset.length;
    bool is_shortened = label == labels->name && labels->shortens_names;

    if (!value.length)
        return label == labels->counter ? labels->default_counter : value;
    if (is_checked && !text_equals(value, label->preset))
        diag_die_at(plan->input->name, plan->input->line,
                    "%.*s is '%.*s' here, but an option sets it to '%.*s'; use another label",
                    TEXT_SHOWN(label->name), TEXT_SHOWN(value), TEXT_SHOWN(label->preset));
    labels_admit(labels, label, plan->input);
    step->is_plain = !is_checked && !is_shortened;
    return is_shortened ? short_name(&plan->shortener, value) : value;
}

void key_plan_release(struct key_plan *plan)
{
    free(plan->steps.items);
    name_shortener_release(&plan->shortener);
}
