// Formulas in doubles on the device, against the C library.
#include "core/number.h"
#include "formula/graph/operations.h"
#include "shader/compile.h"
#include "support/compute.h"
#include "support/formula_gpu.h"
#include "support/test.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

// As the shader sees it.
typedef struct sample {
    double x, y, result;
    uint32_t function, is_defined;
} sample;

enum { POINTS = 4096, MOST_UNIFORMS = 1024 };

static double uniforms[MOST_UNIFORMS];

static void run_samples(gpu *device, const text *glsl, sample *samples, size_t count) {
    if (!device->has_float64)
        skip();
    run_compute(device, &(compute_run){"doubles_probe.comp", glsl->data, count, samples,
                                       count * sizeof *samples, uniforms, sizeof uniforms});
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
    {"f_floor(x)", floor},
    {"f_ceil(x)", ceil},
    {"f_trunc(x)", trunc},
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

static double exact_value(const sample *p) {
    const struct function *f = &functions[p->function];
    return f->unary ? f->unary(p->x) : f->binary(p->x, p->y);
}

static void run_functions(gpu *device, sample *samples, size_t count) {
    text glsl = {0};
    text_add(&glsl, "void run(inout Probe p, double x, double y) {\n");
    for (size_t k = 0; k < COUNT_OF(functions); k++)
        text_printf(&glsl, "    if (p.function == %zu) p.result = %s;\n", k, functions[k].glsl);
    text_add(&glsl, "}\n");
    run_samples(device, &glsl, samples, count);
    text_free(&glsl);
}

// A power loses more with its exponent, and a remainder is good to a share of its period.
static double allowed_error(const sample *p, double exact) {
    const struct function *f = &functions[p->function];
    const double size = f->binary == pow      ? fabs(exact) * (1 + fmin(fabs(p->y), 2000) / 8)
                        : f->binary == modulo ? fabs(p->y)
                                              : fabs(exact);
    return 1e-15 * size + DBL_MIN;
}

static void functions_are_right_to_fifteen_digits(void **state) {
    static sample samples[COUNT_OF(functions) * POINTS];
    uint64_t seed = 1;
    for (size_t k = 0; k < COUNT_OF(samples); k++)
        samples[k] = (sample){random_double(&seed, k), random_double(&seed, k / 7), .function = k / POINTS};
    run_functions(*state, samples, COUNT_OF(samples));
    for (const sample *p = samples; p < samples + COUNT_OF(samples); p++) {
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
        {"f_div(x, y)", 0x7.0000007p-1000, 0x1.0000001p-1000, 7},
        {"f_sqrt(x)", 49, 0, 7},
        {"f_sqrt(x)", 0x1.0000008000001p-1000, 0, 0x1.0000004p-500},
        {"f_mod(x, y)", 0x3.80000003p-1000, 0x1.00000001p-1000, 0x1p-1001},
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
        {"f_round(x)", -1e9 - 0.5, 0, -1e9 - 1},
        {"f_floor(x)", -1e9 - 0.25, 0, -1e9 - 1},
        {"f_floor(x)", -0.25, 0, -1},
        {"f_floor(x)", 1e300, 0, 1e300},
        {"f_ceil(x)", 0x1p52 - 0.5, 0, 0x1p52},
        {"f_trunc(x)", 0x1p20 + 0.75, 0, 0x1p20},
        {"f_trunc(x)", 0x1p21 - 0.25, 0, 0x1p21 - 1},
        {"f_trunc(x)", 1.75, 0, 1},
        {"f_trunc(x)", -INFINITY, 0, -INFINITY},
    };
    sample samples[COUNT_OF(cases)];
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        samples[k] = (sample){cases[k].x, cases[k].y, NAN, function_named(cases[k].glsl)};
    run_functions(*state, samples, COUNT_OF(samples));
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        if (samples[k].result != cases[k].result)
            test_fail("%s at (%g, %g) is %.17g", cases[k].glsl, cases[k].x, cases[k].y, samples[k].result);
}

// ---- Formulas ----

enum { SHADER_FORMULAS = 24, FORMULA_POINTS = 64 };

// The heights of the batch's formulas. A hole is NaN.
static void run_formulas(gpu *device, const batch *b, sample *samples, size_t count) {
    text glsl = {0};
    text calls = {0};
    size_t first = 0;
    for (uint32_t k = 0; k < b->count; first += formula_uniform_count(b->formulas[k++])) {
        char name[32];
        c_snprintf(name, sizeof name, "point_%u", k);
        require(first + formula_uniform_count(b->formulas[k]) <= MOST_UNIFORMS);
        formula_uniforms_in_doubles(b->evaluators[k], uniforms + first);
        formula_emit_doubles(b->formulas[k], name, first, &glsl);
        text_printf(&calls, "    if (p.function == %u) p.is_defined = %s(dvec2(x, y), point);\n", k, name);
    }
    text_printf(&glsl, "void run(inout Probe p, double x, double y) {\n    dvec3 point;\n%s", calls.data);
    text_add(&glsl, "    p.result = point.z;\n}\n");
    run_samples(device, &glsl, samples, count);
    for (size_t k = 0; k < count; k++)
        samples[k].result = samples[k].is_defined ? samples[k].result : NAN;
    text_free(&glsl);
    text_free(&calls);
}

static void what_floats_lose_is_kept(void **state) {
    const double r = 1e-4;
    const struct {
        const char *text;
        double x, y, time, expected, tolerance;
    } cases[] = {
        {"(1 - cos(hypot(x, y)))*1e8", 0.6 * r, 0.8 * r, 0, 0.5 - r * r / 24, 1e-7},
        {"ln(1 + x y)*1e8", r, r, 0, 1 - r * r / 2, 1e-7},
        {"(sin(x + 1e-7) - sin(x))/1e-7", 2, 0, 0, cos(2 + 0.5e-7), 1e-7},
        {"sin(3x - t)", 2e8 + 0.25, 0, 6e8, sin(0.75), 1e-6},
        {"exp(200 + x)/exp(200)", 0.5, 0, 0, exp(0.5), 1e-13},
        {"x*1e-150*1e-150*1e300 + 0.1", 0.2, 0, 0, 0.3, 1e-15},
        {"y/1e-60/1e60 + sqrt(x - 1)", 1 + 0x1p-40, 0, 0, 0x1p-20, 0},
        {"sqrt(x - 1)", 1 - 0x1p-40, 0, 0, NAN, 0},
        {"ln(x) + 1/y", 1, 0, 0, NAN, 0},
        {"min(exp(1000x) - exp(1000y), 1)", 1, 1, 0, NAN, 0},
        {"x + sqrt(t - 1)", 1, 0, 0, NAN, 0},
        {"if(x < 0, 7, sqrt(x))", -1, 0, 0, 7, 0},
    };
    batch b = {0};
    sample samples[COUNT_OF(cases)];
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        samples[k] = (sample){cases[k].x, cases[k].y, 0,
                              batch_add(&b, parse_plain(cases[k].text), cases[k].text, cases[k].time)};
    run_formulas(*state, &b, samples, COUNT_OF(samples));
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        check_value(cases[k].text, samples[k].result, cases[k].expected, cases[k].tolerance);
    batch_clear(&b);
}

// Gives how many points differ from the reference in the tenth digit, and empties the batch.
static size_t count_misses(gpu *device, batch *b, uint64_t *seed) {
    static sample samples[SHADER_FORMULAS * FORMULA_POINTS];
    const size_t count = (size_t)b->count * FORMULA_POINTS;
    for (size_t k = 0; k < count; k++)
        samples[k] = (sample){4 * random_unit(seed) - 2, 4 * random_unit(seed) - 2, 0, k / FORMULA_POINTS};
    run_formulas(device, b, samples, count);
    size_t misses = 0;
    for (const sample *s = samples; s < samples + count; s++) {
        double point[3];
        formula_evaluate_row(b->evaluators[s->function], &s->x, s->y, 1, point);
        if (isnan(point[2]) ? isnan(s->result)
                            : fabs(s->result - point[2]) <= 1e-10 * fmax(1, fabs(point[2])))
            continue;
        if (misses++ == 0)
            print_message("%s is %.17g at (%.17g, %.17g), not %.17g\n", b->sources[s->function].data,
                          s->result, s->x, s->y, point[2]);
    }
    batch_clear(b);
    return misses;
}

// Text that is refused, such as an order that varies, and formulas that only the CPU has, are left out.
static void add_if_possible(batch *b, const char *source) {
    formula *parsed = NULL;
    const formula_desc desc = {.text = source, .param_names = (const char *[]){"a", "k"}, .param_count = 2};
    if (formula_parse(&desc, &parsed, &test_error) == WG_OK && formula_has_doubles(parsed))
        batch_add(b, parsed, source, 1.3);
    else
        formula_destroy(parsed);
}

// A new function's shader fails to compile here until it has an overload, or its row says FLOATS_ONLY.
static void every_function_has_doubles_or_says_so(void **state) {
    static const char *const arguments[] = {"", "(x)", "(x, y)", "(x, y, x y)"};
    uint64_t seed = 4;
    size_t tried = 0;
    batch b = {0};
    for (operation op = 0; op < OP_COUNT; op++) {
        const operation_row *row = &operations[op];
        text source = {0};
        if (row->name && row->arity < COUNT_OF(arguments)) {
            text_printf(&source, "z = %s%s", row->name, arguments[row->arity]);
            add_if_possible(&b, source.data);
        }
        text_free(&source);
        if (b.count == SHADER_FORMULAS || (op + 1 == OP_COUNT && b.count > 0)) {
            tried += b.count;
            assert_int_equal(count_misses(*state, &b, &seed), 0);
        }
    }
    assert_in_range(tried, 48, OP_COUNT);
}

static void random_formulas_agree_with_the_reference(void **state) {
    uint64_t seed = 5;
    size_t misses = 0;
    const size_t rounds = test_rounds(6);
    for (size_t round = 0; round < rounds; round++) {
        batch b = {0};
        while (b.count < SHADER_FORMULAS) {
            text source = {0};
            text_add(&source, "z = ");
            (round % 2 ? random_phase : random_expression)(&seed, 3, &source);
            add_if_possible(&b, source.data);
            text_free(&source);
        }
        misses += count_misses(*state, &b, &seed);
    }
    // A few random formulas magnify the last digit, as the tangent of an exponential does.
    assert_in_range(misses, 0, rounds * SHADER_FORMULAS * FORMULA_POINTS / 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_are_right_to_fifteen_digits),
        cmocka_unit_test(round_answers_are_exact),
        cmocka_unit_test(what_floats_lose_is_kept),
        cmocka_unit_test(every_function_has_doubles_or_says_so),
        cmocka_unit_test(random_formulas_agree_with_the_reference),
    };
    shader_session *session = shader_session_open();
    const int failures = cmocka_run_group_tests(tests, test_gpu_open, test_gpu_close);
    shader_session_close(session);
    return failures;
}
