// An object that is a grid of points, as a plain value: its formulas, and where they are sampled. The
// formulas are borrowed from a cache.
#pragma once

#include "core/cache.h"
#include "core/vec3.h"
#include "scene/data/data.h"
#include "scene/placement.h"
#include "scene/scene.h"
#include "scene/scope.h"
#include "scene/surface/morph.h"

// In instructions for one point: about a hundred sines.
enum { LONG_FORMULA_COST = 5000 };

typedef struct surface_part {
    formula *formula;
    formula_evaluator *evaluator;
    size_t first_uniform;
} surface_part;

typedef struct surface {
    size_t part_count; // 1; or all of a morph's functions; or 0 where a kernel or data gives the points
    surface_part parts[BASIC_FUNCTIONS];
    morph morph;
    const double *param_values;
    const dataset *data; // borrowed from a cache too; NULL for a formula

    uint32_t resolution;
    uint32_t rows; // of stored points that are no square, whose columns are then the resolution; or else 0
    double range[2][2];   // of u and of v
    wg_sampling sampling; // may still be the default, which is start

    // How the device gets it. Whoever draws or evaluates it sets these in a copy.
    placement placement;
    bool in_doubles, colors_in_doubles;

    bool is_basic; // made of the five basic functions alone, on their own ranges
    bool is_wave;
    bool uses_params;
    size_t uniform_count;
    uint64_t code_id;  // equal for surfaces that can share pipelines
    uint64_t shape_id; // equal for surfaces that differ at most in their resolution and sampling
} surface;

// Parses the object's formulas, unless the cache has them. The notes say how new text was read.
wg_status surface_build(surface *surface, const object *object, const scope *scope, const scene *scene,
                        cache *cache, const wg_notes *notes, wg_error *error);

// Gives u or v another range, whose ends must differ and fit floats.
void surface_move_range(surface *surface, size_t variable, const double ends[2]);

// How many points there are along u, or along v.
static inline uint32_t surface_side(const surface *surface, size_t variable) {
    return variable == 1 && surface->rows > 0 ? surface->rows : surface->resolution;
}

// Such a formula is no grid of points: see scene/marks/marks.h.
static inline bool surface_is_arrows(const surface *surface) {
    return surface->part_count == 1 && formula_is_arrows(surface->parts[0].formula);
}

wg_status surface_check_resolution(uint32_t resolution, wg_error *error);
bool surface_uses_time(const surface *surface);
bool surface_uses_input(const surface *surface, size_t input);
bool surface_uses_param(const surface *surface, size_t index);
bool surface_has_default_ranges(const surface *surface);

// FORMULA_PARAMETRIC for a morph or a kernel.
formula_kind surface_kind(const surface *surface);

// See formula_work. They are for the time at which the surface was last evaluated or checked.
size_t surface_cost(const surface *surface);
size_t surface_trips(const surface *surface);

// As formula_may_have, for the surface's ranges.
unsigned surface_may_have(const surface *surface);

// Whether it depends on just one of u and v, or on neither.
bool surface_is_curve(const surface *surface);

bool surface_has_loops(const surface *surface);

// The axis along which a height field rises, or NO_AXIS for any other surface.
enum { NO_AXIS = 3 };
size_t surface_height_axis(const surface *surface);

// The axis of the values of a function that is drawn over a floor of any shape, or NO_AXIS.
static inline size_t surface_value_axis(const surface *surface) {
    return surface_kind(surface) == FORMULA_POLAR ? 2 : surface_height_axis(surface);
}

static inline bool surface_is_height_field(const surface *surface) {
    return surface_height_axis(surface) != NO_AXIS;
}

// The axis along which a height field's first or second variable runs.
static inline size_t surface_variable_axis(const surface *surface, size_t variable) {
    return variable + (variable >= surface_height_axis(surface));
}
