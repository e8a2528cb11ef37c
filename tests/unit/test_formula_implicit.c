// Equations and solids in doubles: their kinds, values, gradients and bounds. Also formulas with a signature.
#include "core/number.h"
#include "formula/graph/operations.h"
#include "support/formula_samples.h"
#include "support/test.h"

typedef struct opened {
    formula *formula;
    formula_evaluator *evaluator;
} opened;

static opened open_desc(formula_desc desc) {
    opened o = {0};
    desc.param_names = (const char *[]){"a", "k"};
    desc.param_count = COUNT_OF(sample_params);
    if (formula_parse(&desc, &o.formula, &test_error) != WG_OK)
        test_fail("%s: %s", desc.text, test_error.message);
    assert_ok(formula_evaluator_create(o.formula, &o.evaluator, &test_error));
    formula_evaluator_set(o.evaluator, 1.3, sample_params);
    return o;
}

static opened open_implicit(const char *source) {
    return open_desc((formula_desc){.text = source, .read_as = FORMULA_AS_IMPLICIT});
}

static void release(opened o) {
    formula_evaluator_destroy(o.evaluator);
    formula_destroy(o.formula);
}

static double value_at(opened o, const double point[3]) {
    double value = 0;
    formula_evaluate(o.evaluator, point, 1, &value);
    return value;
}

static void each_form_gives_left_less_right(void **state) {
    (void)state;
    static const struct {
        const char *source;
        formula_reading read_as;
        formula_kind kind;
        double value; // at (1, 2, 3)
    } cases[] = {
        {"x^2 + y^2 + z^2 = 1", FORMULA_AS_TYPED, FORMULA_IMPLICIT, 13},
        {"1 = x + y", FORMULA_AS_TYPED, FORMULA_IMPLICIT, -2},
        {"x y z == 2", FORMULA_AS_TYPED, FORMULA_IMPLICIT, 4},
        {"f(x, y, z) = x y z", FORMULA_AS_TYPED, FORMULA_IMPLICIT, 6},
        {"z = y z + x", FORMULA_AS_TYPED, FORMULA_IMPLICIT, -4},
        {"x + y + z = 1 \\{z < 0\\}", FORMULA_AS_TYPED, FORMULA_IMPLICIT, NAN},
        {"x + y + 0z < 1", FORMULA_AS_TYPED, FORMULA_SOLID, 2},
        {"x + y >= z^2", FORMULA_AS_TYPED, FORMULA_SOLID, 6},
        {"1 < x y z < 10", FORMULA_AS_TYPED, FORMULA_SOLID, -4},
        {"x < 0 or y < 0 or z < 5", FORMULA_AS_TYPED, FORMULA_SOLID, -2},
        {"not x y z < 1", FORMULA_AS_TYPED, FORMULA_SOLID, -5},
        {"x < 3 or ln(-y) < z", FORMULA_AS_TYPED, FORMULA_SOLID, -2},
        {"x < 0 and ln(-y) < z", FORMULA_AS_TYPED, FORMULA_SOLID, 1},
        {"z = x y", FORMULA_AS_IMPLICIT, FORMULA_IMPLICIT, 1},
        {"max(x, y, z) = 1", FORMULA_AS_IMPLICIT, FORMULA_IMPLICIT, 2},
        {"x + y < 1", FORMULA_AS_IMPLICIT, FORMULA_IMPLICIT, 2},
        {"x + y < 1", FORMULA_AS_SOLID, FORMULA_SOLID, 2},
        {"x - y", FORMULA_AS_SOLID, FORMULA_SOLID, -1},
        {"x^100 + y^100 + z^100 = 3^100", FORMULA_AS_TYPED, FORMULA_IMPLICIT, 0},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const opened o = open_desc((formula_desc){.text = cases[k].source, .read_as = cases[k].read_as});
        assert_int_equal(formula_get_kind(o.formula), cases[k].kind);
        check_value(cases[k].source, value_at(o, (double[]){1, 2, 3}), cases[k].value, 1e-12);
        release(o);
    }
    formula *parsed = NULL;
    assert_fails(formula_parse(&(formula_desc){.text = "(u, v, 1)", .read_as = FORMULA_AS_SOLID}, &parsed,
                               &test_error),
                 WG_BAD_INPUT, "cannot be read as a solid");
    assert_fails(formula_parse(&(formula_desc){.text = "x + z = y", .read_as = FORMULA_AS_HEIGHT}, &parsed,
                               &test_error),
                 WG_BAD_INPUT, "cannot be read as a height");
}

