// Bounds hold what the GPU computes, and are tight enough to prune with.
#include "formula/graph/operations.h"
#include "shader/compile.h"
#include "support/formula_gpu.h"
#include "support/test.h"

#include <string.h>

enum { SHADER_FORMULAS = 4, PROBES_EACH = 4096, PROBES = 5 * PROBES_EACH };

static const float unbounded = 3e38F;

static probe probes[PROBES];
static double places[PROBES][2]; // of each probe's point in its patch, from -1 to 1

static probe square_patch(uint32_t index, double u, double v, double reach) {
    return (probe){.u = {(float)u, (float)reach, 0, 0},
                   .v = {(float)v, 0, (float)reach, 0},
                   .at = {(float)u, (float)v},
                   .formula = index};
}

// Picks a side of a patch and a float on it. Patches come in all sizes, often around a whole number, and some
// have a thickness. Gives the float's place.
static double random_side(uint64_t *seed, size_t axis, float side[4], float *at) {
    const double kind = random_unit(seed);
    const double scale = kind < 0.9 ? 3 : exp2(80 * random_unit(seed) - 40);
    const double reach = scale * exp2(-24 * pow(random_unit(seed), 2));
    const double centre = scale * (2 * random_unit(seed) - 1);
    const double offset = kind < 0.1 ? reach : kind < 0.2 ? 0 : reach * (2 * random_unit(seed) - 1);
    memset(side, 0, 4 * sizeof *side);
    side[0] = (float)(kind < 0.4 ? round(centre) + offset : centre);
    side[1 + axis] = (float)reach;
    const double wanted = fmax(-1, fmin(1, 3 * random_unit(seed) - 1.5));
    const double shift = random_unit(seed) < 0.2 ? reach * (random_unit(seed) - 0.5) : 0;
    *at = (float)(side[0] + side[1 + axis] * wanted + shift);
    const double place = (*at - (double)side[0]) / side[1 + axis];
    if (shift == 0 && fabs(place) <= 1)
        return place;
    side[3] = nextafterf((float)fabs(*at - (double)side[0] - side[1 + axis] * wanted), INFINITY);
    return wanted;
}

static void check_probe(const batch *b, const probe *p, const double place[2]) {
    for (size_t axis = 0; axis < 3; axis++) {
        const float *form = p->bounds[axis];
        const double miss =
            fabs((p->point[axis] - (double)form[0]) - form[1] * place[0] - form[2] * place[1]);
        const double own_rounding = 1e-15 * (fabsf(form[1]) + fabsf(form[2]));
        const bool is_valid = isfinite(form[0] + form[1] + form[2]) && form[3] >= 0 && form[3] <= unbounded;
        const bool holds = p->may_be_defined && (form[3] == unbounded || miss <= form[3] + own_rounding);
        if (!is_valid || (p->is_defined && !holds))
            test_fail(
                "%s: axis %zu is %.9g at (%.9g, %.9g), place (%g, %g) of u (%.9g %g %g) v (%.9g %g %g), but "
                "the bounds are %u (%.9g %g %g %g)",
                b->sources[p->formula].data, axis, p->point[axis], p->at[0], p->at[1], place[0], place[1],
                p->u[0], p->u[1], p->u[3], p->v[0], p->v[2], p->v[3], p->may_be_defined, form[0], form[1],
                form[2], form[3]);
    }
}

static void check_and_clear(gpu *device, batch *b, uint64_t *seed) {
    const size_t count = (size_t)b->count * PROBES_EACH;
    if (count > 0) {
        for (size_t k = 0; k < count; k++) {
            probes[k] = (probe){.formula = (uint32_t)(k / PROBES_EACH)};
            places[k][0] = random_side(seed, 0, probes[k].u, &probes[k].at[0]);
            places[k][1] = random_side(seed, 1, probes[k].v, &probes[k].at[1]);
        }
        batch_run(device, b, true, probes, count);
        for (size_t k = 0; k < count; k++)
            check_probe(b, &probes[k], places[k]);
    }
    batch_clear(b);
}

static void add_and_check(gpu *device, batch *b, const char *source, uint64_t *seed) {
    batch_add(b, parse_or_fail(source), source, 1.3);
    if (b->count == SHADER_FORMULAS)
        check_and_clear(device, b, seed);
}

