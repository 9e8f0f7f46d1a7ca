#include "filters/fold/elf/file_search.h"

#include <elfutils/libdwelf.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <zlib.h>

#include "common/perf/dso.h"
#include "filters/fold/elf/this_kernel.h"

#define DEBUG_FOLDER "/usr/lib/debug"

/* What a file must be like. It is known by its build id, or else by the checksum of its bytes. */
struct wanted {
    struct build_id id;
    GElf_Word checksum;
};

static const char *root_of(const struct file_search *search)
{
    return search->root ? search->root : "";
}

const char *file_search_under_root(struct file_search *search, struct text path)
{
    return buffer_format(&search->path, "%s%.*s", root_of(search), (int)path.length, path.data);
}

static const char *add_build_id(struct file_search *search, struct build_id id, const char *suffix)
{
    buffer_add_string(&search->path, "/.build-id/");
    for (size_t i = 0; i < id.size; i++)
        buffer_printf(&search->path, i ? "%02x" : "%02x/", id.bytes[i]);
    buffer_add_string(&search->path, suffix);
    return buffer_string(&search->path);
}

/* perf tells the commands that it runs where its cache is. */
const char *file_search_in_cache(struct file_search *search, struct build_id id, const char *name)
{
    const char *cache = getenv("PERF_BUILDID_DIR"), *home = getenv("HOME");

    if (cache)
        buffer_format(&search->path, "%s", cache);
    else
        buffer_format(&search->path, "%s/.debug", home ? home : "");
    return add_build_id(search, id, name);
}

static bool has_checksum(const struct elf_file *file, GElf_Word checksum)
{
    size_t size;
    const char *bytes = elf_rawfile(file->elf, &size);

    return bytes && crc32_z(0, (const unsigned char *)bytes, size) == checksum;
}

static bool try_path(const char *path, const struct wanted *wanted, struct elf_file *file)
{
    if (!elf_file_open(file, path))
        return false;
    if (wanted->id.size ? build_id_equals(wanted->id, elf_file_build_id(file))
                        : has_checksum(file, wanted->checksum))
        return true;
    elf_file_close(file);
    return false;
}

/* Each of the paths that a build id may have, counted from 0, and then null. */
static const char *path_by_build_id(struct file_search *search, struct build_id id, size_t index)
{
    /* Before 4.8, perf's cache had a file where it now has a folder. */
    static const char *const in_cache[] = {"/elf", "/vdso", "/debug", ""};

    if (!id.size || index > COUNT_OF(in_cache))
        return nullptr;
    if (index < COUNT_OF(in_cache))
        return file_search_in_cache(search, id, in_cache[index]);
    buffer_format(&search->path, "%s" DEBUG_FOLDER, root_of(search));
    return add_build_id(search, id, ".debug");
}

static bool try_build_id(struct file_search *search, const struct wanted *wanted,
                         struct elf_file *file)
{
    const char *path;

    for (size_t i = 0; (path = path_by_build_id(search, wanted->id, i)); i++)
        if (try_path(path, wanted, file))
            return true;
    return false;
}

static bool is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* Not every file system tells the generation of an inode. */
static bool has_other_generation(const struct elf_file *file, uint64_t recorded)
{
    long generation = 0;

    return recorded && ioctl(file->fd, FS_IOC_GETVERSION, &generation) == 0 &&
           (uint32_t)generation != (uint32_t)recorded;
}

static enum finding judge(const struct file_search *search, const struct code_file *recorded,
                          const struct elf_file *file)
{
    struct build_id id = code_file_build_id(recorded);

    if (id.size)
        return build_id_equals(id, elf_file_build_id(file)) ? FINDING_SAME : FINDING_OTHER_BUILD;
    if (recorded->is_replaced)
        return FINDING_OTHER_BUILD;
    if (search->root)
        return code_file_has_namesakes(recorded) ? FINDING_UNSURE : FINDING_SAME;
    if (!recorded->identity.inode)
        return FINDING_UNSURE;
    bool has_changed =
        recorded->identity.inode != file->status.st_ino ||
        has_other_generation(file, recorded->identity.generation) ||
        (search->recorded_at.tv_sec && is_later(file->status.st_mtim, search->recorded_at));
    return has_changed ? FINDING_OTHER_BUILD : FINDING_SAME;
}

