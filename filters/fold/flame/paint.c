#include "filters/fold/flame/paint.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/number/format.h"
#include "filters/fold/flame/name_parts.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The least change of each step, as a fraction of the whole. */
static const double LEAST_CHANGES[CHANGE_STEPS] = {0.005, 0.02, 0.05, 0.15};

static const uint32_t COLOURS[PAINT_FIRST_SHADED] = {
    /* The kinds have the colours that other flame graphs give them. */
    [PAINT_KERNEL] = 0xf9961f,
    [PAINT_JIT] = 0x8fd98f,
    [PAINT_INLINED] = 0x7fdcd6,
    [PAINT_UNKNOWN] = 0xcdcdcd,
    /* Blue against orange stays apart for every kind of colour blindness. */
    [PAINT_MOST_LOST] = 0x5aa5e6,
    [PAINT_MOST_LOST + 1] = 0x82bcec,
    [PAINT_MOST_LOST + 2] = 0xa6cff1,
    [PAINT_MOST_LOST + 3] = 0xccebf7,
    [PAINT_UNCHANGED] = 0xdadada,
    [PAINT_MOST_GAINED - 3] = 0xfbe0bd,
    [PAINT_MOST_GAINED - 2] = 0xfbc486,
    [PAINT_MOST_GAINED - 1] = 0xf8a24f,
    [PAINT_MOST_GAINED] = 0xf07c2e,
    [PAINT_VANISHED] = 0xd4c2ec,
    [PAINT_ALL] = 0xdddfe4,
};

/* Standard libraries have the first hue, a quiet one, so that a program's own code stands out. */
static const uint32_t SHADED_COLOURS[1 + MODULE_HUES][SHADES] = {
    {0xb4d2e9, 0xa7c9e2, 0xc2dcef}, {0xfa9bac, 0xf68da1, 0xfcaab8}, {0xfd9d87, 0xfa9077, 0xffac98},
    {0xf8c5a2, 0xf3b993, 0xfdd0b3}, {0xf9ce6d, 0xf3c351, 0xfdd98a}, {0xf2e982, 0xeadf69, 0xfaf39d},
    {0xa0b3fb, 0x94a9f9, 0xacbefb}, {0xc9aff4, 0xc1a3f0, 0xd1bbf6}, {0xf0a5da, 0xea98d3, 0xf3b3e0},
};

static unsigned pick(struct text key, unsigned count)
{
    return (unsigned)(XXH3_64bits(key.data, key.length) % count);
}

enum paint paint_of_name(struct text name)
{
    if (text_ends_with(name, TEXT("_[k]")))
        return PAINT_KERNEL;
    if (text_ends_with(name, TEXT("_[j]")))
        return PAINT_JIT;
    if (text_ends_with(name, TEXT("_[i]")))
        return PAINT_INLINED;
    if (name_is_unknown(name))
        return PAINT_UNKNOWN;

    unsigned hue = name_is_standard(name) ? 0 : 1 + pick(name_module(name), MODULE_HUES);
    return PAINT_FIRST_SHADED + hue * SHADES + pick(name, SHADES);
}

double paint_change_scale(double greatest_change)
{
    double scale = 1;

    while (greatest_change > 0 && greatest_change < LEAST_CHANGES[1] * scale && scale > 1e-4)
        scale /= 10;
    return scale;
}

enum paint paint_of_change(double change, double scale)
{
    int steps = 0;

    while (steps < CHANGE_STEPS && fabs(change) >= LEAST_CHANGES[steps] * scale)
        steps++;
    return PAINT_UNCHANGED + (change < 0 ? -steps : steps);
}

uint32_t paint_colour(enum paint paint)
{
    int shaded = (int)paint - PAINT_FIRST_SHADED;
    return shaded < 0 ? COLOURS[paint] : SHADED_COLOURS[shaded / SHADES][shaded % SHADES];
}

void paint_describe(struct buffer *out, enum paint paint, double change_scale)
{
    static const char *const words[PAINT_COUNT] = {[PAINT_KERNEL] = "kernel",
                                                   [PAINT_JIT] = "JIT",
                                                   [PAINT_INLINED] = "inlined",
                                                   [PAINT_UNKNOWN] = "unknown",
                                                   [PAINT_UNCHANGED] = "about the same",
                                                   [PAINT_VANISHED] = "vanished",
                                                   [PAINT_STANDARD] = "standard library"};
    int steps = (int)paint - PAINT_UNCHANGED;

    if (words[paint]) {
        buffer_add_string(out, words[paint]);
        return;
    }
    buffer_add_string(out, steps < 0 ? "≤ -" : "≥ +");
    format_significant(out, 100 * LEAST_CHANGES[abs(steps) - 1] * change_scale, 2);
    buffer_add_byte(out, '%');
}
