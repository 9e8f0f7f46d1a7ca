#include "common/base/sort.h"
#include "common/base/arena.h"
#include "tests/support/unit.h"

enum { MOST = 3000 };

static struct text texts[MOST];
static void *items[MOST];

static struct text text_of(const void *item)
{
    return *(const struct text *)item;
}

static int compare_texts(const void *a, const void *b)
{
    return text_compare(text_of(a), text_of(b));
}

/* Each text grows from a part of an earlier one, so that prefixes and ties abound. */
static void make_texts(struct arena *arena, size_t count, size_t stem_length)
{
    struct buffer text = {};

    for (size_t i = 0; i < count; i++) {
        text.length = 0;
        if (i)
            buffer_add(&text, texts[random_below(i)]);
        else
            buffer_add_repeated(&text, 's', stem_length);
        if (!random_below(20))
            text.length = random_below(text.length + 1);
        for (size_t more = random_below(6); more; more--)
            buffer_add_byte(&text, "\0a\xff"[random_below(3)]);
        texts[i] = arena_copy(arena, buffer_text(&text));
        items[i] = &texts[i];
    }
    buffer_release(&text);
}

static void check_sorting(bool is_by_text)
{
    for (int round = 0; round < 60; round++) {
        struct arena arena = {};
        size_t count = random_below(round % 2 ? MOST : 30);
        bool is_seen[MOST] = {};

        make_texts(&arena, count, random_below(100));
        if (is_by_text)
            sort_pointers_by_text(items, count, text_of);
        else
            sort_pointers(items, count, compare_texts);
        for (size_t i = 0; i < count; i++) {
            size_t index = (size_t)((struct text *)items[i] - texts);
            int order = i ? compare_texts(items[i - 1], items[i]) : -1;
            assert_true(order < 0 || (order == 0 && (is_by_text || items[i - 1] < items[i])));
            assert_false(is_seen[index]);
            is_seen[index] = true;
        }
        arena_release(&arena);
    }
}

TEST(texts_come_out_in_bytewise_order)
{
    check_sorting(true);
}

TEST(a_comparison_keeps_the_order_of_ties)
{
    check_sorting(false);
}

RUN_TESTS(cmocka_unit_test(texts_come_out_in_bytewise_order),
          cmocka_unit_test(a_comparison_keeps_the_order_of_ties))
