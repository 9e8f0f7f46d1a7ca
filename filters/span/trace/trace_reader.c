#include "filters/span/trace/trace_reader.h"

#include "filters/span/trace/async_spans.h"
#include "filters/span/trace/trace_file.h"

struct thread {
    struct text pid, tid, name;
    struct thread_spans spans;
};

/* All that belongs to one file. */
struct trace {
    struct trace_file file;
    struct map threads, process_names;
    async_edges async;
    uint32_t position; /* counts the events of spans */
};

void trace_reader_init(struct trace_reader *reader, const char *argument_key, struct span_sink sink,
                       struct bad_records *bad_records)
{
    *reader = (struct trace_reader){.sink = sink, .bad_records = bad_records};
    if (argument_key)
        reader->argument_key = text_from(argument_key);
}

static name_id intern_name(struct trace_reader *reader, const struct trace_event *event)
{
    struct text name = event->name.length ? event->name : TEXT(UNNAMED);
    bool added;

    if (event->argument.length) {
        buffer_set(&reader->key, name);
        buffer_add_byte(&reader->key, ' ');
        buffer_add(&reader->key, event->argument);
        name = buffer_text(&reader->key);
    }
    name_id *id = map_get(&reader->ids_by_name, name, sizeof *id, &added);
    if (added) {
        *id = (name_id)reader->names.count;
        *ARRAY_PUSH(&reader->names) = map_key(id);
    }
    return *id;
}

static struct thread *find_thread(struct trace *trace, const struct trace_event *event,
                                  struct buffer *key)
{
    bool added;

    buffer_set(key, MAP_KEY(event->pid.length));
    buffer_add(key, event->pid);
    buffer_add(key, event->tid);
    struct thread *thread = map_get(&trace->threads, buffer_text(key), sizeof *thread, &added);
    if (added) {
        struct text ids = text_after(map_key(thread), sizeof event->pid.length);
        thread->pid = (struct text){ids.data, event->pid.length};
        thread->tid = text_after(ids, event->pid.length);
    }
    return thread;
}

/* Returns null, or why the event is malformed. */
static const char *add_span_event(struct trace_reader *reader, struct trace *trace,
                                  const struct trace_event *event)
{
    enum event_kind kind = event->kind;
    bool ends = kind == EVENT_END || kind == EVENT_HEADER_END || kind == EVENT_ASYNC_END;
    span_mark mark = mark_new(trace->position++, ends ? SPAN_ENDS : intern_name(reader, event));

    if (trace->position == POSITION_LIMIT)
        diag_die("%s: the trace has more events than the limit of 2^31",
                 trace->file.document.input->name);
    if (kind == EVENT_ASYNC_BEGIN || kind == EVENT_ASYNC_END) {
        async_edges_add(&trace->async, event, mark);
        return nullptr;
    }
    return thread_spans_add(&find_thread(trace, event, &reader->key)->spans, event, mark,
                            &reader->loose);
}

static void add_event(struct trace_reader *reader, struct trace *trace,
                      const struct trace_event *event)
{
    const char *problem = nullptr;

    if (event->kind == EVENT_THREAD_NAME) {
        find_thread(trace, event, &reader->key)->name =
            arena_copy(&trace->threads.arena, event->name);
    } else if (event->kind == EVENT_PROCESS_NAME) {
        struct text *name = map_get(&trace->process_names, event->pid, sizeof *name, nullptr);
        *name = arena_copy(&trace->threads.arena, event->name);
    } else if (event->kind != EVENT_IGNORED) {
        problem = add_span_event(reader, trace, event);
    }
    if (problem)
        trace_file_reject(&trace->file, problem);
    else
        reader->bad_records->good_count++;
}

static void hand_on_spans(struct trace_reader *reader, struct trace *trace, const char *file)
{
    MAP_FOR_EACH (struct thread, thread, &trace->threads) {
        const struct text *process_name = map_find(&trace->process_names, thread->pid);
        struct text name = !thread->name.length && process_name ? *process_name : thread->name;

        thread_spans_finish(&thread->spans, &reader->loose);
        reader->span_count += thread->spans.spans.count;
        reader->sink.add_thread(reader->sink.self,
                                &(struct trace_thread){file, name, thread->spans.spans.items,
                                                       thread->spans.spans.count});
        free(thread->spans.spans.items);
    }
    size_t edge_count = trace->async.count;
    size_t pair_count = async_edges_pair(&trace->async, reader->sink.add_async, reader->sink.self);
    reader->loose.unpaired += edge_count - 2 * pair_count;
    reader->async_count += pair_count;
    reader->span_count += pair_count;
}

void trace_reader_read(struct trace_reader *reader, struct input *input)
{
    struct trace trace = {};
    uint64_t spans_before = reader->span_count, events_before = reader->bad_records->good_count;

    trace_file_open(&trace.file, input, reader->argument_key, reader->bad_records);
    for (struct trace_event event; trace_file_next(&trace.file, &event);)
        add_event(reader, &trace, &event);
    trace_file_close(&trace.file);
    hand_on_spans(reader, &trace, input->name);
    if (reader->span_count == spans_before && reader->bad_records->good_count > events_before &&
        !reader->file_without_spans)
        reader->file_without_spans = input->name;
    map_release(&trace.threads);
    map_release(&trace.process_names);
}

void trace_reader_finish(struct trace_reader *reader)
{
    const struct loose_ends *loose = &reader->loose;

    if (loose->unended)
        diag_warn("found no end for %" PRIu64 " span%s; such a span lasts to the end of its thread",
                  loose->unended, plural(loose->unended));
    if (loose->unbegun)
        diag_warn("skipped %" PRIu64 " E event%s with no B open", loose->unbegun,
                  plural(loose->unbegun));
    if (loose->unpaired)
        diag_warn("skipped %" PRIu64 " async event%s with no partner", loose->unpaired,
                  plural(loose->unpaired));
    if (reader->file_without_spans)
        (reader->span_count ? diag_warn : diag_die)(
            "%s: the file has no span, which is an X event, a B and an E, or a b and an e",
            reader->file_without_spans);
}

void trace_reader_release(struct trace_reader *reader)
{
    free(reader->names.items);
    map_release(&reader->ids_by_name);
    buffer_release(&reader->key);
}
