#include "common/perf/data/process_records.h"

#include <stdio.h>

#include "common/perf/data/simpleperf_files.h"

struct map_record {
    int32_t pid;
    uint64_t start, length, offset;
    struct file_identity identity;
    bool is_jit;
    struct text path;
};

static void start_exec(struct processes *processes, struct process *process)
{
    struct process *old = arena_new(&processes->store.arena, sizeof *old);

    *old = (struct process){process->maps, process->version};
    *process = (struct process){.before_exec = old};
}

static void read_comm(struct processes *processes, struct record *record)
{
    struct binary *body = &record->body;
    int32_t pid = (int32_t)binary_take_u32(body), tid = (int32_t)binary_take_u32(body);
    struct thread *thread = processes_get_thread(processes, pid, tid);

    thread->comm = map_intern(&processes->comms, binary_take_string(body));
    thread->is_named = true;
    thread->has_exited = false;
    if (record->misc & PERF_RECORD_MISC_COMM_EXEC && !processes->is_of_simpleperf)
        start_exec(processes, thread->process);
}

static void read_fork(struct processes *processes, struct record *record)
{
    struct binary *body = &record->body;
    int32_t pid = (int32_t)binary_take_u32(body), parent_pid = (int32_t)binary_take_u32(body);
    int32_t tid = (int32_t)binary_take_u32(body), parent_tid = (int32_t)binary_take_u32(body);
    struct thread parent = *processes_get_thread(processes, parent_pid, parent_tid);
    struct thread *child = processes_get_thread(processes, pid, tid);

    child->comm = parent.is_named ? parent.comm : (struct text){};
    child->is_named = parent.is_named;
    child->has_exited = false;
    /* perf makes up forks for the processes that it finds running, and then lists their maps. */
    if (pid != parent_pid && !(record->misc & PERF_RECORD_MISC_FORK_EXEC))
        *child->process = (struct process){ranges_copy(&processes->store, &parent.process->maps),
                                           parent.process->version};
}

/* An exit changes no result, so one that lacks its ids is not worth an error. */
static void read_exit(struct processes *processes, struct binary *body)
{
    if (body->rest.length < 3 * sizeof(uint32_t))
        return;
    int32_t pid = (int32_t)binary_take_u64(body), tid = (int32_t)binary_take_u32(body);
    struct thread *thread = processes_get_thread(processes, pid, tid);

    thread->has_exited = thread->process->has_lost_thread = true;
    processes->exit_count++;
}

static struct file_identity parse_identity(struct binary fields, bool has_build_id)
{
    struct file_identity identity = {};

    if (has_build_id) {
        uint8_t size = (uint8_t)binary_take_u32(&fields);
        identity.build_id = build_id_of(binary_take(&fields, size));
    } else {
        binary_take_u64(&fields); /* the device, which stat(2) gives otherwise on overlayfs */
        identity.inode = binary_take_u64(&fields);
        identity.generation = binary_take_u64(&fields);
    }
    return identity;
}

static struct map_record parse_map(struct record *record)
{
    enum { IDENTITY_SIZE = 24, SIMPLEPERF_JIT = 0x4000 };
    struct binary *body = &record->body;
    struct map_record map = {(int32_t)binary_take_u64(body)};

    map.start = binary_take_u64(body);
    map.length = binary_take_u64(body);
    map.offset = binary_take_u64(body);
    if (record->type == PERF_RECORD_MMAP2) {
        map.identity = parse_identity(binary_take_part(body, IDENTITY_SIZE),
                                      record->misc & PERF_RECORD_MISC_MMAP_BUILD_ID);
        map.is_jit = binary_take_u64(body) & SIMPLEPERF_JIT;
    }
    map.path = binary_take_string(body);
    return map;
}

