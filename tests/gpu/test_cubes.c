// Every renderer draws the cubes where a ray caster in doubles finds them, and all draw the same picture.
#include "api/live.h"
#include "api/renderer.h"
#include "api/surface.h"
#include "core/number.h"
#include "support/picture.h"

#include <stdlib.h>

typedef struct way {
    wg_method method;
    wg_source source;
} way;

static const way ways[] = {{WG_METHOD_PLAIN, WG_SOURCE_AUTO},
                           {WG_METHOD_INSTANCED, WG_SOURCE_AUTO},
                           {WG_METHOD_COMPUTE, WG_SOURCE_STORED},
                           {WG_METHOD_COMPUTE, WG_SOURCE_FUSED},
                           {WG_METHOD_COMPUTE, WG_SOURCE_DESCENT}};

static const vec3 y_up = {.at = {0, 1, 0}};

static picture draw_by(studio *studio, wg_surface *surface, wg_picture_desc desc, way way) {
    desc.method = way.method;
    desc.source = way.source;
    return draw(studio, surface, &desc);
}

// A square of the wave's cubes.
typedef struct wave_part {
    uint32_t resolution, first_i, first_j, side;
} wave_part;

typedef struct sighting {
    double depth;
    vec3 centre;
    int axis;
} sighting;

static vec3 wave_point(uint32_t resolution, uint32_t i, uint32_t j) {
    const double u = i * (2.0 / resolution) - 1;
    const double v = j * (2.0 / resolution) - 1;
    return vec3_of(u, sin(M_PI * (u + v + 0.25)), v);
}

static sighting cast(const wave_part *part, const wg_picture_desc *view, size_t pixel) {
    const div_t place = div((int)pixel, (int)view->width);
    const vec3 direction = ray_direction(view, y_up, place.rem + 0.5, place.quot + 0.5);
    sighting nearest = {.depth = INFINITY};
    for (uint32_t k = 0; k < part->side * part->side; k++) {
        sighting seen = {.centre = wave_point(part->resolution, part->first_i + k % part->side,
                                              part->first_j + k / part->side)};
        seen.depth =
            ray_enters_cube(vec3_load(view->eye), direction, seen.centre, 2.0 / part->resolution, &seen.axis);
        if (seen.depth < nearest.depth)
            nearest = seen;
    }
    return nearest;
}

static double to_linear(double c) {
    return c < 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4);
}

// Whatever the light, it scales a colour's channels alike; and it is the same for all faces that look one
// way.
static bool shows(const uint8_t pixel[4], const sighting *seen, double light_on_face[3]) {
    if (isinf(seen->depth) || pixel[3] == 0)
        return isinf(seen->depth) && pixel[3] == 0;
    double expected[3];
    double sum = 0;
    double lit_sum = 0;
    for (size_t k = 0; k < 3; k++) {
        expected[k] = to_linear(seen->centre.at[k] / 2 + 0.5);
        sum += expected[k];
        lit_sum += to_linear(pixel[k] / 255.0);
    }
    double *light = &light_on_face[seen->axis];
    if (*light == 0 && sum > 0.3)
        *light = lit_sum / sum;
    for (size_t k = 0; k < 3 && *light > 0; k++)
        if (fabs(to_linear(pixel[k] / 255.0) - *light * expected[k]) > 0.004 + 0.04 * *light * expected[k])
            return false;
    return true;
}

static double share_as_cast(const wave_part *part, const wg_picture_desc *view, picture drawn) {
    double light_on_face[3] = {0};
    size_t agreeing = 0;
    size_t covered = 0;
    // From the middle outward, so that the first pixel of each face is unlikely to lie on an edge.
    const size_t count = (size_t)drawn.width * drawn.height;
    for (size_t n = 0; n < count; n++) {
        const size_t k = (n * 7919 + count / 2) % count;
        const sighting seen = cast(part, view, k);
        if (isinf(seen.depth) && drawn.pixels[k][3] == 0)
            continue;
        covered++;
        agreeing += shows(drawn.pixels[k], &seen, light_on_face);
    }
    free(drawn.pixels);
    require(covered > 1000);
    assert_true(light_on_face[1] > 1.2 * light_on_face[2] && light_on_face[2] > 1.2 * light_on_face[0]);
    return (double)agreeing / (double)covered;
}

static void cubes_land_where_arithmetic_projects_them(void **state) {
    const wg_picture_desc view = standard_view(161, 120);
    wg_surface *surface = make_surface("wave", 9);
    for (size_t k = 0; k < COUNT_OF(ways); k++)
        assert_at_least(
            share_as_cast(&(wave_part){9, 0, 0, 9}, &view, draw_by(*state, surface, view, ways[k])), 0.997);
    wg_surface_destroy(surface);
}

