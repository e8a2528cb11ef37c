// The one table of operations. A row holds all that is known of one: its names, its value in doubles, its
// derivative, its meaning for complex numbers, and its GLSL or what it is lowered to.
#pragma once

#include "core/number.h"

// Their order means nothing, except that the first is what a zeroed field holds.
// clang-format off
typedef enum operation {
    // Leaves
    OP_CONSTANT, OP_INPUT, OP_TIME, OP_PARAM, OP_ARGUMENT, OP_INDEX,
    // Operators
    OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_NEG, OP_POW,
    OP_LESS, OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL, OP_EQUAL, OP_NOT_EQUAL, OP_IF,
    // Elementary functions
    OP_SIN, OP_COS, OP_TAN, OP_CSC, OP_SEC, OP_COT,
    OP_ASIN, OP_ACOS, OP_ATAN, OP_ACSC, OP_ASEC, OP_ACOT, OP_ATAN2,
    OP_SINH, OP_COSH, OP_TANH, OP_CSCH, OP_SECH, OP_COTH,
    OP_ASINH, OP_ACOSH, OP_ATANH, OP_ACSCH, OP_ASECH, OP_ACOTH,
    OP_EXP, OP_LN, OP_LOG2, OP_LOG10, OP_SQRT, OP_CBRT, OP_HYPOT, OP_SINC,
    OP_ABS, OP_SIGN, OP_FLOOR, OP_CEIL, OP_ROUND, OP_TRUNC, OP_FRACT, OP_MOD, OP_FMOD,
    OP_MIN, OP_MAX, OP_CLAMP, OP_MIX, OP_STEP, OP_SMOOTHSTEP,
    // Special functions
    OP_GAMMA, OP_LGAMMA, OP_FACTORIAL, OP_BINOMIAL, OP_ERF, OP_ERFC, OP_BESSELJ, OP_BESSELJ_ZERO,
    OP_HERMITE, OP_LAGUERRE, OP_GEGENBAUER, OP_LEGENDRE, OP_SPHHARM, OP_NOISE, OP_INT, OP_BESSELJ_0, OP_BESSELJ_1,
    // Loops, derivatives, and functions of vectors and complex numbers
    OP_SUM, OP_PRODUCT, OP_DIFF, OP_GRAD, OP_DOT, OP_CROSS, OP_NORM, OP_NORMALIZE, OP_RE, OP_IM, OP_ARG, OP_CONJ,
    OP_VECTOR,     // an arrow, which becomes the list of both its ends' coordinates
    OP_HSV,        // a colour, which becomes the list of its red, green and blue
    // Used by rules and by the parser
    OP_LIST,       // of (first item, the rest or NODE_ZERO)
    OP_COMPONENT,  // of (a list, which item)
    OP_COMPLEX,    // of (real part, imaginary part, modulus or NODE_ZERO)
    OP_SPLICE,     // a choice between values that agree where the condition changes
    OP_IS_DEFINED, // 0 at a hole, and 1 elsewhere
    OP_WHOLE,      // its first argument, which must be a whole number from the second to the third
    OP_ABOVE,      // its first argument, which must exceed the second
    OP_BINDING,    // its argument, marked so that a derivative can be taken by it
    OP_DIGAMMA,    // for positive numbers
    OP_RECIPROCAL_GAMMA,
    // Made by lowering
    OP_SQUARE,
    OP_SCALE,       // a product with a power of two, which does not round
    OP_SIN_PI, OP_COS_PI,
    OP_TURNS,       // a product with an OP_WIDE, give or take whole turns
    OP_ADD_TURNS,   // a sum, likewise
    OP_SHIFT_TURNS, // the same, where the second is uniform and from -1 to 1
    OP_GAMMA_RIGHT, OP_LGAMMA_RIGHT, // from 1/2 up
    // The same, for the host
    OP_WIDE,      // passes its argument to the shader as three floats
    OP_REMAINDER, // takes whole periods off a phase
    OP_TO_FLOAT,
    OP_HERMITE_ROOT, OP_LAGUERRE_ROOT, OP_GEGENBAUER_ROOT, // of (degree, parameter, which from 1 up)
    // Made by rolling
    OP_LEAST, OP_GREATEST, // loops of min and max
    OP_ITEM,               // of (a list of uniforms, an index that counts from 1)
    OP_COUNT
} operation;
// clang-format on

enum { MAX_ARITY = 3, MAX_ORDER = 64 };

// What doubles may lose in a few steps.
#define DOUBLE_NOISE 1.8e-15

