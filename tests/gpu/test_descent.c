// The descent loses no cube that visiting every one would find.
#include "api/context.h"
#include "api/surface.h"
#include "core/number.h"
#include "support/picture.h"

#include <stdlib.h>

// A real GPU can afford to visit four billion cubes at full size.
static bool is_roomy(const studio *studio) {
    return !gpu_is_software(studio->gpu);
}

static void check_sources_agree(studio *studio, wg_surface *surface, wg_picture_desc view, const char *name) {
    view.source = WG_SOURCE_FUSED;
    const picture fused = draw(studio, surface, &view);
    view.source = WG_SOURCE_DESCENT;
    const double share = matching_share(fused, draw(studio, surface, &view), 0);
    print_message("%.4f%% match: %s\n", 100 * share, name);
    assert_at_least(share, 1);
}

static void check_descent(studio *studio, wg_surface *surface, double time, const char *name) {
    wg_picture_desc view = is_roomy(studio) ? standard_view(1920, 1080) : standard_view(160, 120);
    view.time = time;
    assert_ok(wg_surface_set_resolution(surface, is_roomy(studio) ? 65536 : 4096, &test_error));
    check_sources_agree(studio, surface, view, name);
    wg_surface_destroy(surface);
}

static void descent_matches_fused_for_the_basic_functions(void **state) {
    for (size_t k = 0; k < 5; k++)
        check_descent(*state, make_surface(wg_function_name(k), 1), 0.25, wg_function_name(k));
    const wg_surface_desc desc = {.struct_size = sizeof desc, .function = "ripple", .morph = WG_MORPH_CYCLE};
    wg_surface *morph = NULL;
    assert_ok(wg_surface_create(&desc, &morph, &test_error));
    check_descent(*state, morph, 1.4, "morph");
}

static void descent_matches_fused_for_rough_formulas(void **state) {
    const char *formulas[] = {
        "y = floor(3x + z)/4 + mod(2z, 0.7)/2",        "y = 0.05/(x - 0.3z) + tan(2z)/20",
        "y = sqrt(0.8 - x^2 - z^2) + ln(abs(x))/9",    "y = x z > 0.1 ? 0.5 : atan2(z, x)/4",
        "(u + sign(v)/4, v cos(3u), fract(2u + v)/2)",
    };
    for (size_t k = 0; k < COUNT_OF(formulas); k++)
        check_descent(*state, make_surface(formulas[k], 1), 0.25, formulas[k]);
}

static void descent_matches_fused_for_huge_and_tiny_values_and_for_loops(void **state) {
    const char *formulas[] = {"z = y exp(42.5(x + 1))",
                              "z = 1e31 x y",
                              "z = 1e-28 x y",
                              "z = besselj(2, 9r) cos(2θ)",
                              "z = min(abs(gamma(3x + 2iy)), 4)",
                              "z = sum(sin(k(3x + y))/k, k, 1, 100)"};
    for (size_t k = 0; k < COUNT_OF(formulas); k++) {
        wg_surface *surface = make_surface(formulas[k], is_roomy(*state) ? 16384 : k < 3 ? 1000 : 400);
        wg_picture_desc view = standard_view(96, 64);
        view.eye = view.target = NULL;
        const picture drawn = draw(*state, surface, &view);
        assert_at_least((double)covered_pixels(&drawn), 100);
        free(drawn.pixels);
        check_sources_agree(*state, surface, view, formulas[k]);
        wg_surface_destroy(surface);
    }
}

static void descent_matches_fused_close_up_with_shadows_and_as_a_sheet(void **state) {
    wg_surface *surface = make_surface("wave", is_roomy(*state) ? 16001 : 1201);
    surface->base.scene.look.shading.is_exact = true;
    wg_picture_desc view = standard_view(128, 96);
    view.eye = (const double[]){0.3, 1.01, -0.1};
    view.fov = 100;
    view.samples = 2;
    view.no_shadows = false;
    check_sources_agree(*state, surface, view, "skimming");
    view.style = WG_STYLE_SURFACE;
    view.samples = 1;
    assert_ok(wg_surface_set_resolution(surface, is_roomy(*state) ? 16001 : 700, &test_error));
    check_sources_agree(*state, surface, view, "sheet");
    wg_surface_destroy(surface);
}

