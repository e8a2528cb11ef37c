// Bounds hold what the GPU computes, and are tight enough to prune with.
#include "formula/graph/operations.h"
#include "scene/surface/uniforms.h"
#include "shader/compile.h"
#include "support/compute.h"
#include "support/formula_gpu.h"
#include "support/test.h"

#include <complex.h>
#include <stdlib.h>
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

// How far a value is outside a plane with its bend. Doubles round too.
static double excess(double value, const float plane[4], const float bend[4], const double place[2]) {
    const double s = place[0], t = place[1];
    const double curved = bend[0] * (2 * s * s - 1) + bend[1] * (2 * t * t - 1) + bend[2] * s * t;
    const double own_rounding = 1e-15 * ((double)fabsf(plane[1]) + fabsf(plane[2]) + plane[3]);
    return fabs((value - plane[0]) - plane[1] * s - plane[2] * t - curved) - bend[3] - own_rounding;
}

static void check_form(const batch *b, const probe *p, const double place[2], size_t axis,
                       const float plane[4], const float bend[4]) {
    const bool is_valid = isfinite(plane[0] + plane[1] + plane[2]) && isfinite(bend[0] + bend[1] + bend[2]) &&
                          bend[3] >= 0 && bend[3] <= unbounded;
    const bool holds =
        p->may_be_defined && (bend[3] == unbounded || excess(p->point[axis], plane, bend, place) <= 0);
    if (!is_valid || (p->is_defined && !holds))
        test_fail(
            "%s: axis %zu is %.9g at (%.9g, %.9g), place (%g, %g) of u (%.9g %g %g) v (%.9g %g %g), but "
            "the %s bounds are %u (%.9g %g %g) (%g %g %g %g) with fma of kind %d",
            b->sources[p->formula].data, axis, p->point[axis], p->at[0], p->at[1], place[0], place[1],
            p->u[0], p->u[1], p->u[3], p->v[0], p->v[2], p->v[3], b->is_quadratic ? "quadratic" : "affine",
            p->may_be_defined, plane[0], plane[1], plane[2], bend[0], bend[1], bend[2], bend[3], b->fma);
}

static void check_probe(const batch *b, const probe *p, const double place[2]) {
    for (size_t axis = 0; axis < 3; axis++) {
        const float *plane = p->forms[axis].plane, *flat = p->bounds[axis];
        check_form(b, p, place, axis, plane, p->forms[axis].bend);
        check_form(b, p, place, axis, plane, (const float[]){0, 0, 0, plane[3]});
        check_form(b, p, place, axis, flat, (const float[]){0, 0, 0, flat[3]});
    }
}

