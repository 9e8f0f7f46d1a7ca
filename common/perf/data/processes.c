#include "common/perf/data/processes.h"

enum { RECENT_BITS = 14, NEAR_BITS = 16, PROTECTION_JIT = 0x4000, MAPS_LIMIT = 512 * 1024 * 1024 };

/* Samples come back to few places, and a search of thousands of maps is slow. */
struct recent_map {
    struct range range;
    uint64_t change_count; /* the entry is out of date once that of the processes has moved on */
    uint32_t pid;
};

void processes_init(struct processes *processes, struct map *files)
{
    *processes = (struct processes){
        files, .recent = memory_new(1 << RECENT_BITS, sizeof *processes->recent)};
}

static struct ranges *change_maps(struct processes *processes, uint32_t pid)
{
    processes->change_count++;
    return map_get(&processes->by_pid, MAP_KEY(pid), sizeof(struct ranges), NULL);
}

static void read_map(struct processes *processes, struct record *record)
{
    enum { DEVICE_AND_INODE = 24 };
    struct binary *body = &record->body;
    uint32_t pid = (uint32_t)binary_take_u64(body), protection = 0;
    uint64_t start = binary_take_u64(body), length = binary_take_u64(body);
    uint64_t offset = binary_take_u64(body);

    if (record->type == PERF_RECORD_MMAP2) {
        binary_take(body, DEVICE_AND_INODE);
        protection = (uint32_t)binary_take_u64(body);
    }
    struct code_file *file = code_files_get(processes->files, binary_take_string(body));
    struct mapping *mapping = arena_new(&processes->store.arena, sizeof *mapping);
    *mapping =
        (struct mapping){file, code_file_bias(file, start, offset), protection & PROTECTION_JIT};
    ranges_set(&processes->store, change_maps(processes, pid), start, length, mapping);
}

static void read_fork(struct processes *processes, struct binary *body)
{
    uint32_t pid = binary_take_u32(body), parent = binary_take_u32(body);

    if (pid != parent) {
        struct ranges copy = ranges_copy(&processes->store, change_maps(processes, parent));
        *change_maps(processes, pid) = copy;
    }
}

void processes_learn(struct processes *processes, struct record *record)
{
    if (processes->store.arena.size + processes->by_pid.arena.size > MAPS_LIMIT)
        diag_die("%s: its processes and their maps need more than the limit of 512 MiB",
                 record->body.file);
    if (record->type == PERF_RECORD_FORK)
        read_fork(processes, &record->body);
    else if ((record->type == PERF_RECORD_MMAP || record->type == PERF_RECORD_MMAP2) &&
             !record_is_of_kernel(record))
        read_map(processes, record);
}

const struct mapping *processes_find_map(struct processes *processes, uint32_t pid,
                                         uint64_t address)
{
    struct recent_map *recent =
        &processes->recent[((address >> NEAR_BITS) + pid) * GOLDEN_RATIO >> (64 - RECENT_BITS)];

    if (recent->change_count != processes->change_count || pid != recent->pid ||
        address < recent->range.start || address > recent->range.last) {
        const struct ranges *maps = map_find(&processes->by_pid, MAP_KEY(pid));
        *recent = (struct recent_map){ranges_find(maps ? maps : &(struct ranges){0}, address),
                                      processes->change_count, pid};
    }
    return recent->range.value;
}

void processes_release(struct processes *processes)
{
    map_release(&processes->by_pid);
    arena_release(&processes->store.arena);
    free(processes->recent);
}
