#include "common/base/escape.h"
#include "common/base/utf8.h"
#include "common/report/elide.h"
#include "tests/support/unit.h"

static void assert_escaped(void (*escape)(struct buffer *, struct text), struct text text,
                           const char *expected)
{
    struct buffer out = {};
    escape(&out, text);
    assert_buffer(&out, expected);
}

TEST(text_stays_text_in_every_form)
{
    assert_escaped(escape_tsv, TEXT("a\t\n\r\\\"é"), "a\\t\\n\\r\\\\\"é");
    assert_escaped(escape_csv, TEXT("a,\"b\"\n"), "\"a,\"\"b\"\"\n\"");
    assert_escaped(escape_csv, TEXT(""), "\"\"");
    assert_escaped(escape_json, TEXT("\"\\\0\x1b€\xc2\x9b"), "\"\\\"\\\\\\u0000\\u001b€\\u009b\"");
    assert_escaped(escape_json, TEXT("\xe2\x82 \xc0\x80"), "\"\\ufffd\\ufffd \\ufffd\\ufffd\"");
    assert_escaped(escape_json, TEXT("\xed\xa0\x80"), "\"\\ufffd\\ufffd\\ufffd\"");
    assert_escaped(escape_json, TEXT("\xf4\x90\x80\x80"), "\"\\ufffd\\ufffd\\ufffd\\ufffd\"");
    assert_escaped(escape_terminal, TEXT("\x1b[2J\x7f\xff漢"), "\\x1b[2J\\x7f\\xff漢");
    assert_escaped(escape_terminal, (struct text){(char[]){'\xe2', '\x81', '\xa6'}, 3},
                   "\\xe2\\x81\\xa6");
    assert_escaped(escape_terminal, TEXT("\xc2\x9b"), "\\xc2\\x9b");
    assert_escaped(escape_terminal, (struct text){(char[]){'\xe2', '\x80', '\xae'}, 3},
                   "\\xe2\\x80\\xae");
}

TEST(a_formula_is_guarded_and_the_guard_comes_off)
{
    for (const char *lead = "=+-@'\t\r"; *lead; lead++) {
        struct buffer out = {};
        escape_csv(&out, (struct text){lead, 1});
        assert_int_equal(out.length, 4);
        assert_true(text_equals(escape_csv_unguard((struct text){out.data + 1, 2}),
                                (struct text){lead, 1}));
        buffer_release(&out);
    }
    assert_true(text_equals(escape_csv_unguard(TEXT("'tis")), TEXT("'tis")));
}

TEST(width_is_that_on_the_screen)
{
    assert_int_equal(utf8_width(TEXT("a漢e\xcc\x81")), 4);
    assert_true(text_equals(utf8_head(TEXT("a漢字"), 4), TEXT("a漢")));
    assert_true(text_equals(utf8_tail(TEXT("漢字a"), 4), TEXT("字a")));
    assert_true(text_equals(utf8_tail(TEXT("ab"), 9), TEXT("ab")));
}

static struct text random_name(struct buffer *name)
{
    static const char *const parts[] = {"alloc::vec::", "Iter<漢字>::", "{{closure}}::"};

    name->length = 0;
    for (size_t i = 0; i < 12; i++)
        buffer_add_string(name, parts[random_below(12) ? i % 3 : random_below(3)]);
    return buffer_text(name);
}

TEST(names_that_differ_still_do_when_cut)
{
    for (size_t width = 20; width < 80; width++) {
        struct elision elision = {.width = width};
        struct buffer name = {};
        struct map looks = {};

        for (int i = 0; i < 30; i++)
            elision_add(&elision, random_name(&name));
        elision_solve(&elision);
        MAP_FOR_EACH (void, elided, &elision.names) {
            struct text shown = elided_text(elided);
            assert_true(utf8_width(shown) <= width);
            map_intern(&looks, shown);
        }
        assert_int_equal(map_count(&looks), map_count(&elision.names));
        map_release(&looks);
        buffer_release(&name);
        elision_release(&elision);
    }
}

/* Cuts two names that differ only between `start` and `end`, and checks how the first is shown. */
static void assert_cut(size_t width, const char *start, const char *first, const char *second,
                       const char *end, const char *expected)
{
    struct elision elision = {.width = width};
    struct buffer name = {};

    buffer_printf(&name, "%s%s%s", start, first, end);
    const struct elided *elided = elision_add(&elision, buffer_text(&name));
    name.length = 0;
    buffer_printf(&name, "%s%s%s", start, second, end);
    elision_add(&elision, buffer_text(&name));
    elision_solve(&elision);
    buffer_set(&name, elided_text(elided));
    assert_buffer(&name, expected);
    elision_release(&elision);
}

TEST(a_cut_shows_the_word_or_the_character_that_differs)
{
    const char *path = "alloc::collections::btree::", *method = "::Entry<K, V>::or_insert_with";

    assert_cut(32, path, "map", "set", method, "alloc::…map::Entry…r_insert_with");
    assert_cut(32, path, "node1", "node2", method, "alloc::…node1::Ent…r_insert_with");
    assert_cut(20, "((((((((((((((((((((((((", "", "(", "", "((((((…(((((((((( #1");
    assert_cut(32, path, "é", "è", method, "alloc::…é::Entry<K…r_insert_with");
    assert_cut(32, path, "a_long_word_1", "a_long_word_2", method,
               "alloc::…word_1::En…r_insert_with");
    assert_cut(32, path, "Map<Alpha>", "Map<Beta>", "::entry", "alloc::coll…e::Map<Alpha>::entry");
}

RUN_TESTS(cmocka_unit_test(text_stays_text_in_every_form),
          cmocka_unit_test(a_formula_is_guarded_and_the_guard_comes_off),
          cmocka_unit_test(width_is_that_on_the_screen),
          cmocka_unit_test(a_cut_shows_the_word_or_the_character_that_differs),
          cmocka_unit_test(names_that_differ_still_do_when_cut))
