/* fold-flame: draws folded stacks as a flame graph. */
#include <unistd.h>

#include "common/io/output.h"
#include "common/io/terminal.h"
#include "common/report/svg.h"
#include "common/stacks/folded_reader.h"
#include "filters/fold/flame/svg_file.h"
#include "filters/fold/flame/text_picture.h"

enum { FORMAT_SVG, FORMAT_TEXT };
enum { USUAL_PIXELS = 1200, USUAL_COLUMNS = 120, FEWEST_COLUMNS = 20, MOST_COLUMNS = 10000 };

static void read_profile(struct flame_profile *profile, const struct folded_options *input,
                         bool reverses)
{
    struct frame_list *frames = &profile->frames;
    struct folded_reader reader;
    ARRAY(frame_id) reversed = {};

    call_tree_init(&profile->tree);
    folded_reader_init(&reader, input);
    for (const struct folded_stack *stack; (stack = folded_reader_next(&reader));) {
        frame_list_split(frames, stack->frames);
        reversed.count = 0;
        for (size_t i = frames->ids.count; reverses && i--;)
            *ARRAY_PUSH(&reversed) = frames->ids.items[i];
        call_tree_add(&profile->tree, reverses ? reversed.items : frames->ids.items,
                      frames->ids.count, !reverses && 4 * frames->shared > frames->ids.count,
                      decimal_to_double(stack->weights.profile),
                      decimal_to_double(stack->weights.base));
    }
    folded_reader_finish(&reader);
    call_tree_finish(&profile->tree);
    profile->comparison = reader.comparison;
    free(reversed.items);
}

static size_t choose_columns(const char *width)
{
    uint64_t columns = terminal_width(STDOUT_FILENO);

    if (!width)
        return columns == SIZE_MAX ? USUAL_COLUMNS : MIN(columns, MOST_COLUMNS);
    if (!number_parse_unsigned(text_from(width), &columns) || columns < FEWEST_COLUMNS ||
        columns > MOST_COLUMNS)
        diag_die_usage("--width takes columns from 20 to 10000 for text, not '%s'", width);
    return columns;
}

int main(int argc, char **argv)
{
    static const char *const formats[] = {"svg", "text", nullptr};
    struct flame_profile profile = {.unit = ""};
    struct folded_options input = {};
    int format = isatty(STDOUT_FILENO) ? FORMAT_TEXT : FORMAT_SVG;
    const char *width = nullptr;
    bool reverses = false;
    const struct cli_option table[] = {
        SVG_TITLE_OPTION(&profile.title),
        {0, "unit", "what the weights count; ns and bytes are scaled", "UNIT",
         .string = &profile.unit},
        {0, "countname", "the same as --unit", "UNIT", .string = &profile.unit},
        {0, "reverse", "merge the stacks from their leaves, to show who calls them",
         .flag = &reverses},
        {0, "icicle", "put the root on top", .flag = &profile.is_icicle},
        {0, "inverted", "the same as --icicle", .flag = &profile.is_icicle},
        {0, "width", "the width of the picture in pixels, or of text in columns", "N",
         .string = &width},
        FOLDED_BASE_OPTIONS(&input),
        {'f', "format", "the form of the output; on a terminal the default is text",
         .choice = &format, .choices = formats},
        {},
    };
    const struct cli_program program = {
        .name = "fold-flame",
        .summary = "Draw folded stacks as a flame graph.",
        .example = "perf fold | fold-flame > app.svg",
        .options = table,
    };

    input.arguments = cli_parse(&program, argc, argv);
    if (!profile.title)
        profile.title = reverses ? "Flame graph, leaves first" : "Flame graph";
    if (format == FORMAT_SVG)
        svg_refuse_terminal();
    size_t size =
        format == FORMAT_SVG ? (size_t)svg_parse_width(width, USUAL_PIXELS) : choose_columns(width);

    read_profile(&profile, &input, reverses);
    if (format == FORMAT_SVG)
        svg_file_print(&profile, (int)size);
    else
        text_picture_print(&profile, size, terminal_height(STDOUT_FILENO));
    output_close();

    call_tree_release(&profile.tree);
    frame_list_release(&profile.frames);
    return EXIT_SUCCESS;
}
