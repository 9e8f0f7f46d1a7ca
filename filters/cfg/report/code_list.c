#include "filters/cfg/report/code_list.h"

#include <unistd.h>

#include "common/io/output.h"
#include "filters/cfg/report/chosen_methods.h"
#include "filters/cfg/report/code_lines.h"
#include "filters/cfg/report/code_page.h"
#include "filters/cfg/report/weight_table.h"

static void add_rows(struct weight_table *table, const struct annotated_reader *reader)
{
    const struct listing *listing = &reader->listing;
    struct code_line *lines = code_lines_of(listing);
    struct text fields[CODE_FIELD_COUNT] = {[METHOD] = reader->name};

    for (size_t i = 0; i < listing->instructions.count; i++) {
        if (!i || lines[i].block != lines[i - 1].block) {
            fields[BLOCK] = lines[i].block->name;
            fields[LOOP] = listing_loop_of(listing, lines[i].block);
        }
        if (!i || lines[i].operation != lines[i - 1].operation)
            fields[OP] = operation_name(lines[i].operation);
        fields[OFFSET] = lines[i].instruction->address;
        fields[INSTRUCTION] = lines[i].instruction->assembly;
        weight_table_add_row(table, lines[i].instruction->weight, fields);
    }
    free(lines);
}

void code_list_print(struct annotated_reader *reader, int format)
{
    static const enum field_role roles[] = {KEY, DETAIL, DETAIL, DETAIL, KEY, KEY};
    struct chosen_methods chosen = chosen_methods_read(reader);

    if (format == TABLE_PEOPLE || (format == TABLE_UNCHOSEN && isatty(STDOUT_FILENO))) {
        for (bool is_first = true; chosen_methods_next(&chosen, reader); is_first = false) {
            output_write(is_first ? TEXT("") : TEXT("\n"));
            code_page_print(reader);
        }
        return;
    }
    struct weight_table table = weight_table_start(format, &reader->event, roles);
    while (chosen_methods_next(&chosen, reader))
        add_rows(&table, reader);
    table_finish(&table.table);
}