enum {
    IS_VARIADIC = 1 << 0,   // more than two arguments are taken in pairs
    IS_STEPPED = 1 << 1,    // constant between its jumps
    IS_COMPARISON = 1 << 2, // gives 0 or 1
    IS_ROUNDING = 1 << 3,   // to a whole number
    IS_CHOICE = 1 << 4,     // the first argument picks one of the others, and only that one counts
    IS_PIECEWISE = 1 << 5,  // gives one of its arguments
    IS_LOOP = 1 << 6,       // of (term, from, to)
    IS_CHECK = 1 << 7,      // a hole that it makes is the user's mistake
    IS_PARTIAL = 1 << 8,    // makes holes
    HAS_POLE = 1 << 9,      // unbounded beside the edge of its domain
    SEES_HOLES = 1 << 10,   // a hole does not spread through it
    KEEPS_NAN = 1 << 11,    // its GLSL cannot turn the NaN of an overflow back into a number
    IS_INTERNAL = 1 << 12,  // its name is for rules, and users cannot type it
    IS_FALLBACK = 1 << 13,  // its name counts only where the letters have no other reading
    IS_SYNTAX = 1 << 14,    // the parser turns it into other operations
    IS_SEAMLESS = 1 << 15,  // a choice whose values agree where its condition changes
    HAS_DIVISOR = 1 << 16,  // only a second argument of 0 makes a hole
    FLOATS_ONLY = 1 << 17,  // its GLSL is in shaders/formula/special.glsl, so only the CPU has it in doubles
    ENDS_IN_PAIR = 1 << 18, // it is typed with four arguments, and the last two become a list
    MAY_OMIT_SECOND = 1 << 19 // which is then 0
};

// Where an operation has its extremes over intervals.
typedef enum shape {
    SHAPE_PLAIN,     // at the ends, or at -1, 0, 1, the other argument or the row's `turning_point`
    SHAPE_MONOTONIC, // at the ends
    SHAPE_POWER,     // as plain, or at whole exponents
    SHAPE_ANGLE,     // as plain, with a cut along the negative axis
    SHAPE_WAVE,      // at multiples of 1/2
    SHAPE_SAWTOOTH,  // at multiples of the second argument, or of 1
    SHAPE_SMOOTH     // anywhere; its second derivative in the last argument is at most 1
} shape;

// What the `error` of its GLSL is a share of.
typedef enum error_model {
    ERROR_RELATIVE,  // the result
    ERROR_MIXED,     // the larger of the result and 1
    ERROR_WAVE,      // the result, while the reference loses more with the phase
    ERROR_PHASE,     // a turn
    ERROR_TURNS,     // the partial products of f_turns
    ERROR_POWER,     // the result, and more with the exponent
    ERROR_REMAINDER, // the period
} error_model;

typedef struct operation_row {
    const char *name;    // as a function, if it is one
    const char *aliases; // separated by spaces
    const char *symbol;  // as an operator, if it is one
    unsigned arity;
    operation inverse;  // what name^-1 means; 0 for nothing
    const char *advice; // a sentence for a call with too many arguments, where that has a likely meaning
    unsigned flags;
    shape shape;

    // One of these, by arity. NaN is a hole; infinity is only an overflow.
    double (*unary)(double);
    double (*binary)(double, double);
    double (*ternary)(double, double, double);
    double turning_point;

    // Rules, as in rule.h.
    const char *checks[MAX_ARITY]; // of arguments that must be the same at every point, such as an order
    const char *expansion;         // takes its place as soon as it is read
    const char *derivative;        // its differential; none if that is 0
    const char *parts;   // for a + ib and c + id: the real part, then any imaginary part, then any modulus
    const char *complex; // or, in complex numbers
    const char *lowered; // in operations that have GLSL
    // A polynomial is lowered to a product over its roots. These take (degree, parameter, which root).
    const char *root, *weight;

    // In the patterns, $k is argument k, $r the result, ?k whether argument k is defined, and @k its flags.
    // In those for bounds $k is always a Form, whereas #k stays a float if it is uniform.
    const char *glsl;
    const char *domain;            // false at a hole
    const char *slopes[MAX_ARITY]; // by each argument, for a tape; none if it is stepped
    const char *bounds;
    const char *bounds_domain; // false if there are only holes
    const char *bounds_flags;  // the holes, jumps and poles that there may be

    double error; // of the GLSL; 0 if it is correctly rounded
    error_model error_model;
    unsigned cost;                   // in GPU instructions, apart from its loops
    unsigned (*trips)(double first); // of the loops in its GLSL
} operation_row;

extern const operation_row operations[OP_COUNT];

static inline bool operation_is(operation op, unsigned flags) {
    return operations[op].flags & flags;
}

// What it adds to a formula's size. In bounds, even a sum is many instructions.
static inline unsigned operation_size(operation op) {
    return operations[op].cost + 3;
}

// A hole spreads through every operation, except from the branch that is not taken.
static inline double operation_apply(operation op, double a, double b, double c) {
    const operation_row *row = &operations[op];
    if (isnan(a) && !(row->flags & SEES_HOLES))
        return NAN;
    if (row->unary)
        return row->unary(a);
    if (row->binary)
        return isnan(b) ? NAN : row->binary(a, b);
    return !(row->flags & IS_CHOICE) && (isnan(b) || isnan(c)) ? NAN : row->ternary(a, b, c);
}
