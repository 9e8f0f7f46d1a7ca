#include "filters/cfg/simpleperf/perf_records.h"

#include <zstd.h>
#include <zstd_errors.h>

#include "common/base/memory.h"

enum { RECORD_AUXTRACE = 71, RECORD_COMPRESSED = 81, FIRST_OF_SIMPLEPERF = 32768 };
enum { HEADER_SIZE = 8, CPU_MODE = 7, KERNEL_MODE = 1 };
enum { UNPACK_SIZE = 256 * 1024, RECORD_LIMIT = 64 * 1024 * 1024 };

/* Drops what has been taken, and returns the buffer to add to. */
static struct buffer *make_room(struct record_stream *stream)
{
    struct buffer *bytes = &stream->bytes;

    if (stream->taken) {
        bytes->length -= stream->taken;
        memmove(bytes->data, bytes->data + stream->taken, bytes->length);
        stream->taken = 0;
    }
    return bytes;
}

/* Returns false if more bytes are needed. */
static inline bool take_record(struct record_stream *stream, const char *file,
                               struct perf_record *record)
{
    for (;;) {
        uint64_t skipped = MIN(stream->to_skip, stream->bytes.length - stream->taken);
        stream->taken += skipped;
        stream->to_skip -= skipped;

        struct binary rest = {text_after(buffer_text(&stream->bytes), stream->taken), file,
                              "a record"};
        if (rest.rest.length < HEADER_SIZE)
            return false;
        uint32_t type = binary_take_u32(&rest), word = binary_take_u32(&rest);
        uint32_t size = word >> 16 | (type >= FIRST_OF_SIMPLEPERF ? word << 16 : 0);
        if (size < HEADER_SIZE)
            binary_die(file, "a record", "is shorter than its header");
        /* These may be huge, and nothing reads them. */
        if (type >= FIRST_OF_SIMPLEPERF && type != RECORD_EVENT_IDS) {
            stream->to_skip = size;
            continue;
        }
        if (size > RECORD_LIMIT)
            binary_die(file, "a record", "is longer than the limit of 64 MiB");
        if (size - HEADER_SIZE > rest.rest.length)
            return false;

        stream->taken += size;
        *record = (struct perf_record){type, (word & CPU_MODE) == KERNEL_MODE,
                                       binary_take_part(&rest, size - HEADER_SIZE)};
        if (type != RECORD_AUXTRACE)
            return true;
        stream->to_skip = binary_take_u64(&record->body);
    }
}

static void unpack_some(struct perf_records *records)
{
    struct buffer *bytes = make_room(&records->unpacked);
    ZSTD_inBuffer in = {records->packed.data, records->packed.length, 0};
    ZSTD_outBuffer out = {buffer_reserve(bytes, UNPACK_SIZE), UNPACK_SIZE, 0};

    if (!records->zstd && !(records->zstd = ZSTD_createDCtx()))
        memory_die();
    size_t status = ZSTD_decompressStream(records->zstd, &out, &in);
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
        memory_die();
    if (ZSTD_isError(status))
        binary_die(records->data->name, "zstd reports:", ZSTD_getErrorName(status));

    bytes->length += out.pos;
    records->packed = text_after(records->packed, in.pos);
    records->is_in_frame = status != 0;
    records->zstd_has_more = records->packed.length || (status && out.pos == out.size);
    perf_data_limit_unpacking(records->data, records->unpacked_size += out.pos);
}

static bool is_between_records(const struct record_stream *stream)
{
    return stream->taken == stream->bytes.length && !stream->to_skip;
}

static void finish(struct perf_records *records)
{
    if (!is_between_records(&records->plain) || !is_between_records(&records->unpacked))
        binary_die(records->data->name, "the last record", "runs past the end of the data");
    if (records->is_in_frame)
        binary_die(records->data->name, "the zstd stream", "has no end");
    ZSTD_freeDCtx(records->zstd);
    buffer_release(&records->plain.bytes);
    buffer_release(&records->unpacked.bytes);
}

bool perf_records_next(struct perf_records *records, struct perf_record *record)
{
    const struct perf_data *data = records->data;

    for (;;) {
        if (records->zstd && take_record(&records->unpacked, data->name, record))
            return true;
        if (records->zstd_has_more) {
            unpack_some(records);
        } else if (take_record(&records->plain, data->name, record)) {
            if (record->type != RECORD_COMPRESSED)
                return true;
            records->packed = record->body.rest;
            records->zstd_has_more = records->packed.length;
        } else if (records->unread.length) {
            struct extent piece = extent_take_piece(&records->unread);
            spool_copy(&data->bytes, piece, make_room(&records->plain));
            progress_advance(&records->progress, piece.length);
        } else {
            finish(records);
            return false;
        }
    }
}
