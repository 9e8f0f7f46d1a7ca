#include "common/perf/dso.h"

#include "common/base/memory.h"
#include "common/base/scan.h"

struct text dso_base_name(struct text dso)
{
    const char *slash = dso.length ? memrchr(dso.data, '/', dso.length) : nullptr;
    return slash ? text_between(slash + 1, text_end(dso)) : dso;
}

bool dso_is_kernel(struct text dso)
{
    static const char *const user_areas[] = {"[unknown", "[vdso", "[vsyscall", "[heap",
                                             "[stack",   "[anon", "[JIT"};
    static const char *const modules[] = {".ko", ".ko.gz", ".ko.xz", ".ko.zst"};

    for (size_t i = 0; i < COUNT_OF(user_areas); i++)
        if (text_starts_with(dso, text_from(user_areas[i])))
            return false;
    for (size_t i = 0; i < COUNT_OF(modules); i++)
        if (text_ends_with(dso, text_from(modules[i])))
            return true;
    return (text_starts_with(dso, TEXT("[")) && text_ends_with(dso, TEXT("]"))) ||
           text_starts_with(dso_base_name(dso), TEXT("vmlinux"));
}

bool dso_is_jit(struct text dso)
{
    static const char *const android[] = {"[JIT", "jit-cache", "jit-code-", "jit-zygote-", ":jit_"};
    struct text name = dso_base_name(dso);

    for (size_t i = 0; i < COUNT_OF(android); i++)
        if (scan_find(name, text_from(android[i])))
            return true;
    if (text_drop_prefix(&name, TEXT("perf-")))
        return text_drop_suffix(&name, TEXT(".map")) && text_is_all(name, is_digit);
    return text_starts_with(name, TEXT("jitted-")) && text_ends_with(name, TEXT(".so"));
}