static void bounds_hold_for_every_function(void **state) {
    uint64_t seed = test_rounds(1);
    batch b = {0};
    for (operation op = OP_ADD; op <= OP_SMOOTHSTEP; op++) {
        const operation_row *row = &operations[op];
        text source = {0};
        if (row->symbol)
            text_printf(&source, "%s %s y", row->arity == 2 ? "x" : "", row->symbol);
        else
            text_printf(&source, "%s(%.*s)", row->name, row->arity == 3 ? 9 : 3 * (int)row->arity - 2,
                        "x, y, x*y");
        add_and_check(*state, &b, source.data, &seed);
        text_free(&source);
    }
    check_and_clear(*state, &b, &seed);
}

static void bounds_hold_for_awkward_formulas(void **state) {
    static const char *const sources[] = {"x^k + y^a",
                                          "x^-k y^-a",
                                          "x^2.5 - y^40",
                                          "(-2)^floor(x) + 2^y",
                                          "x^3 - y^-2",
                                          "sin(x)/x",
                                          "3/x + y/3",
                                          "mod(x + t, -0.3) + mod(y, k)",
                                          "mod(floor(4x) + floor(4y), 2)",
                                          "fract(sin(floor(x)*12.9898)*43758.5)",
                                          "sin(1e6 x y)",
                                          "sin(x t + y) + cos(x > y ? x + 1000t : y - t)",
                                          "1/(1 + exp(-100x))",
                                          "exp(-1/(x^2 + y^2))",
                                          "x > 0 ? sqrt(y) : ln(-y)",
                                          "atan2(y - 1, -abs(x))",
                                          "min(exp(99x) - exp(99y), 1)",
                                          "x*1e30*y*1e-30",
                                          "1e30/(1e30x + 1e38y)",
                                          "sqrt(1 - x^2 - y^2)",
                                          "y exp(28x)",
                                          "1e35x y",
                                          "1e-30x y",
                                          "gamma(x)",
                                          "gamma(9x)",
                                          "lgamma(x y)",
                                          "erf(x)",
                                          "erfc(3x)",
                                          "besselj(0, 6x)",
                                          "besselj(k, x y)",
                                          "besselj(64, 30x)",
                                          "sum(sin(j x - t)/j, j, 1, 9k)",
                                          "hermite(k, x) legendre(6, y)",
                                          "abs(gamma(x + iy))",
                                          "diff(x ln(y), y)"};
    uint64_t seed = test_rounds(2);
    batch b = {0};
    for (size_t k = 0; k < COUNT_OF(sources); k++)
        add_and_check(*state, &b, sources[k], &seed);
    check_and_clear(*state, &b, &seed);
    for (size_t k = 0; k < BUILT_IN_COUNT; k++)
        batch_add(&b, parse_built_in(k), built_in_names[k], 1000000.3);
    check_and_clear(*state, &b, &seed);
}

static void bounds_hold_for_random_formulas(void **state) {
    uint64_t seed = test_rounds(3);
    batch b = {0};
    for (size_t round = 0; round < test_rounds(60); round++) {
        text source = {0};
        (round % 5 == 4 ? random_language
         : round % 3    ? random_expression
                        : random_phase)(&seed, round % 5 == 4 ? 2 : 3, &source);
        add_and_check(*state, &b, source.data, &seed);
        text_free(&source);
    }
    check_and_clear(*state, &b, &seed);
}

static void a_point_has_the_same_bits_in_every_shader(void **state) {
    static const char *const sources[] = {"x y + 0.1x - sin(3x + t)/y", "x^y + tanh(x y) + sqrt(x x + 0.3y)"};
    batch b = {0};
    uint64_t seed = 6;
    for (size_t k = 0; k < COUNT_OF(sources); k++)
        batch_add(&b, parse_plain(sources[k]), sources[k], 1.3);
    probe *alone = probes + PROBES_EACH;
    for (uint32_t k = 0; k < PROBES_EACH; k++) {
        const double u = 0.1 + random_unit(&seed);
        probes[k] = alone[k] = square_patch(k % b.count, u, 0.1 + random_unit(&seed), 0.01);
    }
    batch_run(*state, &b, true, probes, PROBES_EACH);
    batch_run(*state, &b, false, alone, PROBES_EACH);
    for (size_t k = 0; k < PROBES_EACH; k++) {
        assert_true(alone[k].is_defined);
        assert_memory_equal(alone[k].point, probes[k].point, sizeof alone[k].point);
    }
    batch_clear(&b);
}

enum { LEVELS = 22, PATCHES = 128 };

static double mean_thickness(const probe *first) {
    double sum = 0;
    for (const probe *p = first; p < first + PATCHES; p++)
        sum += fmaxf(fmaxf(p->bounds[0][3], p->bounds[1][3]), p->bounds[2][3]);
    return sum / PATCHES;
}