static void check_and_clear(gpu *device, batch *b, uint64_t *seed) {
    const size_t count = (size_t)b->count * PROBES_EACH;
    // Each order has the driver's fma(), and then one of them has each other kind.
    const size_t swap = random_unit(seed) < 0.5;
    for (size_t run = 0; run < 4 && count > 0; run++) {
        for (size_t k = 0; k < count; k++) {
            probes[k] = (probe){.formula = (uint32_t)(k / PROBES_EACH)};
            places[k][0] = random_side(seed, 0, probes[k].u, &probes[k].at[0]);
            places[k][1] = random_side(seed, 1, probes[k].v, &probes[k].at[1]);
        }
        b->is_quadratic = (run + swap) % 2;
        b->fma = run < 2 ? FMA_OF_DRIVER : run == 2 ? FMA_FUSED : FMA_SPLIT;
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

static void bounds_hold_for_rolled_chains(void **state) {
    static const char *const chains[] = {"+", "*", "min", "max"};
    uint64_t seed = test_rounds(7);
    batch b = {0};
    for (size_t k = 0; k < COUNT_OF(chains); k++) {
        const bool is_call = strlen(chains[k]) > 1;
        text source = {0};
        text_printf(&source, "%s(x", is_call ? chains[k] : "");
        for (int term = 0; term < 200; term++)
            text_printf(&source, "%s(1 + sin(%.3fx - t)/(%.3f + 9y))", is_call ? "," : chains[k],
                        9 * random_unit(&seed), 20 * random_unit(&seed));
        text_add(&source, ")");
        const uint32_t index = batch_add(&b, parse_plain(source.data), chains[k], 0.3);
        assert_true(formula_has_loops(b.formulas[index]));
        text_free(&source);
    }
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

typedef struct stretch {
    float4 axis;
    float form[4];
    uint32_t first, last, index;
    float coordinate;
} stretch;

static stretch random_stretch(uint64_t *seed) {
    const uint32_t last = (uint32_t)exp2(20 * sqrt(random_unit(seed)));
    const double width = exp2(20 * random_unit(seed) - 10), step = width / last;
    const double start = width * (2 * random_unit(seed) - 1) * exp2(10 * pow(random_unit(seed), 4));
    const uint32_t origin = axis_origin(start, step, last);
    const uint32_t length = (uint32_t)pow(last, random_unit(seed));
    const uint32_t first = (uint32_t)(random_unit(seed) * (last - length));
    return (stretch){.axis = axis_uniforms(origin, start + origin * step, step, last + 1),
                     .first = first,
                     .last = first + length,
                     .index = first + (uint32_t)(random_unit(seed) * (length + 1))};
}

static void a_side_holds_the_coordinates_of_the_grid(void **state) {
    enum { COUNT = 1 << 18 };
    static stretch stretches[COUNT];
    uint64_t seed = 8;
    for (size_t k = 0; k < COUNT; k++)
        stretches[k] = random_stretch(&seed);
    run_compute(*state, &(compute_run){"grid_probe.comp", "", COUNT, stretches, sizeof stretches, &(float){0},
                                       sizeof(float)});
    for (const stretch *s = stretches; s < stretches + COUNT; s++) {
        const double place = 2.0 * (s->index - s->first) / (s->last - s->first) - 1;
        assert_near(s->coordinate, s->form[0] + s->form[1] * place, s->form[3]);
        assert_true(s->form[3] <= 5e-7 * (fabsf(s->form[0]) + fabsf(s->form[1])));
    }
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
    for (int order = 1; order <= 2; order++) {
        b.is_quadratic = order == 2;
        batch_run(*state, &b, true, probes, b.count);
        for (size_t k = 0; k < COUNT_OF(cases); k++) {
            const double thickness = probes[k].may_be_defined ? probes[k].bounds[2][3] : -1;
            if (thickness > cases[k].thickness || (thickness < 0) != (cases[k].thickness < 0))
                test_fail("%s is %g thick in order %d, not %g", cases[k].source, thickness, order,
                          cases[k].thickness);
        }
    }
    batch_clear(&b);
}

// Added up along each path from x to the result, it would be seven times as much.
static void the_thickness_of_a_side_counts_once(void **state) {
    batch b = {0};
    batch_add(&b, parse_or_fail("(x + y)(x - y) - x x + x"), "x - y^2", 0);
    for (int order = 1; order <= 2; order++) {
        b.is_quadratic = order == 2;
        probes[0] = square_patch(0, 1.5, 0.5, 1e-4);
        probes[0].u[3] = 1e-4F;
        batch_run(*state, &b, true, probes, 1);
        assert_near(probes[0].bounds[2][3], 1e-4, 3e-6);
    }
    batch_clear(&b);
}

// ---- Against values from C ----

static double folded(double x, double y) {
    return x * y / (x * x + y * y);
}

static double cancelling(double x, double y) {
    const double complex w = cpow(x * cexp(I * y), 3);
    return cimag((1 + w * w) / (w * w + sqrt(5) * w - 1));
}

static double soliton(double x, double y) {
    return cosh(x) * sinh(x) / (pow(cosh(x), 2) + pow(sin(y), 2));
}

static double superformula(double x, double y) {
    return pow(pow(fabs(cos(x)), 1.5) + pow(fabs(sin(x)), 1.5), -1 / 0.7) * cos(y);
}

static double mixture(double x, double y) {
    return atan2(y, x) * exp(-x * y) + log(x + y) * sqrt(x) - tanh(y) * tgamma(x + 1);
}

static const struct {
    const char *source;
    double (*value)(double x, double y);
} known[] = {
    {"x y/(x^2 + y^2)", folded},
    {"p = x^6 cos(6y); q = x^6 sin(6y); c = p + sqrt(5) x^3 cos(3y) - 1; s = q + sqrt(5) x^3 sin(3y);"
     "(q c - (1 + p) s)/(c^2 + s^2)",
     cancelling},
    {"cosh(x) sinh(x)/(cosh(x)^2 + sin(y)^2)", soliton},
    {"(abs(cos x)^1.5 + abs(sin x)^1.5)^(-1/a) cos y", superformula},
    {"atan2(y, x) exp(-x y) + ln(x + y) sqrt(x) - tanh(y) gamma(x + 1)", mixture}};

// Checks a lattice of the patch. Gives half the spread of the values about the plane.
static double check_known(const batch *b, const probe *p) {
    double low = INFINITY, high = -INFINITY;
    for (int k = 0; k < 49; k++) {
        const div_t cell = div(k, 7);
        const double place[2] = {cell.rem / 3.0 - 1, cell.quot / 3.0 - 1};
        const double value =
            known[p->formula].value(p->u[0] + p->u[1] * place[0], p->v[0] + p->v[2] * place[1]);
        if (!(excess(value, p->forms[2].plane, p->forms[2].bend, place) <= 0))
            test_fail("%s leaves its bounds near (%g, %g)", b->sources[p->formula].data, p->u[0], p->v[0]);
        const double height = value - p->bounds[2][1] * place[0] - p->bounds[2][2] * place[1];
        low = fmin(low, height);
        high = fmax(high, height);
    }
    return (high - low) / 2;
}

static void bounds_hold_true_values_and_quadratic_ones_are_nearly_as_thin(void **state) {
    batch b = {0};
    uint64_t seed = 7;
    for (uint32_t f = 0; f < COUNT_OF(known); f++) {
        batch_add(&b, parse_or_fail(known[f].source), known[f].source, 0);
        for (size_t k = 0; k < PATCHES; k++) {
            const double u = 0.3 + 0.7 * random_unit(&seed);
            probes[(size_t)f * PATCHES + k] = square_patch(f, u, 0.4 + 0.5 * random_unit(&seed), 0.01);
        }
    }
    for (int order = 1; order <= 2; order++) {
        b.is_quadratic = order == 2;
        batch_run(*state, &b, true, probes, (size_t)b.count * PATCHES);
        for (size_t f = 0; f < b.count; f++) {
            double spread = 0;
            for (const probe *p = probes + f * PATCHES; p < probes + (f + 1) * PATCHES; p++) {
                spread += check_known(&b, p) / PATCHES;
                assert_true(p->breaks == 0 || !b.is_quadratic);
            }
            const double ratio = mean_thickness(probes + f * PATCHES) / spread;
            if (b.is_quadratic && !(ratio < 1.7))
                test_fail("%s is %g times as thick as it need be", known[f].source, ratio);
        }
    }
    batch_clear(&b);
}

static double curve_at(size_t which, double x) {
    const double values[] = {1 / x, sqrt(x), exp(x), log(x), pow(x, 0.7), pow(x, -1 / 0.7), pow(x, 5.7)};
    return values[which];
}

// How far a curve strays from the parabola of its form, which must hold it.
static double check_curve(const batch *b, const probe *p) {
    const float *plane = p->forms[2].plane, *bend = p->forms[2].bend;
    double most = 0;
    for (int k = -50; k <= 50; k++) {
        const double place[2] = {k / 50.0, 0};
        const double beyond = excess(curve_at(p->formula, p->u[0] + p->u[1] * place[0]), plane, bend, place);
        if (!(beyond <= 0))
            test_fail("%s leaves its bounds within %g of %g", b->sources[p->formula].data, p->u[1], p->u[0]);
        most = fmax(most, beyond + bend[3]);
    }
    return most;
}

static void quotients_and_powers_leave_little_beyond_their_parabola(void **state) {
    static const char *const sources[] = {"1/x", "sqrt(x)",  "exp(x)",   "ln(x)",
                                          "x^a", "x^(-1/a)", "x^(5 + a)"};
    batch b = {.is_quadratic = true};
    for (uint32_t f = 0; f < COUNT_OF(sources); f++) {
        batch_add(&b, parse_or_fail(sources[f]), sources[f], 0);
        for (size_t k = 0; k < PATCHES; k++)
            probes[(size_t)f * PATCHES + k] = square_patch(f, 2, 0, 2 * (double)(k + 1) / (PATCHES + 1));
    }
    batch_run(*state, &b, true, probes, (size_t)b.count * PATCHES);
    for (size_t k = 0; k < (size_t)b.count * PATCHES; k++) {
        const double ratio = probes[k].forms[2].bend[3] / check_curve(&b, &probes[k]);
        if (k % PATCHES == 4 && !(ratio < 2))
            test_fail("%s leaves %g times what it must", sources[k / PATCHES], ratio);
    }
    batch_clear(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hold_for_every_function),
        cmocka_unit_test(bounds_hold_for_awkward_formulas),
        cmocka_unit_test(bounds_hold_for_rolled_chains),
        cmocka_unit_test(bounds_hold_for_random_formulas),
        cmocka_unit_test(a_side_holds_the_coordinates_of_the_grid),
        cmocka_unit_test(built_in_bounds_shrink_quadratically_to_a_low_floor),
        cmocka_unit_test(a_point_has_the_same_bits_in_every_shader),
        cmocka_unit_test(hard_patches_are_still_tight),
        cmocka_unit_test(the_thickness_of_a_side_counts_once),
        cmocka_unit_test(bounds_hold_true_values_and_quadratic_ones_are_nearly_as_thin),
        cmocka_unit_test(quotients_and_powers_leave_little_beyond_their_parabola),
    };
    shader_session *session = shader_session_open();
    const int failures = cmocka_run_group_tests(tests, test_gpu_open, test_gpu_close);
    shader_session_close(session);
    return failures;
}