/* A process of 32 bits has a vdso of another kind than ours. */
static bool try_own_vdso(const struct file_search *search, const struct code_file *recorded,
                         struct elf_file *code)
{
    struct build_id id = code_file_build_id(recorded);

    if (!text_equals(recorded->path, TEXT("[vdso]")) || !elf_file_open_vdso(code))
        return false;
    if (id.size ? build_id_equals(id, elf_file_build_id(code))
                : recorded->map_start > UINT32_MAX && this_kernel_made(search->recording))
        return true;
    elf_file_close(code);
    return false;
}

enum finding file_search_code(struct file_search *search, const struct code_file *recorded,
                              struct elf_file *code)
{
    enum finding finding = FINDING_NONE;

    *code = (struct elf_file){};
    if (text_starts_with(recorded->path, TEXT("/")) &&
        elf_file_open(code, file_search_under_root(search, recorded->path))) {
        if ((finding = judge(search, recorded, code)) == FINDING_SAME)
            return finding;
        elf_file_close(code);
    }
    bool is_found = try_own_vdso(search, recorded, code) ||
                    try_build_id(search, &(struct wanted){code_file_build_id(recorded)}, code);
    return is_found ? FINDING_SAME : finding;
}

/* The same for the file that .gnu_debuglink names. These are the places in which gdb looks. */
static const char *path_by_link(struct file_search *search, struct text path, const char *link,
                                size_t index)
{
    static const char *const places[][2] = {{"", ""}, {"", ".debug/"}, {DEBUG_FOLDER, ""}};
    int folder_length = (int)(path.length - dso_base_name(path).length);

    if (!link || index == COUNT_OF(places))
        return nullptr;
    return buffer_format(&search->path, "%s%s%.*s%s%s", root_of(search), places[index][0],
                         folder_length, path.data, places[index][1], link);
}

static void open_debug_files(struct file_search *search, const struct code_file *recorded,
                             const struct elf_file *code, struct debug_files *files)
{
    struct wanted wanted = {elf_file_build_id(code)};
    const char *link = dwelf_elf_gnu_debuglink(code->elf, &wanted.checksum), *path;
    struct elf_file file;

    files->were_sought = true;
    for (size_t i = 0; (path = path_by_build_id(search, wanted.id, i)); i++)
        if (try_path(path, &wanted, &file))
            *ARRAY_PUSH(&files->list) = file;
    for (size_t i = 0; (path = path_by_link(search, recorded->path, link, i)); i++)
        if (try_path(path, &wanted, &file))
            *ARRAY_PUSH(&files->list) = file;
}

struct elf_file *file_search_section(struct file_search *search, const struct code_file *recorded,
                                     struct elf_file *code, const char *section,
                                     struct debug_files *others)
{
    if (elf_file_section(code, section, nullptr))
        return code;
    if (!others->were_sought)
        open_debug_files(search, recorded, code, others);
    for (size_t i = 0; i < others->list.count; i++)
        if (elf_file_section(&others->list.items[i], section, nullptr))
            return &others->list.items[i];
    return nullptr;
}

void debug_files_close(struct debug_files *files)
{
    for (size_t i = 0; i < files->list.count; i++)
        elf_file_close(&files->list.items[i]);
    free(files->list.items);
}

/* A relative link starts from where the debug file really lies. */
static const char *path_beside(struct file_search *search, const struct elf_file *file,
                               const char *link)
{
    search->path.length = 0;
    elf_file_add_folder(file, &search->path);
    buffer_add_string(&search->path, link);
    return buffer_string(&search->path);
}

bool file_search_shared_dwarf(struct file_search *search, const struct elf_file *debug,
                              struct elf_file *shared)
{
    const char *link;
    const void *id;
    ssize_t size = dwelf_dwarf_gnu_debugaltlink(debug->dwarf, &link, &id);

    *shared = (struct elf_file){};
    if (size <= 0)
        return size == 0;
    struct wanted wanted = {build_id_of((struct text){id, (size_t)size})};
    return try_build_id(search, &wanted, shared) ||
           try_path(*link == '/' ? file_search_under_root(search, text_from(link))
                                 : path_beside(search, debug, link),
                    &wanted, shared);
}
