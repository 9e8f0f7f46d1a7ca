/* The threads and processes of a recording, and the code that each has mapped, as records go by. */
#ifndef COMMON_PERF_DATA_PROCESSES_H
#define COMMON_PERF_DATA_PROCESSES_H

#include "common/base/ranges.h"
#include "common/perf/data/code_files.h"

struct mapping {
    struct code_file *file;

    /*
     * Adding this to an address gives its offset in the file. For the kernel and a JIT map that is
     * the address itself, and for a listed file it is the address among its symbols.
     */
    uint64_t bias;
    bool is_jit;
};

struct process {
    struct ranges maps;
    uint64_t version; /* processes of one version have the same maps; 0 means none */

    /* The program that called exec, until the new one is seen to run; or else null. */
    const struct process *before_exec;
    bool has_lost_thread; /* so it has ended, unless another of its threads is known */
};

struct thread {
    int32_t pid, tid;
    struct process *process;
    struct text comm; /* null data if it is yet to be made up */
    bool is_named;    /* by a record */
    bool has_exited;
    uint64_t seen_at_exit_count; /* how many threads had exited at its latest record */
};

struct processes {
    struct code_files *files;
    bool is_of_simpleperf;
    struct process kernel;
    const struct code_file *kernel_file; /* null until it is mapped */
    struct map by_pid, threads, comms;
    struct range_store store;
    uint64_t latest_version, exit_count;
    size_t size_in_use; /* of the tables, when they were last cleared of threads that are gone */
    struct thread *recent_threads[1024];
    struct recent_map *recent_maps;
};

void processes_init(struct processes *processes, struct code_files *files, bool is_of_simpleperf);

/* These two find a process or a thread, or add it. */
struct process *processes_get(struct processes *processes, int32_t pid);
struct thread *processes_get_thread(struct processes *processes, int32_t pid, int32_t tid);

/* Equal comms have one address, and last until processes_release. */
struct text processes_comm_of(struct processes *processes, struct thread *thread);

/* At times forgets threads that have long exited, and moves the others. Dies past the limit. */
void processes_limit_memory(struct processes *processes, const char *file);

/* The range around an address, until the next call. Its value is the mapping, or null. */
const struct range *processes_find_map(struct processes *processes, const struct process *process,
                                       uint64_t address);

void processes_release(struct processes *processes);

#endif
