#include "common/perf/data/processes.h"

#include <stdio.h>

enum { RECENT_BITS = 12, NEAR_BITS = 20 };
enum { LINGERING_EXITS = 4096, SPARE_SIZE = 8 * 1024 * 1024, SIZE_LIMIT = 512 * 1024 * 1024 };

/* Samples come back to few places, and a search of thousands of maps is slow. */
struct recent_map {
    struct range range;
    uint64_t version;
};

void processes_init(struct processes *processes, struct code_files *files, bool is_of_simpleperf)
{
    *processes = (struct processes){files, is_of_simpleperf};
    processes->recent_maps = memory_new(1 << RECENT_BITS, sizeof *processes->recent_maps);
}

struct process *processes_get(struct processes *processes, int32_t pid)
{
    return map_get(&processes->by_pid, MAP_KEY(pid), sizeof(struct process), nullptr);
}

struct thread *processes_get_thread(struct processes *processes, int32_t pid, int32_t tid)
{
    struct thread **recent =
        &processes->recent_threads[(uint32_t)tid % COUNT_OF(processes->recent_threads)];

    if (!*recent || (*recent)->tid != tid || (*recent)->pid != pid) {
        *recent = map_get(&processes->threads, MAP_KEY(tid), sizeof **recent, nullptr);
        (*recent)->pid = pid;
        (*recent)->tid = tid;
        (*recent)->process = processes_get(processes, pid);
    }
    (*recent)->seen_at_exit_count = processes->exit_count;
    return *recent;
}

struct text processes_comm_of(struct processes *processes, struct thread *thread)
{
    char comm[sizeof ":-2147483648"];

    if (thread->comm.data)
        return thread->comm;
    snprintf(comm, sizeof comm, ":%" PRId32, thread->tid);
    return thread->comm =
               map_intern(&processes->comms, thread->tid ? text_from(comm) : TEXT("swapper"));
}

static void move_maps(struct range_store *store, struct process *process)
{
    ranges_move(store, &process->maps, sizeof(struct mapping));
    if (!process->before_exec)
        return;
    struct process *old = arena_new(&store->arena, sizeof *old);
    *old = *process->before_exec;
    ranges_move(store, &old->maps, sizeof(struct mapping));
    process->before_exec = old;
}

/* The kernel may sample a thread for a while after its exit, so the latest to be seen stay. */
static bool is_gone(const struct processes *processes, const struct thread *thread)
{
    return thread->has_exited &&
           processes->exit_count - thread->seen_at_exit_count > LINGERING_EXITS;
}

/* Neither arenas nor maps give back single items, so all that is still in use is copied. */
static void forget_the_gone(struct processes *processes)
{
    struct map threads = processes->threads, by_pid = processes->by_pid;
    struct arena maps = processes->store.arena;

    processes->threads = processes->by_pid = (struct map){};
    processes->store.arena = (struct arena){};
    memset(processes->recent_threads, 0, sizeof processes->recent_threads);
    memset(processes->recent_maps, 0, sizeof *processes->recent_maps << RECENT_BITS);
    MAP_FOR_EACH (struct thread, thread, &threads) {
        if (is_gone(processes, thread))
            continue;
        thread->process = processes_get(processes, thread->pid);
        *(struct thread *)map_get(&processes->threads, map_key(thread), sizeof *thread, nullptr) =
            *thread;
    }
    MAP_FOR_EACH (struct process, process, &by_pid) {
        if (process->has_lost_thread && !map_find(&processes->by_pid, map_key(process)))
            continue;
        move_maps(&processes->store, process);
        *(struct process *)map_get(&processes->by_pid, map_key(process), sizeof *process, nullptr) =
            *process;
    }
    move_maps(&processes->store, &processes->kernel);
    map_release(&threads);
    map_release(&by_pid);
    arena_release(&maps);
}

static size_t size_of_tables(const struct processes *processes)
{
    return processes->store.arena.size + processes->by_pid.arena.size +
           processes->threads.arena.size;
}

void processes_limit_memory(struct processes *processes, const char *file)
{
    const struct code_files *files = processes->files;

    if (processes->exit_count > LINGERING_EXITS &&
        size_of_tables(processes) > 2 * processes->size_in_use + SPARE_SIZE) {
        forget_the_gone(processes);
        processes->size_in_use = size_of_tables(processes);
    }
    if (size_of_tables(processes) + processes->comms.arena.size + files->by_identity.arena.size +
            files->paths.arena.size >
        SIZE_LIMIT)
        diag_die("%s: its processes and their maps need more than the limit of 512 MiB", file);
}

const struct range *processes_find_map(struct processes *processes, const struct process *process,
                                       uint64_t address)
{
    uint64_t hash = ((address >> NEAR_BITS) + (process->version << 32)) * GOLDEN_RATIO;
    struct recent_map *recent = &processes->recent_maps[hash >> (64 - RECENT_BITS)];

    if (recent->version != process->version || address < recent->range.start ||
        address > recent->range.last)
        *recent = (struct recent_map){ranges_find(&process->maps, address), process->version};
    return &recent->range;
}

void processes_release(struct processes *processes)
{
    map_release(&processes->by_pid);
    map_release(&processes->threads);
    map_release(&processes->comms);
    arena_release(&processes->store.arena);
    free(processes->recent_maps);
}
