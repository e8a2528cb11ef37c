// The layout of axes, titles, legends and labels, which needs neither a device nor a font.
#include "scene/edit.h"
#include "scene/figure/compose.h"
#include "scene/figure/markup.h"
#include "scene/figure/rect.h"
#include "scene/load.h"
#include "scene/options/table.h"
#include "support/test.h"

#include <stdio.h>

static const double letter_width = 0.6;

static double fixed_width(void *user, const char *utf8, size_t length) {
    (void)user;
    double width = 0;
    for (size_t k = 0; k < length; k++)
        width += ((unsigned char)utf8[k] >> 6 != 2) * letter_width;
    return width;
}

static struct {
    pool pool;
    scene scene;
    model model;
    shot shot;
    figure figure;
} made;

static int forget(void **state) {
    (void)state;
    figure_free(&made.figure);
    model_free(&made.model);
    pool_free(&made.pool);
    return 0;
}

static void set(const char *name, const char *value) {
    assert_ok(scene_set(&made.scene, WG_ALL_OBJECTS, scene_option(name), value, &test_error));
}

static void lay_out_at(double seconds) {
    const shot_desc desc = shot_describe(&made.scene, seconds);
    assert_ok(figure_compose_shot(&made.model, &desc, &made.shot, &test_error));
    assert_ok(
        figure_lay_out(&made.figure, &made.model, &made.shot, &(text_ruler){fixed_width, NULL}, &test_error));
}

static void plot(const char *keys) {
    forget(NULL);
    char source[2000];
    (void)snprintf(source, sizeof source, "version = 2\ndefaults = plot\n%s", keys);
    assert_ok(scene_init(&made.scene, &made.pool, &test_error));
    assert_ok(scene_load(&made.scene, &(scene_layers){.file = {source, "test.ini"}}, &test_error));
    assert_ok(model_build(&made.model, &made.scene, made.scene.params.items, made.scene.params.count, NULL,
                          &test_error));
    assert_ok(model_frame(&made.model, NULL, &test_error));
    lay_out_at(0);
}

#define FOR_EACH_TEXT(each)                                                                                  \
    for (const figure_item *(each) = made.figure.items.items;                                                \
         (each) < made.figure.items.items + made.figure.items.count; (each)++)                               \
        if ((each)->kind == FIGURE_TEXT)

// Letters reach 0.76 em above their base line, and 0.2 below.
static rect area_of(const figure_item *text) {
    const char *words = figure_text(&made.figure, text);
    const double length = text->size * fixed_width(NULL, words, strlen(words));
    const double above = 0.76 * text->size;
    const double below = 0.2 * text->size;
    return text->is_turned ? (rect){text->x0 - above, text->y0 - length, text->x0 + below, text->y0}
                           : (rect){text->x0, text->y0 - above, text->x0 + length, text->y0 + below};
}

static size_t count_of(const char *words) {
    size_t count = 0;
    FOR_EACH_TEXT(text)
    count += strcmp(figure_text(&made.figure, text), words) == 0;
    return count;
}

static const figure_item *the_text(const char *words) {
    assert_int_equal(count_of(words), 1);
    FOR_EACH_TEXT(text)
    if (strcmp(figure_text(&made.figure, text), words) == 0)
        return text;
    return NULL;
}

// Labels side by side need more than a space between them, or "1 -1" reads as one.
static void check_apart_and_whole(const char *where) {
    const rect picture = {0, 0, made.shot.look.size.width, made.shot.look.size.height};
    FOR_EACH_TEXT(a) {
        if (!rect_holds(picture, area_of(a)))
            test_fail("%s: '%s' is cropped", where, figure_text(&made.figure, a));
        FOR_EACH_TEXT(b)
        if (a < b && rects_overlap(rect_grown(area_of(a), 0.4 * a->size, 0), area_of(b)))
            test_fail("%s: '%s' meets '%s'", where, figure_text(&made.figure, a),
                      figure_text(&made.figure, b));
    }
}

