#include "filters/fold/operators/operators.h"

#include "common/base/scan.h"

enum { CACHE_LIMIT = 8 * 1024 * 1024 };

struct verdict {
    struct stream_operator *named; /* or NULL */
    bool may_be_mangled;
};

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

static struct stream_operator *intern_operator(struct operators *operators,
                                               struct operator_name name)
{
    struct buffer *key = &operators->key;

    buffer_set(key, name.id);
    buffer_add_byte(key, '\0');
    buffer_add(key, name.side);
    buffer_add_byte(key, '\0');
    buffer_add(key, name.name);

    struct stream_operator *found = map_get(&operators->all, buffer_text(key), sizeof *found, NULL);
    struct text parts = map_key(found);
    text_take_field(&parts, '\0', &found->name.id);
    text_take_field(&parts, '\0', &found->name.side);
    found->name.name = parts;
    return found;
}

static const struct verdict *judge_frame(struct operators *operators, struct text frame)
{
    struct operator_name name;
    bool added;

    if (operators->verdicts.arena.size > CACHE_LIMIT)
        map_release(&operators->verdicts);
    struct verdict *verdict = map_get(&operators->verdicts, frame, sizeof *verdict, &added);
    if (!added)
        return verdict;
    if (operators->pattern ? match_pattern(operators->pattern, frame, &name)
                           : hydro_name_find(frame, &name))
        verdict->named = intern_operator(operators, name);
    else
        verdict->may_be_mangled = hydro_name_may_be_mangled(frame);
    return verdict;
}

/* A ';' before a space, as in Rust's [u8; 4], is no separator. */
static bool separates(struct text stack, const char *semicolon)
{
    return semicolon + 1 == text_end(stack) || semicolon[1] != ' ';
}

/* Takes the frame around `place` off the stack, with all frames after it. */
static struct text take_frame(struct text *stack, const char *place)
{
    const char *end = place, *start = place;

    while ((end = scan_until_either(text_between(end, text_end(*stack)), ';', ';')) <
               text_end(*stack) &&
           !separates(*stack, end))
        end++;
    while ((start = memrchr(stack->data, ';', (size_t)(start - stack->data))) &&
           !separates(*stack, start))
        continue;
    stack->length = start ? (size_t)(start - stack->data) : 0;
    return text_between(start ? start + 1 : stack->data, end);
}

struct stream_operator *operators_take_next(struct operators *operators, struct text *stack)
{
    while (stack->length) {
        const char *place = operators->pattern ? text_end(*stack) : hydro_name_last_hint(*stack);
        if (!place)
            break;
        const struct verdict *verdict = judge_frame(operators, take_frame(stack, place));
        if (verdict->named)
            return verdict->named;
        operators->passed_mangled_frame |= verdict->may_be_mangled;
    }
    return NULL;
}

void operators_release(struct operators *operators)
{
    pattern_free(operators->pattern);
    map_release(&operators->all);
    map_release(&operators->verdicts);
    buffer_release(&operators->key);
}