static void built_in_bounds_shrink_quadratically_to_a_low_floor(void **state) {
    batch b = {0};
    size_t count = 0;
    for (uint32_t f = 0; f < BUILT_IN_COUNT; f++) {
        batch_add(&b, parse_built_in(f), built_in_names[f], 0.25);
        for (int level = 0; level < LEVELS; level++) {
            uint64_t seed = 4;
            for (size_t k = 0; k < PATCHES; k++) {
                const double u = 2 * random_unit(&seed) - 1;
                probes[count++] = square_patch(f, u, 2 * random_unit(&seed) - 1, ldexp(1, -level));
            }
        }
    }
    batch_run(*state, &b, true, probes, count);
    for (size_t f = 0; f < BUILT_IN_COUNT; f++) {
        const probe *levels = probes + f * LEVELS * PATCHES;
        assert_true(mean_thickness(levels) < (f < 3 ? 1.001 : 2)); // the height, or the width, of the whole
        for (size_t level = 7; level < 10; level++)
            assert_true(mean_thickness(levels + (level + 1) * PATCHES) <
                        mean_thickness(levels + level * PATCHES) / 3.4);
        assert_true(mean_thickness(levels + (size_t)(LEVELS - 1) * PATCHES) < 2e-6);
    }
    assert_memory_equal(probes[0].bounds[0], probes[0].u, sizeof probes[0].u);
    assert_memory_equal(probes[0].bounds[2], probes[0].v, sizeof probes[0].v);
    batch_clear(&b);
}

static void hard_patches_are_still_tight(void **state) {
    static const struct {
        const char *source;
        double x, y, reach;
        double thickness; // at most; negative if the patch is all holes
    } cases[] = {
        {"sin(100x)", 0, 0, 1, 1.00001},
        {"1/(1 + 10hypot(x, y))", 0, 0, 1, 0.5},
        {"1/(x^2 + y^2 + 0.01)", 0.3, 0.3, 1, 50},
        {"1/(1 + exp(-1000x))", -0.5, 0, 0.25, 1e-30},
        {"exp(-1/(x^2 + y^2))", 0, 0, 0.125, 1e-12},
        {"sqrt(abs(x))", 0, 0, 0.01, 0.0501},
        {"sinc(x)", 0, 0, 0.01, 2e-5},
        {"mod(floor(x) + floor(y), 2)", 1.5, 1.5, 0.25, 0},
        {"mod(x, 0.3) + atan2(y, x)", -1, 0.5, 0.001, 2e-5},
        {"x > 0 ? 5 : 1/x", 1, 0, 0.5, 0},
        {"x > y ? sqrt(-1 - x^2) : x + y", 0, 0, 1, 1e-6},
        {"sin(x)", 20000, 0, 0.002, 5e-6},
        {"1e35x y", 1, 1, 0.01, 2e31},
        {"1e-30x y", 1, 1, 0.01, 2e-34},
        {"besselj(2, x)", 30, 0, 0.01, 4e-5},
        {"gamma(x)", 3, 0, 0.01, 1e-4},
        {"abs(gamma(x + iy))", 2, 1, 0.001, 5e-5},
        {"sqrt(1 - x^2 - y^2)", 0.9, 0.9, 0.1, -1},
        {"x^a + asin(y)", -1, 0, 0.5, -1},
        {"x + 1/t", 0, 0, 1, -1},
    };
    batch b = {0};
    for (uint32_t k = 0; k < COUNT_OF(cases); k++) {
        batch_add(&b, parse_or_fail(cases[k].source), cases[k].source, 0);
        probes[k] = square_patch(k, cases[k].x, cases[k].y, cases[k].reach);
    }
    batch_run(*state, &b, true, probes, b.count);
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const double thickness = probes[k].may_be_defined ? probes[k].bounds[2][3] : -1;
        if (thickness > cases[k].thickness || (thickness < 0) != (cases[k].thickness < 0))
            test_fail("%s is %g thick, not %g", cases[k].source, thickness, cases[k].thickness);
    }
    batch_clear(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hold_for_every_function),
        cmocka_unit_test(bounds_hold_for_awkward_formulas),
        cmocka_unit_test(bounds_hold_for_random_formulas),
        cmocka_unit_test(built_in_bounds_shrink_quadratically_to_a_low_floor),
        cmocka_unit_test(a_point_has_the_same_bits_in_every_shader),
        cmocka_unit_test(hard_patches_are_still_tight),
    };
    shader_session *session = shader_session_open();
    const int failures = cmocka_run_group_tests(tests, test_gpu_open, test_gpu_close);
    shader_session_close(session);
    return failures;
}
