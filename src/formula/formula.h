// A typed formula as one expression graph, and what is made from it: values, derivatives and bounds, in
// doubles and as GLSL.
#pragma once

#include "core/text.h"

enum { FORMULA_MAX_BYTES = 65536, FORMULA_MAX_DEPTH = 200, FORMULA_MAX_INPUTS = 8, FORMULA_MAX_OUTPUTS = 8 };

typedef struct formula formula;

typedef enum formula_kind {
    // Surfaces: from the grid's (u, v) to a point (x, y, z)
    FORMULA_HEIGHT_Z,    // (u, v, f), z up
    FORMULA_HEIGHT_Y,    // (u, f, v), y up
    FORMULA_PARAMETRIC,  // z up, as are all that follow
    FORMULA_HEIGHT_X,    // (f, u, v)
    FORMULA_POLAR,       // a height z over the radius u and the angle v
    FORMULA_CYLINDRICAL, // a radius over the angle u and the height v
    FORMULA_SPHERICAL,   // a radius over the azimuth u and the angle v from the z axis
    FORMULA_COMPLEX,     // (u, v, |w|), where w is a function of u + iv
    // From (x, y, z) to f = left - right. Where floats could not hold that, it has a positive factor.
    FORMULA_IMPLICIT, // the surface is f = 0
    FORMULA_SOLID,    // the solid is f < 0
    // Arrows: from three inputs to a place and a vector. There is one for each value of the inputs in use.
    FORMULA_ARROW,       // in u and v, or in neither
    FORMULA_SPACE_ARROW, // in x, y and z
    FORMULA_FIELD,       // the same, to be scaled
    // Others
    FORMULA_COLOR,  // from (u, v, x, y, z) to (r, g, b)
    FORMULA_GENERAL // as its signature says
} formula_kind;

// The colour of a complex function unless it is given another: the hue follows the phase, from red at 0.
#define FORMULA_PHASE_COLOR "(1 + cos(_phase), 1 + cos(_phase - tau/3), 1 + cos(_phase + tau/3))/2"

// Overrides the kind that the text would have.
typedef enum formula_reading {
    FORMULA_AS_TYPED,
    FORMULA_AS_HEIGHT,
    FORMULA_AS_PARAMETRIC,
    FORMULA_AS_IMPLICIT,
    FORMULA_AS_SOLID,
    FORMULA_AS_COMPLEX,
    FORMULA_AS_CURVE,
    FORMULA_AS_POINT,
    FORMULA_AS_ARROW,
    FORMULA_AS_FIELD,
    // For data and simulations alone
    FORMULA_AS_POINTS,
    FORMULA_AS_HEIGHTS,
    FORMULA_AS_IMAGE
} formula_reading;

typedef struct formula_signature {
    const char *const *input_names; // they take the place of x, y, z, u and v
    size_t input_count;
    size_t output_count; // more than one are typed as a list

    // The last so many inputs have no name to type. Each is a number from 0 to 1 with 52 random bits, which
    // serves two calls of random().
    size_t random_count;

    // For a name that is unknown: a sentence on what may be used. NULL suggests a parameter.
    const char *advice;
} formula_signature;

typedef struct formula_desc {
    const char *text;
    bool is_color;
    bool is_value;                  // for a colour: it is one number, which all three outputs give
    const char *const *param_names; // later calls take their values in this order
    size_t param_count;
    const wg_notes *notes;   // how ambiguous text was read
    const char *definitions; // helpers that the text may use, or hide with its own; may be NULL
    formula_reading read_as; // for a colour, that of its object
    const char *object;      // for a colour: the text of its object, whose helpers it may use; may be NULL
    const formula_signature *signature; // NULL for an object or a colour
} formula_desc;

wg_status formula_parse(const formula_desc *desc, formula **parsed, wg_error *error);
void formula_destroy(formula *parsed);

// Checks the description's definitions and parameters, and gives their notes. Its text is not read.
wg_status formula_check_definitions(const formula_desc *desc, wg_error *error);

