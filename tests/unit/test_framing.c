// Framing, morphs, ticks and the growth of public structs, none of which needs a device.
#include "scene/figure/ticks.h"
#include "scene/surface/morph.h"
#include "support/test.h"

#include <math.h>

static wg_surface_info describe(wg_surface_desc desc) {
    desc.struct_size = sizeof desc;
    wg_surface *surface = NULL;
    wg_surface_info info = {.struct_size = sizeof info};
    assert_ok(wg_surface_create(&desc, &surface, &test_error));
    assert_ok(wg_surface_describe(NULL, surface, &info, &test_error));
    wg_surface_destroy(surface);
    return info;
}

static void basic_functions_have_cubes_of_one_step(void **state) {
    (void)state;
    for (size_t k = 0; k < BASIC_FUNCTIONS; k++) {
        const wg_surface_info info =
            describe((wg_surface_desc){.function = wg_function_name(k), .resolution = 50});
        assert_near(info.cube_edge, 0.04, 1e-15);
        assert_int_equal(info.up, WG_UP_Y);
        assert_true(info.scale[1] == 1 && info.color_lower[1] == -1 && info.color_upper[1] == 1);
    }
}

static void the_box_holds_the_whole_motion_and_narrow_peaks(void **state) {
    (void)state;
    const wg_surface_info swinging = describe((wg_surface_desc){.formula = "z = 3 + 2 sin(t) x^2"});
    assert_near(swinging.lower[2], 1, 0.13);
    assert_near(swinging.upper[2], 5, 0.13);
    assert_near(describe((wg_surface_desc){.formula = "z = exp(-3000((x - 0.21)^2 + y^2))"}).upper[2], 1,
                0.04);
}

// It has no digit finer than about a twentieth of the side.
static bool is_round(double value, double side) {
    return fabs(remainder(value / pow(10, floor(log10(side / 20))), 1)) < 1e-9;
}

static void a_bounded_equation_gets_a_round_box_that_holds_it(void **state) {
    (void)state;
    static const struct {
        const char *formula;
        double middle[3], reach[3];
    } cases[] = {
        {"x^2 + y^2 + z^2 = 1", {0}, {1, 1, 1}},
        {"x^2 + y^2 + z^2 < 6.4e6^2", {0}, {6.4e6, 6.4e6, 6.4e6}},
        {"hypot(x - 0.313, y + 0.171, z - 0.057) = 0.003", {0.313, -0.171, 0.057}, {0.003, 0.003, 0.003}},
        {"(x^2 + y^2 + z^2 + 3.75)^2 = 16(x^2 + y^2)", {0}, {2.5, 2.5, 0.5}},
        {"x^2 + x y + y^2 + z^2 = 3", {0}, {2, 2, 1.7321}},
        {"(x^2 + y^2 + z^2 - 0.49)^2 = 0", {0}, {0.7, 0.7, 0.7}},
        {"x^100 + y^100 + z^100 = 3^100", {0}, {3, 3, 3}},
        {"1/(x^2 + y^2 + z^2 - 0.25) = 4", {0}, {0.7072, 0.7072, 0.7072}},
        {"min(hypot(x - 40, y, z), hypot(x, y, z)) = 5", {20, 0, 0}, {25, 5, 5}},
        {"hypot(x - 2sin(t), y, z) = 1", {0}, {3, 1, 1}},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const wg_surface_info info = describe((wg_surface_desc){.formula = cases[k].formula});
        for (size_t axis = 0; axis < 3; axis++) {
            const double middle = cases[k].middle[axis];
            const double reach = cases[k].reach[axis];
            const double side = info.upper[axis] - info.lower[axis];
            if (!(info.lower[axis] < middle - reach && info.upper[axis] > middle + reach &&
                  side < 3 * cases[k].reach[0] && is_round(info.lower[axis], side) &&
                  is_round(info.upper[axis], side)))
                test_fail("%s has %.17g:%.17g on axis %zu", cases[k].formula, info.lower[axis],
                          info.upper[axis], axis);
            assert_near(side, info.upper[0] - info.lower[0], 1e-9 * side);
        }
    }
}

static void any_other_equation_gets_five_each_way(void **state) {
    (void)state;
    const char *formulas[] = {"x^2 + y^2 = 0.36", "x + y + z = 100", "x^2 + y^2 + z^2 = -1",
                              "x^2 + y^2 + z^2 > 1", "sin(x) + sin(y) + sin(z) = 0"};
    for (size_t k = 0; k < COUNT_OF(formulas); k++) {
        const wg_surface_info info = describe((wg_surface_desc){.formula = formulas[k]});
        for (size_t axis = 0; axis < 3; axis++)
            assert_true(info.lower[axis] == -5 && info.upper[axis] == 5);
    }
}

