// The GLSL of formulas, against known values and against the reference.
#include "formula/graph/operations.h"
#include "shader/compile.h"
#include "support/compute.h"
#include "support/formula_gpu.h"
#include "support/test.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { SHADER_FORMULAS = 16, POINTS = 256, PROBES = SHADER_FORMULAS * POINTS };

static probe probes[PROBES];
static double places[PROBES][2];

static double height_of(const probe *p) {
    return p->is_defined ? p->point[2] : NAN;
}

static void known_values_are_right(void **state) {
    size_t count = 0;
    formula_case *cases = read_formula_cases(&count);
    batch b = {0};
    double expected[SHADER_FORMULAS];
    for (size_t k = 0; k < count; k++) {
        const formula_case *c = &cases[k];
        if (!c->is_refused) {
            const uint32_t index = batch_add(&b, parse_plain(c->text), c->text, c->time);
            probes[index] = (probe){.at = {(float)c->x, (float)c->y}, .formula = index};
            expected[index] = c->expected;
        }
        if (b.count < SHADER_FORMULAS && (k + 1 < count || b.count == 0))
            continue;
        batch_run(*state, &b, false, probes, b.count);
        for (uint32_t i = 0; i < b.count; i++)
            check_value(b.sources[i].data, height_of(&probes[i]), expected[i], 3e-6);
        batch_clear(&b);
    }
    free(cases);
}

// Each formula of the batch at POINTS places from -reach to reach. A quarter lie on a coarse lattice, where
// the jumps and poles are.
static void run_scattered(gpu *device, const batch *b, double reach, uint64_t *seed) {
    for (size_t k = 0; k < (size_t)b->count * POINTS; k++) {
        for (size_t axis = 0; axis < 2; axis++) {
            const double place = reach * (2 * random_unit(seed) - 1);
            places[k][axis] = k % 8 == 0 ? round(2 * place) / 2 : k % 8 == 1 ? round(10 * place) / 10 : place;
        }
        probes[k] =
            (probe){.at = {(float)places[k][0], (float)places[k][1]}, .formula = (uint32_t)(k / POINTS)};
    }
    batch_run(device, b, false, probes, (size_t)b->count * POINTS);
}

static void the_built_in_functions_match_their_definitions(void **state) {
    static const double times[] = {0, 0.25, 1000000.3};
    batch b = {0};
    for (size_t k = 0; k < BUILT_IN_COUNT * COUNT_OF(times); k++)
        batch_add(&b, parse_built_in(k % BUILT_IN_COUNT), built_in_names[k % BUILT_IN_COUNT],
                  times[k / BUILT_IN_COUNT]);
    run_scattered(*state, &b, 1, &(uint64_t){1});
    for (size_t k = 0; k < (size_t)b.count * POINTS; k++) {
        const uint32_t index = probes[k].formula;
        double expected[3];
        built_in_point(index % BUILT_IN_COUNT, places[k][0], places[k][1], times[index / BUILT_IN_COUNT],
                       expected);
        assert_true(probes[k].is_defined);
        for (size_t axis = 0; axis < 3; axis++)
            check_value(b.sources[index].data, probes[k].point[axis], expected[axis], 2e-6);
    }
    batch_clear(&b);
}

// Floats of every size, and many beside 1.
static float random_float(uint64_t *seed, size_t k) {
    const double r = 2 * random_unit(seed) - 1;
    const double sign = random_unit(seed) < 0.5 ? -1 : 1;
    const double sizes[] = {
        r, 4 * r, 90 * r, exp2(100 * r), exp2(12 * r), 1 + r * exp2(-22 * random_unit(seed))};
    return (float)(sign * sizes[k % COUNT_OF(sizes)]);
}

// The bounds in shaders/formula rest on these errors, and the allowance on the table's, which are no smaller.
static double stated_error(operation op, double exponent) {
    static const double closer[OP_COUNT] = {[OP_EXP] = 1.3e-7,  [OP_SIN_PI] = 1.9e-7, [OP_COS_PI] = 1.9e-7,
                                            [OP_COSH] = 1.9e-7, [OP_LN] = 2.8e-7,     [OP_SINH] = 2.8e-7};
    if (op == OP_POW)
        return 1.6e-7 + 1.3e-7 * fmin(fabs(exponent), 300);
    return closer[op] > 0 ? closer[op] : operations[op].error;
}

