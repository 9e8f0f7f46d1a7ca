#include "filters/fold/elf/this_kernel.h"

#include <elf.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/unit.h"

struct note {
    Elf64_Nhdr header;
    char name[4], id[4];
};

static const struct note OF_BUILD = {{4, 3, NT_GNU_BUILD_ID}, "GNU", "one"};

/* Not every kernel has modules, so the name of this one leads from /sys/module to a new folder. */
static bool is_other_module(const struct note *notes, size_t size, const char *recorded)
{
    char name[] = "../../tmp/module-XXXXXX", *folder = name + strlen("../..");

    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    assert_int_equal(mkdir("notes", 0700), 0);
    FILE *file = fopen("notes/.note.gnu.build-id", "wb");
    assert_non_null(file);
    // NOLINTNEXTLINE(clang-analyzer-unix.Stream): a failed assertion does not return.
    assert_int_equal(fwrite(notes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);

    bool is_other = this_kernel_has_other_module(text_from(name), build_id_of(text_from(recorded)));
    assert_int_equal(unlink("notes/.note.gnu.build-id"), 0);
    assert_int_equal(rmdir("notes"), 0);
    assert_int_equal(chdir("/"), 0);
    assert_int_equal(rmdir(folder), 0);
    return is_other;
}

TEST(a_module_is_another_only_if_both_build_ids_are_known_and_differ)
{
    if (access("/sys/module", X_OK) != 0)
        skip();
    assert_true(is_other_module(&OF_BUILD, sizeof OF_BUILD, "two"));
    assert_false(is_other_module(&OF_BUILD, sizeof OF_BUILD, "one"));
    assert_false(is_other_module(&OF_BUILD, sizeof OF_BUILD, ""));
    assert_false(this_kernel_has_other_module(TEXT("never_loaded"), build_id_of(TEXT("two"))));
}

TEST(other_notes_are_passed_over_and_a_cut_one_is_not_read)
{
    const struct note notes[] = {
        {{4, 3, NT_GNU_BUILD_ID}, "Xen", "two"}, {{4, 3, NT_GNU_ABI_TAG}, "GNU", "two"}, OF_BUILD};

    if (access("/sys/module", X_OK) != 0)
        skip();
    assert_true(is_other_module(notes, sizeof notes, "two"));
    assert_false(is_other_module(notes, sizeof notes - 1, "six"));
    assert_false(is_other_module(notes, 2 * sizeof *notes, "six"));
}

RUN_TESTS(cmocka_unit_test(a_module_is_another_only_if_both_build_ids_are_known_and_differ),
          cmocka_unit_test(other_notes_are_passed_over_and_a_cut_one_is_not_read))
