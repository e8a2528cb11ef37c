// The evaluation pass against plain arithmetic, and validation against faults that it must catch.
#include "api/context.h"
#include "core/embedded.h"
#include "core/number.h"
#include "grid/grid.h"
#include "support/picture.h"

#include <dlfcn.h>
#include <stdlib.h>

static bool drops_partial_groups;

// Takes the place of the loader's function, to stand in for a host that dispatches N / 8 rounded down.
VKAPI_ATTR void VKAPI_CALL vkCmdDispatch(VkCommandBuffer commandBuffer, uint32_t groupCountX,
                                         uint32_t groupCountY, uint32_t groupCountZ) {
    PFN_vkCmdDispatch real = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "vkCmdDispatch");
    real(commandBuffer, groupCountX - drops_partial_groups, groupCountY - drops_partial_groups, groupCountZ);
}

static float *evaluate(studio *studio, wg_surface *surface, uint32_t resolution, double time,
                       wg_evaluation where) {
    const size_t count = (size_t)3 * resolution * resolution;
    float *points = malloc(count * sizeof *points);
    require(points);
    const wg_evaluate_desc desc = {.struct_size = sizeof desc, .time = time, .evaluation = where};
    assert_ok(wg_evaluate(studio->context, surface, &desc, points, count, &test_error));
    return points;
}

static void check_wave(studio *studio, const char *source, uint32_t n, double time, wg_evaluation where) {
    wg_surface *surface = make_surface(source, n);
    float *points = evaluate(studio, surface, n, time, where);
    for (uint32_t j = 0; j < n; j++) {
        for (uint32_t i = 0; i < n; i++) {
            const double u = i * (2.0 / n) - 1;
            const double v = j * (2.0 / n) - 1;
            const float *point = points + (size_t)3 * (i + j * n);
            assert_near(point[0], u, 1e-6);
            assert_near(point[1], sin(M_PI * (u + v + time)), 1e-5);
            assert_near(point[2], v, 1e-6);
        }
    }
    free(points);
    wg_surface_destroy(surface);
}

static void the_wave_is_right_at_any_resolution_and_time(void **state) {
    const uint32_t resolutions[] = {1, 7, 8, 9, 200, 1001};
    for (size_t k = 0; k < COUNT_OF(resolutions); k++) {
        check_wave(*state, "wave", resolutions[k], 0.25, WG_EVALUATE_GPU);
        check_wave(*state, "wave", resolutions[k], 1000000.3, WG_EVALUATE_GPU);
        check_wave(*state, "y = sin(pi (x + z + t))", resolutions[k], -1000000.3, WG_EVALUATE_GPU);
    }
    check_wave(*state, "wave", 9, 0.25, WG_EVALUATE_READBACK);
    check_wave(*state, "wave", 9, 0.25, WG_EVALUATE_CPU);
}

static wg_validation validate(studio *studio, const char *source, uint32_t resolution, double tolerance) {
    wg_surface *surface = make_surface(source, resolution);
    const wg_validate_desc desc = {.struct_size = sizeof desc, .time = 0.25, .tolerance = tolerance};
    wg_validation result = {.struct_size = sizeof result};
    assert_ok(wg_validate(studio->context, surface, &desc, &result, &test_error));
    wg_surface_destroy(surface);
    return result;
}

static void a_small_binding_limit_changes_nothing(void **state) {
    studio *studio = *state;
    studio->gpu->limits.maxStorageBufferRange = 30000;
    check_wave(studio, "wave", 201, 0.25, WG_EVALUATE_GPU);
    const wg_validation result = validate(studio, "torus", 201, 0);
    assert_true(result.passed);
    assert_int_equal(result.points, 201 * 201);
    assert_true(studio->context->grid->scratch.size <= 30000);
}

