/*
 * Stacks are sorted without being spelled out. Each name makes two tokens: with the ';' that
 * follows a caller, and bare as a leaf. Stacks sort as the lists of their tokens' ranks do.
 */
#include "common/stacks/folded_writer.h"

#include "common/base/memory.h"
#include "common/base/sort.h"
#include "common/io/output.h"

enum { FETCH_AHEAD = 8, CACHE_LINE = 64 };

/* One stack to be printed. Its weights are stored after its frames. */
struct stack_record {
    uint32_t depth;
    uint32_t frames[]; /* root first: ids, until they are replaced by big-endian ranks */
};

struct writer {
    const struct folded_output *output;
    struct arena arena;
    uint32_t *ranks; /* the caller's token of id n is at 2n, and the leaf's at 2n + 1 */
    struct text *tokens_by_rank;
    struct buffer line;
    ARRAY(size_t) starts; /* the offset of each frame in `line`, and of its end */
};

static size_t offset_of_weights(size_t depth)
{
    const size_t alignment = alignof(struct decimal);
    return (sizeof(struct stack_record) + depth * sizeof(uint32_t) + alignment - 1) & -alignment;
}

struct decimal *stack_record_weights(struct stack_record *record)
{
    return (void *)((char *)record + offset_of_weights(record->depth));
}

struct stack_record *stack_record_new(struct arena *arena, const frame_id *frames, size_t depth,
                                      size_t weight_count)
{
    struct stack_record *record =
        arena_new(arena, offset_of_weights(depth) + weight_count * sizeof(struct decimal));

    record->depth = (uint32_t)depth;
    for (size_t i = 0; i < depth; i++)
        record->frames[i] = frames[depth - 1 - i];
    return record;
}

static struct text token_key(const void *token)
{
    return *(const struct text *)token;
}

static struct text record_key(const void *item)
{
    const struct stack_record *record = item;
    return (struct text){(const char *)record->frames, record->depth * sizeof *record->frames};
}

static void rank_tokens(struct writer *writer)
{
    struct arena *arena = &writer->arena;
    size_t count = 2 * writer->output->name_count;
    struct text *keys = arena_new(arena, count * sizeof *keys);
    void **sorted = arena_new(arena, count * sizeof *sorted);

    for (size_t i = 0; i < count; i += 2) {
        struct text name = writer->output->names[i / 2];
        char *copy = memcpy(arena_new(arena, name.length + 2), name.data, name.length);
        /* '!' stands for the next frame, which sorts after the space in a name like "a; b". */
        copy[name.length] = ';';
        copy[name.length + 1] = '!';
        keys[i] = (struct text){copy, name.length + 2};
        keys[i + 1] = (struct text){copy, name.length};
    }
    for (size_t i = 0; i < count; i++)
        sorted[i] = &keys[i];
    sort_pointers_by_text(sorted, count, token_key);
    writer->ranks = arena_new(arena, count * sizeof *writer->ranks);
    writer->tokens_by_rank = arena_new(arena, count * sizeof *writer->tokens_by_rank);
    for (size_t rank = 0; rank < count; rank++) {
        size_t i = (size_t)((struct text *)sorted[rank] - keys);
        writer->ranks[i] = htobe32((uint32_t)rank);
        writer->tokens_by_rank[rank] = (struct text){keys[i].data, keys[i].length - (i % 2 == 0)};
    }
}

static void rank_frames(const struct writer *writer, struct stack_record *record)
{
    const uint32_t *ranks = writer->ranks;
    size_t leaf = record->depth - 1;

    for (size_t at = 0; at < leaf; at++)
        record->frames[at] = ranks[2 * (size_t)record->frames[at]];
    record->frames[leaf] = ranks[2 * (size_t)record->frames[leaf] + 1];
}

static size_t count_shared_frames(const struct stack_record *a, const struct stack_record *b)
{
    size_t depth = MIN(a->depth, b->depth), shared = 0;

    while (shared < depth && a->frames[shared] == b->frames[shared])
        shared++;
    return shared;
}

/* A stack ends in a leaf's token, so it is no prefix of another. */
static bool comes_before(const struct stack_record *a, const struct stack_record *b)
{
    size_t at = count_shared_frames(a, b);
    return at < a->depth && be32toh(a->frames[at]) < be32toh(b->frames[at]);
}

INLINE void prefetch_ahead(void *const *records, size_t index, size_t count)
{
    for (size_t line = 0; line < 3 && index + FETCH_AHEAD < count; line++)
        __builtin_prefetch((char *)records[index + FETCH_AHEAD] + line * CACHE_LINE);
}

/*
 * Pruned stacks mostly come in order. Two neighbours that are out of order are both set aside as
 * strays. Only the strays are sorted, and then they are merged back in.
 */
static void sort_records(const struct writer *writer)
{
    void **records = writer->output->records;
    size_t count = writer->output->record_count, kept = 0, stray_count = 0;
    void **strays = memory_new(count, sizeof *strays);

    for (size_t i = 0; i < count; i++) {
        rank_frames(writer, records[i]);
        if (kept && comes_before(records[i], records[kept - 1])) {
            strays[stray_count++] = records[--kept];
            strays[stray_count++] = records[i];
        } else {
            records[kept++] = records[i];
        }
    }
    sort_pointers_by_text(strays, stray_count, record_key);
    while (stray_count) {
        bool stray_is_last = !kept || comes_before(records[kept - 1], strays[stray_count - 1]);
        records[--count] = stray_is_last ? strays[--stray_count] : records[--kept];
    }
    free(strays);
}

/* writer->line still holds the text of the first `shared` frames, from the line before. */
static void print_line(struct writer *writer, struct stack_record *record, size_t shared)
{
    struct buffer *out = output_buffer(), *line = &writer->line;

    ARRAY_RESERVE(&writer->starts, record->depth + (size_t)1);
    line->length = shared ? writer->starts.items[shared] : 0;
    for (size_t at = shared; at < record->depth; at++) {
        buffer_add(line, writer->tokens_by_rank[be32toh(record->frames[at])]);
        writer->starts.items[at + 1] = line->length;
    }
    buffer_add(out, buffer_text(line));
    for (size_t i = 0; i < writer->output->weight_count; i++) {
        buffer_add_byte(out, ' ');
        decimal_format(out, stack_record_weights(record)[i]);
    }
    buffer_add_byte(out, '\n');
    output_drain();
}

static void print_records(struct writer *writer)
{
    void *const *records = writer->output->records;
    size_t count = writer->output->record_count, shared = 0;

    for (size_t i = 0; i < count; i++) {
        struct stack_record *record = records[i];
        size_t shared_with_next = i + 1 < count ? count_shared_frames(record, records[i + 1]) : 0;

        prefetch_ahead(records, i, count);
        if (shared_with_next == record->depth) {
            for (size_t at = 0; at < writer->output->weight_count; at++)
                decimal_add(&stack_record_weights(records[i + 1])[at],
                            stack_record_weights(record)[at]);
        } else {
            print_line(writer, record, shared);
            shared = shared_with_next;
        }
    }
}

void folded_writer_print(const struct folded_output *output)
{
    struct writer writer = {.output = output};

    rank_tokens(&writer);
    sort_records(&writer);
    print_records(&writer);
    arena_release(&writer.arena);
    buffer_release(&writer.line);
    free(writer.starts.items);
}