static void a_pole_is_cut_off(void **state) {
    (void)state;
    const char *formulas[] = {"z = 1/x", "z = 1/(x^2 + y^2)", "z = tan(3x + t)", "z = ln(abs(x - 0.3))"};
    for (size_t k = 0; k < COUNT_OF(formulas); k++) {
        const wg_surface_info info = describe((wg_surface_desc){.formula = formulas[k]});
        assert_in_range(lround(info.upper[2] - info.lower[2]), 2, 25);
    }
}

static void a_guarded_pole_is_framed_like_a_bare_one(void **state) {
    (void)state;
    const char *pairs[][2] = {{"z = 1/(x^2 + y^2)", "z = 1/(x^2 + y^2 + 1e-9)"},
                              {"z = 1/abs(x - y/3)", "z = 1/(abs(x - y/3) + 1e-6)"},
                              {"z = -1/(x + 1)", "z = -1/(x + 1 + 1e-8)"},
                              {"z = 1/(x - 0.31)", "z = (x - 0.31)/((x - 0.31)^2 + 1e-12)"},
                              {"z = 1/hypot(x - 0.2, y)", "z = 1/max(hypot(x - 0.2, y), 1e-5)"}};
    for (size_t k = 0; k < COUNT_OF(pairs); k++) {
        const wg_surface_info bare = describe((wg_surface_desc){.formula = pairs[k][0]});
        const wg_surface_info guarded = describe((wg_surface_desc){.formula = pairs[k][1]});
        const double height = bare.upper[2] - bare.lower[2];
        assert_true(height < 100);
        // The guard turns holes into points, and so moves the last twentieth a little.
        assert_near(guarded.lower[2], bare.lower[2], 0.1 * height);
        assert_near(guarded.upper[2], bare.upper[2], 0.1 * height);
    }
    // A peak that shows, a cusp and a small plateau are kept whole.
    assert_near(describe((wg_surface_desc){.formula = "z = 1/(x^2 + y^2 + 1e-3)"}).upper[2], 1000, 32);
    assert_near(describe((wg_surface_desc){.formula = "z = -abs(x)^0.3"}).upper[2], 0, 0.04);
    assert_near(describe((wg_surface_desc){.formula = "z = (hypot(x, y) < 0.1) + x/9"}).upper[2], 1.01, 0.04);
}

static void proportions_are_true_unless_far_out_of_scale(void **state) {
    (void)state;
    assert_near(describe((wg_surface_desc){.formula = "z = 3x"}).scale[2], 1, 0);
    assert_near(describe((wg_surface_desc){.formula = "z = 1024x"}).scale[2] * 2048, 1.5, 0.01);
    assert_near(describe((wg_surface_desc){.formula = "z = x/1024"}).scale[2] / 512, 1.5, 0.01);
    assert_near(describe((wg_surface_desc){.formula = "z = 1024x", .aspect = WG_ASPECT_TRUE}).scale[2], 1, 0);
    assert_near(describe((wg_surface_desc){.formula = "z = 3x", .aspect = WG_ASPECT_FIT}).scale[2], 0.25,
                0.01);
    assert_near(describe((wg_surface_desc){.formula = "z = sin(x)^2 + cos(x)^2"}).scale[2], 1, 0);
    assert_near(describe((wg_surface_desc){.formula = "(1024u, 1024v, 0)"}).cube_edge, 10.24, 0.4);
}

static void a_late_start_reframes_only_a_surface_that_has_left(void **state) {
    (void)state;
    assert_near(describe((wg_surface_desc){.formula = "z = x + t", .start_time = 1000}).lower[2], 999, 0.6);
    const wg_surface_info early = describe((wg_surface_desc){.formula = "z = x sin(t/3)"});
    const wg_surface_info late = describe((wg_surface_desc){.formula = "z = x sin(t/3)", .start_time = 1e6});
    assert_memory_equal(early.upper, late.upper, sizeof early.upper);
}

static size_t held_function(const morph *morph, int turn) {
    double weights[BASIC_FUNCTIONS];
    morph_weights(morph, 2 * turn + 0.5, weights);
    for (size_t k = 0; k < BASIC_FUNCTIONS; k++)
        if (weights[k] == 1)
            return k;
    test_fail("no function is held in turn %d", turn);
}

