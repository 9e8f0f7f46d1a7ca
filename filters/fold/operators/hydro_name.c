#include "filters/fold/operators/hydro_name.h"

#include "common/base/scan.h"

static bool is_alphanumeric(char byte)
{
    return is_letter(byte) || is_digit(byte);
}

/* Takes "PREFIX<digits>v<digits>_". */
static bool take_key(struct text *rest, struct text prefix)
{
    return text_drop_prefix(rest, prefix) && text_take_while(rest, is_digit).length &&
           text_drop_prefix(rest, TEXT("v")) && text_take_while(rest, is_digit).length &&
           text_drop_prefix(rest, TEXT("_"));
}

/* Takes words joined by single underscores, and the double one after them. */
static bool take_name(struct text *rest, struct text *name)
{
    const char *start = rest->data;

    text_drop_prefix(rest, TEXT("_"));
    while (text_take_while(rest, is_alphanumeric).length) {
        *name = text_between(start, rest->data);
        if (text_drop_prefix(rest, TEXT("__")))
            return true;
        text_drop_prefix(rest, TEXT("_"));
    }
    return false;
}

static bool parse_operator(struct text run, struct operator_name *found)
{
    if (!take_key(&run, TEXT("op_")) || !text_drop_prefix(&run, TEXT("_")) ||
        !take_name(&run, &found->name))
        return false;
    text_drop_suffix(&run, TEXT("__async"));
    found->side = (struct text){run.data, 0};
    if (text_drop_prefix(&run, TEXT("send")) || text_drop_prefix(&run, TEXT("recv")))
        found->side = text_between(found->side.data, run.data);
    found->id = run;
    return text_is_all(run, is_digit) ||
           (!found->side.length && text_starts_with(run, TEXT("loc_")));
}

static bool parse_sink(struct text run, struct operator_name *found)
{
    if (text_starts_with(run, TEXT("sg_")) &&
        !(take_key(&run, TEXT("sg_")) && take_key(&run, TEXT("node_"))))
        return false;
    if (!text_drop_prefix(&run, TEXT("sink_feed_flush_")) || !text_is_all(run, is_digit))
        return false;
    *found = (struct operator_name){.id = run, .name = TEXT("sink_feed_flush")};
    return true;
}

/* A '<' opens generic arguments only after a name, and so not in <m::Pull as Iterator>::next. */
static bool opens_generics(struct text before)
{
    return before.length &&
           (is_word_byte(text_end(before)[-1]) || text_ends_with(before, TEXT("::")));
}

bool hydro_name_find(struct text frame, struct operator_name *found)
{
    size_t open_generics = 0; /* the brackets that are open within generic arguments */
    bool has_found = false;

    for (struct text rest = frame; rest.length; rest = text_after(rest, rest.length > 0)) {
        struct operator_name name;
        struct text run = text_take_while(&rest, is_word_byte);
        if (!open_generics && (parse_operator(run, &name) || parse_sink(run, &name))) {
            *found = name;
            has_found = true;
        }
        struct text before = text_between(frame.data, rest.data);
        if (text_starts_with(rest, TEXT("<")) && (open_generics || opens_generics(before)))
            open_generics++;
        else if (open_generics && text_starts_with(rest, TEXT(">")) &&
                 !text_ends_with(before, TEXT("-")))
            open_generics--;
    }
    return has_found;
}

/* Marks each "p_" or "h_" before a digit, as only there can "op_1" or "flush_1" stand. */
static unsigned hints_at(const char *start)
{
    scan_vector letter = scan_load(start), digit = scan_load(start + 2);
    return scan_bits(((letter == 'p') | (letter == 'h')) & (scan_load(start + 1) == '_') &
                     scan_are_digits(digit));
}

const char *hydro_name_last_hint(struct text text)
{
    for (size_t end = text.length; end;) {
        size_t start = end > SCAN_WIDTH ? end - SCAN_WIDTH : 0;
        for (unsigned hints = hints_at(text.data + start) & ((1U << (end - start)) - 1); hints;) {
            unsigned last = 31 - (unsigned)__builtin_clz(hints);
            struct text head = {text.data, start + last + 1};
            if (text_ends_with(head, TEXT("op")) || text_ends_with(head, TEXT("flush")))
                return text.data + start + last;
            hints ^= 1U << last;
        }
        end = start;
    }
    return nullptr;
}