static void labels_never_collide_and_are_never_cropped(void **state) {
    (void)state;
    static const char *const scenes[] = {
        "formula = x y\nx-range = -1:1\ny-range = -1:1\n",
        "formula = 40000 + x/3\nx-range = -10000.5:-10000\ny-range = 0:0.001\n"
        "title = A title that is far too long for one line of a small picture, and so must be wrapped or "
        "cut\n"
        "x-label = Distance from the source (m)\ny-label = Time since the start (s)\nz-label = Pressure "
        "(Pa)\n",
        "[one]\nformula = x\n[a much longer name than there is room for]\nformula = y\ncolor = magma\n"
        "[p]\nformula = (0, 0, 0)\nlabel = first\n[q]\nformula = (0, 0, 0.01)\nlabel = second\n"
        "[r]\nformula = (5, -5, -5)\nlabel = in the corner\n"};
    static const char *const sizes[] = {"1280x720", "400x300", "300x700", "90x60"};
    static const int elevations[] = {-50, 0, 4, 27, 70, 85, 90};
    for (size_t k = 0; k < COUNT_OF(scenes); k++) {
        plot(scenes[k]);
        for (size_t n = 0; n < COUNT_OF(sizes) * COUNT_OF(elevations) * 24; n++) {
            char view[64];
            (void)snprintf(view, sizeof view, "%zu,%d", n / 28 * 15, elevations[n / 4 % 7]);
            set("size", sizes[n % 4]);
            set("view", view);
            set("projection", n / 28 % 5 == 1 ? "orthographic" : "perspective");
            lay_out_at(0);
            check_apart_and_whole(view);
            if (n % 4 == 0 && k == 0 && count_of("x") + count_of("y") + count_of("z") < 3)
                test_fail("%s: an axis has lost its name", view);
        }
    }
}

static void an_axis_seen_end_on_has_no_labels(void **state) {
    (void)state;
    static const char *const views[] = {"side", "front", "top"};
    static const char *const words[][2] = {{"x", "12"}, {"y", "22"}, {"z", "32"}};
    plot("formula = 32\nx-range = 10:14\ny-range = 20:24\nz-range = 30:34\nlegend = off\n");
    for (size_t k = 0; k < 6; k++) {
        set("view", views[k % 3]);
        set("projection", k < 3 ? "orthographic" : "perspective");
        lay_out_at(0);
        for (size_t axis = 0; axis < 3; axis++) {
            assert_int_equal(count_of(words[axis][0]), axis != k % 3);
            assert_int_equal(count_of(words[axis][1]), axis != k % 3);
        }
    }
}

// From 10 above with a field of 90 degrees, the picture is 20 high, so a unit is 40 pixels.
static void numbers_and_labels_stand_at_their_places(void **state) {
    (void)state;
    plot("x-range = 0:10\ny-range = 20:30\nsize = 1000x800\nprojection = orthographic\nfov = 90\n"
         "eye = 5,25,10\ntarget = 5,25,0\nlegend = off\n[floor]\nformula = 0\n[p]\nformula = (7, 28, "
         "0)\nlabel = P\n");
    const rect two = area_of(the_text("2"));
    assert_near(rect_middle(two).x, 500 - 3 * 40, 0.01);
    assert_near(two.top, 600 + 15, 10);
    const rect twenty_eight = area_of(the_text("28"));
    assert_near(rect_middle(twenty_eight).y, 400 - 3 * 40, 2.5);
    assert_near(twenty_eight.right, 300 - 12, 8);
    const rect label = area_of(the_text("P"));
    assert_near(label.left, 580 + 12, 11);
    assert_near(label.bottom, 280 - 12, 11);
}

static void the_legend_names_objects_and_spans_the_map(void **state) {
    (void)state;
    plot("axes = off\nlegend = on\nz-label = depth\n[hill]\nformula = x\ncolor = viridis\ncolor-range = "
         "100:140\n"
         "[plain]\nformula = y\ncolor = #102030\n");
    const double low = the_text("100")->y0;
    const double high = the_text("140")->y0;
    assert_true(high < low - 200 && the_text("hill")->y0 < the_text("plain")->y0 &&
                the_text("depth")->y0 < high);
    assert_near(the_text("110")->y0, low + (high - low) / 4, 1);
    size_t swatches = 0;
    for (size_t k = 0; k < made.figure.items.count; k++) {
        const figure_item *item = &made.figure.items.items[k];
        swatches += item->color == 0xFF302010 &&
                    rects_overlap((rect){0, item->y0, 1e4, item->y1}, area_of(the_text("plain")));
    }
    assert_int_equal(swatches, 1);
}

