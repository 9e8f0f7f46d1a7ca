#include "filters/counter/stats/student.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/number/decimal.h"

constexpr int MANY_DEGREES = 1000;
constexpr int MOST_STEPS = 500;

void student_init(struct student *student, uint64_t confidence, size_t interval_count)
{
    double risk = (double)(DECIMAL_ONE - confidence) / (double)DECIMAL_ONE;

    *student = (struct student){.risk = risk / (double)MAX(interval_count, 1)};
    student->confidence =
        interval_count > 1 ? 1 - student->risk : (double)confidence / (double)DECIMAL_ONE;
}

/* The probability within [-t, t] and that outside. The smaller keeps its full precision. */
struct masses {
    double inside, outside;
    double slope; /* of `inside`, by the logarithm of t */
};

/* The continued fraction of the incomplete beta function, by Lentz's method. */
static double beta_fraction(double a, double b, double x)
{
    double value = 1, upper = 1, lower = 0;

    for (int step = 1; step < MOST_STEPS && fabs(upper * lower - 1) > 1e-15; step++) {
        int m = step / 2;
        double factor = step % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        double term = factor * x / ((a + step - 1) * (a + step));
        upper = 1 + term / upper;
        lower = 1 / (1 + term * lower);
        value *= upper * lower;
    }
    return 1 / (a * value);
}

static struct masses masses_at(double t, double degrees)
{
    if (isinf(degrees))
        return (struct masses){erf(t * M_SQRT1_2), erfc(t * M_SQRT1_2),
                               M_2_SQRTPI * M_SQRT1_2 * t * exp(-t * t / 2)};

    double a = degrees / 2, b = 0.5;
    double x = degrees / (degrees + t * t), y = t * t / (degrees + t * t);
    double front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log(y));

    if (x < (a + 1) / (a + b + 2)) {
        double outside = front * beta_fraction(a, b, x);
        return (struct masses){1 - outside, outside, 2 * front};
    }
    double inside = front * beta_fraction(b, a, y);
    return (struct masses){inside, 1 - inside, 2 * front};
}

/* Newton's method. The logarithm of either mass is concave in that of t, so it always converges. */
static double solve(const struct student *student, double degrees)
{
    bool is_narrow = student->confidence < 0.5;
    double t = is_narrow ? student->confidence : sqrt(-2 * log(student->risk)), stride = 1;

    for (int step = 0; step < MOST_STEPS && fabs(stride) > 1e-9; step++) {
        struct masses masses = masses_at(t, degrees);
        stride = is_narrow ? log(student->confidence / masses.inside) * masses.inside
                           : log(masses.outside / student->risk) * masses.outside;
        stride /= masses.slope;
        t *= exp(stride);
    }
    return t;
}

static double known_quantile(struct student *student, double degrees)
{
    double *t = map_get_again(&student->known, MAP_KEY(degrees), sizeof *t, &student->latest);

    if (*t == 0)
        *t = solve(student, degrees);
    return *t;
}

/* Fisher's expansion about the normal quantile z, in powers of 1 / degrees. */
static double expand(double z, double degrees)
{
    double s = z * z;
    double first = (s + 1) / 4;
    double second = ((5 * s + 16) * s + 3) / 96;
    double third = (((3 * s + 19) * s + 17) * s - 15) / 384;
    double fourth = ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160;

    return z * (1 + (first + (second + (third + fourth / degrees) / degrees) / degrees) / degrees);
}

double student_quantile(struct student *student, double degrees)
{
    if (degrees >= MANY_DEGREES)
        return expand(known_quantile(student, INFINITY), degrees);
    return degrees > 0 ? known_quantile(student, degrees) : NAN;
}

double student_degrees(uint64_t count, uint64_t other_count)
{
    double fewer = (double)MIN(count, other_count), more = (double)MAX(count, other_count);
    return (fewer - 1) * (1 + fewer / more);
}

void student_release(struct student *student)
{
    map_release(&student->known);
}
