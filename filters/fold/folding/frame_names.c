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

/* Whether a user has typed this name. They may type its ';' as the ':' that the output has. */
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

/* Interns namer->name and empties it. A name from a perf.data may hold the end of a line. */
static frame_id take_name(struct frame_namer *namer)
{
    replace_with_underscores(&namer->name, '\n');
    replace_with_underscores(&namer->name, '\r');
    frame_id id = stack_table_intern(namer->table, buffer_text(&namer->name));
    namer->name.length = 0;
    return id;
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
    *ARRAY_PUSH(&namer->ids) = take_name(namer);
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

struct frame_names frame_namer_name(struct frame_namer *namer, const struct perf_frame *frame)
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
    return (struct frame_names){namer->ids.items, namer->ids.count, namer->found_root};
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
    const struct naming *naming = namer->naming;
    struct named_thread *latest = &namer->latest_thread;
    struct text comm = sample->comm.length ? sample->comm : TEXT("[unknown]");
    bool shows_pid = naming->shows_pid || naming->shows_tid;

    if (text_equals(comm, buffer_text(&latest->comm)) &&
        (!shows_pid || sample->pid == latest->pid) &&
        (!naming->shows_tid || sample->tid == latest->tid))
        return latest->id;

    buffer_set(&namer->name, comm);
    replace_with_underscores(&namer->name, ' ');
    if (shows_pid)
        add_id(&namer->name, '-', sample->pid);
    if (naming->shows_tid)
        add_id(&namer->name, '/', sample->tid);
    buffer_set(&latest->comm, comm);
    latest->pid = sample->pid;
    latest->tid = sample->tid;
    return latest->id = take_name(namer);
}

void frame_namer_finish(struct frame_namer *namer)
{
    for (size_t i = 0; i < namer->naming->roots.count; i++)
        if (!namer->matched_roots[i])
            diag_warn("--skip-after '%s' matched no frame; it takes a whole name",
                      namer->naming->roots.items[i]);
    free(namer->matched_roots);
    buffer_release(&namer->latest_thread.comm);
    buffer_release(&namer->repaired);
    buffer_release(&namer->name);
    free(namer->ids.items);
}
