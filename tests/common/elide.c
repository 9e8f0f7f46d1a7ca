#include "common/report/elide.h"
#include "common/base/utf8.h"
#include "tests/support/unit.h"

static void assert_cut(const char *name, size_t width, const char *expected)
{
    struct buffer text = {};

    buffer_add_string(&text, name);
    elide_in_place(&text, width);
    assert_buffer(&text, expected);
}

TEST(a_name_loses_its_start_before_its_call)
{
    assert_cut("long demo.Bench.sum(long[])", 27, "long demo.Bench.sum(long[])");
    assert_cut("long demo.Bench.sum(long[])", 26, "…demo.Bench.sum(long[])");
    assert_cut("long demo.Bench.sum(long[])", 20, "…Bench.sum(long[])");
    assert_cut("long demo.Bench.sum(long[])", 12, "…sum(long[])");
    assert_cut("void a.MainActivity.<init>(a.B)", 20, "…ctivity.<init>(a.B)");
}

TEST(a_call_that_is_too_long_is_cut_among_its_parameters)
{
    assert_cut("void a.A.bind(androidx.widget.Holder, int)", 20, "…bind(andr…der, int)");
}

TEST(other_parentheses_are_no_call)
{
    assert_int_equal(elision_width_for_call(TEXT("jz/eq +85 (0x000000b3)")), 0);
    assert_int_equal(elision_width_for_call(TEXT("f(int) const")), 0);
    assert_int_equal(elision_width_for_call(TEXT(":-)")), 0);
    assert_int_equal(elision_width_for_call(TEXT("")), 0);
}

TEST(names_with_one_call_keep_it_and_still_differ)
{
    const struct text call = TEXT("onCreate(android.os.Bundle)");
    const struct text names[] = {TEXT("void com.app.LoginActivity.onCreate(android.os.Bundle)"),
                                 TEXT("void com.app.MainActivity.onCreate(android.os.Bundle)")};
    struct elision elision = elision_new(elision_width_for_call(names[0]));
    const struct elided *login = elision_add(&elision, names[0]);
    const struct elided *main = elision_add(&elision, names[1]);

    elision_solve(&elision);
    assert_true(text_starts_with(elided_text(login), TEXT("…Login")));
    assert_true(text_starts_with(elided_text(main), TEXT("…Main")));
    assert_true(text_ends_with(elided_text(login), call) &&
                text_ends_with(elided_text(main), call));
    assert_true(utf8_width(elided_text(login)) <= elision.width);
    elision_release(&elision);
}

TEST(names_that_differ_in_many_places_are_numbered_within_the_width)
{
    enum { PLACES = 7, WIDTH = 20 };
    struct elision elision = elision_new(WIDTH);
    struct buffer name = {};
    struct map looks = {};

    for (int bits = 0; bits < 1 << PLACES; bits++) {
        name.length = 0;
        for (int place = 0; place < PLACES; place++)
            buffer_printf(&name, "std::vector<%d, std::allocator>, ", bits >> place & 1);
        elision_add(&elision, buffer_text(&name));
    }
    elision_solve(&elision);
    MAP_FOR_EACH (void, elided, &elision.names) {
        assert_true(utf8_width(elided_text(elided)) <= WIDTH);
        map_intern(&looks, elided_text(elided));
    }
    assert_int_equal(map_count(&looks), 1 << PLACES);
    map_release(&looks);
    buffer_release(&name);
    elision_release(&elision);
}

RUN_TESTS(cmocka_unit_test(a_name_loses_its_start_before_its_call),
          cmocka_unit_test(a_call_that_is_too_long_is_cut_among_its_parameters),
          cmocka_unit_test(other_parentheses_are_no_call),
          cmocka_unit_test(names_with_one_call_keep_it_and_still_differ),
          cmocka_unit_test(names_that_differ_in_many_places_are_numbered_within_the_width))
