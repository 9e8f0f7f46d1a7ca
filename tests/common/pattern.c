#include "common/cli/pattern.h"

#include "tests/support/unit.h"

TEST(an_empty_group_differs_from_one_that_is_not_set)
{
    struct pattern *pattern = pattern_compile("--pattern", "(?<b>x)?(?<a>y*)(z)?");

    assert_true(pattern_match(pattern, (struct text){}));
    assert_null(pattern_named_group(pattern, "b").data);
    assert_non_null(pattern_named_group(pattern, "a").data);
    assert_null(pattern_group(pattern, 3).data);
    assert_null(pattern_named_group(pattern, "c").data);
    assert_string_equal(pattern_group_name(pattern, 0), "a");
    assert_null(pattern_group_name(pattern, 2));
    pattern_free(pattern);
}

TEST(bytes_are_matched_and_only_those_of_the_subject)
{
    struct pattern *pattern = pattern_compile("--pattern", "^(..)\xff$");

    assert_true(pattern_match(pattern, (struct text){"é\xff and more", 3}));
    assert_true(text_equals(pattern_group(pattern, 1), TEXT("é")));
    assert_false(pattern_match(pattern, TEXT("e\xff")));
    assert_null(pattern_group(pattern, 0).data);
    pattern_free(pattern);
}

RUN_TESTS(cmocka_unit_test(an_empty_group_differs_from_one_that_is_not_set),
          cmocka_unit_test(bytes_are_matched_and_only_those_of_the_subject))