static void the_same_scene_gives_the_same_bytes_without_64_bit_atomics_too(void **state) {
    studio *studio = *state;
    wg_surface *surface = make_surface("torus", 1);
    const wg_picture_desc view = standard_view(160, 120);
    const uint32_t resolutions[] = {12, 300, WG_MAX_RESOLUTION};
    require(studio->gpu->info.has_atomics64);
    for (size_t k = 0; k < COUNT_OF(resolutions); k++) {
        assert_ok(wg_surface_set_resolution(surface, resolutions[k], &test_error));
        wg_picture_desc desc = view;
        desc.method = WG_METHOD_COMPUTE;
        studio->gpu->info.has_atomics64 = true;
        assert_at_least(matching_share(draw(studio, surface, &desc), draw(studio, surface, &desc), 0), 1);
        const picture with = draw(studio, surface, &desc);
        studio->gpu->info.has_atomics64 = false;
        assert_at_least(matching_share(with, draw(studio, surface, &desc), 0), 1);
    }
    wg_surface_destroy(surface);
}

static uint32_t pieces_drawn(const studio *studio) {
    wg_picture_stats stats = {.struct_size = sizeof stats};
    assert_ok(wg_renderer_stats(studio->renderer, &stats, &test_error));
    return stats.pieces;
}

// Treating the device as a discrete one makes a frame one batch, so the overflow is found late.
static void noise_overflows_the_queues_and_loses_nothing(void **state) {
    studio *studio = *state;
    wg_surface *surface = make_surface("y = fract(9871.3 sin(917x + 1291z)) - 0.5", 3000);
    wg_picture_desc view = standard_view(160, 120);
    view.samples = 2;
    check_sources_agree(studio, surface, view, "noise");
    assert_true(pieces_drawn(studio) > 1);
    studio->gpu->info.kind = WG_DEVICE_DISCRETE;
    check_sources_agree(studio, surface, view, "noise in one batch");
    wg_surface_destroy(surface);
}

// Full queues cut the grid into pieces, in a way that depends on the kind of device and on the last picture.
static void flat_patches_do_not_depend_on_the_pieces(void **state) {
    studio *studio = *state;
    wg_surface *surface = make_surface("y = sin(2x z)/2 + max(x + z - 0.5, 0) sin(900x z)/2", 3000);
    wg_picture_desc view = standard_view(96, 64);
    view.style = WG_STYLE_SURFACE;
    view.source = WG_SOURCE_DESCENT;
    studio->gpu->limits.maxStorageBufferRange = 1 << 19; // which keeps the queues short
    studio->gpu->info.kind = WG_DEVICE_SOFTWARE;
    const picture first = draw(studio, surface, &view);
    const uint32_t first_pieces = pieces_drawn(studio);
    const picture again = draw(studio, surface, &view);
    assert_true(pieces_drawn(studio) > 1 && pieces_drawn(studio) < first_pieces);
    assert_memory_equal(first.pixels, again.pixels, sizeof *first.pixels * 96 * 64);
    free(again.pixels);

    wg_surface *other = make_surface("wave", 60);
    free(draw(studio, other, &view).pixels);
    studio->gpu->info.kind = WG_DEVICE_DISCRETE;
    assert_at_least(matching_share(first, draw(studio, surface, &view), 0), 1);
    assert_true(pieces_drawn(studio) < first_pieces);
    wg_surface_destroy(other);
    wg_surface_destroy(surface);
}

static bool stop_once_told(void *user, double fraction) {
    const studio *studio = user;
    assert_true(fraction >= 0 && fraction <= 1);
    return !strstr(studio->notes, "this is slow");
}

