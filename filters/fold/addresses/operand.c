#include "filters/fold/addresses/operand.h"

#include <dirent.h>
#include <errno.h>

#include "filters/fold/elf/elf_file.h"

/* Copies of an unchanging stack of 64 KiB pack into a few dozen bytes each. */
enum { PACKING_LIMIT = 5000 };

static void refuse_other_data(const char *name, struct text start)
{
    start.length = MIN(start.length, 256);
    if (text_starts_with(start, PERF_DATA_MAGIC))
        return;
    if (text_starts_with(PERF_DATA_MAGIC, start))
        binary_die(name, "the header", "is too short");
    if (text_starts_with(start, TEXT("2ELIFREP")))
        diag_die("%s: a big-endian perf.data; use perf script and stackcollapse", name);
    if (text_starts_with(start, TEXT("\x1f\x8b")))
        diag_die("%s: gzip data; unpack it with zcat, or give it a name in .gz", name);
    if (text_has(start, '\0'))
        diag_die("%s: not a perf.data, or one from before Linux 3.4", name);
    diag_die("%s: text, not a perf.data; stackcollapse folds the text of perf script", name);
}

static size_t count_parts(const char *name)
{
    DIR *folder = opendir(name);
    size_t count = 0;

    if (!folder)
        diag_die("%s: cannot open: %s", name, strerror(errno));
    for (const struct dirent *entry; (entry = readdir(folder));) {
        struct text rest = text_from(entry->d_name);
        count += text_drop_prefix(&rest, TEXT("data.")) && text_is_all(rest, is_digit);
    }
    closedir(folder);
    return count;
}

static void add_parts(struct recording *recording, const char *name)
{
    struct buffer path = {};

    for (size_t i = 0, count = count_parts(name); i < count; i++) {
        buffer_format(&path, "%s/data.%zu", name, i);
        if (!path_is_readable(path.data))
            diag_die("%s: this part of the recording is missing, or cannot be read", path.data);
        recording_add_part(recording, path.data);
    }
    buffer_release(&path);
}

bool operand_open(struct operand *operand, const char *name)
{
    struct recording *recording = &operand->recording;
    struct stat status;
    bool is_folder = strcmp(name, "-") != 0 && stat(name, &status) == 0 && S_ISDIR(status.st_mode);

    operand->path = (struct buffer){};
    buffer_printf(&operand->path, is_folder ? "%s/data" : "%s", name);
    const char *path = buffer_string(&operand->path);
    if (is_folder && !path_is_readable(path))
        diag_die("%s: a directory, but with no file named data as perf record writes it", name);
    input_open(&operand->input, path);
    bool is_file = fstat(operand->input.source.fd, &status) == 0 && S_ISREG(status.st_mode);
    operand->written_at = is_file ? status.st_mtim : (struct timespec){};

    struct text start = input_peek_raw(&operand->input, PERF_DATA_MAGIC.length);
    if (!start.length) {
        input_close(&operand->input);
        buffer_release(&operand->path);
        return false;
    }
    refuse_other_data(path, start);
    recording_open(recording, &operand->input, PACKING_LIMIT);
    if (is_folder)
        add_parts(recording, name);
    if (container_has(&recording->container, FEATURE_FOLDER) && recording->parts.count == 1)
        diag_die("%s: its samples are in the files data.N beside it; name their folder", path);
    if (recording->container.form == CONTAINER_KILLED)
        diag_warn("%s: perf record was killed, or is still running; the recording is read up to "
                  "its last whole record",
                  name);
    return true;
}

void operand_close(struct operand *operand)
{
    recording_close(&operand->recording);
    input_close(&operand->input);
    buffer_release(&operand->path);
}
