// wg_scene: building, loading, saving and drawing scenes of several objects.
#include "api/context.h"
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void set(wg_scene *scene, size_t object, const char *key, const char *value) {
    assert_ok(wg_scene_set(scene, object, key, value, &test_error));
}

static void assert_key(const wg_scene *scene, size_t object, const char *key, const char *expected) {
    char *value = NULL;
    assert_ok(wg_scene_get(scene, object, key, &value, &test_error));
    assert_string_equal(value, expected);
    free(value);
}

// The helper and the parameter come after the formula that needs them.
static wg_scene *make_scene(void) {
    wg_scene *scene = NULL;
    size_t second = 0;
    assert_ok(wg_scene_create(NULL, &scene, &test_error));
    set(scene, WG_ALL_OBJECTS, "resolution", "40");
    assert_ok(wg_scene_add(scene, "z = f(x) + a", NULL, &test_error));
    assert_ok(wg_scene_add(scene, "torus", &second, &test_error));
    assert_int_equal(second, 1);
    set(scene, second, "renderer", "compute");
    set(scene, 0, "name", "ramp");
    set(scene, 0, "define", "f(w) = w/2");
    set(scene, WG_ALL_OBJECTS, "param", "a=0.25");
    set(scene, WG_ALL_OBJECTS, "size", "96x64");
    set(scene, WG_ALL_OBJECTS, "samples", "2");
    set(scene, WG_ALL_OBJECTS, "background", "transparent");
    return scene;
}

static picture draw_scene(studio *studio, wg_scene *scene, double seconds) {
    picture drawn = {0};
    wg_scene_size(scene, &drawn.width, &drawn.height);
    const size_t size = (size_t)4 * drawn.width * drawn.height;
    drawn.pixels = malloc(size);
    require(drawn.pixels);
    const wg_frame_desc frame = {.struct_size = sizeof frame, .seconds = seconds};
    assert_ok(wg_scene_render(studio->renderer, scene, &frame, drawn.pixels[0], size, &test_error));
    return drawn;
}

static void objects_are_evaluated_described_and_validated(void **state) {
    wg_context *context = ((studio *)*state)->context;
    wg_scene *scene = make_scene();
    size_t ramp = 9;
    assert_ok(wg_scene_find(scene, "ramp", &ramp, &test_error));
    assert_ok(wg_scene_set_param(scene, "a", 3, &test_error));
    static float points[40 * 40 * 3];
    assert_ok(wg_scene_evaluate(context, scene, ramp, NULL, points, COUNT_OF(points), &test_error));
    assert_near(points[3 * 30 + 2], 0.5 / 2 + 3, 1e-6);

    wg_surface_info info = {.struct_size = sizeof info};
    assert_ok(wg_scene_describe(NULL, scene, ramp, &info, &test_error));
    assert_true(!info.animated && info.lower[2] == 2.5 && info.upper[2] == 3.5);
    assert_ok(wg_scene_describe(NULL, scene, WG_ALL_OBJECTS, &info, &test_error));
    assert_true(info.animated && info.lower[2] < -0.8 && info.upper[2] == 3.5);

    wg_validation result = {.struct_size = sizeof result};
    assert_ok(wg_scene_validate(context, scene, 1, NULL, &result, &test_error));
    assert_true(result.passed && result.points == 1600);
    wg_scene_destroy(scene);
}

static void a_refused_change_changes_nothing(void **state) {
    (void)state;
    wg_scene *scene = make_scene();
    assert_fails(wg_scene_set(scene, 0, "resolutoin", "9", &test_error), WG_BAD_INPUT, "mean 'resolution'");
    assert_fails(wg_scene_set(scene, 0, "u-range", "3:oops", &test_error), WG_BAD_INPUT, "u-range: ");
    assert_fails(wg_scene_set(scene, 1, "function", "tours", &test_error), WG_BAD_INPUT, "mean 'torus'");
    assert_fails(wg_scene_set(scene, 2, "formula", "x", &test_error), WG_BAD_INPUT, "no object 2");
    assert_fails(wg_scene_set_param(scene, "b", 1, &test_error), WG_BAD_INPUT, "no parameter 'b'");
    assert_key(scene, 0, "u-range", "auto");
    assert_key(scene, 1, "function", "torus");
    assert_key(scene, 1, "name", "torus");
    assert_key(scene, WG_ALL_OBJECTS, "resolution", "40");
    assert_key(scene, 0, "kernel", "");
    assert_int_equal(wg_scene_count(scene), 2);

    set(scene, 0, "formula", "z = x +");
    assert_fails(wg_scene_check(scene, &test_error), WG_BAD_INPUT, "ramp: ");
    assert_fails(wg_scene_save(scene, "never-written.ini", &test_error), WG_BAD_INPUT, "ramp: ");
    set(scene, 0, "formula", "z = x");
    assert_ok(wg_scene_check(scene, &test_error));
    wg_scene_destroy(scene);
}