// The finite value of text without variables, such as "2pi".
wg_status formula_constant(const char *source, double *value, wg_error *error);

formula_kind formula_get_kind(const formula *parsed);
bool formula_uses_time(const formula *parsed);

// True if its GLSL has a loop: for a sum, a product, a polynomial whose degree can change, or the like terms
// of a long formula.
bool formula_has_loops(const formula *parsed);

// True for a solid too.
bool formula_is_implicit(const formula *parsed);

// True for a field too.
bool formula_is_arrows(const formula *parsed);

// True if the text names the parameter, or uses a definition that does.
bool formula_uses_param(const formula *parsed, size_t index);

// Whether the typed expressions depend on an input. That a height's points lie at u and v does not count,
// but the round forms always use both.
bool formula_uses_input(const formula *parsed, size_t input);

// Roughly the GPU instructions in the code for one point. A sum's term counts once.
size_t formula_cost(const formula *parsed);

// Drivers inline a formula wherever a shader calls it, and their memory grows with the copies. These limits
// on its size keep lavapipe within about 1.5 GB.
size_t formula_size(const formula *parsed);
enum {
    FORMULA_MAX_SIZE = 200000,      // for one copy of the point function
    FORMULA_MAX_DRAWN_SIZE = 24000, // for the many in a shader that draws
    FORMULA_MAX_BOUNDED_SIZE = 8000 // for bounds
};

// An error if the size is past `limit`. `purpose` completes "too long for", and `fix` is a sentence.
wg_status formula_check_size(const formula *parsed, size_t limit, const char *purpose, const char *fix,
                             wg_error *error);

// What can break a formula. A pole counts as a hole too.
enum { FORMULA_HOLE = 1, FORMULA_JUMP = 2, FORMULA_POLE = 4 };

// Those that it may have anywhere, at any time and with any parameters. Overflow is left aside, and so is a
// hole that covers everything, as that of x/a does while a is 0.
unsigned formula_may_have(const formula *parsed);

// Fully bracketed, in a form that parses to the same graph.
void formula_print(const formula *parsed, text *out);

// ---- The reference, in doubles ----

// The formula at one time and one set of parameter values. It borrows the formula. Threads need one each.
typedef struct formula_evaluator formula_evaluator;

wg_status formula_evaluator_create(const formula *parsed, formula_evaluator **evaluator, wg_error *error);
void formula_evaluator_destroy(formula_evaluator *evaluator);
void formula_evaluator_set(formula_evaluator *evaluator, double time, const double *params);

// An error if the time and parameters give an order that is not whole, or too many terms. All that depends on
// those is then a hole.
wg_status formula_evaluator_check(formula_evaluator *evaluator, wg_error *error);

// What one point takes on a GPU at that time and with those parameters. Its bounds take up to twice the
// trips.
typedef struct formula_work {
    size_t cost;  // as formula_cost, with every term of a sum
    size_t trips; // of all its loops, which lavapipe limits
} formula_work;

formula_work formula_get_work(const formula_evaluator *evaluator);

// Reads the inputs of `count` points, and writes the outputs of each. At a hole all are NaN. An overflow is a
// hole too, except that the f of an implicit formula keeps its sign.
void formula_evaluate(formula_evaluator *evaluator, const double *inputs, size_t count, double *outputs);

// The same for the points (u[k], v) of a surface.
void formula_evaluate_row(formula_evaluator *evaluator, const double *u, double v, size_t count,
                          double *points);

// The same for every (x, y, z) from three lists, with x changing fastest. What depends on x alone is worked
// out once for all rows.
void formula_evaluate_lattice(formula_evaluator *evaluator, const double *const axes[3],
                              const size_t counts[3], double *values);

// Writes (df/dx, df/dy, df/dz, f) of an implicit formula for each point. A part that does not exist is NaN.
void formula_gradients(formula_evaluator *evaluator, const double *points, size_t count, double *gradients);

typedef struct formula_bounds {
    double low, high; // low is above high if there are only holes
    unsigned flags;   // with none, the output is continuous over the whole box
} formula_bounds;

