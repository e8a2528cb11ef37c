// A surface as GLSL, and the uniforms that it reads. shaders/runtime/uniforms.glsl is the other half.
#pragma once

#include "scene/surface/reference.h"

typedef struct surface_code {
    const surface *surface;
    bool points;          // surface_point, and HAS_SURFACE
    bool bounds;          // surface_bounds as well
    const formula *color; // color_formula and HAS_COLOR, with its uniforms after the surface's
    uint64_t color_id;
    bool for_software;
} surface_code;

// Adds the text of "generated.glsl" for a surface_code.
void surface_emit(const void *described, text *out);

// Equal for code that is alike.
uint64_t surface_code_id(const surface_code *code);

// The floats that such code reads, rounded up to whole vectors.
size_t surface_uniform_floats(const surface *surface, const formula *color);

// Fills the first `uniform_count` of them.
void surface_uniforms(const surface_moment *moment, float *uniforms);

// ---- Shared with other generated code ----

// Declares the uniforms. `floats` makes whole vectors.
void emit_uniform_block(size_t floats, text *out);

// What grid_coordinate needs of an axis: its index nearest zero, the coordinate there, and its step.
uint32_t axis_origin(double first, double step, uint32_t last);
float4 axis_uniforms(uint32_t origin, double coordinate, double step, uint32_t resolution);
