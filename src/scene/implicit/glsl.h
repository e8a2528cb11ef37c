// An implicit surface as GLSL, and the uniforms that it reads. shaders/implicit/lattice.glsl is the other
// half.
#pragma once

#include "formula/tape/tape.h"
#include "scene/color/coloring.h"
#include "scene/implicit/implicit.h"

enum {
    CODE_VALUE = 1 << 0,      // implicit_value
    CODE_GRADIENT = 1 << 1,   // implicit_gradient
    CODE_BOUNDS = 1 << 2,     // implicit_bounds,
    CODE_ALONG_LINE = 1 << 3, // which is quicker if its inputs vary in one direction only
    CODE_COLOR = 1 << 4,      // color_formula, if the colouring is one
};

typedef struct implicit_code {
    const implicit *implicit;
    const coloring *coloring; // may be NULL
    unsigned parts;
    bool for_software;
    const tape *tape; // if it is to be interpreted and pruned; else NULL
} implicit_code;

// Adds the text of "generated.glsl" for an implicit_code.
void implicit_emit(const void *described, text *out);

// Equal for code that is alike.
uint64_t implicit_code_id(const implicit_code *code);

// The floats that such code reads, rounded up to whole vectors. The colouring may be NULL.
size_t implicit_uniform_floats(const implicit *implicit, const coloring *coloring);

// `most_steps` is for one ray in one dispatch.
void implicit_uniforms(const implicit *implicit, const coloring *coloring, double time, uint32_t most_steps,
                       float *uniforms);
