/* perf-fold: from a perf.data to folded stacks. It keeps stacks of addresses, and names last. */
#include <unistd.h>

#include "filters/fold/addresses/operand.h"
#include "filters/fold/addresses/place_names.h"
#include "filters/fold/addresses/shortfalls.h"
#include "filters/fold/folding/folder.h"

struct options {
    struct cli_arguments arguments;
    struct folder_options folding;
    struct place_naming naming;
    const char *root;
    bool has_window;
    uint64_t from, to; /* in nanoseconds after the first sample */
};

/* Rounds up, as the times of samples are whole nanoseconds. */
static uint64_t parse_time(const char *option, const char *argument)
{
    enum { PER_MILLISECOND = 1000000 };
    const uint64_t unit = DECIMAL_ONE / PER_MILLISECOND;
    struct decimal time;

    if (!decimal_parse(text_from(argument), &time) || time.whole < 0)
        diag_die_usage("%s takes milliseconds from 0 up, not '%s'", option, argument);
    int128 nanoseconds = time.whole * PER_MILLISECOND + (time.fraction + unit - 1) / unit;
    return (uint64_t)MIN(nanoseconds, UINT64_MAX);
}

static void parse_options(struct options *options, int argc, char **argv)
{
    const char *from = nullptr, *to = nullptr, *kallsyms = nullptr;
    bool hides_inlines = false;
    const struct cli_option table[] = {
        FOLDER_OPTIONS(&options->folding),
        {0, "no-inline", "give inlined functions no frames", .flag = &hides_inlines},
        {0, "symfs", "look for the recorded paths under this folder", "DIR",
         .string = &options->root},
        {0, "kallsyms", "name the kernel's frames from this list", "FILE", .string = &kallsyms},
        {0, "from", "start so many ms after the first sample", "MS", .string = &from},
        {0, "to", "end before so many ms after the first sample", "MS", .string = &to},
        {},
    };
    const struct cli_program program = {
        .name = "perf-fold",
        .summary = "Fold the samples of a perf.data into one line per stack.",
        .example = "perf record -g ./app && perf-fold perf.data | fold-top",
        .options = table,
    };
    struct stat status;

    options->arguments = cli_parse(&program, argc, argv);
    options->naming.dwarf_uses = (hides_inlines ? 0 : DWARF_FOR_INLINES) |
                                 (options->folding.naming.shows_sources ? DWARF_FOR_LINES : 0);
    options->naming.shows_addresses = options->folding.naming.shows_addresses;
    options->has_window = from || to;
    options->from = from ? parse_time("--from", from) : 0;
    options->to = to ? parse_time("--to", to) : UINT64_MAX;
    if (from && to && options->from > options->to)
        diag_die_usage("--from must not come after --to");
    if (options->root && (stat(options->root, &status) != 0 || !S_ISDIR(status.st_mode)))
        diag_die("%s: no such directory, for --symfs", options->root);
    if (kallsyms)
        cli_refuse_second_stdin(&options->arguments, "--kallsyms", kallsyms);
    kernel_symbols_init(&options->naming.kernel, kallsyms);
}

struct job {
    struct options options;
    struct folder folder;
    struct shortfalls shortfalls;

    /* These are of the recording at hand. */
    struct operand operand;
    struct file_search search;
    struct places places;
    struct place_stacks stacks;
};

static bool is_in_window(const struct job *job, const struct recorded_sample *sample)
{
    const struct recording *recording = &job->operand.recording;
    uint64_t time = sample->time - MIN(sample->time, recording->first_time);

    if (job->options.has_window && !(sample->layout->sample_type & PERF_SAMPLE_TIME))
        diag_die("%s: its samples have no times for --from and --to; record with -T",
                 recording->container.name);
    return !job->options.has_window || (time >= job->options.from && time < job->options.to);
}

static struct stack_thread thread_of(const struct job *job, const struct perf_sample *sample)
{
    const struct naming *naming = &job->options.folding.naming;

