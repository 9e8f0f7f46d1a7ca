#include "filters/fold/unwind/expression.h"

#include <dwarf.h>

#include "tests/support/unit.h"

enum { CFA = 1000, STACK_START = 0x7000, FAILS = 424242 };

/* Register 7 points at a stack of the words 11 and 22, and register 16 is 0x101b. */
static uint64_t evaluate(const Dwarf_Op *operations, size_t count)
{
    const uint64_t stack[] = {11, 22};
    struct frame_state frame = {.registers = {[7] = STACK_START, [16] = 0x101b},
                                .known = 1 << 7 | 1 << 16,
                                .stack = {(const char *)stack, sizeof stack},
                                .stack_start = STACK_START};
    uint64_t result;

    return expression_evaluate(operations, count, &frame, CFA, &result) ? result : FAILS;
}

#define VALUE_OF(...)                                                                              \
    evaluate((const Dwarf_Op[]){__VA_ARGS__}, COUNT_OF(((const Dwarf_Op[]){__VA_ARGS__})))

TEST(operands_come_from_constants_registers_and_the_stack)
{
    assert_int_equal(VALUE_OF({DW_OP_lit31}), 31);
    assert_int_equal(VALUE_OF({DW_OP_const2u, 300}), 300);
    assert_int_equal(VALUE_OF({DW_OP_regx, 7}), STACK_START);
    assert_int_equal(VALUE_OF({DW_OP_bregx, 7, 5}), STACK_START + 5);
    assert_int_equal(VALUE_OF({DW_OP_breg7, 8}, {DW_OP_deref}), 22);
    assert_int_equal(VALUE_OF({DW_OP_call_frame_cfa}, {DW_OP_plus_uconst, 4}), CFA + 4);
}

TEST(operations_combine_the_top_two)
{
    assert_int_equal(VALUE_OF({DW_OP_lit9}, {DW_OP_lit4}, {DW_OP_minus}), 5);
    assert_int_equal(VALUE_OF({DW_OP_lit9}, {DW_OP_lit4}, {DW_OP_mul}), 36);
    assert_int_equal(VALUE_OF({DW_OP_lit9}, {DW_OP_lit4}, {DW_OP_drop}), 9);
    assert_int_equal(VALUE_OF({DW_OP_lit9}, {DW_OP_constu, 64}, {DW_OP_shl}), 0);
    assert_int_equal(VALUE_OF({DW_OP_consts, UINT64_MAX}, {DW_OP_lit0}, {DW_OP_ge}), 0);
}

TEST(the_frame_of_a_plt_entry_grows_after_its_push)
{
    assert_int_equal(VALUE_OF({DW_OP_breg7, 8}, {DW_OP_breg16}, {DW_OP_lit15}, {DW_OP_and},
                              {DW_OP_lit11}, {DW_OP_ge}, {DW_OP_lit3}, {DW_OP_shl}, {DW_OP_plus}),
                     STACK_START + 16);
}

TEST(what_is_not_known_fails)
{
    Dwarf_Op many[17];

    for (size_t i = 0; i < COUNT_OF(many); i++)
        many[i] = (Dwarf_Op){DW_OP_lit1};
    assert_int_equal(evaluate(many, COUNT_OF(many)), FAILS);
    assert_int_equal(evaluate(many, 0), FAILS);
    assert_int_equal(VALUE_OF({DW_OP_breg6}), FAILS);
    assert_int_equal(VALUE_OF({DW_OP_regx, 99}), FAILS);
    assert_int_equal(VALUE_OF({DW_OP_deref}), FAILS);
    assert_int_equal(VALUE_OF({DW_OP_breg7, 9}, {DW_OP_deref}), FAILS);
    assert_int_equal(VALUE_OF({DW_OP_lit1}, {DW_OP_plus}), FAILS);
    assert_int_equal(VALUE_OF({DW_OP_lit1}, {DW_OP_lit1}, {DW_OP_call2}), FAILS);
}

RUN_TESTS(cmocka_unit_test(operands_come_from_constants_registers_and_the_stack),
          cmocka_unit_test(operations_combine_the_top_two),
          cmocka_unit_test(the_frame_of_a_plt_entry_grows_after_its_push),
          cmocka_unit_test(what_is_not_known_fails))
