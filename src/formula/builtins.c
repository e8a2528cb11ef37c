#include "formula/builtins.h"

// ---- In doubles ----

// clang-format off
static double same(double a) { return a; }
static double add(double a, double b) { return a + b; }
static double subtract(double a, double b) { return a - b; }
static double multiply(double a, double b) { return a * b; }
static double divide(double a, double b) { return b == 0 ? NAN : a / b; }
static double negate(double a) { return -a; }
static double square(double a) { return a * a; }
static double power(double a, double b) { return b == 2 ? a * a : a == 0 && b < 0 ? NAN : pow(a, b); }

static double less(double a, double b) { return a < b; }
static double less_equal(double a, double b) { return a <= b; }
static double greater(double a, double b) { return a > b; }
static double greater_equal(double a, double b) { return a >= b; }
static double equal(double a, double b) { return a == b; }
static double not_equal(double a, double b) { return a != b; }
static double choose(double condition, double a, double b) { return condition != 0 ? a : b; }

static double sin_pi(double a) { return sin(M_PI * remainder(a, 2)); }
static double cos_pi(double a) { return cos(M_PI * remainder(a, 2)); }
static double csc(double a) { return divide(1, sin(a)); }
static double sec(double a) { return divide(1, cos(a)); }
static double cot(double a) { return divide(cos(a), sin(a)); }
static double acsc(double a) { return asin(divide(1, a)); }
static double asec(double a) { return acos(divide(1, a)); }
static double acot(double a) { return a == 0 ? M_PI_2 : atan(1 / a); }
static double angle(double y, double x) { return atan2(y + 0.0, x + 0.0); } // a negative zero is zero
static double sinc(double a) { return a == 0 ? 1 : sin(a) / a; }

static double csch(double a) { return divide(1, sinh(a)); }
static double sech(double a) { return 1 / cosh(a); }
static double coth(double a) { return divide(1, tanh(a)); }
static double artanh(double a) { return fabs(a) < 1 ? atanh(a) : NAN; }
static double acsch(double a) { return asinh(divide(1, a)); }
static double asech(double a) { return acosh(divide(1, a)); }
static double acoth(double a) { return artanh(divide(1, a)); }

static double log_e(double a) { return a > 0 ? log(a) : NAN; }
static double log_2(double a) { return a > 0 ? log2(a) : NAN; }
static double log_10(double a) { return a > 0 ? log10(a) : NAN; }

static double sign(double a) { return (a > 0) - (a < 0); }
static double fract(double a) { return a - floor(a); }
static double clamp(double a, double low, double high) { return fmin(fmax(a, low), high); }
static double mix(double a, double b, double weight) { return a * (1 - weight) + b * weight; }
// clang-format on