// A float is good to a thirtieth of such a cube's edge, which moves some edges by a pixel.
static void a_trillion_cubes_end_in_single_ones(void **state) {
    const uint32_t i = 700001;
    const uint32_t j = 218005;
    const double edge = 2.0 / WG_MAX_RESOLUTION;
    const vec3 target = wave_point(WG_MAX_RESOLUTION, i, j);
    const vec3 eye = vec3_add(target, vec3_scale(vec3_of(-2, 9, -3), edge));
    wg_picture_desc view = standard_view(96, 64);
    view.eye = eye.at;
    view.target = target.at;
    wg_surface *surface = make_surface("wave", WG_MAX_RESOLUTION);
    const picture drawn = draw(*state, surface, &view);
    shot_desc watched;
    assert_ok(surface_take_picture(surface, &view, &watched, &test_error));
    watched.is_watched = true;
    assert_ok(model_render(((studio *)*state)->renderer, &surface->base.model, &watched, NULL, NULL, 0,
                           &test_error));
    size_t right = 0;
    for (size_t k = 0; k < (size_t)96 * 64; k += 5) {
        const sighting seen = cast(&(wave_part){WG_MAX_RESOLUTION, i - 20, j - 20, 40}, &view, k);
        bool found = false;
        vec3 point;
        assert_ok(live_pick(((studio *)*state)->renderer, (uint32_t)k % 96, (uint32_t)k / 96, &found, &point,
                            &test_error));
        const vec3 off = vec3_sub(point, seen.centre);
        const bool on_cube = fmax(fabs(off.x), fmax(fabs(off.y), fabs(off.z))) < 0.6 * edge;
        right += isinf(seen.depth) ? drawn.pixels[k][3] == 0 : drawn.pixels[k][3] > 0 && found && on_cube;
    }
    assert_at_least((double)right / (96 * 64 / 5.0), 0.96);
    assert_at_least((double)covered_pixels(&drawn), 96 * 64 / 4.0);
    free(drawn.pixels);
    wg_surface_destroy(surface);
}

// Cubes that touch hide each other's sides, however small they are.
static void a_plane_of_tiny_cubes_shows_only_tops(void **state) {
    const uint32_t resolutions[] = {16, 1000000, WG_MAX_RESOLUTION};
    wg_picture_desc view = standard_view(160, 90);
    view.color = "(1, 1, 1)";
    view.fov = 7;
    wg_surface *surface = make_surface("y = 0.1", 1);
    for (size_t k = 1; k < COUNT_OF(resolutions); k++) {
        assert_ok(wg_surface_set_resolution(surface, resolutions[0], &test_error));
        const picture coarse = draw(*state, surface, &view);
        assert_ok(wg_surface_set_resolution(surface, resolutions[k], &test_error));
        assert_at_least(matching_share(coarse, draw(*state, surface, &view), 0), 0.99);
    }
    wg_surface_destroy(surface);
}

static void renderers_agree_from_above_below_and_inside(void **state) {
    const struct {
        const char *function;
        double eye[3];
    } views[] = {
        {"wave", {0.4, 4, 0.3}},      {"wave", {-2, -3, 1.5}},
        {"sphere", {0.2, 0.1, -0.3}}, {"wave", {-0.24, 0.01, 0.02}}, // in a cube
        {"wave", {0.3, 1.03, -0.1}}, // skimming them, so that some cross the near plane
    };
    for (size_t v = 0; v < COUNT_OF(views); v++) {
        wg_surface *surface = make_surface(views[v].function, 40);
        wg_picture_desc view = standard_view(160, 120);
        view.eye = views[v].eye;
        view.fov = 90;
        for (size_t k = 1; k < COUNT_OF(ways); k++)
            assert_at_least(matching_share(draw_by(*state, surface, view, ways[0]),
                                           draw_by(*state, surface, view, ways[k]), 1),
                            0.995);
        wg_surface_destroy(surface);
    }
}

static void compute_matches_plain_in_the_standard_view(void **state) {
    const wg_picture_desc view = standard_view(1920, 1080);
    for (uint32_t resolution = 200; resolution <= 1000; resolution += 800) {
        wg_surface *surface = make_surface("wave", resolution);
        const double share =
            matching_share(draw_by(*state, surface, view, ways[0]),
                           draw_by(*state, surface, view, (way){WG_METHOD_COMPUTE, WG_SOURCE_AUTO}), 1);
        print_message("N = %u: %.3f%% match\n", resolution, 100 * share);
        assert_at_least(share, resolution == 200 ? 0.995 : 0.99);
        wg_surface_destroy(surface);
    }
}

