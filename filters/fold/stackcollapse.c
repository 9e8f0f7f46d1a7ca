/* stackcollapse: from the text of `perf script` to folded stacks. */
#include "common/io/output.h"
#include "common/perf/perf_script.h"
#include "filters/fold/folding/event_filter.h"
#include "filters/fold/folding/frame_names.h"

struct options {
    struct cli_arguments arguments;
    struct naming naming;
    const char *event;
    bool shows_pid, shows_tid, counts_samples;
};

static struct options parse_options(int argc, char **argv)
{
    struct options options = {0};
    struct naming *naming = &options.naming;
    bool marks_all = false, wants_inline = false, wants_context = false;
    const char *threads;
    const struct cli_option table[] = {
        {'e', "event-filter", "keep this event, not the first one seen", "EVENT",
         .string = &options.event},
        {0, "count", "weigh each sample 1, not by its period", .flag = &options.counts_samples},
        {0, "pid", "make the root comm-PID", .flag = &options.shows_pid},
        {0, "tid", "make the root comm-PID/TID", .flag = &options.shows_tid},
        {0, "kernel", "end kernel frames in _[k]", .flag = &naming->marks_kernel},
        {0, "jit", "end JIT frames in _[j]", .flag = &naming->marks_jit},
        {0, "all", "both --kernel and --jit", .flag = &marks_all},
        {0, "addrs", "give unknown frames their address", .flag = &naming->shows_addresses},
        {0, "srcline", "append :file:line from perf script -F +srcline",
         .flag = &naming->shows_sources},
        {0, "skip-after", "drop the callers of this frame; repeatable", "NAME",
         .list = &naming->roots},
        {0, "raw-symbols", "keep arguments, Rust escapes and Java names",
         .flag = &naming->keeps_raw_symbols},
        {'n', "nthreads", "inferno's option; it has no effect", "N", .string = &threads},
        {0, "inline", "refused: use perf script --inline", .flag = &wants_inline},
        {0, "context", "refused: use --srcline", .flag = &wants_context},
        {0},
    };
    const struct cli_program program = {
        .name = "stackcollapse",
        .summary = "Fold the samples that perf script prints into one line per stack.",
        .example = "perf script | stackcollapse --kernel > out.folded",
        .options = table,
    };

    options.arguments = cli_parse(&program, argc, argv);
    if (wants_inline || wants_context)
        diag_die_usage("perf does the job of --inline and --context; use perf script --inline, "
                       "and perf script -F +srcline with --srcline");
    naming->marks_kernel |= marks_all;
    naming->marks_jit |= marks_all;
    return options;
}

struct folder {
    const struct options *options;
    struct perf_script script;
    struct event_filter events;
    struct frame_namer namer;
    struct stack_table table;
    ARRAY(frame_id) stack;
    struct buffer root, latest_root;
    frame_id latest_root_id;
};

static void add_id(struct buffer *root, char separator, struct text id)
{
    buffer_add_byte(root, separator);
    buffer_add(root, id.length ? id : TEXT("?"));
}

static frame_id name_root(struct folder *folder, const struct perf_header *header)
{
    struct buffer *root = &folder->root;

    buffer_set(root, header->comm.length ? header->comm : TEXT("[unknown]"));
    if (folder->options->shows_pid || folder->options->shows_tid)
        add_id(root, '-', header->pid);
    if (folder->options->shows_tid)
        add_id(root, '/', header->tid);
    if (text_equals(buffer_text(root), buffer_text(&folder->latest_root)))
        return folder->latest_root_id;

    buffer_set(&folder->latest_root, buffer_text(root));
    for (size_t i = 0; i < root->length; i++)
        if (root->data[i] == ' ')
            root->data[i] = '_';
    return folder->latest_root_id = stack_table_intern(&folder->table, buffer_text(root));
}

static void build_stack(struct folder *folder, const struct perf_sample *sample)
{
    folder->stack.count = 0;
    for (size_t i = 0; i < sample->frames.count; i++) {
        struct perf_frame *frame = sample->frames.items[i];
        if (!frame->memo)
            frame->memo = frame_namer_name(&folder->namer, frame, &folder->script.cache.arena);
        const struct frame_names *names = frame->memo;
        for (size_t j = 0; j < names->count; j++)
            *ARRAY_PUSH(&folder->stack) = names->ids[j];
        if (names->is_root)
            return;
    }
    frame_id root = name_root(folder, &sample->header);
    *ARRAY_PUSH(&folder->stack) = root;
}

static void fold_file(struct folder *folder, const char *name)
{
    struct input input;

    input_open(&input, name);
    for (const struct perf_sample *sample; (sample = perf_script_next(&folder->script, &input));) {
        enum event_verdict verdict = event_filter_judge(&folder->events, sample->header.event);
        if (verdict == EVENT_LEFT_OUT)
            continue;
        if (verdict == EVENT_KEPT_INSTEAD)
            stack_table_clear(&folder->table);
        build_stack(folder, sample);
        struct decimal *sum =
            stack_table_weight(&folder->table, folder->stack.items, folder->stack.count);
        sum->whole += folder->options->counts_samples ? 1 : sample->weight;
        if (sum->whole > UINT64_MAX)
            diag_die_at(name, sample->line, "this stack's weight passes 64 bits; use --count");
    }
    input_close(&input);
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    struct bad_records bad_records = bad_records_new(options.arguments.skip_bad);
    struct folder folder = {.options = &options,
                            .script = {.bad_records = &bad_records},
                            .events = {.wanted = options.event},
                            .namer = {.naming = &options.naming, .table = &folder.table}};

    for (size_t i = 0; i < options.arguments.file_count; i++)
        fold_file(&folder, options.arguments.files[i]);
    bad_records_finish(&bad_records);
    perf_script_finish(&folder.script);
    event_filter_finish(&folder.events);
    stack_table_print(&folder.table);
    output_close();

    stack_table_release(&folder.table);
    frame_namer_release(&folder.namer);
    buffer_release(&folder.root);
    buffer_release(&folder.latest_root);
    free(folder.stack.items);
    free(options.naming.roots.items);
    return EXIT_SUCCESS;
}