    return (struct stack_thread){sample->comm.data,
                                 naming->shows_pid || naming->shows_tid ? (int32_t)sample->pid : 0,
                                 naming->shows_tid ? (int32_t)sample->tid : 0};
}

static void sum_samples(struct job *job)
{
    struct call_chain chain;

    call_chain_init(&chain, &job->places, &job->search);
    for (const struct recorded_sample *sample;
         (sample = recording_next(&job->operand.recording));) {
        enum event_verdict verdict = folder_judge(&job->folder, sample->sample.event);
        if (verdict == EVENT_KEPT_INSTEAD) {
            place_stacks_release(&job->stacks);
            shortfalls_forget_samples(&job->shortfalls);
        }
        if (verdict == EVENT_LEFT_OUT || !is_in_window(job, sample))
            continue;
        call_chain_trace(&chain, sample);
        shortfalls_add_sample(&job->shortfalls, chain.truncation);
        place_stacks_add(&job->stacks,
                         &(struct place_stack){thread_of(job, &sample->sample), chain.ids.items,
                                               chain.ids.count,
                                               folder_weight(&job->folder, &sample->sample)});
    }
    call_chain_release(&chain);
    places_end_unwinding(&job->places);
}

static void fold_stacks(struct job *job)
{
    struct place_names names;
    struct perf_sample sample = {.memos = &names.frames.arena};

    place_names_find(&names, &job->places, &job->search, &job->options.naming);
    place_stacks_renumber(&job->stacks, names.index_by_place);
    for (struct place_stack stack; place_stacks_take(&job->stacks, &stack);) {
        sample.comm = text_trim(text_from(stack.thread.comm));
        sample.pid = stack.thread.pid;
        sample.tid = stack.thread.tid;
        sample.frames.count = 0;
        for (size_t i = 0; i < stack.depth; i++) {
            const struct place_name *name = &names.list.items[stack.ids[i]];
            for (size_t j = 0; j < name->frame_count; j++)
                *ARRAY_PUSH(&sample.frames) = name->frames[j];
        }
        if (!folder_add(&job->folder, &sample, stack.weight))
            diag_die("%s: a stack's weight passes 64 bits; use --count", job->operand.input.name);
        shortfalls_add_stack(&job->shortfalls, &names, &stack);
    }
    free(sample.frames.items);
    place_names_release(&names);
}

static void fold_recording(struct job *job, const char *name)
{
    struct recording *recording = &job->operand.recording;

    if (!operand_open(&job->operand, name))
        return;
    job->search = (struct file_search){recording, job->options.root, job->operand.written_at};
    places_init(&job->places, &recording->processes, job->options.folding.naming.shows_addresses);
    sum_samples(job);
    if (!recording->sample_count && recording->has_aux_data)
        diag_die("%s: it has no samples, only AUX data as of Intel PT; use perf script --itrace "
                 "and stackcollapse",
                 name);
    if (!recording->sample_count)
        diag_warn("%s: the recording has no samples", name);
    job->shortfalls.recorded_count += recording->sample_count;
    job->shortfalls.lost_count += recording_count_lost(recording);
    fold_stacks(job);

    place_stacks_release(&job->stacks);
    places_release(&job->places);
    buffer_release(&job->search.path);
    operand_close(&job->operand);
}

int main(int argc, char **argv)
{
    struct job job = {};
    const struct cli_arguments *arguments = &job.options.arguments;

    parse_options(&job.options, argc, argv);
    memory_prepare_heap();
    folder_init(&job.folder, &job.options.folding);
    for (size_t i = 0; i < arguments->file_count; i++) {
        bool is_terminal = strcmp(arguments->files[i], "-") == 0 && isatty(STDIN_FILENO);
        fold_recording(&job, is_terminal ? "perf.data" : arguments->files[i]);
    }
    if (job.options.has_window && job.shortfalls.recorded_count && !job.shortfalls.sample_count)
        diag_warn("no sample lies between --from and --to");
    shortfalls_finish(&job.shortfalls);
    kernel_symbols_release(&job.options.naming.kernel);
    folder_finish(&job.folder);
    return EXIT_SUCCESS;
}
