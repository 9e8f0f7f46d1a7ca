/* What the colour of a frame says. All colours are light enough for black text. */
#ifndef FOLD_FLAME_PAINT_H
#define FOLD_FLAME_PAINT_H

#include "common/base/buffer.h"

enum { CHANGE_STEPS = 4, MODULE_HUES = 8, SHADES = 3 };

/* A legend lists its paints in this order. */
enum paint {
    PAINT_KERNEL,
    PAINT_JIT,
    PAINT_INLINED,
    PAINT_UNKNOWN,
    PAINT_MOST_LOST,
    PAINT_UNCHANGED = PAINT_MOST_LOST + CHANGE_STEPS,
    PAINT_MOST_GAINED = PAINT_UNCHANGED + CHANGE_STEPS,
    PAINT_VANISHED,
    PAINT_ALL,
    PAINT_FIRST_SHADED, /* from here on each hue has several shades, which part neighbours */
    PAINT_STANDARD = PAINT_FIRST_SHADED,
    PAINT_FIRST_MODULE = PAINT_STANDARD + SHADES,
    PAINT_COUNT = PAINT_FIRST_MODULE + MODULE_HUES * SHADES,
};

/* By the kind of frame, or else by its module. It depends on nothing but the name. */
enum paint paint_of_name(struct text name);

/* The power of ten that scales the steps of change, so that even a small greatest change shows. */
double paint_change_scale(double greatest_change);

enum paint paint_of_change(double change, double scale);

/* 0xRRGGBB */
uint32_t paint_colour(enum paint paint);

/* Appends what a legend says of a paint. */
void paint_describe(struct buffer *out, enum paint paint, double change_scale);

#endif