static void a_lattice_and_its_gradients_match_the_definition(void **state) {
    (void)state;
    enum { NX = 131, NY = 3, NZ = 2 }; // more than one block
    double xs[NX];
    const double ys[NY] = {-0.4, 0.1, 0.9};
    const double zs[NZ] = {0.3, -2};
    double values[NZ * NY * NX];
    for (size_t i = 0; i < NX; i++)
        xs[i] = (double)i / 50;
    const opened o = open_implicit("sin(k x)cos(y) + z^3 x = a t y");
    formula_evaluate_lattice(o.evaluator, (const double *[]){xs, ys, zs}, (size_t[]){NX, NY, NZ}, values);
    for (size_t n = 0; n < COUNT_OF(values); n++) {
        const double x = xs[n % NX];
        const double y = ys[n / NX % NY];
        const double z = zs[n / NX / NY];
        double gradient[4];
        formula_gradients(o.evaluator, (double[]){x, y, z}, 1, gradient);
        assert_near(values[n], sin(3 * x) * cos(y) + z * z * z * x - 0.7 * 1.3 * y, 1e-13);
        assert_near(gradient[0], 3 * cos(3 * x) * cos(y) + z * z * z, 1e-13);
        assert_near(gradient[1], -sin(3 * x) * sin(y) - 0.7 * 1.3, 1e-13);
        assert_near(gradient[2], 3 * z * z * x, 1e-13);
        assert_near(gradient[3], values[n], 0);
    }
    release(o);
}

// An expression in x, y and z.
static opened open_random(uint64_t *seed, size_t round, text *source) {
    text_add(source, "f(x, y) = ");
    (round % 4 == 0   ? random_phase
     : round % 4 == 1 ? random_expression
                      : random_language)(seed, 1 + (int)(round % 3), source);
    text_add(source, round % 2 ? "; f(x, y) + 0z" : "; f(x + z, y z) + 0x");
    return open_implicit(source->data);
}

static formula_bounds bound_around(opened o, const double centre[3], double reach) {
    formula_bounds bounds;
    formula_bound(o.evaluator, (double[]){centre[0] - reach, centre[1] - reach, centre[2] - reach},
                  (double[]){centre[0] + reach, centre[1] + reach, centre[2] + reach}, &bounds);
    return bounds;
}

static void check_box(opened o, const char *source, uint64_t *seed) {
    const double reach = exp2(2 - floor(12 * random_unit(seed)));
    double centre[3];
    for (size_t axis = 0; axis < 3; axis++)
        centre[axis] =
            random_unit(seed) < 0.3 ? floor(8 * random_unit(seed)) / 2 - 2 : 6 * random_unit(seed) - 3;
    const formula_bounds bounds = bound_around(o, centre, reach);
    const formula_bounds everywhere = bound_around(o, centre, 1e6);
    for (size_t k = 0; k < 16; k++) {
        double at[3];
        for (size_t axis = 0; axis < 3; axis++)
            at[axis] =
                centre[axis] + reach * (k < 8 ? floor(3 * random_unit(seed)) - 1 : 2 * random_unit(seed) - 1);
        const double value = value_at(o, at);
        const unsigned foreseen =
            everywhere.low > everywhere.high ? FORMULA_HOLE : formula_may_have(o.formula);
        const bool is_told = bounds.flags & foreseen & FORMULA_HOLE;
        if (isnan(value) ? !is_told && !leaves_range(o.evaluator, 1e300) && isfinite(bounds.high)
                         : value < bounds.low || value > bounds.high)
            test_fail("%s is %.17g at (%.17g, %.17g, %.17g), but within %g it has %.17g to %.17g, flags %u",
                      source, value, at[0], at[1], at[2], reach, bounds.low, bounds.high, bounds.flags);
    }
}

static void bounds_hold_the_values(void **state) {
    (void)state;
    uint64_t seed = 11;
    for (size_t round = 0; round < test_rounds(2000); round++) {
        text source = {0};
        const opened o = open_random(&seed, round, &source);
        for (size_t k = 0; k < 12; k++)
            check_box(o, source.data, &seed);
        release(o);
        text_free(&source);
    }
}

// Two sizes of difference must agree before they judge, which leaves out kinks.
static bool judge_slope(opened o, const char *source, const double at[3], size_t axis) {
    double gradient[4];
    double slopes[3];
    formula_gradients(o.evaluator, at, 1, gradient);
    for (size_t k = 0; k < 3; k++) {
        double moved[3] = {at[0], at[1], at[2]};
        const double distance = (double[]){1e-6, -1e-6, 1e-5}[k];
        moved[axis] += distance;
        slopes[k] = (value_at(o, moved) - gradient[3]) / distance;
    }
    const double tolerance = 1e-4 * fmax(1, fabs(slopes[0]));
    if (!(fabs(slopes[0] - slopes[1]) < tolerance && fabs(slopes[0] - slopes[2]) < tolerance) ||
        fabs(gradient[3]) > 1e4 || leaves_range(o.evaluator, 1e12) || isnan(gradient[axis]))
        return false;
    if (!(fabs(gradient[axis] - slopes[0]) <= 2 * tolerance))
        test_fail("%s has the slope %g along axis %zu at (%.17g, %.17g, %.17g), not %g", source,
                  gradient[axis], axis, at[0], at[1], at[2], slopes[0]);
    return true;
}

static void gradients_match_differences(void **state) {
    (void)state;
    uint64_t seed = 12;
    size_t judged = 0;
    const size_t rounds = test_rounds(2000);
    for (size_t round = 0; round < rounds; round++) {
        text source = {0};
        const opened o = open_random(&seed, round, &source);
        for (size_t k = 0; k < 6; k++) {
            double at[3];
            for (size_t axis = 0; axis < 3; axis++)
                at[axis] = 4 * random_unit(&seed) - 2;
            judged += judge_slope(o, source.data, at, k % 3);
        }
        release(o);
        text_free(&source);
    }
    assert_in_range(judged, 4 * rounds, 6 * rounds);
}

