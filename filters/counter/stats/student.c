#include "filters/counter/stats/student.h"

#include <math.h>

#include "common/number/decimal.h"

enum { NORMAL = 0 };

void student_init(struct student *student, uint64_t confidence)
{
    *student = (struct student){(double)confidence / (double)DECIMAL_ONE,
                                (double)(DECIMAL_ONE - confidence) / (double)DECIMAL_ONE};
}

/* The probability within [-t, t] and that outside. The smaller keeps its full precision. */
struct masses {
    double inside, outside;
};

/* The continued fraction of the incomplete beta function, evaluated from its far end. */
static double beta_fraction(double a, double b, double x)
{
    enum { TERMS = 200 }; /* ample where it is used: a or b is 1/2, and x is below the mean */
    double tail = 1;

    for (int m = TERMS; m > 0; m--) {
        double odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1));
        double even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m));
        tail = 1 + even / (1 + odd / tail);
    }
    return 1 / (a * (1 - (a + b) * x / (a + 1) / tail));
}

static struct masses masses_at(double t, unsigned degrees)
{
    if (degrees == NORMAL)
        return (struct masses){erf(t * M_SQRT1_2), erfc(t * M_SQRT1_2)};

    double a = degrees / 2.0, b = 0.5;
    double x = degrees / (degrees + t * t), y = t * t / (degrees + t * t);
    double front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log(y));

    if (x < (a + 1) / (a + b + 2)) {
        double outside = front * beta_fraction(a, b, x);
        return (struct masses){1 - outside, outside};
    }
    double inside = front * beta_fraction(b, a, y);
    return (struct masses){inside, 1 - inside};
}

/* Halves the exponent's range: a confidence has 18 places, so t lies between these bounds. */
static double search(const struct student *student, unsigned degrees)
{
    enum { HALVINGS = 60 };
    double low = 1e-20, high = 1e20;

    for (int i = 0; i < HALVINGS; i++) {
        double middle = sqrt(low * high);
        struct masses masses = masses_at(middle, degrees);
        bool is_short = student->confidence < 0.5 ? masses.inside < student->confidence
                                                  : masses.outside > student->risk;
        *(is_short ? &low : &high) = middle;
    }
    return high;
}

static double known_quantile(struct student *student, unsigned degrees)
{
    if (student->known[degrees] == 0)
        student->known[degrees] = search(student, degrees);
    return student->known[degrees];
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

double student_quantile(struct student *student, uint64_t degrees)
{
    if (degrees >= STUDENT_FEW_DEGREES)
        return expand(known_quantile(student, NORMAL), (double)degrees);
    return degrees ? known_quantile(student, (unsigned)degrees) : NAN;
}
