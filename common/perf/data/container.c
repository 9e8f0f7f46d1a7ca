#include "common/perf/data/container.h"

#include <unistd.h>

#include "common/base/memory.h"

enum { HEADER_SIZE = 104, STREAM_HEADER_SIZE = 16, SECTION_SIZE = 16 };
enum { READ_SIZE = 256 * 1024, FREELY_UNPACKED = 256 * 1024 * 1024 };

void container_limit_unpacking(const struct container *container, uint64_t unpacked)
{
    if (unpacked > FREELY_UNPACKED &&
        unpacked / container->packing_limit > container->size_as_given)
        diag_die("%s: unpacks past the limit of 256 MiB and %u times its own size", container->name,
                 container->packing_limit);
}

void container_die_joined(const char *name)
{
    diag_die("%s: a second perf.data follows the first; give each as a file of its own", name);
}

size_t container_read(struct container *container, char *bytes, size_t size)
{
    struct source *source = container->source;
    size_t count = source ? source_read(source, bytes, size) : 0;

    if (count)
        container->size_as_given = MAX(source->progress.total, source->progress.done);
    else
        container->source = nullptr;
    return count;
}

/* A file's features come last and are needed first, so what cannot be mapped is spooled. */
static void spool_input(struct container *container, struct text start)
{
    char *piece = memory_new(READ_SIZE, 1);

    spool_add(&container->spool, start);
    for (size_t count; (count = container_read(container, piece, READ_SIZE));) {
        spool_add(&container->spool, (struct text){piece, count});
        container_limit_unpacking(container, spool_size(&container->spool));
    }
    free(piece);
    container->bytes = spool_view_all(&container->spool);
}

static void map_source(struct container *container, const struct source *source)
{
    container->source = nullptr;
    container->size_as_given = source->progress.total;
    container->spool = spool_of_file(dup(source->fd), source->progress.total, container->name);
    container->bytes = spool_view_all(&container->spool);
}

struct text container_take_section(const struct container *container, struct binary *fields,
                                   const char *what)
{
    uint64_t start = binary_take_u64(fields), length = binary_take_u64(fields);

    if (start > container->bytes.length || length > container->bytes.length - start)
        binary_die(container->name, what, "runs past the end of the file");
    return (struct text){container->bytes.data + start, length};
}

struct text container_string(const struct container *container, enum feature feature)
{
    struct binary fields = {container->features[feature], container->name, "a feature"};

    return fields.rest.data ? binary_take_padded(&fields, binary_take_u32(&fields)) : TEXT("");
}

void container_add_feature(struct container *container, struct binary body)
{
    uint64_t feature = binary_take_u64(&body);

    if (feature < FEATURE_SIMPLEPERF_FILES && !container->features[feature].data)
        container->features[feature] = arena_copy(&container->arena, body.rest);
}

static void read_features(struct container *container, struct text bits, struct text rest)
{
    struct binary list = {rest, container->name, "the list of features"};
    const char *end = rest.data;

    for (size_t n = 0; n < FEATURE_COUNT; n++) {
        if (bits.data[n / 8] >> n % 8 & 1) {
            container->features[n] = container_take_section(container, &list, "a feature");
            end = MAX(end, text_end(container->features[n]));
        }
    }
    /* simpleperf leaves spare bytes at the end. */
    if (scan_find(text_between(end, text_end(rest)), PERF_DATA_MAGIC))
        container_die_joined(container->name);
}

/* A list of features starts with an offset in the file, and no record's header reads as one. */
static bool starts_features(const struct container *container, struct text rest)
{
    return rest.length >= SECTION_SIZE && binary_u64_at(rest, 0) <= container->bytes.length;
}

static void read_header(struct container *container, struct binary header)
{
    container->attr_size = binary_take_u64(&header);
    container->attrs = container_take_section(container, &header, "the list of events");
    container->records = container_take_section(container, &header, "the data section");
    binary_take(&header, SECTION_SIZE);

    struct text rest = text_between(text_end(container->records), text_end(container->bytes));
    if (container->records.length || starts_features(container, rest)) {
        read_features(container, binary_take(&header, FEATURE_COUNT / 8), rest);
    } else {
        container->form = CONTAINER_KILLED;
        container->records = rest;
    }
}

void container_open(struct container *container, struct input *input, unsigned packing_limit)
{
    struct source *source = &input->source;
    struct text start = input_peek_raw(input, HEADER_SIZE);
    struct binary header = {start, input->name, "the header"};

    *container = (struct container){input->name, .source = source, .packing_limit = packing_limit,
                                    .size_as_given = source->progress.done, .bytes = start};
    binary_take(&header, PERF_DATA_MAGIC.length);
    uint64_t header_size = binary_take_u64(&header);
    if (source->is_whole_file && source->progress.total > READ_SIZE)
        map_source(container, source);
    if (header_size == STREAM_HEADER_SIZE) {
        container->form = CONTAINER_STREAM;
        container->records = text_after(container->bytes, STREAM_HEADER_SIZE);
        return;
    }
    if (header_size < HEADER_SIZE || start.length < HEADER_SIZE)
        binary_die(input->name, "the header", "is too short");
    if (container->source)
        spool_input(container, start);
    read_header(container, header);
}

void container_open_part(struct container *part, const struct container *whole, const char *path)
{
    struct source source;

    *part = (struct container){.form = whole->form, .packing_limit = whole->packing_limit};
    part->name = arena_copy(&part->arena, text_from(path)).data;
    source_open(&source, part->name);
    map_source(part, &source);
    part->records = part->bytes;
    source_close(&source);
}

void container_close(struct container *container)
{
    spool_release(&container->spool);
    arena_release(&container->arena);
}
