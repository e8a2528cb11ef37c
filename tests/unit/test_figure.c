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
            const int rise = read.styles[from].rise;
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_never_collide_and_are_never_cropped),
        cmocka_unit_test(an_axis_seen_end_on_has_no_labels),
        cmocka_unit_test(numbers_and_labels_stand_at_their_places),
        cmocka_unit_test(the_legend_names_objects_and_spans_the_map),
        cmocka_unit_test(a_lone_point_has_three_axes),
        cmocka_unit_test(an_orbit_keeps_its_distance),
        cmocka_unit_test(markup_raises_lowers_and_leaves_plain_text_alone),
    };
    return cmocka_run_group_tests(tests, NULL, forget);
}
