// Shadows, samples, the smooth sheet, colours and axes.
#include "core/number.h"
#include "support/picture.h"

#include <stdlib.h>

static const vec3 y_up = {.at = {0, 1, 0}};
static const wg_method methods[] = {WG_METHOD_INSTANCED, WG_METHOD_COMPUTE};

// Where the ray through a pixel's centre meets the plane at a height.
static vec3 on_plane(const wg_picture_desc *view, size_t pixel, double height) {
    const div_t place = div((int)pixel, (int)view->width);
    const vec3 direction = ray_direction(view, y_up, place.rem + 0.5, place.quot + 0.5);
    return vec3_add(vec3_load(view->eye), vec3_scale(direction, (height - view->eye[1]) / direction.y));
}

// Negative inside a square.
static double beyond_square(vec3 point, double x, double z, double half_side) {
    return fmax(fabs(point.x - x), fabs(point.z - z)) - half_side;
}

// A square roof floats 0.8 above the hole that it left in a floor. The light comes from (-1, 2, 1), so the
// roof's shadow lies 0.4 toward +x and -z.
static void check_shadow(studio *studio, wg_surface *surface, wg_picture_desc view) {
    view.no_shadows = true;
    const picture lit = draw(studio, surface, &view);
    view.no_shadows = false;
    const picture shadowed = draw(studio, surface, &view);
    size_t dark = 0;
    size_t bright = 0;
    for (size_t k = 0; k < (size_t)view.width * view.height; k++) {
        const vec3 floor = on_plane(&view, k, 0);
        if (beyond_square(floor, 0, 0, 0.95) > 0 || beyond_square(floor, 0, 0, 0.3) < 0 ||
            beyond_square(on_plane(&view, k, 0.8), 0, 0, 0.3) < 0)
            continue;
        // Where two cubes meet, a rasteriser may let the odd side face through.
        if (lit.pixels[k][1] < 240)
            continue;
        const double from_shadow = beyond_square(floor, 0.4, -0.4, 0.25);
        if (from_shadow < -0.06) {
            assert_true(shadowed.pixels[k][1] < 0.75 * lit.pixels[k][1]);
            dark++;
        } else if (from_shadow > 0.06) {
            assert_int_equal(shadowed.pixels[k][1], lit.pixels[k][1]);
            bright++;
        }
    }
    assert_true(dark > 100 && bright > 3000);
    free(lit.pixels);
    free(shadowed.pixels);
}

static void a_shadow_falls_where_geometry_puts_it_and_nowhere_else(void **state) {
    wg_surface *surface = make_surface("y = max(abs(x), abs(z)) < 0.25 ? 0.8 : 0", 128);
    wg_picture_desc view = standard_view(200, 200);
    view.eye = (const double[]){0.5, 4, -0.6};
    view.color = "(1, 1, 1)";
    for (view.style = WG_STYLE_CUBES; view.style <= WG_STYLE_SURFACE; view.style++) {
        for (view.method = WG_METHOD_INSTANCED; view.method <= WG_METHOD_PLAIN; view.method++)
            check_shadow(*state, surface, view);
    }
    assert_ok(wg_surface_set_resolution(surface, WG_MAX_RESOLUTION, &test_error));
    view.style = WG_STYLE_CUBES;
    view.method = WG_METHOD_AUTO;
    check_shadow(*state, surface, view);
    wg_surface_destroy(surface);
}

static double blurred_coverage(const picture *picture, int x, int y) {
    double sum = 0;
    double weights = 0;
    for (int dy = -5; dy <= 5; dy++) {
        for (int dx = -5; dx <= 5; dx++) {
            const double weight = exp(-(dx * dx + dy * dy) / (2 * 1.5 * 1.5));
            sum += weight * picture->pixels[x + dx + (y + dy) * (int)picture->width][3] / 255;
            weights += weight;
        }
    }
    return sum / weights;
}

static double blurred_difference(const picture *reference, picture drawn) {
    double sum = 0;
    int count = 0;
    for (int y = 5; y < (int)drawn.height - 5; y++)
        for (int x = 5; x < (int)drawn.width - 5; x++, count++)
            sum += pow(blurred_coverage(reference, x, y) - blurred_coverage(&drawn, x, y), 2);
    free(drawn.pixels);
    return sqrt(sum / count);
}

// A crop of a 1280 x 720 picture, filled with the steep and gappy part of the wave.
static void the_default_samples_hide_moire(void **state) {
    wg_surface *surface = make_surface("wave", 1000);
    wg_picture_desc view = standard_view(48, 48);
    view.target = (const double[]){0.375, 0, 0.375};
    view.fov = 40.0 * 48 / 720;
    view.source = WG_SOURCE_DESCENT;
    view.samples = 256;
    const picture reference = draw(*state, surface, &view);
    view.samples = 1;
    assert_at_least(blurred_difference(&reference, draw(*state, surface, &view)), 0.02);
    view.samples = 0;
    const double difference = blurred_difference(&reference, draw(*state, surface, &view));
    print_message("%.2f%% RMS\n", 100 * difference);
    assert_near(difference, 0, 0.02);
    free(reference.pixels);
    wg_surface_destroy(surface);
}

