/* cfg-annotate: writes the counts of a profile into a compiler's control-flow dump. */
#include "common/cli/cli.h"
#include "common/io/output.h"
#include "filters/cfg/annotate/dump_copier.h"
#include "filters/cfg/annotate/loss_report.h"
#include "filters/cfg/profile/profile_file.h"

struct options {
    struct cli_arguments arguments;
    cli_list profiles;
    const char *events, *primary_event;
    bool trims;
};

static struct options parse_options(int argc, char **argv)
{
    struct options options = {};
    const struct cli_option table[] = {
        {'p', "profile", "simpleperf's perf.data, perf script text or TSV; required, repeatable",
         "FILE", .list = &options.profiles},
        {'e', "events", "keep only these events", "A,B", .string = &options.events},
        {0, "primary-event", "let this event decide the heat, not the first", "EVENT",
         .string = &options.primary_event},
        {0, "trim", "write only the disassembly of profiled methods", .flag = &options.trims},
        {},
    };
    const struct cli_program program = {
        .name = "cfg-annotate",
        .summary = "Write the counts of a profile into the dump of dex2oat --dump-cfg.",
        .example = "cfg-annotate -p perf.data < app.cfg > reader.cfg",
        .options = table,
    };

    options.arguments = cli_parse(&program, argc, argv);
    if (!options.profiles.count)
        diag_die_usage("a profile is needed; give it with -p FILE");
    for (size_t i = 0; i < options.profiles.count; i++)
        cli_refuse_second_stdin(&options.arguments, "--profile", options.profiles.items[i]);
    return options;
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    struct dump dump = dump_new(options.arguments.files, options.arguments.file_count);
    struct profile profile = {};
    struct matcher matcher;

    profile_split_listed_events(&profile, options.events);
    profile_split_listed_events(&profile, options.primary_event);
    for (size_t i = 0; i < options.profiles.count; i++)
        profile_file_read(&profile, options.profiles.items[i], options.arguments.skip_bad);
    loss_report_refuse_useless(&profile, &dump);

    struct kept_events kept = kept_events_choose(&profile, options.events, options.primary_event);
    struct annotation_writer writer = annotation_writer_new(&kept);
    matcher_init(&matcher, &profile);
    dump_copier_run(&dump, &profile, &matcher, &writer, options.trims);
    loss_report_print(&matcher, &writer);
    output_close();

    annotation_writer_release(&writer);
    matcher_release(&matcher);
    kept_events_release(&kept);
    profile_release(&profile);
    free(options.profiles.items);
    return EXIT_SUCCESS;
}
