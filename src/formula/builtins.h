// The one table of operations: what each is called, and what it is in doubles, in GLSL and in bounds.
#pragma once

#include "core/number.h"

#include <math.h>
#include <stdbool.h>

// clang-format off
typedef enum operation {
    // Leaves
    OP_CONSTANT, OP_VARIABLE, OP_TIME, OP_PARAM, OP_ARGUMENT,
    // Operators
    OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_NEG, OP_POW,
    OP_LESS, OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL, OP_EQUAL, OP_NOT_EQUAL, OP_IF,
    // Functions
    OP_SIN, OP_COS, OP_TAN, OP_CSC, OP_SEC, OP_COT,
    OP_ASIN, OP_ACOS, OP_ATAN, OP_ACSC, OP_ASEC, OP_ACOT, OP_ATAN2,
    OP_SINH, OP_COSH, OP_TANH, OP_CSCH, OP_SECH, OP_COTH,
    OP_ASINH, OP_ACOSH, OP_ATANH, OP_ACSCH, OP_ASECH, OP_ACOTH,
    OP_EXP, OP_LN, OP_LOG2, OP_LOG10, OP_SQRT, OP_CBRT, OP_HYPOT, OP_SINC,
    OP_ABS, OP_SIGN, OP_FLOOR, OP_CEIL, OP_ROUND, OP_TRUNC, OP_FRACT, OP_MOD, OP_FMOD,
    OP_MIN, OP_MAX, OP_CLAMP, OP_MIX, OP_STEP, OP_SMOOTHSTEP,
    // Made by lowering alone
    OP_SQUARE,
    OP_SCALE,     // a product with a power of two, which does not round
    OP_SIN_PI, OP_COS_PI,
    OP_TURNS,       // a product with an OP_WIDE, give or take whole turns
    OP_ADD_TURNS,   // a sum, likewise
    OP_SHIFT_TURNS, // the same, where the second is uniform and from -1 to 1
    OP_WIDE,        // on the host: passes its argument to the shader as three floats
    OP_REMAINDER,   // on the host: takes whole periods off a phase
    OP_COUNT
} operation;
// clang-format on

enum { MAX_ARITY = 3 };

enum {
    IS_VARIADIC = 1 << 0, // more than two arguments are taken in pairs
    IS_STEPPED = 1 << 1,  // constant between its jumps
    HAS_POLE = 1 << 2,    // unbounded beside the edge of its domain
    KEEPS_NAN = 1 << 3    // its GLSL cannot turn the NaN of an overflow back into a number
};

typedef struct builtin {
    const char *name;    // as a function, if it is one
    const char *aliases; // separated by spaces
    const char *symbol;  // as an operator, if it is one
    unsigned arity;
    operation inverse; // what name^-1 means; 0 for nothing

    // One of these, by arity. NaN is a hole; infinity is only an overflow.
    double (*unary)(double);
    double (*binary)(double, double);
    double (*ternary)(double, double, double);

    // In the patterns, $k is argument k. In those for bounds it is always a Form, whereas #k stays a float
    // if it is uniform. An operation without patterns is lowered to others.
    const char *glsl;
    const char *domain; // false at a hole
    const char *bounds;
    const char *bounds_domain; // false if there are only holes

    double error; // of the GLSL, relative; 0 if it is correctly rounded
    unsigned cost;
    unsigned flags;
} builtin;

extern const builtin builtins[OP_COUNT];

// A hole spreads through every operation, except from the branch that is not taken.
static inline double builtin_apply(operation op, double a, double b, double c) {
    const builtin *entry = &builtins[op];
    if (isnan(a))
        return NAN;
    if (entry->unary)
        return entry->unary(a);
    if (entry->binary)
        return isnan(b) ? NAN : entry->binary(a, b);
    return op != OP_IF && (isnan(b) || isnan(c)) ? NAN : entry->ternary(a, b, c);
}
