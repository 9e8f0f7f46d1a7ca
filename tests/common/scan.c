#include "common/base/scan.h"
#include "tests/support/unit.h"

enum { ROUNDS = 20000 };

/* Few kinds of byte, so that matches and near misses are common. */
static struct text random_text(struct buffer *room, size_t longest, size_t rarity)
{
    size_t length = random_below(longest + 1);

    room->length = 0;
    for (size_t i = 0; i < length + SCAN_PADDING; i++)
        buffer_add_byte(room, "ab\xff\n"[random_below(rarity) ? 0 : random_below(4)]);
    return (struct text){room->data, length};
}

TEST(single_bytes_are_found_where_a_plain_loop_finds_them)
{
    struct buffer room = {};

    for (int round = 0; round < ROUNDS; round++) {
        struct text text = random_text(&room, round % 100 ? 200 : 5000, 1 + random_below(40));
        size_t count = 0, either = text.length, newline = text.length;
        for (size_t at = text.length; at--;) {
            count += text.data[at] == 'a';
            either = text.data[at] == 'b' || text.data[at] == '\xff' ? at : either;
            newline = text.data[at] == '\n' ? at : newline;
        }
        room.data[text.length] = '\n';
        assert_int_equal(scan_count(text, 'a'), count);
        assert_ptr_equal(scan_until_either(text, 'b', '\xff'), text.data + either);
        assert_ptr_equal(scan_for(text.data, '\n'), text.data + newline);
    }
    buffer_release(&room);
}

TEST(each_lane_has_its_own_bit)
{
    for (size_t lane = 0; lane < 64; lane++) {
        char bytes[64] = {};
        bytes[lane] = '\x80';
        assert_int_equal(scan_mask64(bytes, '\x80'), UINT64_C(1) << lane);
    }
}

TEST(needles_are_found_where_a_plain_loop_finds_them)
{
    struct buffer room = {}, needle_room = {};

    for (int round = 0; round < ROUNDS; round++) {
        struct text text = random_text(&room, 300, 4), needle = random_text(&needle_room, 5, 1);
        const char *first = nullptr, *last = nullptr;
        needle.length++;
        for (size_t at = 0; at < text.length; at++) {
            if (text_starts_with(text_after(text, at), needle)) {
                last = text.data + at;
                first = first ? first : last;
            }
        }
        assert_ptr_equal(scan_find(text, needle), first);
        assert_ptr_equal(scan_find_last(text, needle), last);
    }
    buffer_release(&room);
    buffer_release(&needle_room);
}

RUN_TESTS(cmocka_unit_test(single_bytes_are_found_where_a_plain_loop_finds_them),
          cmocka_unit_test(each_lane_has_its_own_bit),
          cmocka_unit_test(needles_are_found_where_a_plain_loop_finds_them))
