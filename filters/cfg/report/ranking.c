#include "filters/cfg/report/ranking.h"

#include "common/base/map.h"
#include "filters/cfg/report/weight_table.h"

static const enum field_role ROLES[][CODE_FIELD_COUNT] = {
    [BY_BLOCK] = {[BLOCK] = KEY, [LOOP] = KEY, [OP] = DETAIL, [METHOD] = KEY},
    [BY_METHOD] = {[METHOD] = KEY},
    [BY_LOOP] = {[LOOP] = KEY, [METHOD] = KEY},
    [BY_OP] = {[OP] = KEY},
    [BY_INSN] =
        {[OFFSET] = KEY, [BLOCK] = DETAIL, [OP] = DETAIL, [INSTRUCTION] = KEY, [METHOD] = KEY},
};

struct ranking {
    enum ranking_view view;
    struct map rows, names;
    struct buffer key;
};

/* A row's key is a line for each field that is_in_key, then the address in `method`. */
struct row {
    uint128 weight;
    const void *method;      /* the name, as a value of ranking.names */
    const void *heaviest_op; /* the same for a block's heaviest operation */
    uint128 heaviest_weight;
};

/* A block's op is its heaviest, which is known only at the end. */
static bool is_in_key(enum ranking_view view, enum code_field field)
{
    return ROLES[view][field] != UNUSED && !(view == BY_BLOCK && field == OP);
}

static struct row *add_weight(struct ranking *ranking, const void *method,
                              const struct text *fields, uint128 weight)
{
    ranking->key.length = 0;
    for (enum code_field field = 0; field < METHOD; field++) {
        if (is_in_key(ranking->view, field)) {
            buffer_add(&ranking->key, fields[field]);
            buffer_add_byte(&ranking->key, '\n');
        }
    }
    if (is_in_key(ranking->view, METHOD))
        buffer_add(&ranking->key, MAP_KEY(method));
    struct row *row = map_get(&ranking->rows, buffer_text(&ranking->key), sizeof *row, nullptr);
    row->weight += weight;
    row->method = method;
    return row;
}

static void add_instructions(struct ranking *ranking, const void *method, struct text *fields,
                             const struct instruction *instruction, size_t count)
{
    for (; count--; instruction++) {
        fields[OFFSET] = instruction->address;
        fields[INSTRUCTION] = instruction->assembly;
        if (instruction->weight)
            add_weight(ranking, method, fields, instruction->weight);
    }
}

static void add_block(struct ranking *ranking, const void *method, const struct listing *listing,
                      const struct block *block)
{
    struct text fields[CODE_FIELD_COUNT] = {[BLOCK] = block->name};

    if (is_in_key(ranking->view, LOOP))
        fields[LOOP] = listing_loop_of(listing, block);
    for (size_t i = block->first; i < block->end; i++) {
        const struct operation *operation = &listing->operations.items[i];
        if (!operation->weight)
            continue;
        fields[OP] = operation_name(operation);
        if (ranking->view == BY_INSN) {
            add_instructions(ranking, method, fields,
                             &listing->instructions.items[operation->first],
                             operation->end - operation->first);
            continue;
        }
        struct row *row = add_weight(ranking, method, fields, operation->weight);
        if (ranking->view == BY_BLOCK && operation->weight > row->heaviest_weight) {
            row->heaviest_weight = operation->weight;
            row->heaviest_op = map_get(&ranking->names, fields[OP], 0, nullptr);
        }
    }
}

static void add_method(struct ranking *ranking, struct text method, const struct listing *listing)
{
    const void *name = map_get(&ranking->names, method, 0, nullptr);

    for (size_t i = 0; i < listing->blocks.count; i++)
        if (listing->blocks.items[i].weight)
            add_block(ranking, name, listing, &listing->blocks.items[i]);
}

static int compare_rows(const void *a, const void *b)
{
    return ORDER_OF(((const struct row *)b)->weight, ((const struct row *)a)->weight);
}

static void print_row(enum ranking_view view, struct weight_table *table, const struct row *row)
{
    struct text key = map_key(row), fields[CODE_FIELD_COUNT] = {[METHOD] = map_key(row->method)};

    for (enum code_field field = 0; field < METHOD; field++)
        if (is_in_key(view, field))
            text_take_field(&key, '\n', &fields[field]);
    if (view == BY_BLOCK)
        fields[OP] = map_key(row->heaviest_op);
    weight_table_add_row(table, row->weight, fields);
}

void ranking_print(struct annotated_reader *reader, enum ranking_view view, int format)
{
    struct ranking ranking = {view};

    while (annotated_reader_next(reader))
        add_method(&ranking, reader->name, &reader->listing);

    void **rows = map_sorted(&ranking.rows, compare_rows);
    size_t count = map_count(&ranking.rows);
    struct weight_table table = weight_table_start(format, &reader->event, ROLES[view]);
    for (size_t i = 0; i < count; i++)
        print_row(view, &table, rows[i]);
    table_finish(&table.table);

    free(rows);
    map_release(&ranking.rows);
    map_release(&ranking.names);
    buffer_release(&ranking.key);
}