static void a_saved_scene_loads_and_draws_the_same(void **state) {
    char path[] = "/tmp/wavegrid-scene-XXXXXX";
    close(mkstemp(path));
    wg_scene *scene = make_scene();
    wg_scene *loaded = NULL;
    assert_ok(wg_scene_save(scene, path, &test_error));
    assert_ok(wg_scene_create(&(wg_scene_desc){sizeof(wg_scene_desc), .path = path}, &loaded, &test_error));
    unlink(path);
    assert_at_least(matching_share(draw_scene(*state, scene, 0.5), draw_scene(*state, loaded, 0.5), 0), 1);
    assert_true(matching_share(draw_scene(*state, scene, 0.5), draw_scene(*state, loaded, 0), 0) < 0.9);
    wg_scene_destroy(scene);
    wg_scene_destroy(loaded);

    const wg_scene_desc broken = {sizeof broken, .text = "version = 2\n[a]\nformula = q"};
    assert_fails(wg_scene_create(&broken, &loaded, &test_error), WG_BAD_INPUT, "scene:3: ");
    assert_null(loaded);
}

static void a_scene_of_one_object_is_the_surface(void **state) {
    const wg_scene_desc desc = {sizeof desc,
                                .text = "function = ripple\nresolution = 30\nsize = 80x60\nsamples = 2"};
    wg_scene *scene = NULL;
    assert_ok(wg_scene_create(&desc, &scene, &test_error));
    wg_surface *surface = make_surface("ripple", 30);
    const wg_picture_desc view = {
        .struct_size = sizeof view, .width = 80, .height = 60, .samples = 2, .time = 0.3};
    assert_at_least(matching_share(draw_scene(*state, scene, 0.3), draw(*state, surface, &view), 0), 1);
    wg_surface_destroy(surface);
    wg_scene_destroy(scene);
}

// The limit gives strips of 64 rows; and as a discrete device's, the noise overflows late in a batch.
static void strips_and_work_taken_back_change_no_pixel(void **state) {
    studio *studio = *state;
    wg_scene *scene = make_scene();
    set(scene, WG_ALL_OBJECTS, "size", "256x150");
    set(scene, WG_ALL_OBJECTS, "samples", "1");
    assert_ok(wg_scene_add(scene, "z = fract(9871.3 sin(917x + 1291y))/4 - 0.6", NULL, &test_error));
    set(scene, 2, "evaluate", "gpu");
    set(scene, 2, "resolution", "1500");
    set(scene, 2, "source", "fused");
    const picture whole = draw_scene(studio, scene, 0);
    set(scene, 2, "source", "descent");
    studio->gpu->info.kind = WG_DEVICE_DISCRETE;
    const picture taken_back = draw_scene(studio, scene, 0);
    wg_picture_stats stats = {.struct_size = sizeof stats};
    assert_ok(wg_renderer_stats(studio->renderer, &stats, &test_error));
    assert_true(stats.pieces > 1);
    assert_memory_equal(whole.pixels, taken_back.pixels, (size_t)4 * 256 * 150);
    free(taken_back.pixels);

    set(scene, 2, "source", "fused");
    studio->gpu->limits.maxStorageBufferRange = 256 * 64 * 8;
    assert_at_least(matching_share(whole, draw_scene(studio, scene, 0), 0), 1);
    wg_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(objects_are_evaluated_described_and_validated),
        cmocka_unit_test(a_refused_change_changes_nothing),
        STUDIO_TEST(a_saved_scene_loads_and_draws_the_same),
        STUDIO_TEST(a_scene_of_one_object_is_the_surface),
        STUDIO_TEST(strips_and_work_taken_back_change_no_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
