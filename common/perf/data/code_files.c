#include "common/perf/data/code_files.h"

#include "common/perf/dso.h"

#define UNKNOWN_OFFSET UINT64_MAX

static void parse_packed_entry(struct code_file *entry, struct binary fields)
{
    entry->path = binary_take_string(&fields);
    entry->type = binary_take_u32(&fields);
    entry->min_vaddr = binary_take_u64(&fields);
    for (uint32_t count = binary_take_u32(&fields); count; count--) {
        struct listed_symbol *symbol = ARRAY_PUSH(&entry->symbols);
        symbol->start = binary_take_u64(&fields);
        symbol->length = binary_take_u32(&fields);
        symbol->name = binary_take_string(&fields);
    }
    if (entry->type == LISTED_DEX)
        binary_take(&fields, binary_take_u32(&fields) * sizeof(uint64_t));
    else if (entry->type == LISTED_ELF && fields.rest.length)
        entry->min_vaddr_offset = binary_take_u64(&fields);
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
    struct listed_symbol symbol = {0};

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

static void parse_protobuf_entry(struct code_file *entry, struct binary message)
{
    enum { PATH = 1, TYPE, MIN_VADDR, SYMBOL, ELF = 6, OFFSET_IN_ELF = 1 };

    entry->min_vaddr_offset = 0;
    for (struct field field, inner; take_field(&message, &field);) {
        if (field.number == PATH)
            entry->path = field.bytes.rest;
        else if (field.number == TYPE)
            entry->type = field.integer;
        else if (field.number == MIN_VADDR)
            entry->min_vaddr = field.integer;
        else if (field.number == SYMBOL)
            *ARRAY_PUSH(&entry->symbols) = parse_protobuf_symbol(field.bytes);
        while (field.number == ELF && take_field(&field.bytes, &inner))
            if (inner.number == OFFSET_IN_ELF)
                entry->min_vaddr_offset = inner.integer;
    }
}

struct code_file *code_files_get(struct map *files, struct text path)
{
    struct code_file *file = map_get(files, dso_plain_path(path), sizeof *file, NULL);

    file->path = map_key(file);
    return file;
}

static void add_entry(struct map *files, struct code_file entry)
{
    struct code_file *file = code_files_get(files, entry.path);

    free(file->symbols.items);
    entry.path = file->path;
    *file = entry;
}

void code_files_read(struct map *files, const struct container *container)
{
    bool is_packed = container->features[FEATURE_SIMPLEPERF_FILES].data;
    enum feature feature = is_packed ? FEATURE_SIMPLEPERF_FILES : FEATURE_SIMPLEPERF_PROTOBUF_FILES;
    struct binary entries = {container->features[feature], container->name, "the list of symbols"};

    if (!entries.rest.data)
        diag_die("%s: this perf.data has no symbols; if it is Linux perf's, pass it through "
                 "perf script, and if it is simpleperf's, let that end by itself",
                 container->name);
    while (entries.rest.length) {
        struct binary fields = binary_take_part(&entries, binary_take_u32(&entries));
        struct code_file entry = {.min_vaddr_offset = UNKNOWN_OFFSET};
        (is_packed ? parse_packed_entry : parse_protobuf_entry)(&entry, fields);
        add_entry(files, entry);
    }
}

uint64_t code_file_bias(const struct code_file *file, uint64_t map_start, uint64_t map_offset)
{
    if (file->type != LISTED_ELF)
        return 0;
    if (file->min_vaddr_offset == UNKNOWN_OFFSET)
        return file->min_vaddr - map_start;
    return file->min_vaddr - map_start + map_offset - file->min_vaddr_offset;
}

void code_files_release(struct map *files)
{
    MAP_FOR_EACH (struct code_file, file, files)
        free(file->symbols.items);
    map_release(files);
}