static void a_lone_point_has_three_axes(void **state) {
    (void)state;
    plot("formula = (0, 0, 0)\n");
    assert_int_equal(count_of("x") + count_of("y") + count_of("z"), 3);
    assert_int_equal(count_of("0.5"), 3);
}

static void an_orbit_keeps_its_distance(void **state) {
    (void)state;
    plot("formula = x y\norbit = 7\ntitle = Turning\n");
    const double distance = vec3_length(vec3_sub(made.shot.camera.eye, made.shot.camera.target));
    for (int k = 1; k < 14; k++) {
        lay_out_at(k / 2.0);
        assert_near(vec3_length(vec3_sub(made.shot.camera.eye, made.shot.camera.target)), distance,
                    1e-9 * distance);
        assert_int_equal(count_of("x") + count_of("y"), 2);
    }
}

// In the results, a raised run is in [] and a lowered one in <>.
static void markup_raises_lowers_and_leaves_plain_text_alone(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"x^2 - y^2", "x[2] − y[2]"},
        {"e^{-t} m s^-1", "e[−t] m s[−1]"},
        {"e^(i(a+b))", "e[i(a+b)]"},
        {"x^1.5y", "x[1.5]y"},
        {"v_0, T_{max}", "v<0>, T<max>"},
        {"\\theta_1 \\Omega^\\pi", "θ<1> Ω[π]"},
        {"\\partial f/\\partial x \\le \\nabla^2 \\int_0^\\infty", "∂ f/∂ x ≤ ∇[2] ∫<0>[∞]"},
        {"e^{x^2}", "e[x][2]"},
        {"θ² é_x", "θ² é<x>"},
        {"my_data run_1 a_bc", "my_data run_1 a_bc"},
        {"^ x^{ 5^", "^ x^{ 5^"},
        {"a\\^b C:\\new", "a^b C:\\new"},
        {"see-through 50%s", "see-through 50%s"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        phrase read;
        phrase_read(&read, cases[k][0]);
        text shown = {0};
        for (size_t from = 0, end = 0; from < read.length; from = end) {
            end = phrase_run_end(&read, from);
            const signed char rise = read.styles[from].rise;
            text_printf(&shown,
                        rise > 0   ? "[%.*s]"
                        : rise < 0 ? "<%.*s>"
                                   : "%.*s",
                        (int)(end - from), read.bytes + from);
        }
        assert_string_equal(text_string(&shown), cases[k][1]);
        text_free(&shown);
    }
}

// Found sides are rounded outward, by up to a sixteenth of their length.
static void check_side(const box *box, size_t axis, double lower, double upper) {
    const double slack = (upper - lower) / 16;
    if (!(fabs(box->lower.at[axis] - lower) <= slack && fabs(box->upper.at[axis] - upper) <= slack))
        test_fail("%c is %g:%g, and not %g:%g", "xyz"[axis], box -> lower.at[axis], box->upper.at[axis],
                  lower, upper);
}

static void endless_objects_fill_the_box_of_the_others(void **state) {
    (void)state;
    static const struct {
        const char *other, *endless;
        size_t axis;
        double lower, upper;
    } cases[] = {
        {"z = x^2 + y^2", "x = 1", 2, 0, 50},
        {"z = x^2 + y^2", "y = x^2", 2, 0, 50},
        {"z = x^2 + y^2", "r = 2", 2, 0, 50},
        {"z = x^2 + y^2", "x^2 + y^2 = 4", 2, 0, 50},
        {"z = x^2 + y^2", "x = 1\nv-range = 3:4", 2, 3, 4},
        {"z = 20 + x y", "x + y + z = 22", 2, -5, 45},
        {"z = x^2 + y^2", "x^2 + y^2 = z^2", 2, -5, 50},
        {"z = 3x", "y = 0", 2, -15, 15},
        {"(8 cos u, 8 sin u, v)", "z = 1", 0, -8, 8},
        // A graph keeps its ranges, a point is too small to give any, and a plane is not lost beside the
        // rest.
        {"(cos u, sin u, v)", "z = x y", 0, -5, 5},
        {"(1, 2, 3)", "z = x", 0, -5, 5},
        {"(cos u, sin u, v/9)", "x + y + z = 6", 0, -5, 5},
    };
    for (size_t k = 0; k < 2 * COUNT_OF(cases); k++) {
        const size_t place = k % 2;
        const char *formulas[2] = {cases[k / 2].endless, cases[k / 2].other};
        char keys[200];
        (void)snprintf(keys, sizeof keys, "[a]\nformula = %s\n[b]\nformula = %s\n", formulas[place],
                       formulas[!place]);
        plot(keys);
        assert_ok(model_frame(&made.model, NULL, &test_error)); // as each picture does
        check_side(&made.model.shapes[place].extent->box, cases[k / 2].axis, cases[k / 2].lower,
                   cases[k / 2].upper);
        const vec3 shown = box_shown_size(&made.model.box);
        require(shown.z <= 1.25 * fmax(shown.x, shown.y));
    }
}

