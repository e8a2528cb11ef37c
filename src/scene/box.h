// The box around what is drawn, and the proportions that it has in pictures.
#pragma once

#include "core/error.h"
#include "core/vec3.h"

typedef struct box {
    vec3 lower, upper;
    vec3 scale;    // stretches each axis in pictures
    double radius; // of a ball about the middle that holds everything, after that stretch
} box;

static inline vec3 box_middle(const box *box) {
    return vec3_scale(vec3_add(box->lower, box->upper), 0.5);
}

// Its sides as they are in pictures.
static inline vec3 box_shown_size(const box *box) {
    return vec3_mul(vec3_sub(box->upper, box->lower), box->scale);
}

// Sets the scale from the corners. The height of a function is stretched sooner than that of a shape, whose
// proportions mean something.
void box_choose_scale(box *box, size_t vertical_axis, bool is_function, wg_aspect aspect);

// Up to one of 32 steps for each doubling of `size`. Round figures keep the picture the same when samples
// fall a little differently.
double round_up(double value, double size);