static void a_cycle_goes_in_order_and_a_random_morph_never_stays(void **state) {
    (void)state;
    const morph cycle = {WG_MORPH_CYCLE, 3, 1, 1, 0};
    for (int turn = -8; turn < 12; turn++)
        assert_int_equal(held_function(&cycle, turn), (13 + turn) % 5);

    const morph random = {WG_MORPH_RANDOM, 2, 1, 1, 7};
    const morph other = {WG_MORPH_RANDOM, 2, 1, 1, 8};
    int moves[BASIC_FUNCTIONS][BASIC_FUNCTIONS] = {{0}};
    int differences = 0;
    assert_int_equal(held_function(&random, 0), 2);
    for (int turn = -1000; turn < 1000; turn++) {
        moves[held_function(&random, turn)][held_function(&random, turn + 1)]++;
        differences += held_function(&random, turn) != held_function(&other, turn);
    }
    for (size_t from = 0; from < BASIC_FUNCTIONS; from++)
        for (size_t to = 0; to < BASIC_FUNCTIONS; to++)
            assert_near(moves[from][to], from == to ? 0 : 100, from == to ? 0 : 40);
    assert_true(differences > 1000);
}

static void ticks_are_round_and_short(void **state) {
    (void)state;
    const struct {
        double lower, upper;
        const char *labels;
    } cases[] = {
        {-1, 1, "-1 -0.5 0 0.5 1 "},
        {-M_PI, M_PI, "-3 -2 -1 0 1 2 3 "},
        {0.1, 0.4, "0.1 0.15 0.2 0.25 0.3 0.35 0.4 "},
        {1000, 1000.002, "1000 1000.0005 1000.001 1000.0015 1000.002 "},
        {0, 3e7, "0 5e6 1e7 1.5e7 2e7 2.5e7 3e7 "},
        {-2e-6, 5e-6, "-2e-6 0 2e-6 4e-6 "},
        {2.5, 2.5, "2.5 "},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const ticks found = ticks_between(cases[k].lower, cases[k].upper);
        char labels[512] = "";
        for (size_t n = 0; n < found.count; n++)
            c_snprintf(labels + strlen(labels), 40, "%s ", found.labels[n]);
        assert_string_equal(labels, cases[k].labels);
    }
}

static void older_and_newer_structs_are_understood(void **state) {
    (void)state;
    // A caller built before `resolution` existed leaves rubbish there.
    wg_surface_desc older = {.struct_size = offsetof(wg_surface_desc, resolution), .resolution = 9999999};
    wg_surface *surface = NULL;
    assert_ok(wg_surface_create(&older, &surface, &test_error));
    wg_surface_info info = {.struct_size = offsetof(wg_surface_info, lower), .cube_edge = 77};
    assert_ok(wg_surface_describe(NULL, surface, &info, &test_error));
    assert_int_equal(info.resolution, 200);
    assert_near(info.cube_edge, 77, 0);
    wg_surface_destroy(surface);

    struct {
        wg_surface_desc known;
        double added;
    } newer = {.known.struct_size = sizeof newer};
    assert_ok(wg_surface_create(&newer.known, &surface, &test_error));
    wg_surface_destroy(surface);
    newer.added = 1;
    assert_fails(wg_surface_create(&newer.known, &surface, &test_error), WG_BAD_INPUT, "does not have");
    assert_fails(wg_surface_create(&(wg_surface_desc){0}, &surface, &test_error), WG_BAD_INPUT,
                 "struct_size");
    assert_null(surface);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(basic_functions_have_cubes_of_one_step),
        cmocka_unit_test(the_box_holds_the_whole_motion_and_narrow_peaks),
        cmocka_unit_test(a_bounded_equation_gets_a_round_box_that_holds_it),
        cmocka_unit_test(any_other_equation_gets_five_each_way),
        cmocka_unit_test(a_pole_is_cut_off),
        cmocka_unit_test(a_guarded_pole_is_framed_like_a_bare_one),
        cmocka_unit_test(proportions_are_true_unless_far_out_of_scale),
        cmocka_unit_test(a_late_start_reframes_only_a_surface_that_has_left),
        cmocka_unit_test(a_cycle_goes_in_order_and_a_random_morph_never_stays),
        cmocka_unit_test(ticks_are_round_and_short),
        cmocka_unit_test(older_and_newer_structs_are_understood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
