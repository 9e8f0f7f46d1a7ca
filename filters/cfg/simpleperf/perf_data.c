#include "filters/cfg/simpleperf/perf_data.h"

#include <unistd.h>

#include "common/base/memory.h"

enum {
    HEADER_SIZE = 104,
    EXTENT_SIZE = 16,
    READ_SIZE = 256 * 1024,
    FREELY_UNPACKED = 256 * 1024 * 1024,
    PACKING_LIMIT = 200,
};

void perf_data_limit_unpacking(const struct perf_data *data, uint64_t unpacked)
{
    if (unpacked > FREELY_UNPACKED && unpacked / PACKING_LIMIT > data->size_as_given)
        diag_die("%s: unpacks past the limit of 256 MiB and %d times its own size", data->name,
                 PACKING_LIMIT);
}

/* The symbols come last, so what cannot be read twice is kept. */
static void spool_input(struct perf_data *data, struct input *input, struct text start)
{
    struct buffer piece = {0};

    spool_add(&data->bytes, start);
    while ((piece.length =
                source_read(&input->source, buffer_reserve(&piece, READ_SIZE), READ_SIZE))) {
        spool_add(&data->bytes, buffer_text(&piece));
        piece.length = 0;
        data->size_as_given = input->source.progress.done;
        perf_data_limit_unpacking(data, spool_size(&data->bytes));
    }
    buffer_release(&piece);
}

static struct extent check_extent(const struct perf_data *data, struct extent extent,
                                  const char *what)
{
    uint64_t size = spool_size(&data->bytes);

    if (extent.start > size || extent.length > size - extent.start)
        binary_die(data->name, what, "runs past the end of the file");
    return extent;
}

struct extent perf_data_take_extent(const struct perf_data *data, struct binary *fields,
                                    const char *what)
{
    uint64_t start = binary_take_u64(fields);
    return check_extent(data, (struct extent){start, binary_take_u64(fields)}, what);
}

struct binary perf_data_view(const struct perf_data *data, struct extent extent, const char *what,
                             struct buffer *scratch)
{
    return (struct binary){spool_view(&data->bytes, check_extent(data, extent, what), scratch),
                           data->name, what};
}

static void read_features(struct perf_data *data, struct text bits)
{
    struct extent entry = {data->records.start + data->records.length, EXTENT_SIZE};
    struct buffer scratch = {0};

    for (size_t n = 0; n < PERF_DATA_FEATURE_COUNT; n++) {
        data->has_feature[n] = bits.data[n / 8] >> n % 8 & 1;
        if (data->has_feature[n]) {
            struct binary fields = perf_data_view(data, entry, "the list of features", &scratch);
            data->features[n] = perf_data_take_extent(data, &fields, "a feature");
            entry.start += EXTENT_SIZE;
        }
    }
    buffer_release(&scratch);
}

void perf_data_open(struct perf_data *data, struct input *input)
{
    const struct source *source = &input->source;
    struct text start = input_peek_raw(input, HEADER_SIZE);
    struct binary header = {start, input->name, "the header"};

    *data = (struct perf_data){.name = input->name};
    binary_take_u64(&header);
    uint64_t header_size = binary_take_u64(&header);
    if (header_size == EXTENT_SIZE)
        diag_die("%s: a stream of Linux perf has no symbols; pass it through perf script",
                 data->name);
    if (header_size < HEADER_SIZE || start.length < HEADER_SIZE)
        binary_die(data->name, "the header", "is too short");

    if (source->is_whole_file)
        data->bytes = spool_of_file(dup(source->fd), source->progress.total, data->name);
    else
        spool_input(data, input, start);
    data->size_as_given = MAX(source->progress.total, source->progress.done);

    data->attr_size = binary_take_u64(&header);
    data->attrs = perf_data_take_extent(data, &header, "the list of events");
    data->records = perf_data_take_extent(data, &header, "the data section");
    binary_take(&header, EXTENT_SIZE);
    read_features(data, binary_take(&header, PERF_DATA_FEATURE_COUNT / 8));
}
