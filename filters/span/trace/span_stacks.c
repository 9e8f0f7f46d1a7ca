#include "filters/span/trace/span_stacks.h"

enum { DEPTH_LIMIT = 65536 };

struct open_span {
    trace_time end;
    trace_time first_end; /* the earliest end of this span and those outside it */
    uint64_t self_time;   /* on that stack, and not yet in the table */
};

/* Gives a name the form of a frame, which no reader of folded stacks can take for anything else. */
static frame_id intern_frame(struct span_stacks *stacks, struct text name)
{
    struct buffer *frame = &stacks->frame;

    buffer_set(frame, name);
    for (size_t i = 0; i < frame->length; i++)
        if ((unsigned char)frame->data[i] < ' ' || frame->data[i] == '\x7f')
            frame->data[i] = ' ';
    struct text trimmed = text_trim(buffer_text(frame)), rest = trimmed;
    if (decimal_is_well_formed(text_take_last_word(&rest)) && rest.length)
        frame->data[text_end(rest) - 1 - frame->data] = '_';
    return stack_table_intern(&stacks->table, trimmed.length ? trimmed : TEXT(UNNAMED));
}

static frame_id *frame_at(const struct span_stacks *stacks, size_t depth)
{
    return &stacks->frames[DEPTH_LIMIT - depth];
}

static void push(struct span_stacks *stacks, frame_id frame, trace_time end)
{
    trace_time first_end = MIN(end, stacks->open[stacks->depth].first_end);

    stacks->open[++stacks->depth] = (struct open_span){end, first_end};
    *frame_at(stacks, stacks->depth) = frame;
}

/* Pops the spans that end now. A span that started inside them and goes on is pushed again. */
static void close_spans(struct span_stacks *stacks)
{
    size_t last = stacks->depth;

    for (; stacks->depth && stacks->open[stacks->depth].first_end == stacks->now; stacks->depth--) {
        uint64_t self_time = stacks->open[stacks->depth].self_time;
        if (self_time)
            stack_table_weight(&stacks->table, frame_at(stacks, stacks->depth), stacks->depth + 1)
                ->whole += self_time;
    }
    for (size_t depth = stacks->depth + 1; depth <= last; depth++)
        if (stacks->open[depth].end > stacks->now)
            push(stacks, *frame_at(stacks, depth), stacks->open[depth].end);
}

static void advance_to(struct span_stacks *stacks, trace_time time)
{
    while (stacks->depth) {
        struct open_span *last = &stacks->open[stacks->depth];
        trace_time until = MIN(time, last->first_end);

        last->self_time += until - stacks->now;
        stacks->now = until;
        if (last->first_end > time)
            break;
        close_spans(stacks);
    }
    stacks->now = time;
}

static void add_thread(void *self, const struct trace_thread *thread)
{
    struct span_stacks *stacks = self;

    for (size_t id = stacks->frames_by_name.count; id < stacks->reader->names.count; id++)
        *ARRAY_PUSH(&stacks->frames_by_name) =
            intern_frame(stacks, stacks->reader->names.items[id]);
    *frame_at(stacks, 0) = intern_frame(stacks, thread->name);
    for (size_t i = 0; i < thread->span_count; i++) {
        const struct span *span = &thread->spans[i];

        advance_to(stacks, span->start);
        if (stacks->depth == DEPTH_LIMIT)
            diag_die("%s: a thread has more open spans than the limit of 65,536", thread->file);
        push(stacks, stacks->frames_by_name.items[mark_name(span->mark)], span_end(span));
    }
    advance_to(stacks, UINT64_MAX);
}

struct span_sink span_stacks_init(struct span_stacks *stacks, const struct trace_reader *reader)
{
    *stacks = (struct span_stacks){
        .reader = reader,
        .open = memory_resize(nullptr, DEPTH_LIMIT + 1, sizeof *stacks->open),
        .frames = memory_resize(nullptr, DEPTH_LIMIT + 1, sizeof *stacks->frames),
    };
    stacks->open[0].first_end = UINT64_MAX;
    return (struct span_sink){stacks, add_thread};
}

void span_stacks_release(struct span_stacks *stacks)
{
    stack_table_release(&stacks->table);
    free(stacks->frames_by_name.items);
    buffer_release(&stacks->frame);
    free(stacks->open);
    free(stacks->frames);
}
