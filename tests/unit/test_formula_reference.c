// The reference in doubles, and the allowance that it grants a GPU.
#include "support/formula_samples.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void known_values_are_right(void **state) {
    (void)state;
    size_t count = 0;
    formula_case *cases = read_formula_cases(&count);
    for (const formula_case *c = cases; c < cases + count; c++) {
        formula *parsed = NULL;
        const wg_status status = formula_parse(&(formula_desc){.text = c->text}, &parsed, &test_error);
        if (c->is_refused ? status != WG_BAD_INPUT || !strstr(test_error.message, " ^\n") : status != WG_OK)
            test_fail("%s: %s", c->text, status == WG_OK ? "was accepted" : test_error.message);
        if (c->is_refused)
            continue;
        double point[3];
        evaluate_point(parsed, c->x, c->y, c->time, point);
        check_value(c->text, point[0], isnan(c->expected) ? NAN : c->x, 0);
        check_value(c->text, point[1], isnan(c->expected) ? NAN : c->y, 0);
        check_value(c->text, point[2], c->expected, 1e-8);
        formula_destroy(parsed);
    }
    free(cases);
}

static void rows_of_the_built_in_functions_match_their_definitions(void **state) {
    (void)state;
    enum { COUNT = 301 }; // more than two blocks
    double u[COUNT];
    double points[COUNT][3];
    for (size_t i = 0; i < COUNT; i++)
        u[i] = 2.0 * (double)i / COUNT - 1;
    for (size_t f = 0; f < BUILT_IN_COUNT; f++) {
        formula *parsed = parse_built_in(f);
        formula_evaluator *evaluator = NULL;
        assert_ok(formula_evaluator_create(parsed, &evaluator, &test_error));
        for (size_t row = 0; row < COUNT; row += 50) {
            formula_evaluator_set(evaluator, (double)row / 7, NULL);
            formula_evaluate_row(evaluator, u, u[row], COUNT, points[0]);
            for (size_t i = 0; i < COUNT; i++) {
                double expected[3];
                built_in_point(f, u[i], u[row], (double)row / 7, expected);
                for (size_t axis = 0; axis < 3; axis++)
                    check_value(built_in_names[f], points[i][axis], expected[axis], 1e-12);
            }
        }
        formula_evaluator_destroy(evaluator);
        formula_destroy(parsed);
    }
}

static void the_allowance_follows_the_conditioning(void **state) {
    (void)state;
    static const struct {
        const char *source;
        double x, time, least, most;
        bool may_flip;
    } cases[] = {
        {"sin(pi(x + y + t))", 0.3, 1000000.3, 1e-8, 2e-6, false},
        {"sin(3x - t)", 0.3, 1000000.3, 1e-8, 2e-6, false},
        {"sin(x)", 20000, 0, 1e-8, 4e-6, false},
        {"sin(x)", 20000.1, 0, 1e-3, 1e-2, false},
        {"sin(1e9x)", 0.3, 0, 2, 2.001, false},
        {"floor(10x)", 0.3, 0, 1, 1, false},
        {"floor(10x)", 0.35, 0, 0, 0, false},
        {"floor(4x)", 0.25, 0, 0, 0, false},
        {"mod(x, 0.1)", 0.3, 0, 0.1, 0.1001, false},
        {"x > 0.3 ? 5 : 1", 0.3, 0, 4, 4, false},
        {"atan2(x - 0.3, -1)", 0.3, 0, 6.28, 6.29, false},
        {"(x + 1e6) - 1e6", 0.3, 0, 0.01, 0.13, false},
        {"1/(x - 0.3)", 0.3, 0, INFINITY, INFINITY, true},
        {"1/(x - 0.3)", 0.4, 0, 1e-6, 3e-5, false},
        {"0/(x - 0.3) + 0tan(pi x/0.6)", 0.3, 0, 0, INFINITY, true},
        {"tan(x)", M_PI_2, 0, INFINITY, INFINITY, true},
        {"sqrt(x - 0.3)", 0.3, 0, 1e-4, 1e-3, true},
        {"sqrt(x)", 0, 0, 0, 0, false},
        {"sqrt(x)", -0.3, 0, 0, 0, false},
        {"(-2)^(10x)", 0.3, 0, 0, 1e-4, true},
        {"(abs(cos x)^400 + abs(sin x)^400)^(-1/400)", 0.7, 0, 0, 1e-5, false},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        formula *parsed = parse_plain(cases[k].source);
        formula_evaluator *evaluator = NULL;
        assert_ok(formula_evaluator_create(parsed, &evaluator, &test_error));
        formula_evaluator_set(evaluator, cases[k].time, NULL);
        const formula_allowance allowance = formula_allowance_at(evaluator, (double[]){cases[k].x, 0});
        const double height = allowance.output[2];
        if (!(height >= cases[k].least && height <= cases[k].most) || allowance.may_flip != cases[k].may_flip)
            test_fail("%s at %g has an allowance of %g, and may_flip is %d", cases[k].source, cases[k].x,
                      height, allowance.may_flip);
        formula_evaluator_destroy(evaluator);
        formula_destroy(parsed);
    }
}

static void the_host_does_all_that_is_the_same_at_every_point(void **state) {
    (void)state;
    formula *plain = parse_or_fail("sin(pi(x + y + t))");
    formula *ornate = parse_or_fail("sin(pi x + pi y + a^k exp(sin t))");
    assert_in_range(formula_cost(plain), 13, 20); // one sine is 13
    assert_int_equal(formula_cost(ornate), formula_cost(plain));
    assert_int_equal(formula_uniform_count(ornate), 1);
    formula_destroy(plain);
    formula_destroy(ornate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_values_are_right),
        cmocka_unit_test(rows_of_the_built_in_functions_match_their_definitions),
        cmocka_unit_test(the_allowance_follows_the_conditioning),
        cmocka_unit_test(the_host_does_all_that_is_the_same_at_every_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
