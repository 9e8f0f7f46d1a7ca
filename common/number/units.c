#include "common/number/units.h"

#include "common/base/memory.h"
#include "common/number/format.h"

static double magnitude(double value)
{
    return value < 0 ? -value : value;
}

static bool is_whole(double value)
{
    return magnitude(value) < 1e15 && value == (double)(int64_t)value;
}

static void add_scaled(struct buffer *out, double value, double step, const char *const *suffixes,
                       size_t suffix_count)
{
    size_t suffix = 0;
    for (; suffix + 1 < suffix_count && magnitude(value) >= 999.5; suffix++)
        value /= step;

    double size = magnitude(value);
    if (suffix == 0 && (size < 1 || is_whole(value)))
        format_significant(out, value, 3);
    else
        format_double(out, value, size < 9.995 ? 2 : size < 99.95 ? 1 : 0);
    buffer_add_string(out, suffixes[suffix]);
}

void units_add_time(struct buffer *out, double nanoseconds)
{
    static const char *const suffixes[] = {" ns", " µs", " ms", " s"};
    add_scaled(out, nanoseconds, 1000, suffixes, COUNT_OF(suffixes));
}

void units_add_size(struct buffer *out, double bytes)
{
    static const char *const suffixes[] = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"};
    add_scaled(out, bytes, 1024, suffixes, COUNT_OF(suffixes));
}

void units_add_amount(struct buffer *out, double amount)
{
    static const char *const suffixes[] = {"", " k", " M", " G", " T", " P", " E"};
    double size = magnitude(amount);

    if (size < 1e6 && (size >= 1000 || is_whole(amount)))
        format_double(out, amount, 0);
    else if (size < 1000 || size >= 1e21)
        format_significant(out, amount, 4);
    else
        add_scaled(out, amount, 1000, suffixes, COUNT_OF(suffixes));
}