static void check_errors(gpu *device, const batch *b, operation op) {
    uint64_t seed = op * FMA_KINDS + b->fma;
    for (size_t k = 0; k < PROBES; k++)
        probes[k] = (probe){.at = {random_float(&seed, k), random_float(&seed, k / 6)}};
    batch_run(device, b, false, probes, PROBES);
    for (const probe *p = probes; p < probes + PROBES; p++) {
        const double x = p->at[0];
        const double y = p->at[1];
        const double turn = remainder(x, 2);
        const double exact = op == OP_COS_PI   ? sin(M_PI * (0.5 - fabs(turn)))
                             : op == OP_SIN_PI ? (fabs(turn) == 1 ? 0 : sin(M_PI * turn))
                                               : operation_apply(op, x, y, 0);
        const bool is_in_range = isnan(exact) || exact == 0 || (fabs(exact) > 1e-30 && fabs(exact) < 1e37);
        const double allowed =
            stated_error(op, y) * fmax(fabs(exact), operations[op].error_model == ERROR_MIXED);
        if (is_in_range && (isnan(exact) ? p->is_defined : !(fabs(height_of(p) - exact) <= allowed)))
            test_fail("%s at (%.9g, %.9g) is %.9g, not %.9g", b->sources[0].data, x, y, height_of(p), exact);
    }
}

static void check_stated_error(gpu *device, const char *source, operation op) {
    batch b = {0};
    batch_add(&b, parse_plain(source), source, 0);
    for (; b.fma < FMA_KINDS; b.fma++)
        check_errors(device, &b, op);
    batch_clear(&b);
}

static void functions_keep_to_their_stated_errors(void **state) {
    check_stated_error(*state, "x/y", OP_DIV);
    check_stated_error(*state, "sin(pi x)", OP_SIN_PI);
    check_stated_error(*state, "cos(pi x)", OP_COS_PI);
    check_stated_error(*state, "erf(x)", OP_ERF);
    check_stated_error(*state, "erfc(x)", OP_ERFC);
    check_stated_error(*state, "gamma(max(x, 0.5))", OP_GAMMA_RIGHT);
    check_stated_error(*state, "lgamma(max(x, 0.5))", OP_LGAMMA_RIGHT);
    for (operation op = OP_POW; op < OP_MOD; op++) {
        if (operations[op].error == 0 || !operations[op].name)
            continue;
        text source = {0};
        text_printf(&source, "%s(x%s)", operations[op].name, operations[op].arity == 2 ? ", y" : "");
        check_stated_error(*state, source.data, op);
        text_free(&source);
    }
}

typedef struct division {
    float dividend, divisor, estimate;
} division;

// The estimates are up to three floats off, as Vulkan allows. Every dividend is below 2^24, and so is exact.
static void whole_quotients_are_exact_without_a_fused_fma(void **state) {
    enum { COUNT = 1 << 17 };
    static division divisions[COUNT];
    uint64_t seed = 4;
    for (size_t k = 0; k < COUNT; k++) {
        const double divisor = floor(exp2(24 * random_unit(&seed)));
        const float quotient = (float)floor(pow(0x1p24 / divisor, random_unit(&seed)));
        divisions[k] = (division){quotient * (float)divisor, (float)divisor, quotient};
        for (size_t step = 0; step < k % 4; step++)
            divisions[k].estimate = nextafterf(divisions[k].estimate, k % 8 < 4 ? 0 : INFINITY);
    }
    run_compute(*state, &(compute_run){"quotient_probe.comp", "", COUNT, divisions, sizeof divisions,
                                       &(float){0}, sizeof(float)});
    for (const division *d = divisions; d < divisions + COUNT; d++)
        if (d->estimate != (double)d->dividend / d->divisor)
            test_fail("%.9g/%.9g is %.9g", d->dividend, d->divisor, d->estimate);
}

