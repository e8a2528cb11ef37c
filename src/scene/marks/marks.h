// Objects that are drawn as lines and dots, as a plain value: a curve's tube, balls, and arrows. Each is a
// list of marks. This file gives them in doubles, and shaders/runtime/marks.comp gives the same on a device.
#pragma once

#include "scene/surface/extent.h"

typedef enum marks_kind { MARKS_NONE, MARKS_CURVE, MARKS_POINTS, MARKS_ARROWS } marks_kind;

// A segment of a curve, a point twice, or an arrow from its tail to its tip. A hole is NaN.
typedef struct mark {
    vec3 from, to;
    double u, v; // what a colour formula sees
} mark;

static inline bool mark_is_hole(const mark *mark) {
    return isnan(mark->from.x);
}

enum { DEFAULT_ARROWS_ACROSS = 9, MOST_ARROWS = 1 << 24 };

// The share of its cell that a field's longest arrow spans.
#define FIELD_FILL 0.9

typedef struct marks {
    marks_kind kind;
    surface surface; // the object's, sampled as the marks are
    size_t count;

    // A curve
    size_t variable; // that it runs along
    bool may_break;  // it may have holes or jumps

    // Arrows stand on a lattice of their formula's inputs, with the first changing fastest. marks_place
    // settles the lattice of those that are in x, y and z.
    uint32_t counts[3];
    vec3 first, step;

    // A field's arrow is centred on its place. Its length is the vector's as measured by `gauge`, which is 1
    // for the longest, and no more than that.
    bool is_field;
    vec3 gauge;
    double stretch; // from a vector that is not too long to its arrow
} marks;

// What an object's surface is as marks, if it can be those.
wg_status marks_build(marks *marks, const surface *surface, formula_reading kind, wg_error *error);

// Whether they are arrows in x, y and z, which spread over the scene's box.
static inline bool marks_fill_box(const marks *marks) {
    return marks->kind == MARKS_ARROWS && surface_kind(&marks->surface) != FORMULA_ARROW;
}

// Spreads such arrows over a box. Those of a field in x and y alone lie on its floor.
void marks_place(marks *marks, const box *room);

// Scales a field so that a vector this many cells long fills one.
void marks_fit_field(marks *marks, double longest);

// A step of the lattice along each axis; along one that it lacks, the shortest of the others.
vec3 marks_cell(const marks *marks);

// Equal for marks that are alike at all times.
uint64_t marks_id(const marks *marks);

// The inputs of one arrow's formula; and one of those, so many steps along the lattice.
vec3 marks_inputs(const marks *marks, size_t index);
double marks_input(const marks *marks, size_t axis, size_t steps);

// Sets the time for the four calls below. They share the surface's evaluator with all its other users.
void marks_set_time(const marks *marks, double time);

mark marks_at(const marks *marks, size_t index);

// As shaders read it. What floats cannot hold is a hole.
Mark marks_placed(const marks *marks, const placement *placement, size_t index);

// An arrow's place and vector as its formula gives them, before a field is scaled. False at a hole.
bool marks_vector(const marks *marks, size_t index, vec3 *place, vec3 *vector);

// A curve's point after so many segments, which need not be whole.
vec3 marks_curve_point(const marks *marks, double segments);

// Sets the time, and gives `count` marks.
void marks_get(const marks *marks, double time, size_t first, size_t count, mark *out);

// Shortens a mark to its part within the walls. False if none is left.
bool mark_cut(mark *mark, const box *walls);
