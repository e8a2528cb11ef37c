// The box around what is drawn, and the proportions that it has in pictures.
#pragma once

#include "core/error.h"
#include "core/vec3.h"
#include "scene/options/option.h"
#include "shaders/shared.h"

static inline float4 float4_of(vec3 v, double w) {
    return (float4){(float)v.x, (float)v.y, (float)v.z, (float)w};
}

typedef struct box {
    vec3 lower, upper;
    vec3 scale;    // stretches each axis in pictures
    double radius; // of a ball about the middle that holds everything, after that stretch
} box;

static inline vec3 box_middle(const box *box) {
    return vec3_scale(vec3_add(box->lower, box->upper), 0.5);
}

static inline vec3 box_size(const box *box) {
    return vec3_sub(box->upper, box->lower);
}

static inline box box_of_point(vec3 point) {
    return (box){.lower = point, .upper = point};
}

// Inside out, so that the first point or box that it takes in becomes all of it.
static inline box box_empty(void) {
    return (box){.lower = vec3_of(INFINITY, INFINITY, INFINITY),
                 .upper = vec3_of(-INFINITY, -INFINITY, -INFINITY)};
}

static inline box box_around(vec3 middle, vec3 reach) {
    return (box){.lower = vec3_sub(middle, reach), .upper = vec3_add(middle, reach)};
}

// The faces are numbered 2 axis + (1 for the upper).
enum { BOX_FACES = 6 };

static inline double *box_face(box *box, size_t face) {
    return &(face % 2 ? &box->upper : &box->lower)->at[face / 2];
}

static inline bool box_holds(const box *box, vec3 point) {
    return vec3_largest(vec3_sub(box->lower, point)) <= 0 && vec3_largest(vec3_sub(point, box->upper)) <= 0;
}

// Grows the box as far as the point.
void box_include(box *box, vec3 point);

static inline void box_include_box(box *whole, const box *part) {
    box_include(whole, part->lower);
    box_include(whole, part->upper);
}

// Moves its faces to the walls that are given, whichever end of a range is the larger.
void box_set_walls(box *box, const optional_range walls[3]);

// Its sides as they are in pictures.
static inline vec3 box_shown_size(const box *box) {
    return vec3_mul(box_size(box), box->scale);
}

// Sets the scale from the corners. The height of a function is stretched sooner than that of a shape, whose
// proportions mean something.
void box_choose_scale(box *box, size_t vertical_axis, bool is_function, wg_aspect aspect);

// Sets the radius to `measured` in round figures. A box that is one point still gets some size.
void box_set_radius(box *box, double measured);

// The same, so that the ball holds the corners.
static inline void box_fit_radius(box *box) {
    box_set_radius(box, vec3_length(box_shown_size(box)) / 2);
}

// Up to one of 32 steps for each doubling of `size`. Round figures keep the picture the same when samples
// fall a little differently.
double round_up(double value, double size);
