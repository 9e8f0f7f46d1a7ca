#include "filters/counter/sums/run_list.h"

#include "common/report/row_template.h"
#include "filters/counter/keys/label_columns.h"

enum { BLOCK_SIZE = 128 * 1024 };

struct listed_key {
    uint32_t number; /* from 1, in order of the first observation */
    bool was_printed;
    struct text template;
};

/*
 * A block is a series of these, each followed by the digits of its value, or none if it is missing.
 */
struct [[gnu::packed]] entry {
    uint32_t key_number;
    uint8_t digit_count;
};

struct printer {
    struct run_list *list;
    struct table table;
    struct label_columns columns;
    struct buffer scratch;
};

/* Ends the entry that begins at `start` in the block. Its digits are in place. */
INLINE void end_entry(struct run_list *list, struct listed_key *key, size_t start)
{
    struct buffer *block = &list->block;

    if (!key->number) {
        *ARRAY_PUSH(&list->keys) = key;
        key->number = (uint32_t)list->keys.count;
    }
    *(struct entry *)(block->data + start) =
        (struct entry){key->number, (uint8_t)(block->length - start - sizeof(struct entry))};
    if (block->length >= BLOCK_SIZE) {
        *ARRAY_PUSH(&list->blocks) = spool_add(&list->spool, buffer_text(block));
        block->length = 0;
    }
}

static void add_digits(struct observer *observer, void *row, struct text digits)
{
    struct run_list *list = (struct run_list *)observer;
    size_t start = list->block.length, size = sizeof(struct entry) + digits.length;

    scan_copy(buffer_reserve(&list->block, size) + sizeof(struct entry), digits);
    list->block.length = start + size;
    end_entry(list, row, start);
}

static void add_value(struct observer *observer, void *row, scaled value)
{
    struct run_list *list = (struct run_list *)observer;
    size_t start = list->block.length;

    buffer_reserve(&list->block, sizeof(struct entry));
    list->block.length += sizeof(struct entry);
    if (value != VALUE_MISSING)
        value_format(&list->block, value);
    end_entry(list, row, start);
}

void run_list_init(struct run_list *list)
{
    *list = (struct run_list){};
    observer_init(&list->observer, sizeof(struct listed_key), add_value, nullptr);
    list->observer.observe_digits = add_digits;
}

static void print_row(struct printer *printer, struct listed_key *key, struct text digits)
{
    struct table *table = &printer->table;

    /* A key that comes only once is not worth the memory of a template. */
    if (key->was_printed && !key->template.data && row_template_serves(table)) {
        struct table draft = row_template_begin(table, &printer->scratch);
        label_columns_fill(&draft, &printer->columns, map_key(key));
        key->template = arena_copy(&printer->list->observer.rows.arena, row_template_end(&draft));
    }
    key->was_printed = true;
    label_columns_fill(table, &printer->columns, map_key(key));
    if (digits.length) {
        buffer_add(table_begin_number(table), digits);
        table_end_cell(table);
    } else {
        table_add_undefined(table);
    }
}

static void print_block(struct printer *printer, struct text block)
{
    while (block.length) {
        struct entry entry = *(const struct entry *)block.data;
        struct text digits = {block.data + sizeof entry, entry.digit_count};
        struct listed_key *key = printer->list->keys.items[entry.key_number - 1];

        if (key->template.data && digits.length)
            row_template_add_row(&printer->table, key->template, digits);
        else
            print_row(printer, key, digits);
        block = text_after(block, sizeof entry + digits.length);
    }
}

void run_list_print(struct run_list *list, const struct labels *labels, int format)
{
    struct printer printer = {list};
    struct buffer block = {};

    table_start(&printer.table, format, TABLE_TSV);
    printer.columns = label_columns_add(&printer.table, labels, list->keys.items, list->keys.count);
    table_add_column(&printer.table, TEXT("value"), COLUMN_MEASURE);
    for (size_t i = 0; i < list->blocks.count; i++)
        print_block(&printer, spool_view(&list->spool, list->blocks.items[i], &block));
    print_block(&printer, buffer_text(&list->block));
    table_finish(&printer.table);
    buffer_release(&block);
    buffer_release(&printer.scratch);
    free(printer.columns.items);
}

void run_list_release(struct run_list *list)
{
    observer_release(&list->observer);
    buffer_release(&list->block);
    spool_release(&list->spool);
    free(list->keys.items);
    free(list->blocks.items);
}
