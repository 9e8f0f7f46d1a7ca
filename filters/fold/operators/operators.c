#include "filters/fold/operators/operators.h"

#include "common/perf/symbol.h"
#include "common/stacks/frame_list.h"

enum { CACHE_LIMIT = 8 * 1024 * 1024 };

void operators_init(struct operators *operators, const char *pattern)
{
    *operators =
        (struct operators){.pattern = pattern ? pattern_compile("--pattern", pattern) : nullptr};
}

static bool match_pattern(struct pattern *pattern, struct text frame, struct operator_name *found)
{
    if (!pattern_match(pattern, frame))
        return false;
    *found = (struct operator_name){.id = pattern_named_group(pattern, "id"),
                                    .name = pattern_named_group(pattern, "name")};
    if (!found->name.data)
        found->name = pattern_group(pattern, 1);
    if (!found->name.data)
        found->name = pattern_group(pattern, 0);
    return true;
}

/* Some builds of perf leave Rust's $LT$ in a name, which would hide its generic arguments. */
static bool match_hydro(struct operators *operators, struct text frame, struct operator_name *found)
{
    text_drop_suffix(&frame, TEXT("_[i]")); /* the underscore would join the last word */
    operators->repaired_name.length = 0;
    symbol_repair_rust(&operators->repaired_name, frame);
    return hydro_name_find(buffer_text(&operators->repaired_name), found);
}

static struct stream_operator *intern_operator(struct operators *operators,
                                               struct operator_name name)
{
    struct buffer *key = &operators->key;

    buffer_set(key, name.id);
    buffer_add_byte(key, '\0');
    buffer_add(key, name.side);
    buffer_add_byte(key, '\0');
    buffer_add(key, name.name);

    struct stream_operator *found =
        map_get(&operators->all, buffer_text(key), sizeof *found, nullptr);
    struct text parts = map_key(found);
    text_take_field(&parts, '\0', &found->name.id);
    text_take_field(&parts, '\0', &found->name.side);
    found->name.name = parts;
    return found;
}

static struct stream_operator *operator_in(struct operators *operators, struct text frame)
{
    struct operator_name name;
    bool added;

    if (operators->by_frame.arena.size > CACHE_LIMIT)
        map_release(&operators->by_frame);
    struct stream_operator **named = map_get(&operators->by_frame, frame, sizeof(void *), &added);
    if (!added)
        return *named;
    frame = frame_name(frame, &operators->frame_name);
    if (operators->pattern ? match_pattern(operators->pattern, frame, &name)
                           : match_hydro(operators, frame, &name))
        *named = intern_operator(operators, name);
    return *named;
}

/* Takes the frame around `place` off the stack, with all frames after it. */
static struct text take_frame(struct text *stack, const char *place)
{
    const char *end = frame_end(*stack, place), *start = place;

    while ((start = memrchr(stack->data, ';', (size_t)(start - stack->data))) &&
           !frame_ends_at(*stack, start))
        continue;
    stack->length = start ? (size_t)(start - stack->data) : 0;
    return text_between(start ? start + 1 : stack->data, end);
}

struct stream_operator *operators_find_last(struct operators *operators, struct text stack,
                                            struct text *callers)
{
    struct stream_operator *named = nullptr;

    while (!named && stack.length) {
        const char *place = operators->pattern ? text_end(stack) : hydro_name_last_hint(stack);
        if (!place)
            break;
        named = operator_in(operators, take_frame(&stack, place));
    }
    *callers = (struct text){stack.data, named ? stack.length : 0};
    return named;
}

void operators_release(struct operators *operators)
{
    pattern_free(operators->pattern);
    map_release(&operators->all);
    map_release(&operators->by_frame);
    buffer_release(&operators->frame_name);
    buffer_release(&operators->repaired_name);
    buffer_release(&operators->key);
}
