// Lines and lettering, in pixels, for the axes and the legend.
#pragma once

#include "shaders/shared.h"

enum { MAX_STROKES = 4096 };

typedef struct stroke_list {
    uint32_t count;
    uint32_t behind; // the first this many are drawn before the objects
    Stroke items[MAX_STROKES];
} stroke_list;

typedef struct pen {
    uint32_t color; // R, G, B, A bytes from the lowest
    double width;
    double text_height;
} pen;

// A full list ignores it.
void strokes_add_line(stroke_list *list, const pen *pen, double x0, double y0, double x1, double y1);

// Centred on (x, y). The lettering has what numbers and axis names need: digits and . - + e x y z.
void strokes_add_text(stroke_list *list, const pen *pen, double x, double y, const char *text);
double strokes_text_width(const pen *pen, const char *text);
