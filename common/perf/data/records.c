#include "common/perf/data/records.h"

#include <zstd.h>
#include <zstd_errors.h>

#include "common/base/memory.h"

enum { HEADER_SIZE = sizeof(struct perf_event_header), RECORD_LIMIT = 64 * 1024 * 1024 };
enum { PIECE_SIZE = 256 * 1024, PROGRESS_STEP = 4 * 1024 * 1024 };

void records_init(struct records *records, struct container *container)
{
    *records = (struct records){container, {container->records.length}, {container->records}};
}

/* Returns false if more bytes are needed. */
static inline bool take_record(struct record_stream *stream, const char *file,
                               struct record *record)
{
    for (;;) {
        uint64_t skipped = MIN(stream->to_skip, stream->rest.length);
        stream->rest = text_after(stream->rest, skipped);
        stream->to_skip -= skipped;

        struct binary rest = {stream->rest, file, "a record"};
        if (rest.rest.length < HEADER_SIZE)
            return false;
        uint32_t type = binary_take_u32(&rest), word = binary_take_u32(&rest);
        /* simpleperf's own records keep the high half of their size in the place of misc. */
        uint32_t size = word >> 16 | (type >= RECORD_FIRST_OF_SIMPLEPERF ? word << 16 : 0);
        if (size < HEADER_SIZE)
            binary_die(file, "a record", "is shorter than its header");
        /* These may be huge, and nothing reads them. */
        if (type >= RECORD_FIRST_OF_SIMPLEPERF && type != RECORD_EVENT_IDS) {
            stream->to_skip = size;
            continue;
        }
        if (size > RECORD_LIMIT)
            binary_die(file, "a record", "is longer than the limit of 64 MiB");
        if (size > stream->rest.length)
            return false;

        stream->rest = text_after(stream->rest, size);
        *record =
            (struct record){type, (uint16_t)word, binary_take_part(&rest, size - HEADER_SIZE)};
        if (type != RECORD_AUXTRACE)
            return true;
        stream->to_skip = binary_take_u64(&record->body);
    }
}

/* Returns room for a piece after the stream's rest. The caller adds what it wrote to that rest. */
static char *make_room(struct record_stream *stream)
{
    struct buffer *bytes = &stream->bytes;

    if ((bytes->length = stream->rest.length))
        memmove(bytes->data, stream->rest.data, bytes->length);
    char *room = buffer_reserve(bytes, PIECE_SIZE);
    stream->rest.data = bytes->data;
    return room;
}

static void unpack_some(struct records *records)
{
    ZSTD_inBuffer in = {records->packed.data, records->packed.length, 0};
    ZSTD_outBuffer out = {make_room(&records->unpacked), PIECE_SIZE, 0};

    if (!records->zstd && !(records->zstd = ZSTD_createDCtx()))
        memory_die();
    size_t status = ZSTD_decompressStream(records->zstd, &out, &in);
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
        memory_die();
    if (ZSTD_isError(status))
        binary_die(records->container->name, "zstd reports:", ZSTD_getErrorName(status));

    records->unpacked.rest.length += out.pos;
    records->packed = text_after(records->packed, in.pos);
    records->is_in_frame = status != 0;
    records->zstd_has_more = records->packed.length || (status && out.pos == out.size);
    container_limit_unpacking(records->container, records->unpacked_size += out.pos);
}

static void note_progress(struct records *records)
{
    uint64_t step = records->progress.total - records->progress.done - records->plain.rest.length;

    if (step >= PROGRESS_STEP) {
        progress_advance(&records->progress, step);
        spool_drop_pages(&records->container->spool);
    }
}

static bool is_within_record(const struct record_stream *stream)
{
    return stream->rest.length || stream->to_skip;
}

bool records_next(struct records *records, struct record *record)
{
    const char *file = records->container->name;

    for (;;) {
        if (records->zstd && take_record(&records->unpacked, file, record))
            return true;
        if (records->zstd_has_more) {
            unpack_some(records);
            continue;
        }
        if (!take_record(&records->plain, file, record))
            break;
        note_progress(records);
        if (record->type != RECORD_COMPRESSED)
            return true;
        records->packed = record->body.rest;
        records->zstd_has_more = records->packed.length;
    }
    if (is_within_record(&records->plain) || is_within_record(&records->unpacked))
        binary_die(file, "the last record", "runs past the end of the data");
    if (records->is_in_frame)
        binary_die(file, "the zstd stream", "has no end");
    ZSTD_freeDCtx(records->zstd);
    buffer_release(&records->unpacked.bytes);
    return false;
}
