// A surface as a plain value: its formulas, their parameters, and the grid that samples them.
#pragma once

#include "core/vec3.h"
#include "formula/formula.h"
#include "grid/morph.h"

// In instructions for one point: about a hundred sines.
enum { LONG_FORMULA_COST = 5000 };

typedef struct surface_part {
    formula *formula;
    formula_evaluator *evaluator;
    size_t first_uniform;
} surface_part;

typedef struct surface {
    size_t part_count; // 1; or all of a morph's functions; or 0 where a kernel gives the points
    surface_part parts[MORPH_FUNCTIONS];
    morph morph;
    size_t param_count;
    char **param_names;
    double *param_values;

    uint32_t resolution;
    double range[2][2];   // of u and of v
    wg_sampling sampling; // may still be the default, which is start
    wg_up up;
    wg_aspect aspect;

    bool is_basic; // made of the five basic functions alone, on their own ranges
    bool is_wave;
    size_t uniform_count;
    uint64_t code_id; // equal for surfaces that can share pipelines
} surface;

// Ignores the description's kernel, but for leaving the surface without parts. A failure leaves it zeroed.
wg_status surface_init(surface *surface, const wg_surface_desc *desc, wg_error *error);
void surface_release(surface *surface);

wg_status surface_check_resolution(uint32_t resolution, wg_error *error);
bool surface_uses_time(const surface *surface);
bool surface_is_height_field(const surface *surface);
bool surface_has_default_ranges(const surface *surface);
size_t surface_cost(const surface *surface);

// ---- In doubles ----

// u or v at a grid index.
double surface_coordinate(const surface *surface, size_t axis, uint32_t index);
double surface_step(const surface *surface, size_t axis);

// The surface at one time. It shares the surface's evaluators, so only the latest one is good.
typedef struct surface_moment {
    const surface *surface;
    double weights[MORPH_FUNCTIONS];
} surface_moment;

surface_moment surface_at(const surface *surface, double time);

// Writes `count` points (u[k], v) as x, y, z. A hole is three NaNs.
void surface_evaluate_row(const surface_moment *moment, const double *u, double v, size_t count,
                          double *points);
formula_allowance surface_allowance(const surface_moment *moment, double u, double v);

// ---- In GLSL ----

typedef struct surface_code {
    bool points;          // surface_point, and HAS_SURFACE
    bool bounds;          // surface_bounds as well
    const formula *color; // color_formula and HAS_COLOR, with its uniforms after the surface's
    bool for_software;
} surface_code;

// The text of "generated.glsl".
void surface_emit(const surface *surface, const surface_code *code, text *out);

// The floats that such code reads, rounded up to whole vectors.
size_t surface_uniform_floats(const surface *surface, const formula *color);

// Fills the first `uniform_count` of them.
void surface_uniforms(const surface_moment *moment, float *uniforms);
