#include "filters/counter/formats/merged_form.h"

void merged_form_read(struct reading *reading, struct input *input)
{
    struct merger *merger = reading->merger;
    struct merged_reader reader;

    merged_reader_start(&reader, input, merger->labels, merger->bad_records);
    for (struct merged_row row; merged_reader_next(&reader, &row);) {
        struct figures *figures = merger_row(merger, row.key);
        if (!reading->takes_totals)
            figures_merge(figures, &row.figures);
        else if (row.figures.count || row.figures.missing)
            merger_add_total(figures, row.figures.total, row.figures.missing != 0, input);
    }
    merged_reader_release(&reader);
}