// Here a device may see the residual, or a half of the divisor, as zero.
static void quotients_of_tiny_numbers_keep_their_digits(void **state) {
    batch b = {0};
    batch_add(&b, parse_plain("x/y"), "x/y", 0);
    uint64_t seed = 5;
    for (size_t k = 0; k < PROBES; k++) {
        probes[k] = (probe){0};
        probes[k].at[k % 2] = (float)exp2(-125 + 30 * random_unit(&seed));
        probes[k].at[1 - k % 2] = (float)exp2(-125 * random_unit(&seed));
    }
    batch_run(*state, &b, false, probes, PROBES);
    for (const probe *p = probes; p < probes + PROBES; p++) {
        const double exact = (double)p->at[0] / p->at[1];
        assert_near(height_of(p), exact, 1.2e-7 * exact + 2 * FLT_MIN);
    }
    batch_clear(&b);
}

typedef enum verdict { AGREES, EXCUSED, WRONG } verdict;

static verdict judge(const batch *b, size_t k, double *exact) {
    formula_evaluator *evaluator = b->evaluators[probes[k].formula];
    double point[3];
    formula_evaluate_row(evaluator, &places[k][0], places[k][1], 1, point);
    *exact = point[2];
    const double error = fabs(height_of(&probes[k]) - *exact);
    const double tolerance = 1e-5 * fmax(1, fabs(*exact));
    if (isnan(*exact) ? !probes[k].is_defined : error <= tolerance)
        return AGREES;
    const formula_allowance allowance = formula_allowance_at(evaluator, places[k]);
    return (isnan(error) ? allowance.may_flip : error <= tolerance + allowance.output[2]) ? EXCUSED : WRONG;
}

static void add_random_formulas(batch *b, size_t round, uint64_t *seed) {
    static const double times[] = {0.5, 1.3, -7.6};
    while (b->count < SHADER_FORMULAS) {
        text source = {0};
        text_add(&source, "z = ");
        (round % 4 == 3 ? random_language
         : round % 2    ? random_phase
                        : random_expression)(seed, round % 4 == 3 ? 2 : 3, &source);
        batch_add(b, parse_or_fail(source.data), source.data, times[round % COUNT_OF(times)]);
        text_free(&source);
    }
}

static void random_formulas_agree_with_the_reference(void **state) {
    uint64_t seed = 2;
    size_t verdicts[3] = {0};
    for (size_t round = 0; round < test_rounds(32); round++) {
        batch b = {0};
        add_random_formulas(&b, round, &seed);
        run_scattered(*state, &b, 2, &seed);
        for (size_t k = 0; k < PROBES; k++) {
            double exact = 0;
            const verdict v = judge(&b, k, &exact);
            if (v == WRONG && !leaves_range(b.evaluators[probes[k].formula], 1e37))
                test_fail("%s is %.9g at (%.17g, %.17g), not %.9g", b.sources[probes[k].formula].data,
                          height_of(&probes[k]), places[k][0], places[k][1], exact);
            verdicts[v]++;
        }
        batch_clear(&b);
    }
    assert_in_range(verdicts[EXCUSED] + verdicts[WRONG], 1, verdicts[AGREES] / 100);
}

static void leaving_the_range_of_floats_is_not_excused(void **state) {
    static const char *const sources[] = {"z = (abs(cos x)^400 + abs(sin x)^400)^(-1/400)",
                                          "z = exp(200 + x)/exp(200)", "z = ln(1 + exp(200x))",
                                          "z = x*1e-30*1e-30*1e30*1e30"};
    batch b = {0};
    for (size_t k = 0; k < COUNT_OF(sources); k++)
        batch_add(&b, parse_plain(sources[k]), sources[k], 0);
    run_scattered(*state, &b, 2, &(uint64_t){3});
    for (size_t first = 0; first < (size_t)b.count * POINTS; first += POINTS) {
        size_t verdicts[3] = {0};
        for (size_t k = first; k < first + POINTS; k++)
            verdicts[judge(&b, k, &(double){0})]++;
        assert_in_range(verdicts[WRONG], POINTS / 20, POINTS);
        assert_int_equal(verdicts[EXCUSED], 0);
    }
    batch_clear(&b);
}

