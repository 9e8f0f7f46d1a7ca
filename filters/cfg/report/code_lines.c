#include "filters/cfg/report/code_lines.h"

/* Instructions with one offset keep the order of the dump. */
static int compare_lines(const void *a, const void *b)
{
    const struct instruction *first = ((const struct code_line *)a)->instruction;
    const struct instruction *second = ((const struct code_line *)b)->instruction;

    return first->offset == second->offset ? ORDER_OF(first, second)
                                           : ORDER_OF(first->offset, second->offset);
}

struct code_line *code_lines_of(const struct listing *listing)
{
    struct code_line *lines = memory_new(listing->instructions.count, sizeof *lines);

    for (size_t i = 0; i < listing->blocks.count; i++) {
        const struct block *block = &listing->blocks.items[i];
        for (size_t j = block->first; j < block->end; j++) {
            const struct operation *operation = &listing->operations.items[j];
            for (size_t k = operation->first; k < operation->end; k++)
                lines[k] = (struct code_line){&listing->instructions.items[k], operation, block};
        }
    }
    qsort(lines, listing->instructions.count, sizeof *lines, compare_lines);
    return lines;
}