static void a_function_with_a_small_domain_gets_ranges_that_hold_it(void **state) {
    (void)state;
    plot("formula = sqrt(1 - (x - 2)^2 - y^2)\n");
    check_side(&made.model.box, 0, 0.9, 3.1);
    check_side(&made.model.box, 1, -1.1, 1.1);
    require(made.model.box.scale.z == made.model.box.scale.x);
    plot("formula = sqrt(1 - x^2 - y^2)\nx-range = -3:3\n");
    check_side(&made.model.box, 0, -3, 3);
    plot("formula = sqrt(x)\n");
    check_side(&made.model.box, 0, -5, 5);
}

static void a_plane_curve_is_framed_by_its_part_between_the_walls(void **state) {
    (void)state;
    plot("formula = r(t) = <t, exp(t)>\nx-range = -3:3\nview = top\n");
    check_side(&made.model.box, 1, 1, exp(3));
    const vec3 shown = box_shown_size(&made.model.box);
    require(shown.y > shown.x / 2 && shown.y < shown.x);
    plot("formula = r(t) = <cos t, 3 sin t>\nview = top\n");
    require(made.model.box.scale.y == made.model.box.scale.x);
}

static void the_map_of_an_implicit_object_spans_its_heights(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        double lower, upper;
    } cases[] = {{"formula = x^2 + y^2 <= z <= 4\n", 0, 4},
                 {"formula = x^2 + y^2 + z^2 = 36\n", -6, 6},
                 {"formula = x + y + 10z < 0\n", -5, 1},
                 {"formula = x^2 + y^2 + z^2 = 1\nz-range = -3:2\n", -3, 2}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        plot(cases[k].keys);
        const double *range = made.model.shapes->value_range;
        if (!(fabs(range[0] - cases[k].lower) < 0.13 && fabs(range[1] - cases[k].upper) < 0.13))
            test_fail("%s spans %g:%g", cases[k].keys, range[0], range[1]);
    }
}

static void only_a_colour_map_from_the_top_starts_unlit(void **state) {
    (void)state;
    static const char *const lit[] = {"formula = x y\n", "formula = x y\nview = front\n",
                                      "formula = x y\nview = top\ncolor = red\n",
                                      "formula = x y\nview = top\nlighting = on\n"};
    for (size_t k = 0; k < COUNT_OF(lit); k++) {
        plot(lit[k]);
        require(made.shot.look.shading.is_lit);
    }
    plot("view = top\n[a]\nformula = x y\n[b]\nformula = (-y, x)\n");
    require(!made.shot.look.shading.is_lit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_never_collide_and_are_never_cropped),
        cmocka_unit_test(an_axis_seen_end_on_has_no_labels),
        cmocka_unit_test(numbers_and_labels_stand_at_their_places),
        cmocka_unit_test(the_legend_names_objects_and_spans_the_map),
        cmocka_unit_test(a_lone_point_has_three_axes),
        cmocka_unit_test(endless_objects_fill_the_box_of_the_others),
        cmocka_unit_test(a_function_with_a_small_domain_gets_ranges_that_hold_it),
        cmocka_unit_test(a_plane_curve_is_framed_by_its_part_between_the_walls),
        cmocka_unit_test(the_map_of_an_implicit_object_spans_its_heights),
        cmocka_unit_test(only_a_colour_map_from_the_top_starts_unlit),
        cmocka_unit_test(an_orbit_keeps_its_distance),
        cmocka_unit_test(markup_raises_lowers_and_leaves_plain_text_alone),
    };
    return cmocka_run_group_tests(tests, NULL, forget);
}
