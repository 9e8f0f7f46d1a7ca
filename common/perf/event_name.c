#include "common/perf/event_name.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/io/diag.h"

enum { LISTED_EVENTS = 20 };

static bool is_core_pmu(struct text pmu)
{
    static const char *const prefixes[] = {"cpu_", "armv8_", "armv9_", "apple_"};

    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(pmu, text_from(prefixes[i])))
            return true;
    return text_equals(pmu, TEXT("cpu"));
}

struct text event_name_plain(struct text name, struct arena *arena)
{
    struct text modifiers = name, pmu, event;
    struct buffer plain = {};

    if (!text_take_field(&modifiers, '/', &pmu) || !is_core_pmu(pmu) ||
        !text_take_field(&modifiers, '/', &event) || !event.length || !modifiers.data)
        return name;
    text_drop_prefix(&modifiers, TEXT(":"));
    buffer_add(&plain, event);
    if (modifiers.length && !text_has(event, ':'))
        buffer_add_byte(&plain, ':');
    buffer_add(&plain, modifiers);
    name = arena_copy(arena, buffer_text(&plain));
    buffer_release(&plain);
    return name;
}

static bool is_modifier(char byte)
{
    return text_has(TEXT("ukhIGHpPSDWeb"), byte);
}

/* The second part of a tracepoint, as in sched:sched_switch, has other letters too. */
struct text event_name_without_modifiers(struct text name)
{
    struct text stem = name;

    if (text_take_last_while(&stem, is_modifier).length && text_drop_suffix(&stem, TEXT(":")))
        return stem;
    return name;
}

/* A comma between slashes is part of a raw event, as in cpu/event=0x3c,umask=0/. */
struct text event_name_take_listed(struct text *list)
{
    struct text name = {list->data, 0};

    for (bool is_raw = false; name.length < list->length; name.length++) {
        is_raw ^= name.data[name.length] == '/';
        if (name.data[name.length] == ',' && !is_raw)
            break;
    }
    *list = text_after(*list, MIN(name.length + 1, list->length));
    return text_trim(name);
}

size_t event_name_find(const struct text *names, size_t count, struct text wanted, size_t from)
{
    for (size_t i = 0; i < count; i++)
        if (text_equals(names[i], wanted))
            return i < from ? count : i;
    while (from < count && !text_equals(event_name_without_modifiers(names[from]), wanted))
        from++;
    return from;
}

void event_name_die_absent(const struct text *names, size_t count, struct text wanted,
                           const char *what)
{
    struct buffer list = {};

    for (size_t i = 0; i < MIN(count, LISTED_EVENTS); i++)
        buffer_printf(&list, "%s%.*s", i ? ", " : "", TEXT_SHOWN(names[i]));
    diag_die("no event matches '%.*s'; %s are %s%s", TEXT_SHOWN(wanted), what, buffer_string(&list),
             count > LISTED_EVENTS ? " and more" : "");
}