// Bounds each output over the box of inputs from `low` to `high`. Right beside a root of a special
// polynomial, the reference's own rounding can put its value outside by the last few bits.
void formula_bound(formula_evaluator *evaluator, const double *low, const double *high,
                   formula_bounds *outputs);

// How far a correct GPU may be from the reference at one point, given that it gets the inputs rounded to
// floats and rounds every step. It is small where the formula is well-conditioned, and takes no account of
// float's narrower range: overflow and underflow are faults to report, not to excuse.
typedef struct formula_allowance {
    double output[FORMULA_MAX_OUTPUTS]; // absolute; as large as the step at a jump, and infinite at a pole
    bool may_flip;                      // rounding can decide whether the point is a hole
} formula_allowance;

formula_allowance formula_allowance_at(formula_evaluator *evaluator, const double *inputs);

// Whether the shader would need a number that is too large for a float, at this time and these parameters.
bool formula_has_huge_number(const formula_evaluator *evaluator);

// ---- GLSL ----

// All that depends on time and parameters alone is worked out on the host in doubles, and reaches the shader
// as these numbers. The shader must define FORMULA_UNIFORM(index) to read one, also by a computed index.
size_t formula_uniform_count(const formula *parsed);
void formula_uniforms(const formula_evaluator *evaluator, float *uniforms);
void formula_uniforms_in_doubles(const formula_evaluator *evaluator, double *uniforms);

// Adds a function that returns false at a hole, and reads uniforms from `first_uniform` on. It needs
// shaders/formula/math.glsl, and gives the same bits in every shader of one device.
//     bool NAME(vec2 uv, out vec3 point)                   for a surface
//     bool NAME(vec3 point, out float value)               for an implicit formula
//     bool NAME(vec2 uv, vec3 point, out vec3 color)       for a colour
//     bool NAME(float inputs[N], out float outputs[M])     for a signature, and for arrows
void formula_emit_glsl(const formula *parsed, const char *name, size_t first_uniform, text *out);

// The same in doubles, unless the formula has a function that shaders have in floats alone. It needs
// shaders/formula/doubles.glsl, and FORMULA_DOUBLE(index) to read the uniforms in doubles.
//     bool NAME(dvec2 uv, out dvec3 point)                 for a surface
//     bool NAME(dvec2 uv, dvec3 point, out dvec3 color)    for a colour
bool formula_has_doubles(const formula *parsed);
void formula_emit_doubles(const formula *parsed, const char *name, size_t first_uniform, text *out);

// Likewise for (df/dx, df/dy, df/dz, f) of an implicit formula. It returns false unless all four are finite.
//     bool NAME(vec3 point, out vec4 gradient)
void formula_emit_gradient(const formula *parsed, const char *name, size_t first_uniform, text *out);

// Adds a function that bounds a surface over a patch, and returns false only if the patch is all holes. It
// needs shaders/formula/bounds.glsl.
//     bool NAME(vec4 u, vec4 v, out mat2x4 x, out mat2x4 y, out mat2x4 z)
// Each vec4 is an affine form (c, a, b, r): at the place (s, t) in the patch, both from -1 to 1, the value is
// within r of c + a s + b t. If that holds for the floats u, whose b is 0, and v, whose a is 0, then the
// first columns hold the point that the function above computes from them, unless that is a hole. The second
// columns are the bends of shaders/formula/forms.glsl. No part is NaN or infinite: what has no bound is (0,
// 0, 0, FORM_UNBOUNDED), and no r is larger. It adds the patch's flags to form_breaks.
void formula_emit_bounds(const formula *parsed, const char *name, size_t first_uniform, text *out);

// The same for an implicit formula, over a box or a stretch of a line. It gives the whole Form, which need
// not be finite, and the flags of shaders/formula/flags.glsl.
//     bool NAME(vec4 x, vec4 y, vec4 z, out Form value, out uint flags)
void formula_emit_implicit_bounds(const formula *parsed, const char *name, size_t first_uniform, text *out);
