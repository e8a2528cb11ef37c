#include "scene/surface/uniforms.h"

#include "core/number.h"
#include "shaders/shared.h"

#include <float.h>

static size_t whole_vectors(size_t floats) {
    return (floats + 3) / 4 * 4;
}

uniform_layout surface_uniform_layout(const surface *surface) {
    const size_t doubles = surface->in_doubles          ? DOUBLE_PARTS + surface->uniform_count
                           : surface->colors_in_doubles ? DOUBLE_PARTS
                                                        : 0;
    uniform_layout layout = {.placement = whole_vectors(surface->uniform_count)};
    layout.doubles = layout.placement + (placement_is_none(&surface->placement) ? 0 : 4 * PLACEMENT_VECTORS);
    layout.color = layout.doubles + 2 * doubles;
    return layout;
}

size_t surface_uniform_floats(const surface *surface, const formula *color) {
    const size_t count = color ? formula_uniform_count(color) : 0;
    return whole_vectors(surface_uniform_layout(surface).color +
                         (surface->colors_in_doubles ? 2 : 1) * count);
}

// ---- Floats ----

// `value` cut toward zero to so few bits that its product with any index is exact in a float.
static double shorten(double value, uint32_t resolution) {
    if (value == 0)
        return 0;
    const int spare_bits = FLT_MANT_DIG - (int)ceil(log2(resolution + 1.0));
    const double unit = ldexp(1, ilogb(value) + 1 - spare_bits);
    return trunc(value / unit) * unit;
}

uint32_t axis_origin(double first, double step, uint32_t last) {
    return (uint32_t)fmin(fmax(step != 0 ? round(-first / step) : 0, 0), last);
}

float4 axis_uniforms(uint32_t origin, double coordinate, double step, uint32_t resolution) {
    const double short_step = shorten(step, resolution);
    return (float4){(float)origin, (float)coordinate, (float)short_step, (float)(step - short_step)};
}

static void put_axes(const surface *surface, float *uniforms) {
    for (size_t axis = 0; axis < 2; axis++) {
        const double step = surface_step(surface, axis);
        const uint32_t origin =
            axis_origin(surface_coordinate(surface, axis, 0), step, surface->resolution - 1);
        const float4 parts =
            axis_uniforms(origin, surface_coordinate(surface, axis, origin), step, surface->resolution);
        memcpy(uniforms + 4 * axis, &parts, sizeof parts);
    }
}

static void put_floats(const surface_moment *moment, float *uniforms) {
    const surface *surface = moment->surface;
    put_axes(surface, uniforms);
    for (size_t k = 0; k < UNIFORM_FIRST_FREE - UNIFORM_WEIGHTS; k++)
        uniforms[UNIFORM_WEIGHTS + k] = k < BASIC_FUNCTIONS ? (float)moment->weights[k] : 0;
    for (size_t k = 0; k < surface->part_count; k++)
        formula_uniforms(surface->parts[k].evaluator, uniforms + surface->parts[k].first_uniform);
}

static void put_placement(const surface *surface, float (*vectors)[4]) {
    const vec3 origin = surface->placement.origin;
    const vec3 unit = placement_unit(&surface->placement);
    struct surface placed = *surface;
    for (size_t variable = 0; variable < 2 && surface_is_height_field(surface); variable++) {
        const size_t axis = surface_variable_axis(surface, variable);
        for (size_t end = 0; end < 2; end++)
            placed.range[variable][end] = (surface->range[variable][end] - origin.at[axis]) / unit.at[axis];
    }
    put_axes(&placed, (float *)(vectors + PLACEMENT_AXES));
    for (size_t axis = 0; axis < 3; axis++) {
        vectors[PLACEMENT_ORIGIN][axis] = (float)origin.at[axis];
        vectors[PLACEMENT_UNIT][axis] = (float)unit.at[axis];
        vectors[PLACEMENT_PER_UNIT][axis] = (float)(1 / unit.at[axis]);
    }
}

// ---- Doubles ----

static void put_doubles(const surface_moment *moment, double *uniforms) {
    const surface *surface = moment->surface;
    const vec3 unit = placement_unit(&surface->placement);
    memcpy(uniforms + DOUBLE_RANGES, surface->range, sizeof surface->range);
    uniforms[DOUBLE_STEPS] = surface_step_count(surface, 0);
    uniforms[DOUBLE_STEPS + 1] = surface_steps_done(surface, 0);
    for (size_t axis = 0; axis < 3; axis++) {
        uniforms[DOUBLE_ORIGIN + axis] = surface->placement.origin.at[axis];
        uniforms[DOUBLE_UNIT + axis] = unit.at[axis];
        uniforms[DOUBLE_PER_UNIT + axis] = 1 / unit.at[axis];
    }
    if (!surface->in_doubles)
        return;
    double *own = uniforms + DOUBLE_PARTS;
    memcpy(own + UNIFORM_WEIGHTS, moment->weights, sizeof moment->weights);
    for (size_t k = 0; k < surface->part_count; k++)
        formula_uniforms_in_doubles(surface->parts[k].evaluator, own + surface->parts[k].first_uniform);
}

void surface_uniforms(const surface_moment *moment, const formula_evaluator *color, void *uniforms) {
    const surface *surface = moment->surface;
    const uniform_layout layout = surface_uniform_layout(surface);
    float *floats = uniforms;
    double *doubles = uniforms;
    put_floats(moment, floats);
    if (layout.doubles > layout.placement)
        put_placement(surface, (float(*)[4])(floats + layout.placement));
    if (layout.color > layout.doubles)
        put_doubles(moment, doubles + layout.doubles / 2);
    if (color && surface->colors_in_doubles)
        formula_uniforms_in_doubles(color, doubles + layout.color / 2);
    else if (color)
        formula_uniforms(color, floats + layout.color);
}