static void sampling_and_ranges_place_the_points(void **state) {
    const struct {
        wg_sampling sampling;
        double u[4];
    } cases[] = {{WG_SAMPLING_START, {2, 5, 8, 11}},
                 {WG_SAMPLING_CENTER, {3.5, 6.5, 9.5, 12.5}},
                 {WG_SAMPLING_ENDS, {2, 6, 10, 14}}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const wg_surface_desc desc = {.struct_size = sizeof desc,
                                      .formula = "z = x - y",
                                      .resolution = 4,
                                      .u_range = {2, 14},
                                      .v_range = {-2, -14},
                                      .sampling = cases[k].sampling};
        wg_surface *surface = NULL;
        assert_ok(wg_surface_create(&desc, &surface, &test_error));
        float *points = evaluate(*state, surface, 4, 0, WG_EVALUATE_GPU);
        for (size_t n = 0; n < 16; n++) {
            assert_near(points[3 * n], cases[k].u[n % 4], 0);
            assert_near(points[3 * n + 1], -cases[k].u[n / 4], 0);
            assert_near(points[3 * n + 2], cases[k].u[n % 4] + cases[k].u[n / 4], 0);
        }
        free(points);
        wg_surface_destroy(surface);
    }
}

static void zero_and_the_ends_are_hit_exactly(void **state) {
    for (uint32_t n = 6; n < 300; n += 14) {
        wg_surface *surface = make_surface("z = sqrt(1 - x^2) + 1/y", n);
        float *points = evaluate(*state, surface, n, 0, WG_EVALUATE_GPU);
        for (uint32_t k = 0; k < n * n; k++)
            assert_int_equal(isnan(points[(size_t)3 * k]) != 0, k / n == n / 2);
        free(points);
        wg_surface_destroy(surface);
    }
}

// Puts an edited copy of wave.comp in the real one's place.
static void break_wave_shader(studio *studio, const char *original, const char *replacement) {
    const char *source = embedded_find("shaders/wave.comp")->data;
    const char *place = strstr(source, original);
    require(place);
    text edited = {0};
    text spirv = {0};
    text_printf(&edited, "%.*s%s%s", (int)(place - source), source, replacement, place + strlen(original));
    assert_ok(
        shader_compile(&(shader_desc){.path = "wave.comp", .source = edited.data}, &spirv, &test_error));
    const gpu_layout layout = {2, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};
    gpu_pipeline *wave = &studio->context->grid->wave;
    gpu_pipeline_destroy(studio->gpu, wave);
    assert_ok(gpu_compute_create(studio->gpu,
                                 &(gpu_compute_desc){.shader = gpu_spirv_of(&spirv), .layout = &layout}, wave,
                                 &test_error));
    text_free(&edited);
    text_free(&spirv);
}

static void a_wrong_shader_fails(void **state) {
    assert_true(validate(*state, "wave", 20, 0).passed);
    break_wave_shader(*state, "= v;", "= v + (i == 3 && j == 5 ? 3e-5 : 0.0);");
    const wg_validation result = validate(*state, "wave", 20, 0);
    assert_false(result.passed);
    assert_int_equal(result.wrong, 1);
    assert_int_equal(result.worst_index[0], 3);
    assert_int_equal(result.worst_index[1], 5);
    assert_near(result.worst_cpu[2], -0.5, 1e-15);
    assert_near(result.worst_gpu[2], -0.49997, 1e-6);
    assert_near(result.max_error, 3e-5, 1e-6);
}

static void a_write_past_the_end_fails(void **state) {
    break_wave_shader(*state, "|| j >= pass.rows", "");
    const wg_validation result = validate(*state, "wave", 9, 0);
    assert_false(result.passed);
    assert_true(result.overruns > 0);
    assert_int_equal(result.wrong, 0);
}

static void a_dispatch_rounded_down_fails(void **state) {
    drops_partial_groups = true;
    const wg_validation result = validate(*state, "wave", 20, 0);
    drops_partial_groups = false;
    assert_false(result.passed);
    assert_int_equal(result.unwritten, 20 * 20 - 16 * 16);
}

static void a_tolerance_below_rounding_fails(void **state) {
    assert_false(validate(*state, "wave", 50, 1e-12).passed);
}

