// A surface as GLSL. shaders/runtime/surface.glsl is the other half.
#pragma once

#include "scene/surface/uniforms.h"

typedef struct surface_code {
    const surface *surface;
    bool points;    // surface_point, and HAS_SURFACE
    bool bounds;    // surface_bounds as well
    unsigned edges; // from surface_may_have: HAS_EDGES and MAY_JUMP, and surface_point even if the points are
                    // stored
    const formula *color; // color_formula and HAS_COLOR, with its uniforms after the surface's
    uint64_t color_id;
    bool for_software;
} surface_code;

// Adds the text of "generated.glsl" for a surface_code.
void surface_emit(const void *described, text *out);

// Equal for code that is alike.
uint64_t surface_code_id(const surface_code *code);

// Declares the uniforms, for other generated code too. `floats` makes whole vectors.
void emit_uniform_block(size_t floats, text *out);
