// Formulas in doubles on the device, against the C library.
#include "core/number.h"
#include "shader/compile.h"
#include "support/compute.h"
#include "support/formula_samples.h"
#include "support/test.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

// As the shader sees it.
typedef struct probe {
    double x, y, result;
    uint32_t function, is_defined;
} probe;

enum { POINTS = 4096, MOST_UNIFORMS = 1024 };

static double uniforms[MOST_UNIFORMS];

static void run_probes(gpu *device, const text *glsl, probe *probes, size_t count) {
    if (!device->has_float64)
        skip();
    run_compute(device, &(compute_run){"doubles_probe.comp", glsl->data, count, probes,
                                       count * sizeof *probes, uniforms, sizeof uniforms});
}

// ---- The functions ----

static double sine_of_half_turns(double x) {
    const double turn = remainder(x, 2);
    return sin(M_PI * (fabs(turn) > 0.5 ? copysign(1, turn) - turn : turn));
}

static double cosine_of_half_turns(double x) {
    return sin(M_PI * (0.5 - fabs(remainder(x, 2))));
}

static double quotient(double x, double y) {
    return y == 0 ? NAN : x / y;
}

static double angle(double y, double x) {
    return atan2(y + 0.0, x + 0.0);
}

static double modulo(double x, double y) {
    const double rest = fabs(x) < 1e15 * fabs(y) ? fmod(x, y) : NAN;
    return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
}

static const struct function {
    const char *glsl;
    double (*unary)(double);
    double (*binary)(double, double);
} functions[] = {
    {"f_div(x, y)", NULL, quotient},
    {"f_hypot(x, y)", NULL, hypot},
    {"f_atan2(x, y)", NULL, angle},
    {"f_mod(x, y)", NULL, modulo},
    {"f_pow(x, y)", NULL, pow},
    {"sin_pi(x)", sine_of_half_turns},
    {"f_cos_pi(x)", cosine_of_half_turns},
    {"f_sqrt(x)", sqrt},
    {"f_cbrt(x)", cbrt},
    {"f_round(x)", round},
    {"floor(x)", floor},
    {"ceil(x)", ceil},
    {"trunc(x)", trunc},
    {"f_atan(x)", atan},
    {"f_asin(x)", asin},
    {"f_acos(x)", acos},
    {"f_exp(x)", exp},
    {"f_ln(x)", log},
    {"f_log2(x)", log2},
    {"f_log10(x)", log10},
    {"f_sinh(x)", sinh},
    {"f_cosh(x)", cosh},
    {"f_tanh(x)", tanh},
    {"f_asinh(x)", asinh},
    {"f_acosh(x)", acosh},
    {"f_atanh(x)", atanh},
};

// Doubles of every size, many beside 1, and whole numbers and their halves.
static double random_double(uint64_t *seed, size_t k) {
    const double r = 2 * random_unit(seed) - 1;
    const double sizes[] = {r,
                            4 * r,
                            700 * r,
                            exp2(1000 * r),
                            exp2(40 * r),
                            1 + r * exp2(-50 * random_unit(seed)),
                            round(8 * r) / 2};
    return (random_unit(seed) < 0.5 ? -1 : 1) * sizes[k % COUNT_OF(sizes)];
}

static double exact_value(const probe *p) {
    const struct function *f = &functions[p->function];
    return f->unary ? f->unary(p->x) : f->binary(p->x, p->y);
}

static void run_functions(gpu *device, probe *probes, size_t count) {
    text glsl = {0};
    text_add(&glsl, "void run(inout Probe p, double x, double y) {\n");
    for (size_t k = 0; k < COUNT_OF(functions); k++)
        text_printf(&glsl, "    if (p.function == %zu) p.result = %s;\n", k, functions[k].glsl);
    text_add(&glsl, "}\n");
    run_probes(device, &glsl, probes, count);
    text_free(&glsl);
}

