#include "common/report/svg_axis.h"
#include "common/report/svg_legend.h"
#include "common/report/svg_text.h"
#include "tests/support/unit.h"

TEST(any_bytes_stay_text_in_content_and_attributes)
{
    struct buffer out = {};

    svg_escape(&out, TEXT("\"<a>&\"\xff\n]]>é\xef\xbf\xbf"));
    assert_buffer(&out, "&#34;&#60;a&#62;&#38;&#34;\\xff\\x0a&#93;&#93;&#62;é\\xef\\xbf\\xbf");
}

TEST(cut_text_fits_and_keeps_both_ends)
{
    struct text name = TEXT("std::漢字<Wide>::\xffoperator_of_a_long_name");
    struct buffer out = {};

    for (int width = 0; width < 400; width++) {
        out.length = 0;
        svg_cut_text(&out, name, width);
        assert_true(svg_text_width(buffer_text(&out)) <= width);
        assert_true(width < 40 || (*out.data == 's' && out.data[out.length - 1] == 'e'));
    }
    assert_buffer(&out, "std::漢字<Wide>::\\xffoperator_of_a_long_name");
}

TEST(an_axis_around_values_ends_at_round_ticks)
{
    struct svg_axis axis = svg_axis_around(-3.2, 11, 100, 700);

    assert_true(axis.step == 2 * (int128)POWERS_OF_TEN[axis.places]);
    assert_true(svg_axis_pixel(&axis, -4) == 100 && svg_axis_pixel(&axis, 4) == 400);
    assert_true(svg_axis_pixel(&axis, 1e300) == 700);
    axis = svg_axis_around(5, 5, 100, 700);
    assert_true(svg_axis_pixel(&axis, 5) == 400);
}

TEST(labels_are_exact_far_from_zero_and_have_room)
{
    int128 low = (int128)INT64_MAX - 10;
    struct svg_axis axis = svg_axis_exact(low, low + 10, 6, 0, 400);
    struct buffer out = {};

    svg_axis_draw_below(&out, &axis, 0, 0, TEXT("ms"));
    assert_true(axis.step == 5);
    assert_non_null(strstr(buffer_string(&out), ">9223372036854.7758<"));
    buffer_release(&out);
}

TEST(a_legend_wraps_between_keys)
{
    struct buffer out = {};
    struct svg_legend legend = svg_legend_new(&out, 0, 120, 0);

    svg_legend_add(&legend, "red", TEXT("one"));
    svg_legend_add(&legend, "red", TEXT("two"));
    double one_line = svg_legend_bottom(&legend);
    svg_legend_add(&legend, "red", TEXT("a label that is wider than the legend"));
    assert_true(one_line < 40 && svg_legend_bottom(&legend) == one_line + 20);
    assert_non_null(strstr(buffer_string(&out), "…"));
    buffer_release(&out);
}

RUN_TESTS(cmocka_unit_test(any_bytes_stay_text_in_content_and_attributes),
          cmocka_unit_test(cut_text_fits_and_keeps_both_ends),
          cmocka_unit_test(an_axis_around_values_ends_at_round_ticks),
          cmocka_unit_test(labels_are_exact_far_from_zero_and_have_room),
          cmocka_unit_test(a_legend_wraps_between_keys))