static void a_hopeless_formula_says_so_and_can_be_left(void **state) {
    studio *studio = *state;
    wg_surface *surface = make_surface("y = sin(1e6 x z)", WG_MAX_RESOLUTION);
    wg_picture_desc view = standard_view(64, 48);
    view.progress = (wg_progress){stop_once_told, studio};
    assert_fails(wg_render(studio->renderer, surface, &view, NULL, 0, &test_error), WG_CANCELLED,
                 "cancelled");
    wg_surface_destroy(surface);

    surface = make_surface("wave", WG_MAX_RESOLUTION);
    view.progress.callback = NULL;
    const picture drawn = draw(studio, surface, &view);
    assert_at_least((double)covered_pixels(&drawn), 300);
    free(drawn.pixels);
    wg_surface_destroy(surface);
}

static void memory_does_not_grow_with_the_resolution(void **state) {
    studio *studio = *state;
    wg_surface *surface = make_surface("wave", 1);
    const wg_picture_desc view = standard_view(64, 48);
    wg_picture_stats stats[2] = {{.struct_size = sizeof stats[0]}, {.struct_size = sizeof stats[0]}};
    for (size_t k = 0; k < 2; k++) {
        assert_ok(wg_surface_set_resolution(surface, k ? WG_MAX_RESOLUTION : 4096, &test_error));
        assert_ok(wg_render(studio->renderer, surface, &view, NULL, 0, &test_error));
        assert_ok(wg_renderer_stats(studio->renderer, &stats[k], &test_error));
    }
    assert_int_equal(stats[1].source, WG_SOURCE_DESCENT);
    // The host dispatches 1,024 groups of roots and 24 to shade. The device sizes the rest, at least one row
    // of groups for the nodes and one for the rays.
    assert_true(stats[1].groups >= 1024 + 24 + 2 * 64);
    assert_int_equal(stats[1].cubes, 1099511627776);
    assert_int_equal(stats[1].device_memory_bytes, stats[0].device_memory_bytes);
    wg_surface_destroy(surface);
}

static wg_source automatic_source(studio *studio, const char *formula, uint32_t resolution) {
    wg_surface *surface = make_surface(formula, resolution);
    const wg_picture_desc view = standard_view(640, 400);
    assert_ok(wg_render(studio->renderer, surface, &view, NULL, 0, &test_error));
    wg_picture_stats stats = {.struct_size = sizeof stats};
    assert_ok(wg_renderer_stats(studio->renderer, &stats, &test_error));
    wg_surface_destroy(surface);
    return stats.source;
}

// These are 3.9 and 5.6 cubes to a pixel.
static void a_software_device_descends_sooner(void **state) {
    studio *studio = *state;
    studio->gpu->info.kind = WG_DEVICE_SOFTWARE;
    assert_int_equal(automatic_source(studio, "wave", 1000), WG_SOURCE_FUSED);
    assert_int_equal(automatic_source(studio, "wave", 1200), WG_SOURCE_DESCENT);
    assert_int_equal(automatic_source(studio, "y = besselj(1, x + z)", 1200), WG_SOURCE_FUSED);
    studio->gpu->info.kind = WG_DEVICE_DISCRETE;
    assert_int_equal(automatic_source(studio, "wave", 1200), WG_SOURCE_FUSED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(descent_matches_fused_for_the_basic_functions),
        STUDIO_TEST(descent_matches_fused_for_rough_formulas),
        STUDIO_TEST(descent_matches_fused_for_huge_and_tiny_values_and_for_loops),
        STUDIO_TEST(descent_matches_fused_close_up_with_shadows_and_as_a_sheet),
        STUDIO_TEST(the_same_scene_gives_the_same_bytes_without_64_bit_atomics_too),
        STUDIO_TEST(noise_overflows_the_queues_and_loses_nothing),
        STUDIO_TEST(flat_patches_do_not_depend_on_the_pieces),
        STUDIO_TEST(a_hopeless_formula_says_so_and_can_be_left),
        STUDIO_TEST(a_software_device_descends_sooner),
        STUDIO_TEST(memory_does_not_grow_with_the_resolution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
