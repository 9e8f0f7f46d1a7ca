#include "filters/fold/addresses/shortfalls.h"

enum { LISTED_FILES = 3 };

enum gap_kind {
    GAP_OTHER_BUILD,
    GAP_UNSURE,
    GAP_NOT_FOUND,
    GAP_STRIPPED,
    GAP_KERNEL,
    GAP_JIT,
    GAP_COUNT
};

/* Its key is its kind, in a byte, and the file's path. */
struct file_gap {
    uint128 weight; /* of the stacks with a frame in the file that has no name */
    uint64_t latest_stack;
};

struct advice {
    const char *fault, *cure;
};

static const struct advice GAP_ADVICE[GAP_COUNT] = {
    [GAP_OTHER_BUILD] = {"changed since the recording, so not used",
                         "record again, or put the build that ran under --symfs"},
    [GAP_UNSURE] = {"not known to be the file that ran, so not used",
                    "record with --buildid-mmap, or vouch for the files with --symfs"},
    [GAP_NOT_FOUND] = {"not found", "put a copy under --symfs"},
    [GAP_STRIPPED] = {"no symbols", "install the debug files, or do not strip"},
    [GAP_KERNEL] = {"no kernel symbols",
                    "give --kallsyms a copy of that machine's /proc/kallsyms, made as root"},
    [GAP_JIT] = {"no names for generated code",
                 "have the runtime write its perf map, as node --perf-basic-prof does"},
};

static const struct advice TRUNCATION_ADVICE[TRUNCATION_COUNT] = {
    [TRUNCATION_SHORT_COPY] = {"perf copied too little of the stack",
                               "record with --call-graph dwarf,65528"},
    [TRUNCATION_NO_STACK] = {"the process had no stack to copy, as during exec and exit",
                             "an event with :u leaves those samples out"},
    [TRUNCATION_NO_RULE] = {"some code has no unwinding information",
                            "supply the missing files, or record with frame pointers"},
    [TRUNCATION_OTHER_MACHINE] = {"only x86-64 and aarch64 code can be unwound",
                                  "use perf script and stackcollapse"},
    [TRUNCATION_DEPTH_LIMIT] = {"the chain reached the kernel's limit",
                                "raise kernel.perf_event_max_stack with sysctl"},
    [TRUNCATION_NEVER_CAME] = {"the deferred user chain never came", "record without defer"},
};

static enum gap_kind kind_of_gap(const struct placed_file *file)
{
    static const enum gap_kind by_finding[] = {[FINDING_SAME] = GAP_STRIPPED,
                                               [FINDING_NONE] = GAP_NOT_FOUND,
                                               [FINDING_OTHER_BUILD] = GAP_OTHER_BUILD,
                                               [FINDING_UNSURE] = GAP_UNSURE};
    enum code_file_type type = file->recorded->type;

    if (type == FILE_KERNEL || type == FILE_MODULE)
        return GAP_KERNEL;
    return type == FILE_SYMBOL_MAP ? GAP_JIT : by_finding[file->finding];
}

static struct file_gap *get_gap(struct shortfalls *shortfalls, struct placed_file *file)
{
    if (!file->gap) {
        struct buffer key = {};
        buffer_add_byte(&key, (char)kind_of_gap(file));
        buffer_add(&key, file->recorded->path);
        file->gap = map_get(&shortfalls->gaps, buffer_text(&key), sizeof *file->gap, nullptr);
        buffer_release(&key);
    }
    return file->gap;
}

void shortfalls_add_stack(struct shortfalls *shortfalls, const struct place_names *names,
                          const struct place_stack *stack)
{
    shortfalls->weight += stack->weight;
    shortfalls->stack_count++;
    for (size_t i = 0; i < stack->depth; i++) {
        struct placed_file *lacking = names->list.items[stack->ids[i]].lacking;
        if (!lacking)
            continue;
        struct file_gap *gap = get_gap(shortfalls, lacking);
        if (gap->latest_stack != shortfalls->stack_count)
            gap->weight += stack->weight;
        gap->latest_stack = shortfalls->stack_count;
    }
}

void shortfalls_forget_samples(struct shortfalls *shortfalls)
{
    map_release(&shortfalls->gaps);
    *shortfalls = (struct shortfalls){shortfalls->recorded_count, shortfalls->lost_count};
}

static double percent(uint128 part, uint128 whole)
{
    return whole ? 100 * (double)part / (double)whole : 0;
}

static int heavier_first(const void *a, const void *b)
{
    return ORDER_OF(((const struct file_gap *)b)->weight, ((const struct file_gap *)a)->weight);
}

/* Most files leave a few addresses unnamed, so under 1% is no news, unless one was refused. */
static void warn_of_gaps(const struct shortfalls *shortfalls, struct file_gap *const *gaps,
                         enum gap_kind kind)
{
    struct buffer list = {};
    size_t count = 0;
    double sum = 0;

    for (size_t i = 0; i < map_count(&shortfalls->gaps); i++) {
        struct text key = map_key(gaps[i]);
        if (*key.data != (char)kind)
            continue;
        double share = percent(gaps[i]->weight, shortfalls->weight);
        sum += share;
        if (count++ < LISTED_FILES)
            buffer_printf(&list, "%s%.*s (%.1f%%%s)", count > 1 ? ", " : "",
                          TEXT_SHOWN(text_after(key, 1)), share, count > 1 ? "" : " of the weight");
    }
    if (count > LISTED_FILES)
        buffer_printf(&list, " and %zu more", count - LISTED_FILES);
    if (sum >= 1 || (count && (kind == GAP_OTHER_BUILD || kind == GAP_UNSURE)))
        diag_warn("%s: %s; %s", GAP_ADVICE[kind].fault, buffer_string(&list),
                  GAP_ADVICE[kind].cure);
    buffer_release(&list);
}

static void warn_of_truncation(const struct shortfalls *shortfalls)
{
    const uint64_t *counts = shortfalls->truncated_counts;
    uint64_t count = shortfalls->sample_count - counts[TRUNCATION_NONE];
    size_t main = TRUNCATION_NONE + 1;

    for (size_t kind = main; kind < TRUNCATION_COUNT; kind++)
        main = counts[kind] > counts[main] ? kind : main;
    if (count)
        diag_warn("the stack is [truncated] in %" PRIu64 " sample%s (%.1f%%), %sas %s; %s", count,
                  plural(count), percent(count, shortfalls->sample_count),
                  counts[main] < count ? "mostly " : "", TRUNCATION_ADVICE[main].fault,
                  TRUNCATION_ADVICE[main].cure);
}

void shortfalls_finish(struct shortfalls *shortfalls)
{
    uint64_t lost = shortfalls->lost_count;
    struct file_gap **gaps = map_sorted(&shortfalls->gaps, heavier_first);

    if (lost)
        diag_warn("perf lost %" PRIu64 " sample%s (%.1f%%); record with a larger -m or a lower -F",
                  lost, plural(lost), percent(lost, (uint128)lost + shortfalls->recorded_count));
    warn_of_truncation(shortfalls);
    for (enum gap_kind kind = 0; kind < GAP_COUNT; kind++)
        warn_of_gaps(shortfalls, gaps, kind);
    free(gaps);
    map_release(&shortfalls->gaps);
}
