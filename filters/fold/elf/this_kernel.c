#include "filters/fold/elf/this_kernel.h"

#include <elf.h>
#include <stdio.h>
#include <sys/utsname.h>

/* The files in /sys hold notes: each a header, a name and contents, both padded to four bytes. */
static struct build_id read_build_id(const char *path)
{
    char bytes[4096];
    FILE *file = fopen(path, "rb");
    struct text rest = {bytes, file ? fread(bytes, 1, sizeof bytes, file) : 0};

    if (file)
        fclose(file);
    for (Elf64_Nhdr note; rest.length >= sizeof note;) {
        memcpy(&note, rest.data, sizeof note);
        size_t start = sizeof note + ((note.n_namesz + (size_t)3) & ~(size_t)3);
        size_t end = start + ((note.n_descsz + (size_t)3) & ~(size_t)3);
        if (end > rest.length)
            break;
        if (note.n_type == NT_GNU_BUILD_ID &&
            text_starts_with(text_after(rest, sizeof note), TEXT("GNU")))
            return build_id_of((struct text){rest.data + start, note.n_descsz});
        rest = text_after(rest, end);
    }
    return (struct build_id){};
}

bool this_kernel_made(const struct recording *recording)
{
    const struct code_file *kernel = recording->processes.kernel_file;
    struct build_id recorded = kernel ? code_file_build_id(kernel) : (struct build_id){};
    struct build_id running = recorded.size ? read_build_id("/sys/kernel/notes") : recorded;
    struct utsname system;

    if (running.size)
        return build_id_equals(recorded, running);
    return uname(&system) == 0 &&
           text_equals(container_string(&recording->container, FEATURE_RELEASE),
                       text_from(system.release));
}

bool this_kernel_has_other_module(struct text name, struct build_id recorded)
{
    struct buffer path = {};

    buffer_printf(&path, "/sys/module/%.*s/notes/.note.gnu.build-id", TEXT_SHOWN(name));
    struct build_id loaded = read_build_id(buffer_string(&path));
    buffer_release(&path);
    return recorded.size && loaded.size && !build_id_equals(recorded, loaded);
}