static void samples_measure_area_alike_in_every_renderer(void **state) {
    wg_surface *surface = make_surface("y = 0", 1);
    wg_picture_desc view = standard_view(40, 40);
    view.eye = (const double[]){-1, 11, -1};
    view.target = (const double[]){-1, 0, -1};
    view.samples = 32;
    const double side = 40 / (10 * tan(20 * M_PI / 180));
    for (view.method = WG_METHOD_INSTANCED; view.method <= WG_METHOD_PLAIN; view.method++) {
        const picture drawn = draw(*state, surface, &view);
        double area = 0;
        for (size_t k = 0; k < (size_t)40 * 40; k++) {
            area += drawn.pixels[k][3] / 255.0;
            // Alpha is straight, so a partly covered pixel keeps the full colour.
            if (drawn.pixels[k][3] > 0)
                assert_near(drawn.pixels[k][1], drawn.pixels[20 + 20 * 40][1], 1);
        }
        assert_near(area, side * side, 1.5);
        free(drawn.pixels);
    }
    wg_surface_destroy(surface);

    surface = make_surface("wave", 150);
    view = standard_view(96, 64);
    view.samples = 3;
    view.method = WG_METHOD_INSTANCED;
    const picture rasterised = draw(*state, surface, &view);
    view.method = WG_METHOD_COMPUTE;
    assert_at_least(matching_share(rasterised, draw(*state, surface, &view), 1), 0.99);
    wg_surface_destroy(surface);
}

static void the_sheet_is_closed_smooth_and_alike_in_every_renderer(void **state) {
    wg_surface *ball = make_surface("(cos(pi v/2) sin(pi u), cos(pi v/2) cos(pi u), sin(pi v/2))", 60);
    wg_picture_desc view = standard_view(120, 120);
    view.style = WG_STYLE_SURFACE;
    view.color = "(0.8, 0.8, 0.8)";
    picture outside[2];
    for (size_t m = 0; m < 2; m++) {
        view.method = methods[m];
        view.eye = (const double[]){0, 0.3, -0.3}; // inside, looking at the seam and a pole
        view.fov = 120;
        const picture inside = draw(*state, ball, &view);
        assert_int_equal(covered_pixels(&inside), 120 * 120);
        free(inside.pixels);

        view.eye = (const double[]){0, -4, 0};
        view.fov = 40;
        outside[m] = draw(*state, ball, &view);
        const double radius = 60 / tan(20 * M_PI / 180) / sqrt(15);
        assert_near((double)covered_pixels(&outside[m]), M_PI * radius * radius, 40);
        for (size_t x = 45; x < 90; x++)
            assert_near(outside[m].pixels[x + (size_t)75 * 120][0],
                        outside[m].pixels[x + 1 + (size_t)75 * 120][0], 6);
    }
    assert_at_least(matching_share(outside[0], outside[1], 3), 0.99);
    wg_surface_destroy(ball);
}

// Seen along x, the two branches of 1/x leave a gap around y = 0, which a bridge would fill.
static void the_sheet_is_open_at_holes_jumps_and_poles(void **state) {
    const char *formulas[] = {"y = 0.2/(x - 0.013)", "y = x > 0.01 ? x/2 + 0.3 : x/2 - 0.3",
                              "y = x + 0 sqrt(x^2 - 0.05)"};
    wg_picture_desc view = standard_view(61, 61);
    view.style = WG_STYLE_SURFACE;
    view.eye = (const double[]){6, 0, 0};
    view.fov = 12;
    for (size_t k = 0; k < 2 * COUNT_OF(formulas); k++) {
        wg_surface *surface = make_surface(formulas[k / 2], 50);
        view.method = methods[k % 2];
        const picture drawn = draw(*state, surface, &view);
        assert_int_equal(drawn.pixels[30 + 30 * 61][3], 0);
        assert_int_equal(drawn.pixels[30 + 3 * 61][3], 255);
        assert_int_equal(drawn.pixels[30 + 57 * 61][3], 255);
        free(drawn.pixels);
        wg_surface_destroy(surface);
    }
}

static void check_colors_alike(studio *studio, wg_surface *surface, const char *color, const char *same) {
    wg_picture_desc view = standard_view(100, 80);
    for (size_t k = 0; k < 4; k++) {
        view.method = methods[k % 2];
        view.style = k < 2 ? WG_STYLE_CUBES : WG_STYLE_SURFACE;
        view.color = color;
        const picture first = draw(studio, surface, &view);
        view.color = same;
        assert_at_least(matching_share(first, draw(studio, surface, &view), 2), 0.995);
    }
}

