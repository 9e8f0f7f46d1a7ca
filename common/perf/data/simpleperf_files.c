#include "common/perf/data/simpleperf_files.h"

constexpr uint64_t UNKNOWN_OFFSET = UINT64_MAX;

/* An entry of either of the two features. */
struct entry {
    struct text path;
    uint64_t type;
    struct symbol_list list;
};

static void parse_packed_entry(struct entry *entry, struct binary fields)
{
    entry->path = binary_take_string(&fields);
    entry->type = binary_take_u32(&fields);
    entry->list.min_vaddr = binary_take_u64(&fields);
    for (uint32_t count = binary_take_u32(&fields); count; count--) {
        struct listed_symbol *symbol = ARRAY_PUSH(&entry->list.symbols);
        symbol->start = binary_take_u64(&fields);
        symbol->length = binary_take_u32(&fields);
        symbol->name = binary_take_string(&fields);
    }
    if (entry->type == FILE_DEX)
        binary_take(&fields, binary_take_u32(&fields) * sizeof(uint64_t));
    else if ((entry->type == FILE_ELF || entry->type == FILE_MODULE) && fields.rest.length)
        entry->list.min_vaddr_offset = binary_take_u64(&fields);
}

/* A field of a protobuf message. Whichever of its two values it lacks is 0, or empty. */
struct field {
    uint64_t number, integer;
    struct binary bytes;
};

static uint64_t take_varint(struct binary *message)
{
    uint64_t value = 0;

    for (unsigned shift = 0; shift < 64; shift += 7) {
        unsigned char byte = *binary_take(message, 1).data;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    binary_die(message->file, message->what, "has a number with no end");
}

static bool take_field(struct binary *message, struct field *field)
{
    enum { VARINT = 0, FIXED64 = 1, SIZED = 2, FIXED32 = 5 };

    if (!message->rest.length)
        return false;
    uint64_t tag = take_varint(message);
    *field = (struct field){tag >> 3, 0, binary_take_part(message, 0)};
    switch (tag & 7) {
    case VARINT:
        field->integer = take_varint(message);
        return true;
    case FIXED64:
        field->integer = binary_take_u64(message);
        return true;
    case SIZED:
        field->bytes = binary_take_part(message, take_varint(message));
        return true;
    case FIXED32:
        field->integer = binary_take_u32(message);
        return true;
    default:
        binary_die(message->file, message->what, "has a field of no known form");
    }
}

static struct listed_symbol parse_protobuf_symbol(struct binary message)
{
    enum { START = 1, LENGTH, NAME };
    struct listed_symbol symbol = {};

    for (struct field field; take_field(&message, &field);) {
        if (field.number == START)
            symbol.start = field.integer;
        else if (field.number == LENGTH)
            symbol.length = field.integer;
        else if (field.number == NAME)
            symbol.name = field.bytes.rest;
    }
    return symbol;
}

static void parse_protobuf_entry(struct entry *entry, struct binary message)
{
    enum { PATH = 1, TYPE, MIN_VADDR, SYMBOL, ELF = 6, MODULE, OFFSET = 1 };

    entry->list.min_vaddr_offset = 0;
    for (struct field field, inner; take_field(&message, &field);) {
        if (field.number == PATH)
            entry->path = field.bytes.rest;
        else if (field.number == TYPE)
            entry->type = field.integer;
        else if (field.number == MIN_VADDR)
            entry->list.min_vaddr = field.integer;
        else if (field.number == SYMBOL)
            *ARRAY_PUSH(&entry->list.symbols) = parse_protobuf_symbol(field.bytes);
        while ((field.number == ELF || field.number == MODULE) && take_field(&field.bytes, &inner))
            if (inner.number == OFFSET)
                entry->list.min_vaddr_offset = inner.integer;
    }
}

static void add_entry(struct code_files *files, const struct entry *entry)
{
    struct code_file *file =
        code_files_get(files, entry->path, &(struct file_identity){}, FILE_OTHER);

    free(file->list.symbols.items);
    file->type = (enum code_file_type)MIN(entry->type, FILE_OTHER);
    file->is_listed = true;
    file->list = entry->list;
}

void simpleperf_files_read(struct code_files *files, const struct container *container)
{
    bool is_packed = container_has(container, FEATURE_SIMPLEPERF_FILES);
    enum feature feature = is_packed ? FEATURE_SIMPLEPERF_FILES : FEATURE_SIMPLEPERF_PROTOBUF_FILES;
    struct binary entries = {container->features[feature], container->name, "the list of symbols"};

    while (entries.rest.length) {
        struct binary fields = binary_take_part(&entries, binary_take_u32(&entries));
        struct entry entry = {.list.min_vaddr_offset = UNKNOWN_OFFSET};
        (is_packed ? parse_packed_entry : parse_protobuf_entry)(&entry, fields);
        add_entry(files, &entry);
    }
}

uint64_t simpleperf_files_bias(const struct code_file *file, uint64_t map_start,
                               uint64_t map_offset)
{
    const struct symbol_list *list = &file->list;

    if (file->type == FILE_DEX)
        return map_offset - map_start;
    /* A module with no lowest address has its symbols from kallsyms. */
    if (file->type != FILE_ELF && !(file->type == FILE_MODULE && list->min_vaddr))
        return 0;
    if (list->min_vaddr_offset == UNKNOWN_OFFSET)
        return list->min_vaddr - map_start;
    return list->min_vaddr - map_start + map_offset - list->min_vaddr_offset;
}
