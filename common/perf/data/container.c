#include "common/perf/data/container.h"

#include <unistd.h>

#include "common/base/memory.h"

enum { HEADER_SIZE = 104, SECTION_SIZE = 16, READ_SIZE = 256 * 1024 };
enum { FREELY_UNPACKED = 256 * 1024 * 1024, PACKING_LIMIT = 200 };

void container_limit_unpacking(const struct container *container, uint64_t unpacked)
{
    if (unpacked > FREELY_UNPACKED && unpacked / PACKING_LIMIT > container->size_as_given)
        diag_die("%s: unpacks past the limit of 256 MiB and %d times its own size", container->name,
                 PACKING_LIMIT);
}

/* The features come last and are needed first, so an input that cannot be mapped is spooled. */
static void spool_input(struct container *container, struct input *input, struct text start)
{
    char *piece = memory_new(READ_SIZE, 1);

    spool_add(&container->spool, start);
    for (size_t count; (count = source_read(&input->source, piece, READ_SIZE));) {
        spool_add(&container->spool, (struct text){piece, count});
        container->size_as_given = input->source.progress.done;
        container_limit_unpacking(container, spool_size(&container->spool));
    }
    free(piece);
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

static void read_features(struct container *container, struct text bits)
{
    struct binary list = {text_between(text_end(container->records), text_end(container->bytes)),
                          container->name, "the list of features"};

    for (size_t n = 0; n < FEATURE_COUNT; n++)
        if (bits.data[n / 8] >> n % 8 & 1)
            container->features[n] = container_take_section(container, &list, "a feature");
}

void container_open(struct container *container, struct input *input)
{
    const struct source *source = &input->source;
    struct text start = input_peek_raw(input, HEADER_SIZE);
    struct binary header = {start, input->name, "the header"};

    *container = (struct container){.name = input->name};
    binary_take(&header, PERF_DATA_MAGIC.length);
    uint64_t header_size = binary_take_u64(&header);
    if (header_size == SECTION_SIZE)
        diag_die("%s: a stream of Linux perf has no symbols; pass it through perf script",
                 input->name);
    if (header_size < HEADER_SIZE || start.length < HEADER_SIZE)
        binary_die(input->name, "the header", "is too short");

    if (source->is_whole_file && source->progress.total > start.length)
        container->spool = spool_of_file(dup(source->fd), source->progress.total, input->name);
    else
        spool_input(container, input, start);
    container->bytes = spool_view_all(&container->spool);
    container->size_as_given = MAX(source->progress.total, source->progress.done);

    container->attr_size = binary_take_u64(&header);
    container->attrs = container_take_section(container, &header, "the list of events");
    container->records = container_take_section(container, &header, "the data section");
    binary_take(&header, SECTION_SIZE);
    read_features(container, binary_take(&header, FEATURE_COUNT / 8));
}