static void flags_tell_what_breaks_a_box(void **state) {
    (void)state;
    enum { HOLE = FORMULA_HOLE, JUMP = FORMULA_JUMP, POLE = FORMULA_POLE | FORMULA_HOLE };
    static const struct {
        const char *source;
        double x;                // the middle of a box that reaches 0.1 each way
        unsigned here, anywhere; // its flags
        double width;            // at most
    } cases[] = {
        {"x^2 + y^2 + z^2 = 1", 1, 0, 0, 0.43},
        {"sqrt(x^2 + y^2) = 1", 0, 0, 0, 0.15},
        {"1/(1 + 10hypot(x, y)) = z", 0, 0, 0, 0.8},
        {"sum(sin(j x)/j, j, 1, k) = z/a", 1, 0, 0, 0.7},
        {"(x > 0 ? z/a : 1) = y", 1, 0, JUMP | POLE, 0.49},
        {"sinc(x) = a", 0, 0, POLE, 0.002},
        {"tan(3x) = 1", 0.5, POLE, POLE, INFINITY},
        {"tan(3x) = 1", 0, 0, POLE, 0.7},
        {"floor(2x) = 0.5", 0.5, JUMP, JUMP, 1.001},
        {"floor(2x) = 0.5", 0.75, 0, JUMP, 1e-9},
        {"mod(x, 2) = 1", 2, JUMP, JUMP, 2.001},
        {"sqrt(1 - x) = z", 1, HOLE, HOLE, 0.52},
        {"atan2(y, x) = 1", -1, JUMP, JUMP, 6.3},
        {"atan2(y, x) = 1", 1, 0, JUMP, 0.23},
        {"(x > 0 ? 1 : ln(-x)) = z", 1, 0, JUMP | POLE, 0.201},
        {"exp(-1/x^2) = 0", 0, POLE, POLE, 1e-40},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const opened o = open_implicit(cases[k].source);
        const formula_bounds bounds = bound_around(o, (double[]){cases[k].x, 0, 0}, 0.1);
        if (bounds.flags != cases[k].here || formula_may_have(o.formula) != cases[k].anywhere ||
            !(bounds.high - bounds.low <= cases[k].width))
            test_fail("%s has %g to %g, and the flags %u of %u", cases[k].source, bounds.low, bounds.high,
                      bounds.flags, formula_may_have(o.formula));
        release(o);
    }
    const opened o = open_implicit("sqrt(x) = z");
    const formula_bounds none = bound_around(o, (double[]){-1, 0, 0}, 0.1);
    assert_true(none.low > none.high);
    release(o);

    const opened power = open_implicit("(-0.5)^floor(-1/abs(x)) = 0"); // -2^11 at x = 0.095, and so on down
    assert_true(bound_around(power, (double[]){0, 0, 0}, 0.1).low == -INFINITY);
    release(power);
}

static void a_signature_names_the_inputs_and_counts_the_outputs(void **state) {
    (void)state;
    const formula_signature signature = {(const char *[]){"n", "y", "x"}, 3, .output_count = 4};
    formula_desc desc = {.text = "(n, g, y - x, a t)", .definitions = "g = 2x", .signature = &signature};
    const opened o = open_desc(desc);
    double outputs[4];
    formula_evaluate(o.evaluator, (double[]){5, 7, 11}, 1, outputs);
    assert_memory_equal(outputs, ((double[]){5, 22, -4, 0.7 * 1.3}), sizeof outputs);
    release(o);
    formula *parsed = NULL;
    desc.text = "(n, z, 0, 0)";
    assert_fails(formula_parse(&desc, &parsed, &test_error), WG_BAD_INPUT, "not among this formula's inputs");
    desc.text = "(n, 0)";
    assert_fails(formula_parse(&desc, &parsed, &test_error), WG_BAD_INPUT, "Give 4");
}

// Without one, a pruned model would be lit as if that argument were constant.
static void a_tape_knows_the_slopes_of_all_that_it_can_run(void **state) {
    (void)state;
    for (operation op = 0; op < OP_COUNT; op++) {
        const operation_row *row = &operations[op];
        const bool needs_slopes = row->glsl && !operation_is(op, IS_STEPPED);
        for (size_t k = 0; k < MAX_ARITY; k++)
            if ((row->slopes[k] != NULL) != (needs_slopes && k < row->arity))
                fail_msg("operation %d, argument %zu", (int)op, k);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_gives_left_less_right),
        cmocka_unit_test(a_lattice_and_its_gradients_match_the_definition),
        cmocka_unit_test(bounds_hold_the_values),
        cmocka_unit_test(gradients_match_differences),
        cmocka_unit_test(a_tape_knows_the_slopes_of_all_that_it_can_run),
        cmocka_unit_test(flags_tell_what_breaks_a_box),
        cmocka_unit_test(a_signature_names_the_inputs_and_counts_the_outputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
