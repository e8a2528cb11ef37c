#include "formula/graph/operations.h"

#include "formula/graph/special.h"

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

static double cos_pi(double a) { return sin(M_PI * (0.5 - fabs(a - 2 * nearbyint(a / 2)))); }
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

static double is_defined(double a) { return !isnan(a); }
static double whole(double a, double low, double high) { return a == floor(a) && a >= low && a <= high ? a : NAN; }
static double above(double a, double edge) { return a > edge ? a : NAN; }
static double gamma_right(double a) { return tgamma(fmax(a, 0.5)); }
static double log_gamma_right(double a) { return log_gamma(fmax(a, 0.5)); }
static double to_float(double a) { return (float)a; }
// clang-format on

// Exactly 0 at the whole numbers.
static double sin_pi(double a) {
    const double turn = a - 2 * nearbyint(a / 2);
    return sin(M_PI * (fabs(turn) > 0.5 ? copysign(1, turn) - turn : turn));
}

static double modulo(double a, double b) {
    const double rest = fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static double smoothstep(double low, double high, double a) {
    const double weight = clamp((a - low) / (high - low), 0, 1);
    return low == high ? NAN : weight * weight * (3 - 2 * weight);
}

// As in f_besselj.
static unsigned bessel_trips(double order) {
    const double n = fmin(fabs(order), 2 * MAX_ORDER);
    return (unsigned)(0.6 * fmax(n, 12) + 10 + n);
}

// ---- The table ----

// The GLSL functions f_NAME and form_NAME.
#define UNARY(name) .glsl = "f_" name "($0)", .bounds = "form_" name "($0)"
#define BINARY(name) .glsl = "f_" name "($0, $1)", .bounds = "form_" name "($0, $1)"

#define POSITIVE                                                                                             \
    .domain = "$0 > 0.0", .bounds_domain = "form_span($0).y > 0.0",                                          \
    .bounds_flags = "form_pole(form_span($0).x <= 0.0)"
#define AT_LEAST(edge)                                                                                       \
    .domain = "$0 >= " edge, .bounds_domain = "form_span($0).y >= " edge,                                    \
    .bounds_flags = "form_hole(form_span($0).x < " edge ")"
#define WITHIN(test, beyond)                                                                                 \
    .domain = "abs($0) " test, .bounds_domain = "form_least($0) " test,                                      \
    .bounds_flags = "form_" beyond "(!(form_most($0) " test "))"
#define NONZERO_DIVISOR .domain = "$1 != 0.0", .bounds_domain = "form_span($1) != vec2(0.0)"
#define STEPS .bounds_flags = "form_steps($r)"

#define COMPARISON(text, function, form)                                                                     \
    .symbol = (text), .arity = 2, .binary = (function), .glsl = "float($0 " text " $1)", .bounds = (form),   \
    STEPS, .cost = 2, .flags = IS_STEPPED | IS_COMPARISON
#define CHOICE                                                                                               \
    .arity = 3, .ternary = choose, .glsl = "$0 != 0.0 ? $1 : $2", .bounds = "form_if($0, $1, ?1, $2, ?2)",   \
    .domain = "($0 != 0.0 ? ?1 : ?2)", .bounds_domain = "any(form_branches($0, ?1, ?2))", .cost = 2

#define TO_WHOLE .arity = 1, .shape = SHAPE_MONOTONIC, STEPS, .flags = IS_STEPPED | IS_ROUNDING

// Another function, with a quotient before or after it.
#define RECIPROCAL(rule) .complex = (rule), .lowered = (rule), .flags = IS_PARTIAL

#define DEGREE(name) "whole(" name ", 0, 64)"
#define SIGNED_ORDER(name) "whole(" name ", -64, 64)"

// For m from 0 up, the Legendre function P_l^m(x) is a multiple of (1 - x^2)^(m/2) and of this polynomial.
// `n` is the polynomial's degree.
#define LEGENDRE_PARTS(x) "m = abs(b); n = max(a - m, 0); p = (m <= a)*gegenbauer(n, m + 0.5, " x ");"

// shaders/formula/forms.glsl allows for the same errors.
#define ROUNDING 6e-8
#define REFINED 1.3e-7
#define SERIES 1e-6
#define SPECIAL 4e-6

// Stirling's series gives (p, q) = ln gamma(g + 4 + ib) less its constant, where g is a or its mirror image,
// whichever is larger. Four factors lead back to g, and the reflection formula to a.
static const char complex_gamma[] =
    "g = max(a, 1 - a); x = g + 4; n = x^2 + b^2; r = x/n; s = -b/n; u = r^2 - s^2; v = 2*r*s;"
    "j = u/1188 - 1/1680; k = v/1188;"
    "h = j*u - k*v + 1/1260; k = j*v + k*u; j = h*u - k*v - 1/360; k = h*v + k*u;"
    "h = j*u - k*v + 1/12; k = j*v + k*u; l = ln(n)/2; w = atan(b/x); y = b^2;"
    "p = (x - 0.5)*(l - 1) - b*w + (h*r - k*s); q = (x - 0.5)*w + b*(l - 1) + (h*s + k*r);"
    "m = 1.5203469010662807*exp(p)/sqrt((g^2 + y)*((g + 1)^2 + y)*((g + 2)^2 + y)*((g + 3)^2 + y));"
    "q = q - atan(b/g) - atan(b/(g + 1)) - atan(b/(g + 2)) - atan(b/(g + 3));"
    "s = sin_pi(a); h = sinh(pi*b); z = hypot(s, h); u = s*cosh(pi*b)/z; v = cos(pi*a)*h/z; o = pi/(z*m);"
    "splice(a < 0.5, o*(cos(q)*u + sin(q)*v), m*cos(q)), splice(a < 0.5, o*(sin(q)*u - cos(q)*v), m*sin(q)),"
    "splice(a < 0.5, o, m)";

// Eight steps of the recurrence, then the asymptotic series.
static const char digamma[] =
    "w = a + 8; s = 1/w^2; ln(w) - 0.5/w - s*(1/12 - s*(1/120 - s*(1/252 - s*(1/240 - s/132))))"
    "- 1/a - 1/(a + 1) - 1/(a + 2) - 1/(a + 3) - 1/(a + 4) - 1/(a + 5) - 1/(a + 6) - 1/(a + 7)";
#define DIGAMMA(a) "(digamma(max(" a ", 1 - (" a "))) - splice(" a " < 0.5, pi*cot(pi*(" a ")), 0))"

// Plane waves in directions spread over a sphere, with lengths near 2 that share no period.
static const char noise[] =
    "tanh((sin(2.095*a - 0.045*b - 0.827*c + 2.03) + sin(-1.806*a + 1.710*b + 2.828*c + 0.95) +"
    "sin(-0.331*a - 2.339*b - 1.391*c + 4.09) + sin(3.695*a + 2.069*b + 1.753*c + 0.45) +"
    "sin(-2.764*a - 1.031*b + 1.558*c + 3.37) + sin(1.713*a - 1.474*b - 0.887*c + 2.30) +"
    "sin(0.503*a + 1.677*b + 3.662*c + 0.36) + sin(-1.277*a - 2.664*b + 0.070*c + 3.19) +"
    "sin(4.763*a - 0.593*b + 1.170*c + 0.24) + sin(-1.550*a - 0.531*b + 3.200*c + 2.72) +"
    "sin(0.834*a - 2.474*b - 0.177*c + 0.44) + sin(2.504*a + 0.194*b + 3.584*c + 0.57) +"
    "sin(-1.093*a - 2.365*b + 1.831*c + 2.67) + sin(1.635*a - 1.464*b + 0.746*c + 5.19) +"
    "sin(0.514*a - 1.238*b + 3.637*c + 0.78) + sin(0.557*a - 2.291*b + 1.548*c + 1.40))/6)";

// clang-format off
const operation_row operations[OP_COUNT] = {
    [OP_ADD] = {.symbol = "+", .arity = 2, .binary = add, .shape = SHAPE_MONOTONIC, .derivative = "da + db",
        .parts = "a + c, b + d", .glsl = "$0 + $1", .bounds = "form_add(#0, #1)", .cost = 1, .flags = KEEPS_NAN,
        .slopes = {"1.0", "1.0"}},
    [OP_SUB] = {.symbol = "-", .arity = 2, .binary = subtract, .shape = SHAPE_MONOTONIC, .derivative = "da - db",
        .parts = "a - c, b - d", .glsl = "$0 - $1", .bounds = "form_add($0, form_neg(#1))", .cost = 1,
        .flags = KEEPS_NAN, .slopes = {"1.0", "-1.0"}},
    [OP_MUL] = {.symbol = "*", .arity = 2, .binary = multiply, .shape = SHAPE_MONOTONIC,
        .derivative = "da*b + a*db", .parts = "a*c - b*d, a*d + b*c", .glsl = "$0 * $1",
        .bounds = "form_mul(#0, #1)", .cost = 1, .flags = KEEPS_NAN, .slopes = {"$1", "$0"}},
    [OP_DIV] = {.symbol = "/", .arity = 2, .binary = divide, .derivative = "(da - f*db)/b",
        .parts = "n = c^2 + d^2; (a*c + b*d)/n, (b*c - a*d)/n", .glsl = "f_div($0, $1)",
        .bounds = "form_div(#0, #1)", NONZERO_DIVISOR, .bounds_flags = "form_pole(form_least($1) == 0.0)",
        .error = REFINED, .cost = 8, .flags = IS_PARTIAL | HAS_POLE | HAS_DIVISOR | KEEPS_NAN,
        .slopes = {"1.0 / $1", "-$r / $1"}},
    [OP_NEG] = {.symbol = "-", .arity = 1, .unary = negate, .shape = SHAPE_MONOTONIC, .derivative = "-da",
        .parts = "-a, -b", .glsl = "-$0", .bounds = "form_neg($0)", .cost = 1, .flags = KEEPS_NAN,
        .slopes = {"-1.0"}},
    // These parts are for a real exponent.
    [OP_POW] = {.name = "pow", .aliases = "power", .symbol = "^", .arity = 2, .binary = power,
        .shape = SHAPE_POWER, .derivative = "b*a^(b - (b != 0))*da + f*ln(a + (a == 0))*db",
        .parts = "m = hypot(a, b)^c; w = c*atan2(b, a); m*cos(w), m*sin(w), m", .complex = "exp(b*ln(a))",
        .glsl = "f_pow($0, $1)", .bounds = "form_pow($0, #1)", .domain = "f_pow_exists($0, $1)",
        .bounds_domain = "form_pow_exists($0, $1)", .bounds_flags = "form_pow_flags($0, $1)", .error = SERIES,
        .error_model = ERROR_POWER, .cost = 80, .flags = IS_PARTIAL,
        .slopes = {"$1 * f_pow($0, $1 - float($1 != 0.0))", "$r * f_ln($0 + float($0 == 0.0))"}},

    [OP_LESS] = {COMPARISON("<", less, "form_less($0, $1)"), .shape = SHAPE_MONOTONIC},
    [OP_LESS_EQUAL] = {COMPARISON("<=", less_equal, "form_not(form_less($1, $0))"), .shape = SHAPE_MONOTONIC},
    [OP_GREATER] = {COMPARISON(">", greater, "form_less($1, $0)"), .shape = SHAPE_MONOTONIC},
    [OP_GREATER_EQUAL] = {COMPARISON(">=", greater_equal, "form_not(form_less($0, $1))"),
        .shape = SHAPE_MONOTONIC},
    [OP_EQUAL] = {COMPARISON("==", equal, "form_equal($0, $1)"), .parts = "(a == c)*(b == d)"},
    [OP_NOT_EQUAL] = {COMPARISON("!=", not_equal, "form_not(form_equal($0, $1))"),
        .parts = "max(a != c, b != d)"},
    [OP_IF] = {.name = "if", .aliases = "where", CHOICE, .derivative = "if(a, db, dc)",
        .bounds_flags = "form_if_flags($0, @0, ?1, @1, ?2, @2, FORM_JUMP)", .flags = IS_CHOICE | IS_PIECEWISE,
        .slopes = {"0.0", "float($0 != 0.0)", "float($0 == 0.0)"}},

    [OP_SIN] = {.name = "sin", .arity = 1, .unary = sin, .inverse = OP_ASIN, .derivative = "cos(a)*da",
        .parts = "sin(a)*cosh(b), cos(a)*sinh(b)"},
    [OP_COS] = {.name = "cos", .arity = 1, .unary = cos, .inverse = OP_ACOS, .derivative = "-sin(a)*da",
        .parts = "cos(a)*cosh(b), -sin(a)*sinh(b)"},
    [OP_TAN] = {.name = "tan", .arity = 1, .unary = tan, .inverse = OP_ATAN, .derivative = "(1 + f^2)*da",
        .complex = "sin(a)/cos(a)", .lowered = "sin(a)/cos(a)"},
    [OP_CSC] = {.name = "csc", .aliases = "cosec", .arity = 1, .unary = csc, .inverse = OP_ACSC,
        .derivative = "-f*cot(a)*da", RECIPROCAL("1/sin(a)")},
    [OP_SEC] = {.name = "sec", .arity = 1, .unary = sec, .inverse = OP_ASEC, .derivative = "f*tan(a)*da",
        RECIPROCAL("1/cos(a)")},
    [OP_COT] = {.name = "cot", .aliases = "cotan", .arity = 1, .unary = cot, .inverse = OP_ACOT,
        .derivative = "-(1 + f^2)*da", RECIPROCAL("cos(a)/sin(a)")},
    [OP_ASIN] = {.name = "asin", .aliases = "arcsin", .arity = 1, .unary = asin,
        .derivative = "da/sqrt((1 - a)*(1 + a))", .complex = "-i*asinh(i*a)", UNARY("asin"),
        WITHIN("<= 1.0", "hole"), .error = SERIES, .cost = 40, .flags = IS_PARTIAL,
        .slopes = {"1.0 / f_other_side($0)"}},
    [OP_ACOS] = {.name = "acos", .aliases = "arccos", .arity = 1, .unary = acos,
        .derivative = "-da/sqrt((1 - a)*(1 + a))", .complex = "pi/2 - asin(a)", UNARY("acos"),
        WITHIN("<= 1.0", "hole"), .error = SERIES, .cost = 40, .flags = IS_PARTIAL,
        .slopes = {"-1.0 / f_other_side($0)"}},
    [OP_ATAN] = {.name = "atan", .aliases = "arctan", .arity = 1, .unary = atan, .shape = SHAPE_MONOTONIC,
        .advice = "For the angle of a point, write atan2(y, x).",
        .derivative = "da/(1 + a^2)", .complex = "-i*atanh(i*a)", UNARY("atan"), .error = SERIES, .cost = 28,
        .slopes = {"1.0 / (1.0 + $0 * $0)"}},
    [OP_ACSC] = {.name = "acsc", .aliases = "arccsc", .arity = 1, .unary = acsc,
        .derivative = "-da/(abs(a)*sqrt((a - 1)*(a + 1)))", RECIPROCAL("asin(1/a)")},
    [OP_ASEC] = {.name = "asec", .aliases = "arcsec", .arity = 1, .unary = asec,
        .derivative = "da/(abs(a)*sqrt((a - 1)*(a + 1)))", RECIPROCAL("acos(1/a)")},
    [OP_ACOT] = {.name = "acot", .aliases = "arccot", .arity = 1, .unary = acot, .derivative = "-da/(1 + a^2)",
        .complex = "atan(1/a)", .lowered = "if(a, atan(1/a), pi/2)"},
    [OP_ATAN2] = {.name = "atan2", .aliases = "arctan2", .arity = 2, .binary = angle, .shape = SHAPE_ANGLE,
        .derivative = "(b*da - a*db)/(a^2 + b^2)", BINARY("atan2"), .bounds_flags = "form_atan2_flags($0, $1)",
        .error = SERIES, .cost = 30, .slopes = {"$1 / ($0 * $0 + $1 * $1)", "-$0 / ($0 * $0 + $1 * $1)"}},

    [OP_SINH] = {.name = "sinh", .arity = 1, .unary = sinh, .inverse = OP_ASINH, .shape = SHAPE_MONOTONIC,
        .derivative = "cosh(a)*da", .parts = "sinh(a)*cos(b), cosh(a)*sin(b)", UNARY("sinh"), .error = SERIES,
        .cost = 30, .slopes = {"f_cosh($0)"}},
    [OP_COSH] = {.name = "cosh", .arity = 1, .unary = cosh, .inverse = OP_ACOSH, .derivative = "sinh(a)*da",
        .parts = "cosh(a)*cos(b), sinh(a)*sin(b)", UNARY("cosh"), .error = SERIES, .cost = 30,
        .slopes = {"f_sinh($0)"}},
    [OP_TANH] = {.name = "tanh", .arity = 1, .unary = tanh, .inverse = OP_ATANH, .shape = SHAPE_MONOTONIC,
        .derivative = "sech(a)^2*da", .complex = "sinh(a)/cosh(a)", UNARY("tanh"), .error = SERIES, .cost = 45,
        .slopes = {"1.0 / (f_cosh($0) * f_cosh($0))"}},
    [OP_CSCH] = {.name = "csch", .arity = 1, .unary = csch, .inverse = OP_ACSCH, .derivative = "-f*coth(a)*da",
        RECIPROCAL("1/sinh(a)")},
    [OP_SECH] = {.name = "sech", .arity = 1, .unary = sech, .inverse = OP_ASECH, .derivative = "-f*tanh(a)*da",
        RECIPROCAL("1/cosh(a)")},
    [OP_COTH] = {.name = "coth", .arity = 1, .unary = coth, .inverse = OP_ACOTH, .derivative = "-csch(a)^2*da",
        RECIPROCAL("1/tanh(a)")},
    // For complex numbers the sign is taken out first, so that the sum does not cancel.
    [OP_ASINH] = {.name = "asinh", .aliases = "arcsinh arsinh", .arity = 1, .unary = asinh,
        .shape = SHAPE_MONOTONIC, .derivative = "da/hypot(a, 1)",
        .complex = "s = if(if(re(a), re(a), im(a)) < 0, -1, 1); s*ln(s*a + sqrt(a^2 + 1))", UNARY("asinh"),
        .error = SERIES, .cost = 60, .slopes = {"1.0 / f_hypot($0, 1.0)"}},
    [OP_ACOSH] = {.name = "acosh", .aliases = "arccosh arcosh", .arity = 1, .unary = acosh,
        .derivative = "da/sqrt((a - 1)*(a + 1))", .complex = "ln(a + sqrt(a + 1)*sqrt(a - 1))", UNARY("acosh"),
        AT_LEAST("1.0"), .error = SERIES, .cost = 55, .flags = IS_PARTIAL,
        .slopes = {"inversesqrt(($0 - 1.0) * ($0 + 1.0))"}},
    [OP_ATANH] = {.name = "atanh", .aliases = "arctanh artanh", .arity = 1, .unary = artanh,
        .derivative = "da/((1 - a)*(1 + a))", .complex = "(ln(1 + a) - ln(1 - a))/2", UNARY("atanh"),
        WITHIN("< 1.0", "pole"), .error = SERIES, .cost = 45, .flags = IS_PARTIAL | HAS_POLE,
        .slopes = {"1.0 / ((1.0 - $0) * (1.0 + $0))"}},
    [OP_ACSCH] = {.name = "acsch", .aliases = "arccsch arcsch", .arity = 1, .unary = acsch,
        .derivative = "-da/(abs(a)*hypot(a, 1))", RECIPROCAL("asinh(1/a)")},
    [OP_ASECH] = {.name = "asech", .aliases = "arcsech arsech", .arity = 1, .unary = asech,
        .derivative = "-da/(a*sqrt((1 - a)*(1 + a)))", RECIPROCAL("acosh(1/a)")},
    [OP_ACOTH] = {.name = "acoth", .aliases = "arccoth arcoth", .arity = 1, .unary = acoth,
        .derivative = "da/((1 - a)*(1 + a))", RECIPROCAL("atanh(1/a)")},

    [OP_EXP] = {.name = "exp", .arity = 1, .unary = exp, .shape = SHAPE_MONOTONIC, .derivative = "f*da",
        .parts = "exp(a)*cos(b), exp(a)*sin(b), exp(a)", UNARY("exp"), .error = SERIES, .cost = 22,
        .slopes = {"$r"}},
    [OP_LN] = {.name = "ln", .aliases = "log", .arity = 1, .unary = log_e, .derivative = "da/a",
        .advice = "For another base, write ln(x)/ln(base).",
        .parts = "ln(hypot(a, b)), atan2(b, a)", UNARY("ln"), POSITIVE, .error = SERIES, .cost = 25,
        .flags = IS_PARTIAL | HAS_POLE, .slopes = {"1.0 / $0"}},
    [OP_LOG2] = {.name = "log2", .arity = 1, .unary = log_2, .derivative = "da/(a*ln(2))",
        .complex = "ln(a)/ln(2)", UNARY("log2"), POSITIVE, .error = SERIES, .cost = 25,
        .flags = IS_PARTIAL | HAS_POLE, .slopes = {"1.442695 / $0"}},
    [OP_LOG10] = {.name = "log10", .arity = 1, .unary = log_10, .derivative = "da/(a*ln(10))",
        .complex = "ln(a)/ln(10)", UNARY("log10"), POSITIVE, .error = SERIES, .cost = 45,
        .flags = IS_PARTIAL | HAS_POLE, .slopes = {"0.4342945 / $0"}},
    [OP_SQRT] = {.name = "sqrt", .arity = 1, .unary = sqrt, .derivative = "da/(2*f)",
        .parts = "m = sqrt(hypot(a, b)); w = atan2(b, a)/2; m*cos(w), m*sin(w), m", UNARY("sqrt"),
        AT_LEAST("0.0"), .error = REFINED, .cost = 9, .flags = IS_PARTIAL, .slopes = {"0.5 / $r"}},
    [OP_CBRT] = {.name = "cbrt", .aliases = "cuberoot", .arity = 1, .unary = cbrt, .shape = SHAPE_MONOTONIC,
        .derivative = "da/(3*f^2)", .complex = "a^(1/3)", UNARY("cbrt"), .error = SERIES, .cost = 60,
        .slopes = {"1.0 / (3.0 * $r * $r)"}},
    // At the tip the derivative is 0, as that of abs is, so that hypot(x, y, z) has one along the z axis.
    [OP_HYPOT] = {.name = "hypot", .arity = 2, .binary = hypot,
        .derivative = "(a*da + b*db)/splice(f, f, 1)", BINARY("hypot"), .error = 2 * REFINED, .cost = 20,
        .flags = IS_VARIADIC, .slopes = {"$0 / max($r, F_LEAST)", "$1 / max($r, F_LEAST)"}},
    // The series near zero gives the bounds no quotient of two small numbers.
    [OP_SINC] = {.name = "sinc", .arity = 1, .unary = sinc,
        .derivative = "s = a^2; splice(s < 0.25, a*(s*(1/30 - s*(1/840 - s*(1/45360 - s/3991680))) - 1/3),"
                      "(cos(a) - f)/a)*da",
        .complex = "if(a == 0, 1, sin(a)/a)",
        .lowered = "s = a^2; splice(s < 0.25, ((((1/362880 - s*(1/39916800))*s - 1/5040)*s + 1/120)*s - 1/6)*s + 1,"
                   "sin(a)/a)"},

    [OP_ABS] = {.name = "abs", .aliases = "fabs", .arity = 1, .unary = fabs, .derivative = "sign(a)*da",
        .parts = "hypot(a, b)", .glsl = "abs($0)", .bounds = "form_abs($0)", .cost = 1, .flags = KEEPS_NAN,
        .slopes = {"sign($0)"}},
    [OP_SIGN] = {.name = "sign", .aliases = "sgn", .arity = 1, .unary = sign, .shape = SHAPE_MONOTONIC,
        .glsl = "sign($0)", .bounds = "form_sign($0)", STEPS, .cost = 2, .flags = IS_STEPPED},
    [OP_FLOOR] = {.name = "floor", .unary = floor, UNARY("floor"), TO_WHOLE, .cost = 1},
    [OP_CEIL] = {.name = "ceil", .aliases = "ceiling", .unary = ceil, UNARY("ceil"), TO_WHOLE, .cost = 1},
    [OP_ROUND] = {.name = "round", .unary = round, UNARY("round"), TO_WHOLE, .cost = 5},
    [OP_TRUNC] = {.name = "trunc", .unary = trunc, UNARY("trunc"), TO_WHOLE, .cost = 1},
    [OP_INT] = {.name = "int", .arity = 1, .expansion = "trunc(a)", .flags = IS_FALLBACK,
        .advice = "It drops a fraction, and there are no integrals: write an antiderivative, or use sum(...)."},
    [OP_FRACT] = {.name = "fract", .aliases = "frac", .arity = 1, .unary = fract, .shape = SHAPE_SAWTOOTH,
        .derivative = "da", .glsl = "$0 - f_floor($0)", .bounds = "form_fract($0)",
        .bounds_flags = "form_steps(form_floor($0))", .cost = 2, .flags = KEEPS_NAN, .slopes = {"1.0"}},
    [OP_MOD] = {.name = "mod", .arity = 2, .binary = modulo, .shape = SHAPE_SAWTOOTH,
        .derivative = "da - floor(a/b)*db", BINARY("mod"), NONZERO_DIVISOR,
        .bounds_flags = "form_mod_flags($0, $1)", .error = REFINED, .error_model = ERROR_REMAINDER, .cost = 28,
        .flags = IS_PARTIAL | HAS_DIVISOR, .slopes = {"1.0", "-floor($0 / $1)"}},
    [OP_FMOD] = {.name = "fmod", .arity = 2, .binary = fmod, .derivative = "da - trunc(a/b)*db",
        .lowered = "if(a < 0, mod(a, -abs(b)), mod(a, abs(b)))", .flags = IS_PARTIAL},
    [OP_MIN] = {.name = "min", .aliases = "minimum", .arity = 2, .binary = fmin, .shape = SHAPE_MONOTONIC,
        .derivative = "if(a <= b, da, db)", .glsl = "min($0, $1)", .bounds = "form_min($0, $1)", .cost = 1,
        .flags = IS_VARIADIC | IS_PIECEWISE, .slopes = {"float($0 <= $1)", "float($0 > $1)"}},
    [OP_MAX] = {.name = "max", .aliases = "maximum", .arity = 2, .binary = fmax, .shape = SHAPE_MONOTONIC,
        .derivative = "if(a >= b, da, db)", .glsl = "max($0, $1)", .bounds = "form_max($0, $1)", .cost = 1,
        .flags = IS_VARIADIC | IS_PIECEWISE, .slopes = {"float($0 >= $1)", "float($0 < $1)"}},
    [OP_CLAMP] = {.name = "clamp", .aliases = "clip", .arity = 3, .ternary = clamp,
        .derivative = "if(max(a, b) <= c, if(a >= b, da, db), dc)", .lowered = "min(max(a, b), c)"},
    [OP_MIX] = {.name = "mix", .aliases = "lerp", .arity = 3, .ternary = mix,
        .derivative = "da*(1 - c) + db*c + (b - a)*dc", .complex = "a*(1 - c) + b*c",
        .lowered = "a*(1 - c) + b*c"},
    [OP_STEP] = {.name = "step", .arity = 2, .binary = less_equal, .lowered = "a <= b"},
    [OP_SMOOTHSTEP] = {.name = "smoothstep", .arity = 3, .ternary = smoothstep,
        .derivative = "w = clamp((c - a)/(b - a), 0, 1); 6*w*(1 - w)*(dc - da - w*(db - da))/(b - a)",
        .lowered = "w = clamp((c - a)/(b - a), 0, 1); w^2*(3 - w*2)", .flags = IS_PARTIAL},

    [OP_GAMMA] = {.name = "gamma", .arity = 1, .unary = real_gamma, .derivative = "f*" DIGAMMA("a") "*da",
        .parts = complex_gamma,
        .lowered = "g = gamma_right(max(a, 1 - a)); splice(a < 0.5, pi/(sin(pi*a)*g), g)",
        .flags = IS_PARTIAL | IS_FALLBACK},
    [OP_LGAMMA] = {.name = "lgamma", .arity = 1, .unary = log_gamma, .derivative = DIGAMMA("a") "*da",
        .lowered = "g = lgamma_right(max(a, 1 - a)); splice(a < 0.5, ln(pi) - ln(abs(sin(pi*a))) - g, g)",
        .flags = IS_PARTIAL | IS_FALLBACK},
    [OP_FACTORIAL] = {.name = "factorial", .arity = 1, .expansion = "gamma(a + 1)", .complex = "gamma(a + 1)",
        .flags = IS_FALLBACK},
    // Where b is whole, it is a polynomial of that degree. Far out, its gammas overflow unless they are paired.
    [OP_BINOMIAL] = {.name = "binomial", .arity = 2, .binary = binomial,
        .derivative = "g = " DIGAMMA("a - b + 1") "; f*((" DIGAMMA("a + 1") " - g)*da + (g - " DIGAMMA("b + 1") ")*db)",
        .lowered = "j = max(b, a - b); o = min(b, a - b); s = -sin(pi*o)/pi; l = lgamma_right(j + 1);"
                   "splice(a > 33," // where a factorial would overflow a float
                   "splice(o < -0.5, s*exp(lgamma_right(a + 1) + lgamma_right(-o) - l),"
                   "exp(lgamma_right(a + 1) - lgamma_right(o + 1) - l)),"
                   "gamma(a + 1)*splice((j > 25)*(o < -0.5), s*exp(lgamma_right(-o) - l), rgamma(j + 1)*rgamma(o + 1)))",
        .root = "c - 1", .weight = "1/c",
        .flags = IS_PARTIAL | IS_FALLBACK},
    [OP_ERF] = {.name = "erf", .arity = 1, .unary = erf, .shape = SHAPE_MONOTONIC,
        .derivative = "2/sqrt(pi)*exp(-a^2)*da", UNARY("erf"), .error = SERIES, .cost = 55,
        .flags = IS_FALLBACK | FLOATS_ONLY, .slopes = {"1.128379 * f_exp(-$0 * $0)"}},
    [OP_ERFC] = {.name = "erfc", .arity = 1, .unary = erfc, .shape = SHAPE_MONOTONIC,
        .derivative = "-2/sqrt(pi)*exp(-a^2)*da", UNARY("erfc"), .error = SERIES, .cost = 75,
        .flags = IS_FALLBACK | FLOATS_ONLY, .slopes = {"-1.128379 * f_exp(-$0 * $0)"}},
    [OP_BESSELJ] = {.name = "besselj", .arity = 2, .binary = bessel_j, .shape = SHAPE_SMOOTH,
        .checks = {SIGNED_ORDER("a")}, .derivative = "(besselj(a - 1, b) - besselj(a + 1, b))/2*db",
        .glsl = "f_besselj($0, $1)", .bounds = "form_besselj(#0, $1)", .error = SPECIAL,
        .error_model = ERROR_MIXED, .cost = 120, .trips = bessel_trips, .flags = IS_FALLBACK | FLOATS_ONLY,
        .slopes = {"0.0", "0.5 * (f_besselj($0 - 1.0, $1) - f_besselj($0 + 1.0, $1))"}},
    [OP_BESSELJ_0] = {.name = "besj0", .arity = 1, .expansion = "besselj(0, a)", .flags = IS_FALLBACK},
    [OP_BESSELJ_1] = {.name = "besj1", .arity = 1, .expansion = "besselj(1, a)", .flags = IS_FALLBACK},
    [OP_BESSELJ_ZERO] = {.name = "besseljzero", .arity = 2, .binary = bessel_j_zero,
        .checks = {SIGNED_ORDER("a"), "whole(b, 1, 10000)"}, .flags = IS_FALLBACK},
    // A derivative by a polynomial's parameter is not known, and is a hole.
    [OP_HERMITE] = {.name = "hermite", .arity = 2, .binary = hermite, .checks = {DEGREE("a")},
        .derivative = "2*a*hermite(max(a - 1, 0), b)*db", .root = "hermite_root(a, b, c)", .weight = "2",
        .flags = IS_FALLBACK},
    [OP_LAGUERRE] = {.name = "laguerre", .arity = 3, .ternary = laguerre, .checks = {DEGREE("a"), "above(b, -1)"},
        .derivative = "sqrt(-1)*db - (a > 0)*laguerre(max(a - 1, 0), b + 1, c)*dc",
        .root = "laguerre_root(a, b, c)", .weight = "-1/c", .flags = IS_FALLBACK | MAY_OMIT_SECOND},
    [OP_GEGENBAUER] = {.name = "gegenbauer", .arity = 3, .ternary = gegenbauer,
        .checks = {DEGREE("a"), "above(b, -0.5)"},
        .derivative = "sqrt(-1)*db + 2*b*(a > 0)*gegenbauer(max(a - 1, 0), b + 1, c)*dc",
        .root = "gegenbauer_root(a, b, c)", .weight = "2*(c + b - 1)/c", .flags = IS_FALLBACK},
    [OP_LEGENDRE] = {.name = "legendre", .arity = 3, .checks = {DEGREE("a"), SIGNED_ORDER("b")},
        .expansion = LEGENDRE_PARTS("c") "k = if(b < 0, gamma(n + 1)/gamma(a + m + 1), (-1)^m);"
                     "k*2^m*gamma(m + 0.5)/sqrt(pi)*((1 - c)*(1 + c))^(m/2)*p",
        .flags = IS_FALLBACK | MAY_OMIT_SECOND},
    [OP_SPHHARM] = {.name = "sphharm", .arity = 3, .checks = {DEGREE("a"), SIGNED_ORDER("b")},
        .expansion = LEGENDRE_PARTS("cos(d)") "k = (2*a + 1)*(1 + (m > 0))*gamma(n + 1)/gamma(a + m + 1);"
                     "sqrt(k)*2^m*gamma(m + 0.5)/(2*pi)*p*sin(d)^m*if(b < 0, sin(m*c), cos(m*c))",
        .flags = IS_FALLBACK | ENDS_IN_PAIR},
    [OP_NOISE] = {.name = "noise", .arity = 3, .expansion = noise, .flags = IS_FALLBACK},

    [OP_SUM] = {.name = "sum", .arity = 3, .flags = IS_LOOP | IS_SYNTAX | IS_FALLBACK, .cost = 4},
    [OP_PRODUCT] = {.name = "prod", .aliases = "product", .arity = 3,
        .flags = IS_LOOP | IS_SYNTAX | IS_FALLBACK, .cost = 4},
    [OP_DIFF] = {.name = "diff", .arity = 2, .flags = IS_SYNTAX | IS_FALLBACK},
    [OP_GRAD] = {.name = "grad", .arity = 1, .flags = IS_SYNTAX | IS_FALLBACK},
    [OP_VECTOR] = {.name = "vector", .arity = 2, .flags = IS_SYNTAX | IS_FALLBACK},
    [OP_DOT] = {.name = "dot", .arity = 2, .flags = IS_SYNTAX | IS_FALLBACK},
    [OP_CROSS] = {.name = "cross", .arity = 2, .flags = IS_SYNTAX | IS_FALLBACK},
    [OP_NORM] = {.name = "norm", .aliases = "length", .arity = 1, .flags = IS_SYNTAX | IS_FALLBACK},
    [OP_NORMALIZE] = {.name = "normalize", .arity = 1, .flags = IS_SYNTAX | IS_FALLBACK},
    [OP_HSV] = {.name = "hsv", .arity = 3, .flags = IS_SYNTAX | IS_FALLBACK},
    [OP_RE] = {.name = "re", .aliases = "real", .arity = 1, .expansion = "a", .parts = "a", .flags = IS_FALLBACK},
    [OP_IM] = {.name = "im", .aliases = "imag", .arity = 1, .expansion = "a - a", .parts = "b", .flags = IS_FALLBACK},
    [OP_ARG] = {.name = "arg", .arity = 1, .expansion = "atan2(0, a)", .parts = "atan2(b, a)",
        .flags = IS_FALLBACK},
    [OP_CONJ] = {.name = "conj", .arity = 1, .expansion = "a", .parts = "a, -b", .flags = IS_FALLBACK},

    [OP_LIST] = {.arity = 2, .flags = IS_SYNTAX},
    [OP_COMPONENT] = {.arity = 2, .flags = IS_SYNTAX},
    [OP_COMPLEX] = {.arity = 3, .flags = IS_SYNTAX},
    [OP_SPLICE] = {.name = "splice", CHOICE, .derivative = "splice(a, db, dc)",
        .bounds_flags = "form_if_flags($0, @0, ?1, @1, ?2, @2, 0u)",
        .flags = IS_CHOICE | IS_PIECEWISE | IS_SEAMLESS | IS_INTERNAL,
        .slopes = {"0.0", "float($0 != 0.0)", "float($0 == 0.0)"}},
    [OP_IS_DEFINED] = {.name = "is_defined", .arity = 1, .unary = is_defined, .glsl = "float(?0)",
        .bounds = "form_is_defined(?0, @0)", STEPS, .cost = 1,
        .flags = IS_STEPPED | SEES_HOLES | KEEPS_NAN | IS_INTERNAL},
    [OP_WHOLE] = {.name = "whole", .arity = 3, .ternary = whole, .flags = IS_CHECK | IS_INTERNAL},
    [OP_ABOVE] = {.name = "above", .arity = 2, .binary = above, .derivative = "da",
        .flags = IS_CHECK | IS_INTERNAL},
    [OP_BINDING] = {.arity = 1, .unary = same, .derivative = "da"},
    [OP_DIGAMMA] = {.name = "digamma", .arity = 1, .expansion = digamma, .flags = IS_INTERNAL},
    [OP_RECIPROCAL_GAMMA] = {.name = "rgamma", .arity = 1, .unary = reciprocal_gamma,
        .lowered = "g = gamma_right(max(a, 1 - a)); splice(a < 0.5, sin(pi*a)*g/pi, 1/g)", .flags = IS_INTERNAL},

    [OP_SQUARE] = {.arity = 1, .unary = square, .glsl = "$0 * $0", .bounds = "form_square($0)", .cost = 1,
        .flags = KEEPS_NAN, .slopes = {"2.0 * $0"}},
    [OP_SCALE] = {.arity = 2, .binary = multiply, .shape = SHAPE_MONOTONIC, .glsl = "$0 * $1",
        .bounds = "form_scale($0, #1)", .cost = 1, .flags = KEEPS_NAN, .slopes = {"$1", "$0"}},
    [OP_SIN_PI] = {.name = "sin_pi", .arity = 1, .unary = sin_pi, .shape = SHAPE_WAVE,
        .derivative = "pi*cos(pi*a)*da", .glsl = "sin_pi($0)",
        .bounds = "form_sin_pi($0)", .error = 2 * REFINED, .error_model = ERROR_WAVE, .cost = 13,
        .flags = KEEPS_NAN | IS_INTERNAL, .slopes = {"3.141593 * f_cos_pi($0)"}},
    [OP_COS_PI] = {.arity = 1, .unary = cos_pi, .shape = SHAPE_WAVE, UNARY("cos_pi"), .error = 2 * REFINED,
        .error_model = ERROR_WAVE, .cost = 10, .flags = KEEPS_NAN, .slopes = {"-3.141593 * sin_pi($0)"}},
    [OP_TURNS] = {.arity = 2, .binary = multiply, .shape = SHAPE_MONOTONIC, .glsl = "f_turns($0, $1)",
        .bounds = "form_turns($0, #1)", .error = ROUNDING, .error_model = ERROR_TURNS, .cost = 19,
        .flags = KEEPS_NAN, .slopes = {"$1.x + $1.y + $1.z", "$0"}},
    [OP_ADD_TURNS] = {.arity = 2, .binary = add, .shape = SHAPE_MONOTONIC, .glsl = "f_wrap($0) + f_wrap($1)",
        .bounds = "form_add_turns($0, $1)", .error = ROUNDING, .error_model = ERROR_PHASE, .cost = 7,
        .flags = KEEPS_NAN, .slopes = {"1.0", "1.0"}},
    [OP_SHIFT_TURNS] = {.arity = 2, .binary = add, .shape = SHAPE_MONOTONIC, .glsl = "f_wrap($0) + $1",
        .bounds = "form_shift_turns($0, #1)", .error = ROUNDING, .error_model = ERROR_PHASE, .cost = 4,
        .flags = KEEPS_NAN, .slopes = {"1.0", "1.0"}},
    [OP_GAMMA_RIGHT] = {.name = "gamma_right", .arity = 1, .unary = gamma_right,
        .turning_point = 1.4616321449683623, UNARY("gamma"), .error = SPECIAL, .cost = 110,
        .flags = IS_INTERNAL | FLOATS_ONLY, .slopes = {"$r * digamma($0)"}},
    [OP_LGAMMA_RIGHT] = {.name = "lgamma_right", .arity = 1, .unary = log_gamma_right,
        .turning_point = 1.4616321449683623, UNARY("lgamma"), .error = SPECIAL, .error_model = ERROR_MIXED,
        .cost = 80, .flags = IS_INTERNAL | FLOATS_ONLY, .slopes = {"digamma($0)"}},

    [OP_LEAST] = {.arity = 3, .flags = IS_LOOP, .cost = 4},
    [OP_GREATEST] = {.arity = 3, .flags = IS_LOOP, .cost = 4},
    [OP_ITEM] = {.arity = 2},
    [OP_WIDE] = {.arity = 1, .unary = same},
    [OP_REMAINDER] = {.arity = 2, .binary = remainder},
    [OP_TO_FLOAT] = {.arity = 1, .unary = to_float},
    [OP_HERMITE_ROOT] = {.name = "hermite_root", .arity = 3, .ternary = hermite_root, .flags = IS_INTERNAL},
    [OP_LAGUERRE_ROOT] = {.name = "laguerre_root", .arity = 3, .ternary = laguerre_root, .flags = IS_INTERNAL},
    [OP_GEGENBAUER_ROOT] = {.name = "gegenbauer_root", .arity = 3, .ternary = gegenbauer_root,
        .flags = IS_INTERNAL},
};
// clang-format on
