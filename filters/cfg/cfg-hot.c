/* cfg-hot: ranks the parts of an annotated dump by their weight. */
#include "common/io/output.h"
#include "common/report/table.h"
#include "filters/cfg/report/annotated_reader.h"
#include "filters/cfg/report/ranking.h"

int main(int argc, char **argv)
{
    static const char *const views[] = {RANKING_VIEW_NAMES, NULL};
    struct annotated annotated = {0};
    struct ranking ranking = {.view = BY_BLOCK};
    int format = TABLE_UNCHOSEN;
    const struct cli_option table[] = {
        {0, "by", "what has a row; the default is block", .choice = &ranking.view,
         .choices = views},
        ANNOTATED_EVENT_OPTION(&annotated.wanted_event),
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

    annotated.dump = (struct dump){arguments.files, arguments.file_count};
    while (annotated_next(&annotated))
        ranking_add(&ranking, annotated.method, &annotated.listing);
    ranking_print(&ranking, format);
    output_close();

    ranking_release(&ranking);
    annotated_release(&annotated);
    return EXIT_SUCCESS;
}
