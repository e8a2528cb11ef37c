// What the host and the shaders share about the lines, patches and letters of a figure.
#ifndef STROKE_H
#define STROKE_H

#include "shared.h"

#define STROKE_LINE 0u
#define STROKE_PATCH 1u
#define STROKE_GLYPH 2u
#define STROKE_TURNED_GLYPH 3u // it reads upward

SHARED_STRUCT(Stroke) {
    float4 ends; // x, y, x, y in pixels: of a line, or else the top left and the bottom right
    uint color;  // R, G, B, A bytes
    uint kind;
    float half_width; // of a line
    uint first_byte;  // of a glyph's coverage
};

#endif
