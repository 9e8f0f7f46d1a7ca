#include "filters/cfg/profile/event_name.h"

#include "common/base/memory.h"
#include "common/io/diag.h"

enum { LISTED_EVENTS = 20 };

static bool is_modifier(char byte)
{
    return text_has(TEXT("ukhIGHpPSDWeb"), byte);
}

/* The second part of a tracepoint, as in sched:sched_switch, has other letters too. */
static struct text without_modifiers(struct text name)
{
    struct text stem = name;

    if (text_take_last_while(&stem, is_modifier).length && text_drop_suffix(&stem, TEXT(":")))
        return stem;
    return name;
}

size_t event_name_rank(struct text name)
{
    static const char *const order[] = {
        "cpu-cycles",
        "stalled-cycles-frontend",
        "stalled-cycles-backend",
        "instructions",
        "branch-instructions",
        "branch-misses",
        "cache-references",
        "cache-misses",
        "task-clock",
        "context-switches",
        "page-faults",
    };
    struct text stem = without_modifiers(name);
    size_t rank = 0;

    if (text_equals(stem, TEXT("cycles")))
        return 0;
    while (rank < COUNT_OF(order) && !text_equals(stem, text_from(order[rank])))
        rank++;
    return rank;
}

size_t event_name_find(const struct text *names, size_t count, struct text wanted, size_t from)
{
    for (size_t i = 0; i < count; i++)
        if (text_equals(names[i], wanted))
            return i < from ? count : i;
    while (from < count && !text_equals(without_modifiers(names[from]), wanted))
        from++;
    return from;
}

void event_name_die_absent(const struct text *names, size_t count, struct text wanted,
                           const char *what)
{
    struct buffer list = {0};

    for (size_t i = 0; i < MIN(count, LISTED_EVENTS); i++)
        buffer_printf(&list, "%s%.*s", i ? ", " : "", TEXT_SHOWN(names[i]));
    diag_die("no event matches '%.*s'; %s are %s%s", TEXT_SHOWN(wanted), what, buffer_string(&list),
             count > LISTED_EVENTS ? " and more" : "");
}