static void a_colour_reads_position_grid_time_and_parameters(void **state) {
    static const char *const names[] = {"a", "k"};
    const formula_desc desc = {.text = "w = x + 2y + 4z; (w, u - v + t, sqrt(a - u))",
                               .is_color = true,
                               .param_names = names,
                               .param_count = 2};
    formula *color = NULL;
    assert_ok(formula_parse(&desc, &color, &test_error));
    batch b = {0};
    batch_add(&b, color, desc.text, 10);
    probes[0] = (probe){.at = {0.45F, 3}, .point = {1, 10, 100}};
    probes[1] = (probe){.at = {1, 3}};
    batch_run(*state, &b, false, probes, 2);
    assert_true(probes[0].is_defined);
    assert_near(probes[0].point[0], 421, 0);
    assert_near(probes[0].point[1], 7.45, 1e-6);
    assert_near(probes[0].point[2], 0.5, 1e-6);
    assert_false(probes[1].is_defined);
    batch_clear(&b);
}

static void a_gradient_and_a_signature_give_all_their_outputs(void **state) {
    const formula_desc desc = {.text = "(n m, n - m, t, sqrt(n))",
                               .signature =
                                   &(formula_signature){(const char *[]){"n", "m"}, 2, .output_count = 4}};
    formula *general = NULL;
    assert_ok(formula_parse(&desc, &general, &test_error));
    batch b = {0};
    batch_add(&b, general, desc.text, 7);
    batch_add(&b, parse_or_fail("sum(x^j y, j, 1, k) = a z^2"), "an equation", 0);
    probes[0] = (probe){.at = {4, 3}};
    probes[1] = (probe){.point = {2, 5, 10}, .formula = 1};
    probes[2] = (probe){.at = {-4, 3}};
    batch_run(*state, &b, false, probes, 3);
    const double expected[2][4] = {{12, 1, 7, 2}, {5 * (1 + 4 + 12), 2 + 4 + 8, -14, 0}};
    for (size_t k = 0; k < 8; k++)
        assert_near(probes[k / 4].bounds[0][k % 4], expected[k / 4][k % 4], 1e-5);
    assert_true(probes[0].is_defined && probes[1].is_defined && !probes[2].is_defined);
    batch_clear(&b);
}

static void a_parameter_can_be_a_whole_exponent(void **state) {
    batch b = {0};
    batch_add(&b, parse_or_fail("x^k"), "x^k", 0);
    batch_add(&b, parse_or_fail("x^a"), "x^a", 0);
    probes[0] = (probe){.at = {-5}};
    probes[1] = (probe){.at = {-5}, .formula = 1};
    batch_run(*state, &b, false, probes, 2);
    assert_near(height_of(&probes[0]), -125, 0);
    assert_false(probes[1].is_defined);
    batch_clear(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_values_are_right),
        cmocka_unit_test(the_built_in_functions_match_their_definitions),
        cmocka_unit_test(functions_keep_to_their_stated_errors),
        cmocka_unit_test(whole_quotients_are_exact_without_a_fused_fma),
        cmocka_unit_test(quotients_of_tiny_numbers_keep_their_digits),
        cmocka_unit_test(random_formulas_agree_with_the_reference),
        cmocka_unit_test(leaving_the_range_of_floats_is_not_excused),
        cmocka_unit_test(a_colour_reads_position_grid_time_and_parameters),
        cmocka_unit_test(a_gradient_and_a_signature_give_all_their_outputs),
        cmocka_unit_test(a_parameter_can_be_a_whole_exponent),
    };
    shader_session *session = shader_session_open();
    const int failures = cmocka_run_group_tests(tests, test_gpu_open, test_gpu_close);
    shader_session_close(session);
    return failures;
}
