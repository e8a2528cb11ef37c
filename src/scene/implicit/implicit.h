// An object that is an equation or an inequality in x, y and z, as a plain value. With f = left - right, the
// surface is where f = 0, and a solid is where f < 0.
#pragma once

#include "scene/box.h"
#include "scene/surface/surface.h"

typedef struct implicit {
    formula *formula; // borrowed from a cache, like its evaluator; NULL if the object is of another kind
    formula_evaluator *evaluator;
    const double *param_values;
    uint64_t code_id; // of the formula
    bool is_solid;

    uint32_t resolution; // the box is this many cells each way
    box box;             // given or found; set by model_frame
} implicit;

// What an object's parsed formula is as an implicit surface, if it is one.
implicit implicit_of(const surface *parsed);

static inline void implicit_set_time(const implicit *implicit, double time) {
    formula_evaluator_set(implicit->evaluator, time, implicit->param_values);
}

static inline vec3 implicit_cell(const implicit *implicit) {
    return vec3_scale(box_size(&implicit->box), 1.0 / implicit->resolution);
}

// Corners are counted from 0 to the resolution.
double implicit_corner(const implicit *implicit, size_t axis, uint32_t index);