// The limit cuts the points into bands, and the compute renderer's picture into strips.
static void bands_and_strips_leave_no_seams(void **state) {
    studio *whole = *state;
    studio *cut = NULL;
    studio_open((void **)&cut);
    cut->gpu->limits.maxStorageBufferRange = 600000;
    wg_surface *surface = make_surface("ripple", 330);
    wg_picture_desc view = standard_view(400, 300);
    view.color = "(u, v, 1)";
    for (view.style = WG_STYLE_CUBES; view.style <= WG_STYLE_SURFACE; view.style++)
        for (size_t k = 1; k <= 2; k++)
            assert_at_least(matching_share(draw_by(whole, surface, view, ways[k]),
                                           draw_by(cut, surface, view, ways[k]), 0),
                            1);
    view.evaluation = WG_EVALUATE_READBACK;
    view.style = WG_STYLE_CUBES;
    assert_at_least(
        matching_share(draw_by(whole, surface, view, ways[2]), draw_by(cut, surface, view, ways[2]), 0), 1);
    wg_surface_destroy(surface);
    assert_int_equal(studio_close((void **)&cut), 0);
}

static void every_evaluation_draws_the_same_and_leaves_out_holes(void **state) {
    wg_surface *surface = make_surface("y = sqrt(0.6 - x^2 - z^2) sin(t)", 41);
    wg_picture_desc view = standard_view(200, 150);
    for (size_t k = 0; k < 3; k++) {
        view.evaluation = WG_EVALUATE_GPU;
        const picture on_gpu = draw_by(*state, surface, view, ways[3]);
        view.evaluation = (wg_evaluation)k;
        assert_at_least(matching_share(on_gpu, draw_by(*state, surface, view, ways[k]), 1), 0.99);
    }
    wg_surface_destroy(surface);
}

static wg_picture_stats stats_after(studio *studio, wg_surface *surface, const wg_picture_desc *view) {
    wg_picture_stats stats = {.struct_size = sizeof stats};
    assert_ok(wg_render(studio->renderer, surface, view, NULL, 0, &test_error));
    assert_ok(wg_renderer_stats(studio->renderer, &stats, &test_error));
    return stats;
}

static void the_default_is_one_pass_one_draw_and_no_allocation(void **state) {
    wg_surface *surface = make_surface("wave", 100);
    wg_picture_desc view = standard_view(64, 64);
    const wg_picture_stats first = stats_after(*state, surface, &view);
    view.time = 1;
    const wg_picture_stats second = stats_after(*state, surface, &view);
    assert_int_equal(second.method, WG_METHOD_INSTANCED);
    assert_int_equal(second.groups, 13 * 13);
    assert_int_equal(second.allocations, first.allocations);

    assert_ok(wg_surface_set_resolution(surface, 200, &test_error));
    const uint64_t more =
        stats_after(*state, surface, &view).device_memory_bytes - second.device_memory_bytes;
    assert_near((double)more, 12.0 * (200 * 200 - 100 * 100), 256);
    wg_surface_destroy(surface);
}

static void a_lower_resolution_leaves_no_stale_cubes(void **state) {
    wg_surface *surface = make_surface("wave", 7);
    const wg_picture_desc view = standard_view(100, 100);
    const picture before = draw(*state, surface, &view);
    assert_ok(wg_surface_set_resolution(surface, 60, &test_error));
    free(draw(*state, surface, &view).pixels);
    assert_ok(wg_surface_set_resolution(surface, 7, &test_error));
    assert_at_least(matching_share(before, draw(*state, surface, &view), 0), 1);
    wg_surface_destroy(surface);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(cubes_land_where_arithmetic_projects_them),
        STUDIO_TEST(a_trillion_cubes_end_in_single_ones),
        STUDIO_TEST(a_plane_of_tiny_cubes_shows_only_tops),
        STUDIO_TEST(renderers_agree_from_above_below_and_inside),
        STUDIO_TEST(compute_matches_plain_in_the_standard_view),
        STUDIO_TEST(bands_and_strips_leave_no_seams),
        STUDIO_TEST(every_evaluation_draws_the_same_and_leaves_out_holes),
        STUDIO_TEST(the_default_is_one_pass_one_draw_and_no_allocation),
        STUDIO_TEST(a_lower_resolution_leaves_no_stale_cubes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