static void colors_follow_position_maps_and_formulas(void **state) {
    wg_surface *surface = make_surface("wave", 30);
    check_colors_alike(*state, surface, "position", "(u/2 + 2t, y/2 + 0.5, (v + z)/4 + 0.5)");
    wg_surface_destroy(surface);
    // Viridis runs from #440154 to #FDE725.
    surface = make_surface("y = x > 0.01 ? 0.5 : -0.5", 30);
    check_colors_alike(*state, surface, "Viridis",
                       "k = y > 0; (mix(68, 253, k)/255, mix(1, 231, k)/255, mix(84, 37, k)/255)");
    wg_picture_desc view = standard_view(8, 8);
    view.color = "viridus";
    assert_fails(wg_check_picture(surface, &view, &test_error), WG_BAD_INPUT, "Did you mean 'viridis'");
    wg_surface_destroy(surface);
}

static bool has_ink_near(const picture *picture, const wg_picture_desc *view, vec3 point) {
    const vec3 toward = vec3_unit(vec3_sub(point, vec3_load(view->eye)));
    for (size_t k = 0; k < (size_t)view->width * view->height; k++) {
        const div_t place = div((int)k, (int)view->width);
        const vec3 ray = vec3_unit(ray_direction(view, y_up, place.rem + 0.5, place.quot + 0.5));
        if (picture->pixels[k][3] > 60 && vec3_length(vec3_sub(ray, toward)) < 0.003)
            return true;
    }
    return false;
}

// The top of viridis is #FDE725, and the surface does not reach the picture's last eighth.
static bool has_yellow_at_right(const picture *picture, const wg_picture_desc *view) {
    for (size_t k = 0; k < (size_t)view->width * view->height; k++)
        if (k % view->width > view->width * 7 / 8 && picture->pixels[k][0] > 0xFD - 8 &&
            abs(picture->pixels[k][1] - 0xE7) <= 8 && picture->pixels[k][2] < 0x25 + 8)
            return true;
    return false;
}

static void axes_box_the_surface_and_a_map_gets_a_legend(void **state) {
    wg_surface *surface = make_surface("ripple", 20);
    wg_surface_info info = {.struct_size = sizeof info};
    assert_ok(wg_surface_describe(NULL, surface, &info, &test_error));
    wg_picture_desc view = standard_view(480, 270);
    view.color = "viridis";
    for (size_t k = 0; k < 4; k++) {
        view.method = methods[k / 2];
        view.axes = k % 2;
        const picture drawn = draw(*state, surface, &view);
        assert_int_equal(has_ink_near(&drawn, &view, vec3_of(-1, info.upper[1], -1)), view.axes);
        assert_int_equal(has_ink_near(&drawn, &view, vec3_of(1, info.lower[1], -1)), view.axes);
        assert_int_equal(has_yellow_at_right(&drawn, &view), view.axes);
        free(drawn.pixels);
    }
    wg_surface_destroy(surface);
}

static void the_camera_frames_any_size_and_place(void **state) {
    const char *formulas[] = {"(u/2000, v/2000 + 0.01, sin(3u)/3000)", "(5e5 u + 3e6, 5e5 v, 2e5 u v)",
                              "z = 1/x", "z = 1e9 sin(3x + t)", "z = exp(-900(x^2 + y^2))"};
    const wg_picture_desc view = {.struct_size = sizeof view,
                                  .width = 64,
                                  .height = 64,
                                  .samples = 1,
                                  .no_shadows = true,
                                  .background = WG_BACKGROUND_TRANSPARENT};
    for (size_t k = 0; k < COUNT_OF(formulas); k++) {
        wg_surface *surface = make_surface(formulas[k], 50);
        const picture drawn = draw(*state, surface, &view);
        assert_in_range(covered_pixels(&drawn), 64 * 64 / 10, 64 * 64 * 7 / 10);
        free(drawn.pixels);
        wg_surface_destroy(surface);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_shadow_falls_where_geometry_puts_it_and_nowhere_else),
        STUDIO_TEST(the_default_samples_hide_moire),
        STUDIO_TEST(samples_measure_area_alike_in_every_renderer),
        STUDIO_TEST(the_sheet_is_closed_smooth_and_alike_in_every_renderer),
        STUDIO_TEST(the_sheet_is_open_at_holes_jumps_and_poles),
        STUDIO_TEST(colors_follow_position_maps_and_formulas),
        STUDIO_TEST(axes_box_the_surface_and_a_map_gets_a_legend),
        STUDIO_TEST(the_camera_frames_any_size_and_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