static struct code_file *add_map(struct processes *processes, struct process *process,
                                 const struct map_record *map, enum code_file_type type)
{
    struct code_file *file = code_files_get(processes->files, map->path, &map->identity, type);
    struct mapping *mapping = arena_new(&processes->store.arena, sizeof *mapping);

    *mapping = (struct mapping){file, 0, map->is_jit || file->type == FILE_SYMBOL_MAP};
    if (file->is_listed && !mapping->is_jit)
        mapping->bias = simpleperf_files_bias(file, map->start, map->offset);
    else if (!mapping->is_jit && file->type != FILE_KERNEL)
        mapping->bias = (type == FILE_MODULE ? 0 : map->offset) - map->start;
    if (!file->map_length) {
        file->map_start = map->start;
        file->map_length = map->length;
        file->map_offset = map->offset;
    }
    ranges_set(&processes->store, &process->maps, map->start, map->length, mapping);
    process->version = ++processes->latest_version;
    return file;
}

/* The kernel's own map is named [kernel.kallsyms]_text, after the symbol whose address it has. */
static void add_kernel_map(struct processes *processes, struct map_record *map)
{
    struct text anchor = map->path;

    if (!text_drop_prefix(&anchor, KERNEL_PATH)) {
        add_map(processes, &processes->kernel, map, FILE_MODULE);
        return;
    }
    map->path = KERNEL_PATH;
    struct code_file *file = add_map(processes, &processes->kernel, map, FILE_KERNEL);
    processes->kernel_file = file;
    if (!file->anchor.data)
        file->anchor = arena_copy(&processes->files->paths.arena, anchor);
}

static bool is_anonymous(struct text path)
{
    static const char *const starts[] = {
        "//anon", "/dev/zero", "/anon_hugepage", "/memfd:", "/SYSV", "[heap", "[stack", "[anon"};

    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts_with(path, text_from(starts[i])))
            return true;
    return false;
}

static void read_map(struct processes *processes, struct record *record)
{
    bool is_of_perf = !processes->is_of_simpleperf;
    unsigned mode = record_cpu_mode(record);
    char jit_path[sizeof "/tmp/perf--2147483648.map"];

    /* simpleperf's samples may lie in data, as the interpreter's do in dex files. */
    if ((is_of_perf && record->misc & PERF_RECORD_MISC_MMAP_DATA) ||
        mode == PERF_RECORD_MISC_GUEST_KERNEL || mode == PERF_RECORD_MISC_GUEST_USER)
        return;
    struct map_record map = parse_map(record);
    bool is_generated = is_of_perf && is_anonymous(map.path);
    if (is_generated) {
        snprintf(jit_path, sizeof jit_path, "/tmp/perf-%" PRId32 ".map", map.pid);
        map.path = text_from(jit_path);
    }
    if (is_generated || !is_of_perf)
        map.identity = (struct file_identity){};
    if (mode == PERF_RECORD_MISC_KERNEL)
        add_kernel_map(processes, &map);
    else
        add_map(processes, processes_get(processes, map.pid), &map,
                is_generated ? FILE_SYMBOL_MAP : FILE_ELF);
}

/* Code that the kernel generates, such as a BPF program, becomes a module with one symbol. */
static void read_kernel_symbol(struct processes *processes, struct binary *body)
{
    struct map_record map = {.start = binary_take_u64(body)};
    struct buffer path = {};

    map.length = binary_take_u32(body);
    if (binary_take_u32(body) >> 16 & PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER)
        return;
    struct text name = binary_take_string(body);
    buffer_printf(&path, "[%.*s]", (int)name.length, name.data);
    map.path = buffer_text(&path);
    struct code_file *file = add_map(processes, &processes->kernel, &map, FILE_MODULE);
    if (!file->list.symbols.count)
        *ARRAY_PUSH(&file->list.symbols) =
            (struct listed_symbol){{file->path.data + 1, name.length}, 0, UINT32_MAX};
    buffer_release(&path);
}

void process_records_learn(struct processes *processes, struct record *record)
{
    processes_limit_memory(processes, record->body.file);
    if (record->type == PERF_RECORD_MMAP || record->type == PERF_RECORD_MMAP2)
        read_map(processes, record);
    else if (record->type == PERF_RECORD_COMM)
        read_comm(processes, record);
    else if (record->type == PERF_RECORD_FORK)
        read_fork(processes, record);
    else if (record->type == PERF_RECORD_EXIT)
        read_exit(processes, &record->body);
    else if (record->type == PERF_RECORD_KSYMBOL)
        read_kernel_symbol(processes, &record->body);
}
