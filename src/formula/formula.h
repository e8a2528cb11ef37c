// A typed formula as one expression graph, and the three things made from it: GLSL, GLSL bounds, and a
// reference in doubles.
#pragma once

#include "core/text.h"

enum { FORMULA_MAX_BYTES = 65536, FORMULA_MAX_DEPTH = 200 };

typedef struct formula formula;

typedef enum formula_kind {
    FORMULA_HEIGHT_Z,   // (u, v, f), z up
    FORMULA_HEIGHT_Y,   // (u, f, v), y up
    FORMULA_PARAMETRIC, // (x, y, z) in u and v, z up
    FORMULA_COLOR       // (r, g, b) in x, y, z, u and v
} formula_kind;

typedef struct formula_desc {
    const char *text;
    bool is_color;
    const char *const *param_names; // later calls take their values in this order
    size_t param_count;
    const wg_notes *notes;   // how ambiguous text was read
    const char *definitions; // helpers that the text may use, or hide with its own; may be NULL
} formula_desc;

wg_status formula_parse(const formula_desc *desc, formula **parsed, wg_error *error);
void formula_destroy(formula *parsed);

// Checks the description's definitions and parameters, and gives their notes. Its text is not read.
wg_status formula_check_definitions(const formula_desc *desc, wg_error *error);

// The finite value of text without variables, such as "2pi".
wg_status formula_constant(const char *source, double *value, wg_error *error);

formula_kind formula_get_kind(const formula *parsed);
bool formula_uses_time(const formula *parsed);

// True if the text names the parameter, or uses a definition that does.
bool formula_uses_param(const formula *parsed, size_t index);

// Whether the typed expressions depend on an input: u and v are 0 and 1, and a colour's x, y and z follow.
// That a height's points lie at u and v does not count.
bool formula_uses_input(const formula *parsed, size_t input);

// Roughly the GPU instructions for one point.
size_t formula_cost(const formula *parsed);

// Fully bracketed, in a form that parses to the same graph.
void formula_print(const formula *parsed, text *out);

// ---- The reference ----

// The formula at one time and one set of parameter values. It borrows the formula. Threads need one each.
typedef struct formula_evaluator formula_evaluator;

wg_status formula_evaluator_create(const formula *parsed, formula_evaluator **evaluator, wg_error *error);
void formula_evaluator_destroy(formula_evaluator *evaluator);
void formula_evaluator_set(formula_evaluator *evaluator, double time, const double *params);

// Writes `count` points (u[k], v) of a surface as x, y, z. A hole is three NaNs.
void formula_evaluate_row(formula_evaluator *evaluator, const double *u, double v, size_t count,
                          double *points);

// How far a correct GPU may be from the reference at one point, given that it gets u and v rounded to floats
// and rounds every step. It is small where the formula is well-conditioned, and takes no account of float's
// narrower range: overflow and underflow are faults to report, not to excuse.
typedef struct formula_slack {
    double coordinate[3]; // absolute; as large as the step at a jump, and infinite at a pole
    bool may_flip;        // rounding can decide whether the point is a hole
} formula_slack;

formula_slack formula_slack_at(formula_evaluator *evaluator, double u, double v);

// ---- GLSL ----

// All that depends on time and parameters alone is worked out on the host in doubles, and reaches the shader
// as these floats. The shader must define FORMULA_UNIFORM(index) to read one.
size_t formula_uniform_count(const formula *parsed);
void formula_uniforms(const formula_evaluator *evaluator, float *uniforms);

// Adds a function that returns false at a hole, and reads uniforms from `first_uniform` on. It needs
// shaders/formula/math.glsl, and gives the same bits in every shader of one device.
//     bool NAME(vec2 uv, out vec3 point)               for a surface
//     bool NAME(vec2 uv, vec3 point, out vec3 color)   for a colour
void formula_emit_glsl(const formula *parsed, const char *name, size_t first_uniform, text *out);

// Adds a function that bounds a surface over a patch, and returns false only if the patch is all holes. It
// needs shaders/formula/bounds.glsl.
//     bool NAME(vec4 u, vec4 v, out vec4 x, out vec4 y, out vec4 z)
// Each vec4 is an affine form (c, a, b, r): at the place (s, t) in the patch, both from -1 to 1, the value is
// within r of c + a s + b t. If that holds for the floats u and v, it holds for the point that the function
// above computes from them, unless that is a hole. No part is NaN or infinite: what has no bound is
// (0, 0, 0, FORM_UNBOUNDED), and no r is larger.
void formula_emit_bounds(const formula *parsed, const char *name, size_t first_uniform, text *out);