static double modulo(double a, double b) {
    const double rest = fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static double smoothstep(double low, double high, double a) {
    const double weight = clamp((a - low) / (high - low), 0, 1);
    return low == high ? NAN : weight * weight * (3 - 2 * weight);
}

// ---- The table ----

// The GLSL functions f_NAME and form_NAME.
#define UNARY(name) .glsl = "f_" name "($0)", .bounds = "form_" name "($0)"
#define BINARY(name) .glsl = "f_" name "($0, $1)", .bounds = "form_" name "($0, $1)"

#define POSITIVE .domain = "$0 > 0.0", .bounds_domain = "form_span($0).y > 0.0"
#define AT_LEAST(edge) .domain = "$0 >= " edge, .bounds_domain = "form_span($0).y >= " edge
#define WITHIN(test) .domain = "abs($0) " test, .bounds_domain = "form_least($0) " test
#define NONZERO_DIVISOR .domain = "$1 != 0.0", .bounds_domain = "form_span($1) != vec2(0.0)"

// shaders/formula/forms.glsl allows for the same errors.
#define ROUNDING 6e-8
#define REFINED 1.3e-7
#define SERIES 1e-6

// clang-format off
const builtin builtins[OP_COUNT] = {
    [OP_ADD] = {.symbol = "+", .arity = 2, .binary = add, .glsl = "$0 + $1", .bounds = "form_add(#0, #1)",
        .cost = 1, .flags = KEEPS_NAN},
    [OP_SUB] = {.symbol = "-", .arity = 2, .binary = subtract, .glsl = "$0 - $1",
        .bounds = "form_add($0, form_neg(#1))", .cost = 1, .flags = KEEPS_NAN},
    [OP_MUL] = {.symbol = "*", .arity = 2, .binary = multiply, .glsl = "$0 * $1",
        .bounds = "form_mul(#0, #1)", .cost = 1, .flags = KEEPS_NAN},
    [OP_DIV] = {.symbol = "/", .arity = 2, .binary = divide, .glsl = "f_div($0, $1)",
        .bounds = "form_div(#0, #1)", NONZERO_DIVISOR, .error = REFINED, .cost = 8,
        .flags = HAS_POLE | KEEPS_NAN},
    [OP_NEG] = {.symbol = "-", .arity = 1, .unary = negate, .glsl = "-$0", .bounds = "form_neg($0)",
        .cost = 1, .flags = KEEPS_NAN},
    [OP_POW] = {.name = "pow", .aliases = "power", .symbol = "^", .arity = 2, .binary = power,
        .glsl = "f_pow($0, $1)", .bounds = "form_pow($0, #1)", .domain = "f_pow_exists($0, $1)",
        .bounds_domain = "form_pow_exists($0, $1)", .error = SERIES, .cost = 80},

    [OP_LESS] = {.symbol = "<", .arity = 2, .binary = less, .glsl = "float($0 < $1)",
        .bounds = "form_less($0, $1)", .cost = 2, .flags = IS_STEPPED},
    [OP_LESS_EQUAL] = {.symbol = "<=", .arity = 2, .binary = less_equal, .glsl = "float($0 <= $1)",
        .bounds = "form_not(form_less($1, $0))", .cost = 2, .flags = IS_STEPPED},
    [OP_GREATER] = {.symbol = ">", .arity = 2, .binary = greater, .glsl = "float($0 > $1)",
        .bounds = "form_less($1, $0)", .cost = 2, .flags = IS_STEPPED},
    [OP_GREATER_EQUAL] = {.symbol = ">=", .arity = 2, .binary = greater_equal, .glsl = "float($0 >= $1)",
        .bounds = "form_not(form_less($0, $1))", .cost = 2, .flags = IS_STEPPED},
    [OP_EQUAL] = {.symbol = "==", .arity = 2, .binary = equal, .glsl = "float($0 == $1)",
        .bounds = "form_equal($0, $1)", .cost = 2, .flags = IS_STEPPED},
    [OP_NOT_EQUAL] = {.symbol = "!=", .arity = 2, .binary = not_equal, .glsl = "float($0 != $1)",
        .bounds = "form_not(form_equal($0, $1))", .cost = 2, .flags = IS_STEPPED},
    // ?k says whether argument k is defined.
    [OP_IF] = {.name = "if", .aliases = "where", .arity = 3, .ternary = choose, .glsl = "$0 != 0.0 ? $1 : $2",
        .bounds = "form_if($0, $1, ?1, $2, ?2)", .domain = "($0 != 0.0 ? ?1 : ?2)",
        .bounds_domain = "any(form_branches($0, ?1, ?2))", .cost = 2},

    [OP_SIN] = {.name = "sin", .arity = 1, .unary = sin, .inverse = OP_ASIN},
    [OP_COS] = {.name = "cos", .arity = 1, .unary = cos, .inverse = OP_ACOS},
    [OP_TAN] = {.name = "tan", .arity = 1, .unary = tan, .inverse = OP_ATAN},
    [OP_CSC] = {.name = "csc", .aliases = "cosec", .arity = 1, .unary = csc, .inverse = OP_ACSC},
    [OP_SEC] = {.name = "sec", .arity = 1, .unary = sec, .inverse = OP_ASEC},
    [OP_COT] = {.name = "cot", .aliases = "cotan", .arity = 1, .unary = cot, .inverse = OP_ACOT},
    [OP_ASIN] = {.name = "asin", .aliases = "arcsin", .arity = 1, .unary = asin, UNARY("asin"),
        WITHIN("<= 1.0"), .error = SERIES, .cost = 40},
    [OP_ACOS] = {.name = "acos", .aliases = "arccos", .arity = 1, .unary = acos, UNARY("acos"),
        WITHIN("<= 1.0"), .error = SERIES, .cost = 40},
    [OP_ATAN] = {.name = "atan", .aliases = "arctan", .arity = 1, .unary = atan, UNARY("atan"),
        .error = SERIES, .cost = 28},
    [OP_ACSC] = {.name = "acsc", .aliases = "arccsc", .arity = 1, .unary = acsc},
    [OP_ASEC] = {.name = "asec", .aliases = "arcsec", .arity = 1, .unary = asec},
    [OP_ACOT] = {.name = "acot", .aliases = "arccot", .arity = 1, .unary = acot},
    [OP_ATAN2] = {.name = "atan2", .aliases = "arctan2", .arity = 2, .binary = angle, BINARY("atan2"),
        .error = SERIES, .cost = 30},

    [OP_SINH] = {.name = "sinh", .arity = 1, .unary = sinh, .inverse = OP_ASINH, UNARY("sinh"),
        .error = SERIES, .cost = 30},
    [OP_COSH] = {.name = "cosh", .arity = 1, .unary = cosh, .inverse = OP_ACOSH, UNARY("cosh"),
        .error = SERIES, .cost = 30},
    [OP_TANH] = {.name = "tanh", .arity = 1, .unary = tanh, .inverse = OP_ATANH, UNARY("tanh"),
        .error = SERIES, .cost = 45},
    [OP_CSCH] = {.name = "csch", .arity = 1, .unary = csch, .inverse = OP_ACSCH},
    [OP_SECH] = {.name = "sech", .arity = 1, .unary = sech, .inverse = OP_ASECH},
    [OP_COTH] = {.name = "coth", .arity = 1, .unary = coth, .inverse = OP_ACOTH},
    [OP_ASINH] = {.name = "asinh", .aliases = "arcsinh arsinh", .arity = 1, .unary = asinh, UNARY("asinh"),
        .error = SERIES, .cost = 60},
    [OP_ACOSH] = {.name = "acosh", .aliases = "arccosh arcosh", .arity = 1, .unary = acosh, UNARY("acosh"),
        AT_LEAST("1.0"), .error = SERIES, .cost = 55},
    [OP_ATANH] = {.name = "atanh", .aliases = "arctanh artanh", .arity = 1, .unary = artanh, UNARY("atanh"),
        WITHIN("< 1.0"), .error = SERIES, .cost = 45, .flags = HAS_POLE},
    [OP_ACSCH] = {.name = "acsch", .aliases = "arccsch arcsch", .arity = 1, .unary = acsch},
    [OP_ASECH] = {.name = "asech", .aliases = "arcsech arsech", .arity = 1, .unary = asech},
    [OP_ACOTH] = {.name = "acoth", .aliases = "arccoth arcoth", .arity = 1, .unary = acoth},

    [OP_EXP] = {.name = "exp", .arity = 1, .unary = exp, UNARY("exp"), .error = SERIES, .cost = 22},
    [OP_LN] = {.name = "ln", .aliases = "log", .arity = 1, .unary = log_e, UNARY("ln"), POSITIVE,
        .error = SERIES, .cost = 25, .flags = HAS_POLE},
    [OP_LOG2] = {.name = "log2", .arity = 1, .unary = log_2, UNARY("log2"), POSITIVE, .error = SERIES,
        .cost = 25, .flags = HAS_POLE},
    [OP_LOG10] = {.name = "log10", .arity = 1, .unary = log_10, UNARY("log10"), POSITIVE, .error = SERIES,
        .cost = 45, .flags = HAS_POLE},
    [OP_SQRT] = {.name = "sqrt", .arity = 1, .unary = sqrt, UNARY("sqrt"), AT_LEAST("0.0"), .error = REFINED,
        .cost = 9},
    [OP_CBRT] = {.name = "cbrt", .aliases = "cuberoot", .arity = 1, .unary = cbrt, UNARY("cbrt"),
        .error = SERIES, .cost = 60},
    [OP_HYPOT] = {.name = "hypot", .arity = 2, .binary = hypot, BINARY("hypot"), .error = 2 * REFINED,
        .cost = 20, .flags = IS_VARIADIC},
    [OP_SINC] = {.name = "sinc", .arity = 1, .unary = sinc},

    [OP_ABS] = {.name = "abs", .aliases = "fabs", .arity = 1, .unary = fabs, .glsl = "abs($0)",
        .bounds = "form_abs($0)", .cost = 1, .flags = KEEPS_NAN},
    [OP_SIGN] = {.name = "sign", .aliases = "sgn", .arity = 1, .unary = sign, .glsl = "sign($0)",
        .bounds = "form_sign($0)", .cost = 2, .flags = IS_STEPPED},
    [OP_FLOOR] = {.name = "floor", .arity = 1, .unary = floor, .glsl = "floor($0)",
        .bounds = "form_floor($0)", .cost = 1, .flags = IS_STEPPED},
    [OP_CEIL] = {.name = "ceil", .aliases = "ceiling", .arity = 1, .unary = ceil, .glsl = "ceil($0)",
        .bounds = "form_ceil($0)", .cost = 1, .flags = IS_STEPPED},
    [OP_ROUND] = {.name = "round", .arity = 1, .unary = round, UNARY("round"), .cost = 5,
        .flags = IS_STEPPED},
    [OP_TRUNC] = {.name = "trunc", .arity = 1, .unary = trunc, .glsl = "trunc($0)",
        .bounds = "form_trunc($0)", .cost = 1, .flags = IS_STEPPED},
    [OP_FRACT] = {.name = "fract", .aliases = "frac", .arity = 1, .unary = fract, .glsl = "$0 - floor($0)",
        .bounds = "form_fract($0)", .cost = 2, .flags = KEEPS_NAN},
    [OP_MOD] = {.name = "mod", .arity = 2, .binary = modulo, BINARY("mod"), NONZERO_DIVISOR, .error = REFINED,
        .cost = 28},
    [OP_FMOD] = {.name = "fmod", .arity = 2, .binary = fmod},
    [OP_MIN] = {.name = "min", .aliases = "minimum", .arity = 2, .binary = fmin, .glsl = "min($0, $1)",
        .bounds = "form_min($0, $1)", .cost = 1, .flags = IS_VARIADIC},
    [OP_MAX] = {.name = "max", .aliases = "maximum", .arity = 2, .binary = fmax, .glsl = "max($0, $1)",
        .bounds = "form_max($0, $1)", .cost = 1, .flags = IS_VARIADIC},
    [OP_CLAMP] = {.name = "clamp", .aliases = "clip", .arity = 3, .ternary = clamp},
    [OP_MIX] = {.name = "mix", .aliases = "lerp", .arity = 3, .ternary = mix},
    [OP_STEP] = {.name = "step", .arity = 2, .binary = less_equal},
    [OP_SMOOTHSTEP] = {.name = "smoothstep", .arity = 3, .ternary = smoothstep},

    [OP_SQUARE] = {.arity = 1, .unary = square, .glsl = "$0 * $0", .bounds = "form_square($0)", .cost = 1,
        .flags = KEEPS_NAN},
    [OP_SCALE] = {.arity = 2, .binary = multiply, .glsl = "$0 * $1", .bounds = "form_scale($0, #1)",
        .cost = 1, .flags = KEEPS_NAN},
    [OP_SIN_PI] = {.arity = 1, .unary = sin_pi, .glsl = "sin_pi($0)", .bounds = "form_sin_pi($0)",
        .error = 2 * REFINED, .cost = 13, .flags = KEEPS_NAN},
    [OP_COS_PI] = {.arity = 1, .unary = cos_pi, UNARY("cos_pi"), .error = 2 * REFINED, .cost = 10,
        .flags = KEEPS_NAN},
    [OP_TURNS] = {.arity = 2, .binary = multiply, .glsl = "f_turns($0, $1)", .bounds = "form_turns($0, #1)",
        .error = ROUNDING, .cost = 19, .flags = KEEPS_NAN},
    [OP_ADD_TURNS] = {.arity = 2, .binary = add, .glsl = "f_wrap($0) + f_wrap($1)",
        .bounds = "form_add_turns($0, $1)", .error = ROUNDING, .cost = 7, .flags = KEEPS_NAN},
    [OP_SHIFT_TURNS] = {.arity = 2, .binary = add, .glsl = "f_wrap($0) + $1",
        .bounds = "form_shift_turns($0, #1)", .error = ROUNDING, .cost = 4, .flags = KEEPS_NAN},
    [OP_WIDE] = {.arity = 1, .unary = same},
    [OP_REMAINDER] = {.arity = 2, .binary = remainder},
};
// clang-format on
