// The colours of a mesh's vertices: those that a picture gives them before it is lit.
#pragma once

#include "scene/model.h"

typedef struct paint {
    coloring coloring;
    vec3 lower, upper;     // what colouring by position spans
    double value_range[2]; // and what a map does
    size_t height_axis;
    double time;
    const double *params;
    image_paint image;
    const shape *shape;
    const void *own_words; // a simulation's paint for each place of its grid; NULL if it has none
} paint;

// The model must be framed for these two.

// The box round what is left of the object inside the walls.
box shape_kept_box(const shape *shape);

paint shape_paint(const model *model, const shape *shape, double time);

// Each thread has its own.
typedef struct painter {
    const paint *paint;
    formula_evaluator *evaluator;
} painter;

wg_status painter_create(painter *painter, const paint *paint, wg_error *error);
void painter_destroy(painter *painter);

// In sRGB.
void painter_color(const painter *painter, double u, double v, vec3 point, uint8_t rgb[3]);