static void jumps_and_poles_are_counted_apart(void **state) {
    const wg_validation jumps = validate(*state, "z = floor(10x + 10y) + tan(pi (x + 0.3))", 200, 0);
    assert_true(jumps.passed);
    assert_in_range(jumps.ill_conditioned, 1, 200 * 200 / 5);
    const wg_validation holes = validate(*state, "z = sqrt(x)", 10, 0);
    assert_true(holes.passed);
    assert_int_equal(holes.holes, 50);
}

static void a_huge_grid_is_checked_in_tiles(void **state) {
    const wg_validation result = validate(*state, "sphere", WG_MAX_RESOLUTION, 0);
    assert_true(result.passed);
    assert_int_equal(result.points, 64 * 256 * 256);
    assert_int_equal(result.ill_conditioned, 0);
    // Only the last row and column leave float's range.
    assert_int_equal(
        validate(*state, "z = min(x, y) > 0.999997 ? exp(99x) / exp(99y) : 0", WG_MAX_RESOLUTION, 0).wrong,
        1);
}

static void leaving_the_range_of_floats_is_never_silent(void **state) {
    studio *studio = *state;
    const char *sources[] = {"z = floor(5x) + 1/y", "z = (abs(cos 3x)^400 + abs(sin 3x)^400)^(-1/400)"};
    for (size_t k = 0; k < 2; k++) {
        wg_surface *surface = make_surface(sources[k], 200);
        const wg_picture_desc view = standard_view(32, 32);
        free(draw(studio, surface, &view).pixels);
        assert_int_equal(strstr(studio->notes, "let it switch to doubles") != NULL, k == 1);
        wg_surface_destroy(surface);
    }
    assert_non_null(strstr(studio->notes, "200 of 40,000 points are holes"));
    assert_false(validate(studio, sources[1], 200, 0).passed);
}

static void a_morph_blends_with_a_smoothstep(void **state) {
    const wg_surface_desc desc = {.struct_size = sizeof desc,
                                  .function = "multi-wave",
                                  .resolution = 10,
                                  .morph = WG_MORPH_CYCLE,
                                  .hold = 2,
                                  .transition = 4};
    wg_surface *surface = NULL;
    assert_ok(wg_surface_create(&desc, &surface, &test_error));
    const double t = 3;
    const double weight = 3.0 / 16 - 2.0 / 64;
    float *points = evaluate(*state, surface, 10, t, WG_EVALUATE_GPU);
    for (int k = 0; k < 100; k++) {
        const div_t index = div(k, 10);
        const double u = index.rem * 0.2 - 1;
        const double v = index.quot * 0.2 - 1;
        const double multi =
            (sin(M_PI * (u + t / 2)) + sin(2 * M_PI * (v + t)) / 2 + sin(M_PI * (u + v + t / 4))) / 2.5;
        const double ripple = sin(M_PI * (4 * hypot(u, v) - t)) / (1 + 10 * hypot(u, v));
        assert_near(points[3 * k + 1], multi + weight * (ripple - multi), 1e-5);
    }
    free(points);
    wg_surface_destroy(surface);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(the_wave_is_right_at_any_resolution_and_time),
        STUDIO_TEST(a_small_binding_limit_changes_nothing),
        STUDIO_TEST(sampling_and_ranges_place_the_points),
        STUDIO_TEST(zero_and_the_ends_are_hit_exactly),
        STUDIO_TEST(a_wrong_shader_fails),
        STUDIO_TEST(a_write_past_the_end_fails),
        STUDIO_TEST(a_dispatch_rounded_down_fails),
        STUDIO_TEST(a_tolerance_below_rounding_fails),
        STUDIO_TEST(jumps_and_poles_are_counted_apart),
        STUDIO_TEST(a_huge_grid_is_checked_in_tiles),
        STUDIO_TEST(leaving_the_range_of_floats_is_never_silent),
        STUDIO_TEST(a_morph_blends_with_a_smoothstep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
