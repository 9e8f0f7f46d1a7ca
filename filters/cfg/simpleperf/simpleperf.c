#include "filters/cfg/simpleperf/simpleperf.h"

#include "filters/cfg/simpleperf/perf_records.h"
#include "filters/cfg/simpleperf/simpleperf_events.h"
#include "filters/cfg/simpleperf/simpleperf_files.h"

enum { RECENT_BITS = 14, RECENT_COUNT = 1 << RECENT_BITS, NEAR_BITS = 16 };
enum { FEATURE_ARCH = 6, PROTECTION_JIT = 0x4000, MAPS_LIMIT = 512 * 1024 * 1024 };

/* The fields that may start a sample, as bits of sample_type. */
enum sample_field { IP, PID, TIME, ADDRESS, ID = 6, CPU, PERIOD, STREAM, IDENTIFIER = 16 };
static const enum sample_field FIELD_ORDER[] = {IDENTIFIER, IP,     PID, TIME,  ADDRESS,
                                                ID,         STREAM, CPU, PERIOD};

struct mapping {
    enum code_kind kind;
    struct code_file *file;
    uint64_t bias;
};

/* Samples come back to few places, and a search of thousands of maps is slow. */
struct recent_map {
    struct range range;
    uint64_t change_count; /* it is out of date once the reader's has moved on */
    uint32_t pid;
};

struct reader {
    struct perf_data data;
    struct simpleperf_events events;
    struct simpleperf_files files;
    struct map processes; /* ranges of mappings, by pid */
    struct range_store store;
    struct offset_sums sums; /* by address in a file; each sum is given its symbol at the end */

    struct recent_map *recent; /* RECENT_COUNT of them, by a hash of pid and address */
    uint64_t change_count;
};

static struct ranges *change_maps(struct reader *reader, uint32_t pid)
{
    if (reader->store.arena.size + reader->processes.arena.size > MAPS_LIMIT)
        diag_die("%s: its processes and their maps need more than the limit of 512 MiB",
                 reader->data.name);
    reader->change_count++;
    return map_get(&reader->processes, MAP_KEY(pid), sizeof(struct ranges), NULL);
}

static void read_map(struct reader *reader, struct perf_record *record)
{
    enum { DEVICE_AND_INODE = 24 };
    struct binary *body = &record->body;
    uint32_t pid = (uint32_t)binary_take_u64(body), protection = 0;
    uint64_t start = binary_take_u64(body), length = binary_take_u64(body);
    uint64_t offset = binary_take_u64(body);

    if (record->type == RECORD_MMAP2) {
        binary_take(body, DEVICE_AND_INODE);
        protection = (uint32_t)binary_take_u64(body);
    }
    struct code_file *file = simpleperf_files_get(&reader->files, binary_take_string(body));
    struct mapping *mapping = arena_new(&reader->store.arena, sizeof *mapping);
    *mapping = (struct mapping){protection & PROTECTION_JIT ? CODE_JIT : file->kind, file,
                                code_file_bias(file, start, offset)};
    ranges_set(&reader->store, change_maps(reader, pid), start, length, mapping);
}

static void read_fork(struct reader *reader, struct binary *body)
{
    uint32_t pid = binary_take_u32(body), parent = binary_take_u32(body);

    if (pid != parent) {
        struct ranges copy = ranges_copy(&reader->store, change_maps(reader, parent));
        *change_maps(reader, pid) = copy;
    }
}

static const struct mapping *find_mapping(struct reader *reader, uint32_t pid, uint64_t ip)
{
    struct recent_map *recent =
        &reader->recent[((ip >> NEAR_BITS) + pid) * GOLDEN_RATIO >> (64 - RECENT_BITS)];

    if (recent->change_count != reader->change_count || pid != recent->pid ||
        ip < recent->range.start || ip > recent->range.last) {
        const struct ranges *maps = map_find(&reader->processes, MAP_KEY(pid));
        *recent = (struct recent_map){ranges_find(maps ? maps : &(struct ranges){0}, ip),
                                      reader->change_count, pid};
    }
    return recent->range.value;
}

static void read_sample(struct reader *reader, struct perf_record *record)
{
    uint64_t fields[IDENTIFIER + 1], present = reader->events.sample_type;

#pragma GCC unroll 9
    for (size_t i = 0; i < COUNT_OF(FIELD_ORDER); i++) {
        enum sample_field field = FIELD_ORDER[i];
        fields[field] = present >> field & 1 ? binary_take_u64(&record->body) : field == PERIOD;
    }
    struct profile_event *event =
        simpleperf_events_find(&reader->events, fields[present >> ID & 1 ? ID : IDENTIFIER]);
    if (!event)
        return;
    const struct mapping *mapping =
        record->is_kernel ? NULL : find_mapping(reader, (uint32_t)fields[PID], fields[IP]);
    if (mapping && mapping->kind == CODE_COMPILED)
        offset_sums_add(&reader->sums,
                        (struct offset_key){mapping->file, event, fields[IP] + mapping->bias},
                        fields[PERIOD]);
    else
        event->totals[mapping ? mapping->kind : CODE_OTHER] += fields[PERIOD];
}

static void read_records(struct reader *reader)
{
    struct perf_records records = perf_records_of(&reader->data);

    for (struct perf_record record; perf_records_next(&records, &record);) {
        if (record.type == RECORD_SAMPLE)
            read_sample(reader, &record);
        else if ((record.type == RECORD_MMAP || record.type == RECORD_MMAP2) && !record.is_kernel)
            read_map(reader, &record);
        else if (record.type == RECORD_FORK)
            read_fork(reader, &record.body);
        else if (record.type == RECORD_EVENT_IDS)
            simpleperf_events_add_ids(&reader->events, &record.body);
    }
}

static void add_sums(struct profile *profile, struct offset_sums *sums)
{
    offset_sums_flush(sums);
    MAP_FOR_EACH (uint128, sum, &sums->map) {
        struct offset_key key = offset_sums_key_of(sum);
        const struct code_file *file = key.code;
        struct profile_symbol *symbol = ranges_find(&file->symbols, key.offset).value;
        profile_add(profile, key.event, symbol, symbol ? key.offset - symbol->place.start : 0,
                    *sum);
    }
}

static void read_machine(struct profile *profile, const struct perf_data *data)
{
    struct buffer scratch = {0};
    struct binary fields = perf_data_view(data, data->features[FEATURE_ARCH], "the arch", &scratch);
    struct text padded = binary_take(&fields, binary_take_u32(&fields));

    profile_set_machine(profile, (struct text){padded.data, strnlen(padded.data, padded.length)});
    buffer_release(&scratch);
}

void simpleperf_read(struct profile *profile, struct input *input)
{
    struct reader reader = {.recent = memory_new(RECENT_COUNT, sizeof *reader.recent)};

    perf_data_open(&reader.data, input);
    simpleperf_files_read(&reader.files, &reader.data, profile);
    simpleperf_events_read(&reader.events, &reader.data, profile);
    if (reader.data.has_feature[FEATURE_ARCH])
        read_machine(profile, &reader.data);
    read_records(&reader);
    add_sums(profile, &reader.sums);

    spool_release(&reader.data.bytes);
    simpleperf_events_release(&reader.events);
    simpleperf_files_release(&reader.files);
    map_release(&reader.processes);
    free(reader.recent);
    arena_release(&reader.store.arena);
    map_release(&reader.sums.map);
}
