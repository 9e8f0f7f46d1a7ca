#include "filters/cfg/report/ranking.h"

#include "common/report/table.h"

/* In the order of the table's columns. */
enum field { OFFSET, BLOCK, LOOP, OP, INSTRUCTION, METHOD, FIELD_COUNT };

static const char *const HEADINGS[FIELD_COUNT] = {"offset", "block",       "loop",
                                                  "op",     "instruction", "method"};

static const bool SHOWS[][FIELD_COUNT] = {
    [BY_BLOCK] = {[BLOCK] = true, [LOOP] = true, [OP] = true, [METHOD] = true},
    [BY_METHOD] = {[METHOD] = true},
    [BY_LOOP] = {[LOOP] = true, [METHOD] = true},
    [BY_OP] = {[OP] = true},
    [BY_INSN] =
        {[OFFSET] = true, [BLOCK] = true, [OP] = true, [INSTRUCTION] = true, [METHOD] = true},
};

/* A row's key is a line for each field that tells rows apart, then the address in `method`. */
struct row {
    uint128 weight;
    const void *method;      /* the name, as a value of ranking.names */
    const void *heaviest_op; /* the same for a block's heaviest operation */
    uint128 heaviest_weight;
};

static bool is_in_key(int view, enum field field)
{
    return SHOWS[view][field] && !(view == BY_BLOCK && field == OP);
}

/* A narrow window keeps the columns that tell rows apart in its first panel. */
static enum column_kind kind_of(int view, enum field field)
{
    bool is_context = field == LOOP || field == OP || (field == BLOCK && view == BY_INSN);
    return is_context ? COLUMN_TEXT : COLUMN_NAME;
}

static struct row *add_weight(struct ranking *ranking, const void *method,
                              const struct text *fields, uint128 weight)
{
    ranking->key.length = 0;
    for (enum field field = 0; field < METHOD; field++) {
        if (is_in_key(ranking->view, field)) {
            buffer_add(&ranking->key, fields[field]);
            buffer_add_byte(&ranking->key, '\n');
        }
    }
    if (is_in_key(ranking->view, METHOD))
        buffer_add(&ranking->key, MAP_KEY(method));
    struct row *row = map_get(&ranking->rows, buffer_text(&ranking->key), sizeof *row, NULL);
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
    struct text fields[FIELD_COUNT] = {[BLOCK] = block->name};

    if (SHOWS[ranking->view][LOOP])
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
            row->heaviest_op = map_get(&ranking->names, fields[OP], 0, NULL);
        }
    }
}

void ranking_add(struct ranking *ranking, struct text method, const struct listing *listing)
{
    const void *name = map_get(&ranking->names, method, 0, NULL);

    ranking->total += listing->weight;
    for (size_t i = 0; i < listing->blocks.count; i++)
        if (listing->blocks.items[i].weight)
            add_block(ranking, name, listing, &listing->blocks.items[i]);
}

static int compare_rows(const void *a, const void *b)
{
    return ORDER_OF(((const struct row *)b)->weight, ((const struct row *)a)->weight);
}

static void print_row(const struct ranking *ranking, struct table *table, const struct row *row)
{
    struct text key = map_key(row), cell = {0};

    table_add_share(table, (double)row->weight, (double)ranking->total);
    table_add_integer(table, (int128)row->weight);
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (!SHOWS[ranking->view][field])
            continue;
        if (field == METHOD)
            cell = map_key(row->method);
        else if (is_in_key(ranking->view, field))
            text_take_field(&key, '\n', &cell);
        else
            cell = map_key(row->heaviest_op);
        (field == LOOP ? table_add_label : table_add_text)(table, cell);
    }
}

void ranking_finish(struct ranking *ranking, int format)
{
    void **rows = map_sorted(&ranking->rows, compare_rows);
    size_t count = map_count(&ranking->rows);
    struct table table;

    table_start(&table, format, TABLE_TSV);
    table_add_column(&table, TEXT("share"), COLUMN_SHARE);
    table_add_column(&table, TEXT("weight"), COLUMN_AMOUNT);
    for (enum field field = 0; field < FIELD_COUNT; field++)
        if (SHOWS[ranking->view][field])
            table_add_column(&table, text_from(HEADINGS[field]), kind_of(ranking->view, field));
    for (size_t i = 0; i < count; i++) {
        map_prefetch_ahead(rows, i, count);
        print_row(ranking, &table, rows[i]);
    }
    table_finish(&table);
    free(rows);
    map_release(&ranking->rows);
    map_release(&ranking->names);
    buffer_release(&ranking->key);
}
