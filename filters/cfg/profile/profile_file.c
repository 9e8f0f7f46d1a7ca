#include "filters/cfg/profile/profile_file.h"

#include "common/perf/data/container.h"
#include "common/perf/script/header_line.h"

/* Both kinds of text may start with comments, which neither needs. */
static bool is_tsv(struct input *input)
{
    struct header_line header;

    for (struct text line; input_next_content(input, &line);) {
        bool starts_tsv = profile_tsv_starts(line);
        if (starts_tsv || *text_trim_start(line).data != '#' || header_line_parse(line, &header)) {
            if (text_equals(text_trim_start(line), TEXT("begin_compilation")))
                diag_die_at(input->name, input->line,
                            "this is a dump; -p takes the profile, and the dump is the input");
            input_put_back(input, line);
            return starts_tsv;
        }
    }
    return false;
}

void profile_file_read(struct profile *profile, const char *name, bool skip_bad)
{
    struct bad_records bad_records = bad_records_new(skip_bad);
    struct input input;

    profile->file = name;
    input_open(&input, name);
    struct text start = input_peek_raw(&input, PERF_DATA_MAGIC.length);
    if (!start.length)
        diag_warn("%s is empty", name);
    else if (text_starts_with(start, PERF_DATA_MAGIC))
        profile_simpleperf_read(profile, &input);
    else if (is_tsv(&input))
        profile_tsv_read(profile, &input, &bad_records);
    else
        profile_script_read(profile, &input, skip_bad);
    input_close(&input);
}
