/* cfg-hot: ranks the parts of an annotated dump by their weight. */
#include "common/io/output.h"
#include "common/report/table.h"
#include "filters/cfg/report/annotated_reader.h"
#include "filters/cfg/report/ranking.h"

int main(int argc, char **argv)
{
    static const char *const views[] = {RANKING_VIEW_NAMES, NULL};
    const char *event = NULL;
    int view = BY_BLOCK, format = TABLE_UNCHOSEN;
    const struct cli_option table[] = {
        {0, "by", "what has a row; the default is block", .choice = &view, .choices = views},
        ANNOTATED_EVENT_OPTION(&event),
        TABLE_FORMAT_OPTION(&format, TABLE_FORMATS),
        {0},
    };
    const struct cli_program program = {
        .name = "cfg-hot",
        .summary = "Rank the blocks, loops or instructions of an annotated control-flow dump.",
        .example = "cfg-annotate -p perf.data < app.cfg | cfg-hot --by loop",
        .options = table,
    };
    struct cli_arguments arguments = cli_parse(&program, argc, argv);
    struct annotated_reader reader = annotated_reader_new(&arguments, event);
    struct ranking ranking = ranking_new(view);

    while (annotated_reader_next(&reader))
        ranking_add(&ranking, reader.method, &reader.listing);
    ranking_finish(&ranking, format);
    output_close();

    annotated_reader_release(&reader);
    return EXIT_SUCCESS;
}
