#include "common/perf/data/records.h"

#include <zstd.h>
#include <zstd_errors.h>

#include "common/base/memory.h"

enum { RECORD_LIMIT = 64 * 1024 * 1024, PIECE_SIZE = 256 * 1024 };

/* perf fills a compressed record to 64 KiB less its header, whose size differs by version. */
enum { FULL_BODY = 64 * 1024 - 32 };

/* Both tools may add types, which are skipped, but no real type has any other of these bits. */
enum { TYPE_BITS = RECORD_FIRST_OF_SIMPLEPERF | 0xff };

/* Returns room for `size` bytes after the stream's rest. The caller adds to that rest's length. */
static char *make_room(struct record_stream *stream, size_t size)
{
    struct buffer *bytes = &stream->bytes;

    if ((bytes->length = stream->rest.length) && bytes->data != stream->rest.data)
        memmove(bytes->data, stream->rest.data, bytes->length);
    char *room = buffer_reserve(bytes, size);
    stream->rest.data = bytes->data;
    return room;
}

static void append(struct record_stream *stream, struct text bytes)
{
    memcpy(make_room(stream, bytes.length), bytes.data, bytes.length);
    stream->rest.length += bytes.length;
}

void records_init(struct records *records, struct container *container)
{
    *records = (struct records){container, {TEXT("")}, {TEXT("")}, {TEXT("")}};
    if (container->source)
        append(&records->plain, container->records);
    else
        records->plain.rest = container->records;
}

static void check_header(struct text start, uint32_t type, uint32_t size, const char *file)
{
    if (size < RECORD_HEADER_SIZE)
        binary_die(file, "a record", "is shorter than its header");
    if (type && !(type & ~TYPE_BITS))
        return;
    if (text_starts_with(start, PERF_DATA_MAGIC))
        container_die_joined(file);
    binary_die(file, "a record", "is of no known type");
}

/* simpleperf's other records may be huge, and nothing reads them. */
static bool is_wanted(uint32_t type)
{
    return type < RECORD_FIRST_OF_SIMPLEPERF || (type >= RECORD_SPLIT && type <= RECORD_EVENT_IDS);
}

/* Returns false if more bytes are needed. */
INLINE bool take_record(struct record_stream *stream, const char *file, struct record *record)
{
    for (;;) {
        uint64_t skipped = MIN(stream->to_skip, stream->rest.length);
        stream->rest = text_after(stream->rest, skipped);
        stream->to_skip -= skipped;

        struct binary rest = {stream->rest, file, "a record"};
        if (rest.rest.length < RECORD_HEADER_SIZE)
            return false;
        uint32_t type = binary_take_u32(&rest), word = binary_take_u32(&rest);
        /* simpleperf's own records keep the high half of their size in the place of misc. */
        uint32_t size = word >> 16 | (type >= RECORD_FIRST_OF_SIMPLEPERF ? word << 16 : 0);
        check_header(stream->rest, type, size, file);
        if (!is_wanted(type)) {
            stream->to_skip = size;
            continue;
        }
        if (size > RECORD_LIMIT)
            binary_die(file, "a record", "is longer than the limit of 64 MiB");
        if (size > stream->rest.length)
            return false;

        stream->rest = text_after(stream->rest, size);
        /* Samples with stacks are far apart, but all of one size. */
        __builtin_prefetch(stream->rest.data + MIN((size_t)3 * size, stream->rest.length));
        *record = (struct record){type, (uint16_t)word,
                                  binary_take_part(&rest, size - RECORD_HEADER_SIZE)};
        /* Data follows these two that their size does not count. */
        if (type == RECORD_AUXTRACE)
            stream->to_skip = binary_take_u64(&record->body);
        else if (type == RECORD_TRACING_DATA)
            stream->to_skip = binary_take_u32(&record->body);
        return true;
    }
}

static void unpack_some(struct records *records)
{
    ZSTD_inBuffer in = {records->packed.data, records->packed.length, 0};
    ZSTD_outBuffer out = {make_room(&records->unpacked, PIECE_SIZE), PIECE_SIZE, 0};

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

static bool read_some(struct records *records)
{
    struct record_stream *plain = &records->plain;

    if (!records->container->source)
        return false;
    size_t count = container_read(records->container, make_room(plain, PIECE_SIZE), PIECE_SIZE);
    plain->rest.length += count;
    return count;
}

/* The bodies of all compressed records form one zstd stream. */
INLINE bool next_unpacked(struct records *records, struct record *record)
{
    const char *file = records->container->name;

    for (;;) {
        if (records->zstd && take_record(&records->unpacked, file, record))
            return true;
        if (records->zstd_has_more) {
            unpack_some(records);
        } else if (!take_record(&records->plain, file, record)) {
            if (!read_some(records))
                return false;
        } else if (record->type == RECORD_COMPRESSED || record->type == RECORD_COMPRESSED_PADDED) {
            struct binary *body = &record->body;
            records->packed = record->type == RECORD_COMPRESSED
                                  ? body->rest
                                  : binary_take(body, binary_take_u64(body));
            records->zstd_has_more = records->packed.length;
            records->was_full = records->packed.length >= FULL_BODY;
        } else {
            record->home = records->plain.bytes.data ? nullptr : &records->container->spool;
            return true;
        }
    }
}

static bool is_within_record(const struct record_stream *stream)
{
    return stream->rest.length || stream->to_skip;
}

static void finish(struct records *records)
{
    const struct container *container = records->container;
    /* What does not fit a compressed record waits in perf for more samples, even at the end. */
    bool is_unflushed = records->was_full && records->is_in_frame;
    bool is_cut = is_within_record(&records->plain) || is_within_record(&records->joined) ||
                  (is_within_record(&records->unpacked) && !is_unflushed);

    if (is_cut && container->form == CONTAINER_FINISHED)
        binary_die(container->name, "the last record", "runs past the end of the data");
    if (is_cut && container->form == CONTAINER_STREAM)
        diag_warn("%s: the stream is cut short; it is read up to its last whole record",
                  container->name);
    /* Linux perf never ends its zstd stream. */
    if (records->is_in_frame && container_is_simpleperf(container))
        binary_die(container->name, "the zstd stream", "has no end");
    if (is_unflushed && !is_cut)
        diag_warn("%s: perf left its last samples unwritten, up to 128 KiB of them; record "
                  "without -z to have all",
                  container->name);
    ZSTD_freeDCtx(records->zstd);
    buffer_release(&records->plain.bytes);
    buffer_release(&records->unpacked.bytes);
    buffer_release(&records->joined.bytes);
}

/* simpleperf splits a record that is too long, and the bodies of the pieces make it up. */
bool records_next(struct records *records, struct record *record)
{
    const char *file = records->container->name;

    while (!records->joined.rest.length || !take_record(&records->joined, file, record)) {
        if (!next_unpacked(records, record)) {
            finish(records);
            return false;
        }
        if (record->type == RECORD_SPLIT)
            append(&records->joined, record->body.rest);
        else if (is_within_record(&records->joined))
            binary_die(file, "a split record", "lacks a piece");
        else
            break;
    }
    return true;
}
