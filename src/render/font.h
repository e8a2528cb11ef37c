// The letters of pictures: DejaVu Sans, which the build puts into the library, read by stb_truetype.
#pragma once

#include "core/error.h"
#include "core/list.h"

#include <stb_truetype.h>

// One character at one size, as a block of coverage values in the font's `coverage`.
typedef struct glyph {
    uint32_t character;
    float size;
    uint32_t quarter; // of a pixel, by which it is shifted to the right

    int left, top; // from the pen, with y down
    int width, height;
    size_t first_byte;
} glyph;

// Start from {0}, and call font_begin.
typedef struct font {
    stbtt_fontinfo info;
    LIST(glyph) glyphs;
    LIST(uint8_t) coverage;
    size_t kept_after_clearing; // bytes that the first picture after the last clearing needed
    uint32_t missing;           // the last character that the font did not have
} font;

// Before each picture. It forgets its glyphs once most are left over from other pictures.
void font_begin(font *font);
void font_free(font *font);

// In ems. `font` is untyped so that this can be a text_ruler.
double font_width(void *font, const char *utf8, size_t length);

// Where a line of text has got to.
typedef struct font_pen {
    const char *next; // UTF-8, ended by a NUL
    double size;      // the em, in pixels
    double x;
} font_pen;

// Gives the next glyph, and the whole pixel that its `left` counts from. False at the end, or without memory.
bool font_next_glyph(font *font, font_pen *pen, glyph *found, double *x);