// A power loses more with its exponent, and a remainder is good to a share of its period.
static double allowed_error(const probe *p, double exact) {
    const struct function *f = &functions[p->function];
    const double size = f->binary == pow      ? fabs(exact) * (1 + fmin(fabs(p->y), 2000) / 8)
                        : f->binary == modulo ? fabs(p->y)
                                              : fabs(exact);
    return 1e-15 * size + DBL_MIN;
}

static void functions_are_right_to_fifteen_digits(void **state) {
    static probe probes[COUNT_OF(functions) * POINTS];
    uint64_t seed = 1;
    for (size_t k = 0; k < COUNT_OF(probes); k++)
        probes[k] = (probe){random_double(&seed, k), random_double(&seed, k / 7), .function = k / POINTS};
    run_functions(*state, probes, COUNT_OF(probes));
    for (const probe *p = probes; p < probes + COUNT_OF(probes); p++) {
        const double exact = exact_value(p);
        const bool is_pole = isinf(exact) && (p->x == 0 || fabs(p->x) == 1);
        const bool is_near = isfinite(exact) && fabs(p->result - exact) <= allowed_error(p, exact);
        if (!isnan(exact) && !is_pole && !is_near && p->result != exact)
            test_fail("%s at (%.17g, %.17g) is %.17g, not %.17g", functions[p->function].glsl, p->x, p->y,
                      p->result, exact);
    }
}

static uint32_t function_named(const char *glsl) {
    for (uint32_t k = 0; k < COUNT_OF(functions); k++)
        if (strcmp(functions[k].glsl, glsl) == 0)
            return k;
    test_fail("no function is %s", glsl);
}

// Floors and comparisons of these must not flip, and an overflow must stay one.
static void round_answers_are_exact(void **state) {
    static const struct {
        const char *glsl;
        double x, y, result;
    } cases[] = {
        {"f_div(x, y)", 1169, 167, 7},
        {"f_div(x, y)", 1, INFINITY, 0},
        {"f_hypot(x, y)", 3, -4, 5},
        {"f_sqrt(x)", 49, 0, 7},
        {"f_cbrt(x)", -27, 0, -3},
        {"f_cbrt(x)", 0, 0, 0},
        {"f_pow(x, y)", -5, 3, -125},
        {"f_pow(x, y)", 2, 100, 0x1p100},
        {"f_pow(x, y)", 0, 0, 1},
        {"f_pow(x, y)", INFINITY, -0.5, 0},
        {"f_log10(x)", 1e15, 0, 15},
        {"f_log2(x)", 0x1p-1070, 0, -1070},
        {"f_ln(x)", INFINITY, 0, INFINITY},
        {"f_exp(x)", 0, 0, 1},
        {"f_exp(x)", -INFINITY, 0, 0},
        {"sin_pi(x)", 1e9 + 0.5, 0, 1},
        {"f_cos_pi(x)", 1.5, 0, 0},
        {"f_mod(x, y)", -6, 3, 0},
        {"f_tanh(x)", -INFINITY, 0, -1},
        {"f_atan(x)", INFINITY, 0, M_PI_2},
        {"f_atan2(x, y)", -0.0, -1, M_PI},
        {"f_acosh(x)", 1, 0, 0},
        {"f_round(x)", 0.49999999999999994, 0, 0},
    };
    probe probes[COUNT_OF(cases)];
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        probes[k] = (probe){cases[k].x, cases[k].y, NAN, function_named(cases[k].glsl)};
    run_functions(*state, probes, COUNT_OF(probes));
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        if (probes[k].result != cases[k].result)
            test_fail("%s at (%g, %g) is %.17g", cases[k].glsl, cases[k].x, cases[k].y, probes[k].result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_are_right_to_fifteen_digits),
        cmocka_unit_test(round_answers_are_exact),
    };
    shader_session *session = shader_session_open();
    const int failures = cmocka_run_group_tests(tests, test_gpu_open, test_gpu_close);
    shader_session_close(session);
    return failures;
}
