#include "filters/fold/folding/frame_names.h"

#include "common/io/diag.h"
#include "common/perf/dso.h"
#include "common/perf/symbol.h"

void frame_namer_init(struct frame_namer *namer, const struct naming *naming,
                      struct stack_table *table)
{
    *namer = (struct frame_namer){.naming = naming,
                                  .table = table,
                                  .matched_roots = memory_new(naming->roots.count, sizeof(bool))};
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
            namer->found_root = namer->matched_roots[i] = true;
            namer->ids.count = 0;
        }
    }
}

static void replace_with_underscores(struct buffer *name, char byte)
{
    for (char *at = name->data; (at = memchr(at, byte, name->length - (size_t)(at - name->data)));)
        *at = '_';
}

/* A name from a perf.data can hold any byte, and must not end its line. */
static frame_id intern(struct frame_namer *namer, struct buffer *name)
{
    replace_with_underscores(name, '\n');
    replace_with_underscores(name, '\r');
    return stack_table_intern(namer->table, buffer_text(name));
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
        if ((naming->marks_kernel || naming->marks_all) && dso_is_kernel(frame->dso))
            buffer_add(name, TEXT("_[k]"));
        else if ((naming->marks_jit || naming->marks_all) && dso_is_jit(frame->dso))
            buffer_add(name, TEXT("_[j]"));
    }
    *ARRAY_PUSH(&namer->ids) = intern(namer, name);
    name->length = 0;
}

static void add_unknown(struct frame_namer *namer, const struct perf_frame *frame)
{
    bool dso_is_known = frame->dso.length && !text_equals(frame->dso, TEXT("[unknown]"));

    buffer_add_byte(&namer->name, '[');
    buffer_add(&namer->name, dso_is_known ? dso_base_name(frame->dso) : TEXT("unknown"));
    if (namer->naming->shows_addresses)
        buffer_printf(&namer->name, " <%" PRIx64 ">", frame->address);
    buffer_add_byte(&namer->name, ']');
    add_name(namer, frame, false);
}

static void add_tidied(struct frame_namer *namer, const struct perf_frame *frame)
{
    if (symbol_tidy_mangled(&namer->name, frame->symbol)) {
        add_name(namer, frame, false);
        return;
    }
    namer->repaired.length = 0;
    symbol_repair_rust(&namer->repaired, frame->symbol);
    struct text rest = buffer_text(&namer->repaired);

    if (!dso_is_jit(frame->dso) || !symbol_is_java(rest)) {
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

static void add_id(struct buffer *name, char separator, int64_t id)
{
    buffer_add_byte(name, separator);
    if (id == PERF_NO_ID)
        buffer_add_byte(name, '?');
    else
        decimal_format(name, (struct decimal){.whole = id});
}

frame_id frame_namer_name_thread(struct frame_namer *namer, const struct perf_sample *sample)
{
    struct buffer *name = &namer->thread;

    buffer_set(name, sample->comm.length ? sample->comm : TEXT("[unknown]"));
    if (namer->naming->shows_pid || namer->naming->shows_tid)
        add_id(name, '-', sample->pid);
    if (namer->naming->shows_tid)
        add_id(name, '/', sample->tid);
    if (text_equals(buffer_text(name), buffer_text(&namer->latest_thread)))
        return namer->latest_thread_id;

    buffer_set(&namer->latest_thread, buffer_text(name));
    replace_with_underscores(name, ' ');
    return namer->latest_thread_id = intern(namer, name);
}

void frame_namer_finish(struct frame_namer *namer)
{
    for (size_t i = 0; i < namer->naming->roots.count; i++)
        if (!namer->matched_roots[i])
            diag_warn("--skip-after '%s' matched no frame; it takes a whole name",
                      namer->naming->roots.items[i]);
    free(namer->matched_roots);
    buffer_release(&namer->thread);
    buffer_release(&namer->latest_thread);
    buffer_release(&namer->repaired);
    buffer_release(&namer->name);
    free(namer->ids.items);
}
