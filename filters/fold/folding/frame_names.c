#include "filters/fold/folding/frame_names.h"

#include "common/perf/symbol.h"

static struct text base_name(struct text path)
{
    const char *slash = memrchr(path.data, '/', path.length);
    return slash ? text_between(slash + 1, text_end(path)) : path;
}

static bool is_kernel(struct text dso)
{
    static const char *const user_areas[] = {"[unknown", "[vdso", "[vsyscall", "[heap",
                                             "[stack",   "[anon", "[JIT"};
    static const char *const modules[] = {".ko", ".ko.gz", ".ko.xz", ".ko.zst"};

    for (size_t i = 0; i < COUNT_OF(user_areas); i++)
        if (text_starts_with(dso, text_from(user_areas[i])))
            return false;
    for (size_t i = 0; i < COUNT_OF(modules); i++)
        if (text_ends_with(dso, text_from(modules[i])))
            return true;
    return (text_starts_with(dso, TEXT("[")) && text_ends_with(dso, TEXT("]"))) ||
           text_starts_with(base_name(dso), TEXT("vmlinux"));
}

static bool is_jit(struct text dso)
{
    struct text name = base_name(dso);
    if (text_drop_prefix(&name, TEXT("perf-")))
        return text_drop_suffix(&name, TEXT(".map")) && text_is_all(name, is_digit);
    return text_starts_with(name, TEXT("jitted-")) && text_ends_with(name, TEXT(".so"));
}

/* Users may type a ';' as perf prints it, or as the ':' that we do. */
static bool is_spelled(struct text name, const char *typed)
{
    size_t at = 0;
    while (at < name.length &&
           (name.data[at] == typed[at] || (name.data[at] == ';' && typed[at] == ':')))
        at++;
    return at == name.length && !typed[at];
}

/* If `name` is that of a root, drops the callers that have been added so far. */
static void check_for_root(struct frame_namer *namer, struct text name)
{
    for (size_t i = 0; i < namer->naming->roots.count; i++) {
        if (is_spelled(name, namer->naming->roots.items[i])) {
            namer->found_root = true;
            namer->ids.count = 0;
        }
    }
}

/* Adds the name in namer->name, with its suffixes. */
static void add_name(struct frame_namer *namer, const struct perf_frame *frame, bool is_inlined)
{
    const struct naming *naming = namer->naming;
    struct buffer *name = &namer->name;

    check_for_root(namer, buffer_text(name));
    if (naming->shows_sources && frame->source.length && !is_inlined) {
        buffer_add_byte(name, ':');
        buffer_add(name, frame->source);
    }
    if (is_inlined)
        buffer_add(name, TEXT("_[i]"));
    if (!text_ends_with(buffer_text(name), TEXT("_[i]"))) {
        if (naming->marks_kernel && is_kernel(frame->dso))
            buffer_add(name, TEXT("_[k]"));
        else if (naming->marks_jit && is_jit(frame->dso))
            buffer_add(name, TEXT("_[j]"));
    }
    *ARRAY_PUSH(&namer->ids) = stack_table_intern(namer->table, buffer_text(name));
    name->length = 0;
}

static void add_unknown(struct frame_namer *namer, const struct perf_frame *frame)
{
    bool dso_is_known = frame->dso.length && !text_equals(frame->dso, TEXT("[unknown]"));

    buffer_add_byte(&namer->name, '[');
    buffer_add(&namer->name, dso_is_known ? base_name(frame->dso) : TEXT("unknown"));
    if (namer->naming->shows_addresses) {
        buffer_add(&namer->name, TEXT(" <"));
        buffer_add(&namer->name, frame->address);
        buffer_add_byte(&namer->name, '>');
    }
    buffer_add_byte(&namer->name, ']');
    add_name(namer, frame, false);
}

static void add_tidied(struct frame_namer *namer, const struct perf_frame *frame)
{
    namer->repaired.length = 0;
    symbol_repair_rust(&namer->repaired, frame->symbol);
    struct text rest = buffer_text(&namer->repaired);

    if (!is_jit(frame->dso) || !symbol_is_java(rest)) {
        symbol_remove_arguments(&namer->name, rest);
        add_name(namer, frame, false);
        return;
    }
    for (bool is_inlined = false; rest.length; is_inlined = true) {
        symbol_remove_arguments(&namer->name, symbol_take_java_method(&rest));
        add_name(namer, frame, is_inlined);
    }
}

struct frame_names *frame_namer_name(struct frame_namer *namer, const struct perf_frame *frame,
                                     struct arena *arena)
{
    namer->ids.count = 0;
    namer->found_root = false;
    if (!frame->symbol.length) {
        add_unknown(namer, frame);
    } else if (namer->naming->keeps_raw_symbols) {
        buffer_add(&namer->name, frame->symbol);
        add_name(namer, frame, false);
    } else {
        check_for_root(namer, frame->symbol);
        add_tidied(namer, frame);
    }

    size_t count = namer->ids.count;
    struct frame_names *names = arena_new(arena, sizeof *names + count * sizeof *names->ids);
    names->count = (uint32_t)count;
    names->is_root = namer->found_root;
    for (size_t i = 0; i < count; i++)
        names->ids[i] = namer->ids.items[count - 1 - i];
    return names;
}

void frame_namer_release(struct frame_namer *namer)
{
    buffer_release(&namer->repaired);
    buffer_release(&namer->name);
    free(namer->ids.items);
}
