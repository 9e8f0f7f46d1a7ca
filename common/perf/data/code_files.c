#include "common/perf/data/code_files.h"

#include "common/perf/dso.h"

/* perf lists build ids by path, but one path may stand for several files, as in containers. */
struct code_path {
    struct build_id build_id;
    size_t file_count;
    bool has_many_ids;
};

static struct code_path *get_path(struct code_files *files, struct text path)
{
    return map_get(&files->paths, dso_plain_path(path), sizeof(struct code_path), nullptr);
}

struct code_file *code_files_get(struct code_files *files, struct text path,
                                 const struct file_identity *identity, enum code_file_type type)
{
    buffer_set(&files->key, dso_plain_path(path));
    buffer_add_bytes(&files->key, identity, offsetof(struct file_identity, generation));
    struct code_file **latest =
        map_get(&files->by_identity, buffer_text(&files->key), sizeof(void *), nullptr);

    if (*latest) {
        uint64_t *generation = &(*latest)->identity.generation;
        /* perf knows no generation for the maps that a process had before the recording. */
        *generation = *generation ? *generation : identity->generation;
        if (!identity->generation || identity->generation == *generation)
            return *latest;
        (*latest)->is_replaced = true;
    }
    struct code_path *of_path = get_path(files, path);
    of_path->file_count++;
    *latest = arena_new(&files->by_identity.arena, sizeof **latest);
    **latest = (struct code_file){map_key(of_path), type, .identity = *identity, of_path};
    return *ARRAY_PUSH(&files->all) = *latest;
}

struct build_id build_id_of(struct text bytes)
{
    struct build_id id = {.size = (uint32_t)MIN(bytes.length, BUILD_ID_SIZE)};

    memcpy(id.bytes, bytes.data, id.size);
    return id;
}

void code_files_add_build_id(struct code_files *files, struct record record)
{
    enum { HAS_SIZE = 1 << 15, FIELD_SIZE = 24 };
    unsigned mode = record_cpu_mode(&record);

    binary_take_u32(&record.body);
    struct text field = binary_take(&record.body, FIELD_SIZE), bytes = {field.data, BUILD_ID_SIZE};
    if (record.misc & HAS_SIZE)
        bytes.length = (uint8_t)field.data[BUILD_ID_SIZE];
    while (!(record.misc & HAS_SIZE) && text_drop_suffix(&bytes, TEXT("\0\0\0\0")))
        continue;
    if (mode == PERF_RECORD_MISC_GUEST_KERNEL || mode == PERF_RECORD_MISC_GUEST_USER)
        return;

    struct build_id id = build_id_of(bytes);
    struct code_path *path =
        get_path(files, binary_take_padded(&record.body, record.body.rest.length));
    path->has_many_ids |= path->build_id.size && !build_id_equals(path->build_id, id);
    path->build_id = id;
}

void code_files_read_build_ids(struct code_files *files, const struct container *container)
{
    struct binary entries = {container->features[FEATURE_BUILD_IDS], container->name,
                             "the list of build ids"};

    while (entries.rest.length) {
        struct record record;
        record_load(&record, binary_take(&entries, RECORD_HEADER_SIZE).data, nullptr);
        record.body = binary_take_part(&entries, record.body.rest.length);
        code_files_add_build_id(files, record);
    }
}

bool code_file_has_namesakes(const struct code_file *file)
{
    return file->of_path->file_count > 1 || file->of_path->has_many_ids;
}

struct build_id code_file_build_id(const struct code_file *file)
{
    if (file->identity.build_id.size || code_file_has_namesakes(file))
        return file->identity.build_id;
    return file->of_path->build_id;
}

void code_files_release(struct code_files *files)
{
    for (size_t i = 0; i < files->all.count; i++)
        free(files->all.items[i]->list.symbols.items);
    free(files->all.items);
    map_release(&files->paths);
    map_release(&files->by_identity);
    buffer_release(&files->key);
}
