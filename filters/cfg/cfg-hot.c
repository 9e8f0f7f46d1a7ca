/* cfg-hot: ranks the parts of an annotated dump by their weight, or lists a method's code. */
#include "common/io/diag.h"
#include "common/io/output.h"
#include "common/report/table.h"
#include "filters/cfg/report/code_list.h"
#include "filters/cfg/report/ranking.h"

enum { NO_VIEW = -1 };

int main(int argc, char **argv)
{
    static const char *const views[] = {RANKING_VIEW_NAMES, nullptr};
    const char *event = nullptr, *part = nullptr;
    int view = NO_VIEW, format = TABLE_UNCHOSEN;
    bool lists = false;
    const struct cli_option table[] = {
        {0, "by", "what has a row; the default is block", .choice = &view, .choices = views},
        {0, "list", "print all the code of the hottest method, or of those of -m", .flag = &lists},
        {'m', "method", "keep only the methods with this in their name", "SUBSTRING",
         .string = &part},
        ANNOTATED_EVENT_OPTION(&event),
        TABLE_FORMAT_OPTION(&format, TABLE_FORMATS),
        {},
    };
    const struct cli_program program = {
        .name = "cfg-hot",
        .summary = "Rank the blocks, loops or instructions of an annotated control-flow dump.",
        .example = "cfg-annotate -p perf.data < app.cfg | cfg-hot --by loop",
        .options = table,
    };
    struct cli_arguments arguments = cli_parse(&program, argc, argv);
    struct annotated_reader reader = annotated_reader_new(&arguments, event, part);

    if (lists && view != NO_VIEW)
        diag_die_usage("--list prints every instruction, so it takes no --by");
    if (lists)
        code_list_print(&reader, format);
    else
        ranking_print(&reader, view == NO_VIEW ? BY_BLOCK : view, format);
    output_close();

    annotated_reader_release(&reader);
    return EXIT_SUCCESS;
}
