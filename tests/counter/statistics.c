#include <math.h>

#include "filters/counter/stats/median.h"
#include "filters/counter/stats/student.h"
#include "tests/support/unit.h"

static void assert_near(double actual, double expected)
{
    assert_true(fabs(actual / expected - 1) < 1e-9);
}

TEST(student_quantiles_match_closed_forms_even_in_the_far_tails)
{
    const uint64_t levels[] = {1, DECIMAL_ONE / 10, DECIMAL_ONE / 2, DECIMAL_ONE / 20 * 19,
                               DECIMAL_ONE - 1};
    const size_t interval_counts[] = {1, 50, 1000000000};

    for (size_t i = 0; i < COUNT_OF(levels) * COUNT_OF(interval_counts); i++) {
        struct student student;
        student_init(&student, levels[i % COUNT_OF(levels)], interval_counts[i / COUNT_OF(levels)]);
        double risk = student.risk, confidence = student.confidence;

        assert_true(isnan(student_quantile(&student, 0)));
        assert_near(student_quantile(&student, 1), sin(confidence * M_PI_2) / sin(risk * M_PI_2));
        assert_near(student_quantile(&student, 2), confidence * sqrt(2 / (risk * (2 - risk))));
        assert_near(erfc(student_quantile(&student, 1e19) * M_SQRT1_2), risk);
        for (int power = 0; power < 800; power++)
            assert_true(student_quantile(&student, pow(1.01, power)) >
                        student_quantile(&student, pow(1.01, power + 1)));
        student_release(&student);
    }
}

static int compare_values(const void *a, const void *b)
{
    return ORDER_OF(*(const scaled *)a, *(const scaled *)b);
}

TEST(the_median_is_the_middle_of_the_sorted_values)
{
    for (int round = 0; round < 5000; round++) {
        scaled values[100];
        size_t count = 1 + random_below(COUNT_OF(values)), kinds = 1 + random_below(2 * count);
        scaled step = (scaled)1 << random_below(115);

        for (size_t i = 0; i < count; i++)
            values[i] = ((scaled)random_below(kinds) - 20) * step;
        scaled doubled = median_doubled(values, count);
        qsort(values, count, sizeof *values, compare_values);
        assert_true(doubled == values[(count - 1) / 2] + values[count / 2]);
    }
}

RUN_TESTS(cmocka_unit_test(student_quantiles_match_closed_forms_even_in_the_far_tails),
          cmocka_unit_test(the_median_is_the_middle_of_the_sorted_values))
