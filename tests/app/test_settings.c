#include "support/test.h"

#include "app/cli/bench.h"
#include "app/flags.h"
#include "app/settings_load.h"
#include "core/number.h"
#include "scene/edit.h"
#include "scene/file/write.h"
#include "scene/load.h"

#include <math.h>
#include <string.h>

#define LOAD(...) load((char *[]){"wavegrid", __VA_ARGS__, NULL})

static settings *load(char **argv) {
    int argc = 0;
    while (argv[argc])
        argc++;
    settings *loaded = NULL;
    assert_ok(settings_load(argc, argv, &loaded, &test_error));
    return loaded;
}

static settings *from_text(const char *source) {
    settings *loaded = LOAD("list");
    assert_ok(scene_load(&loaded->scene, &(scene_layers){.file = {source, "scene.ini"}}, &test_error));
    return loaded;
}

static settings *saved_and_loaded(const scene *scene) {
    text saved = {0};
    text decoded = {0};
    assert_ok(scene_format(scene, "scene.ini", &saved, &test_error));
    assert_ok(text_decode(&decoded, saved.data, saved.length, &test_error));
    settings *loaded = from_text(decoded.data);
    text_free(&saved);
    text_free(&decoded);
    return loaded;
}

static void assert_version_1_surface(const scene *s) {
    assert_string_equal(s->objects->formula, "r = a*x ; s = b*y # a \"remark\"\nz = r + s + t");
    require(s->params.count == 2 && s->params.items[0].value == 0.5 && s->params.items[0].has_limits);
    require(s->params.items[0].minimum == 0 && s->params.items[0].maximum == 2);
    require(strcmp(s->params.items[1].name, "b") == 0 && s->params.items[1].value == -3 &&
            !s->params.items[1].has_limits);
    require(s->objects->resolution == 4 && s->objects->sampling == WG_SAMPLING_ENDS && s->time == 2.5 &&
            s->speed == -0.5);
    require(s->objects->ranges[0].ends[0] == 0 && s->objects->ranges[0].ends[1] == 2 &&
            s->objects->ranges[1].ends[0] == -1 && s->objects->ranges[1].ends[1] == 5);
    require(s->objects->evaluation == WG_EVALUATE_READBACK && s->up == WG_UP_Y && s->aspect == WG_ASPECT_FIT);
}

static void assert_version_1_picture(const scene *s) {
    require(s->look.size.width == 48 && s->look.size.height == 32 && s->camera.fov == 55 &&
            s->camera.orbit == 8);
    require(s->camera.eye.given && s->camera.eye.at[0] == 10 && s->camera.eye.at[1] == 20.5 &&
            s->camera.eye.at[2] == -30);
    require(s->camera.target.given && s->camera.target.at[0] == 0 && s->camera.target.at[1] == 1 &&
            s->camera.target.at[2] == -2);
    require(s->objects->method == WG_METHOD_COMPUTE && s->objects->source == WG_SOURCE_STORED &&
            s->look.samples == 2);
    assert_string_equal(s->objects->color, "(0.5, u/2, 1)");
    require(s->look.shadows == TOGGLE_OFF && s->look.axes && !s->vsync && s->duration == 0.25 &&
            s->fps == 24);
    require(s->look.background.kind == WG_BACKGROUND_COLOR && s->look.background.color == 0x102A3F);
}

static void assert_version_1_function(const scene *s) {
    assert_string_equal(s->objects->function, "ripple");
    require(s->objects->morph == WG_MORPH_RANDOM && s->objects->hold == 0 && s->objects->transition == 2.5 &&
            s->seed == UINT64_MAX);
    require(s->objects->style == WG_STYLE_SURFACE && s->look.background.kind == WG_BACKGROUND_TRANSPARENT);
}

static void assert_version_1_kernel(const scene *s) {
    assert_string_equal(s->objects->kernel, SOURCE_DIR "/tests/data/version1.comp");
    assert_string_equal(s->objects->entry, "main");
    assert_string_equal(s->objects->points_buffer, "points");
    require(s->objects->sets.count == 1 && !s->objects->function);
    assert_string_equal(s->objects->sets.items[0].name, "height");
    assert_string_equal(s->objects->sets.items[0].value, "3");
}

static void assert_before_and_after_saving(char *path, void (*check)(const scene *)) {
    settings *first = LOAD(path);
    settings *second = saved_and_loaded(&first->scene);
    check(&first->scene);
    check(&second->scene);
    settings_destroy(first);
    settings_destroy(second);
}

static void version_1_files_keep_their_meaning(void **state) {
    (void)state;
    assert_before_and_after_saving(SOURCE_DIR "/tests/data/version1.ini", assert_version_1_surface);
    assert_before_and_after_saving(SOURCE_DIR "/tests/data/version1.ini", assert_version_1_picture);
    assert_before_and_after_saving(SOURCE_DIR "/tests/data/version1-function.ini", assert_version_1_function);
    assert_before_and_after_saving(SOURCE_DIR "/tests/data/version1-kernel.ini", assert_version_1_kernel);
}

static void random_text(uint64_t *seed, text *out) {
    static const char *const pieces[] = {"\n", "\r", " ",  "\t",   "#",      ";",  "\"",
                                         "'",  "$'", "\\", "x",    "n",      "41", "\xE9",
                                         "=",  "[",  "π",  "\x01", "\uFEFF", "“",  "\u00A0"};
    for (uint64_t count = 1 + hash64(++*seed) % 8; count > 0; count--)
        text_add(out, pieces[hash64(++*seed) % COUNT_OF(pieces)]);
}

static void any_text_and_number_survive_saving(void **state) {
    (void)state;
    settings *first = LOAD("-e", "x");
    for (uint64_t seed = 0; seed < 20000;) {
        text value = {0};
        random_text(&seed, &value);
        const bool is_kernel = seed % 2;
        first->scene.objects->formula = is_kernel ? NULL : value.data;
        first->scene.objects->kernel = is_kernel ? value.data : NULL;
        first->scene.objects->color = value.data;
        first->scene.time = ldexp((double)hash64(seed), (int)(seed % 2000) - 1100);
        settings *second = saved_and_loaded(&first->scene);
        assert_string_equal(is_kernel ? second->scene.objects->kernel : second->scene.objects->formula,
                            value.data);
        assert_string_equal(second->scene.objects->color, value.data);
        require(second->scene.time == first->scene.time);
        settings_destroy(second);
        text_free(&value);
    }
    settings_destroy(first);
}

static void assert_same_scene(const scene *a, const scene *b) {
    text written[2] = {{0}, {0}};
    assert_ok(scene_format(a, "-", &written[0], &test_error));
    assert_ok(scene_format(b, "-", &written[1], &test_error));
    assert_string_equal(written[0].data, written[1].data);
    text_free(&written[0]);
    text_free(&written[1]);
}

static void stepping_to_a_function_equals_starting_with_it(void **state) {
    (void)state;
    settings *stepping =
        LOAD("-e", "a x", "--param", "a=1", "--u-range", "0:5", "--eye", "1,2,3", "-r", "33");
    for (size_t k = 0; wg_function_name(k); k++) {
        assert_ok(scene_switch_function(&stepping->scene, 0, wg_function_name(k), &test_error));
        settings *fresh = LOAD("-r", "33", "-f", (char *)wg_function_name(k));
        assert_same_scene(&stepping->scene, &fresh->scene);
        require(stepping->scene.objects->resolution == 33);
        settings_destroy(fresh);
    }
    assert_fails(scene_switch_function(&stepping->scene, 0, "tours", &test_error), WG_BAD_INPUT,
                 "mean 'torus'");
    settings_destroy(stepping);
}

static void a_function_s_scene_lies_beneath_the_file(void **state) {
    (void)state;
    settings *alone = from_text("function = sphere");
    settings *overridden = from_text("up = z\nfunction = sphere");
    require(alone->scene.up == WG_UP_Y && !alone->scene.objects->formula);
    require(overridden->scene.up == WG_UP_Z);
    settings_destroy(alone);
    settings_destroy(overridden);
}

static void a_kernel_s_flags_keep_their_order(void **state) {
    (void)state;
    settings *s = LOAD("kernel", "k.comp", "--threads", "37,2", "--set", "a=1,2", "--set=b = 3", "--set",
                       "a=4", "--save", "out=x=1.csv", "--save", "out=y.npy", "--print", "out");
    require(s->threads[0] == 37 && s->threads[1] == 2 && s->threads[2] == 1 && s->groups[0] == 0);
    require(s->scene.defaults.sets.count == 2 && s->saves.count == 2 && s->prints.count == 1 &&
            s->tolerance < 0);
    assert_string_equal(s->scene.defaults.sets.items[0].value, "4");
    assert_string_equal(s->scene.defaults.sets.items[1].name, "b");
    assert_string_equal(s->saves.items[0].value, "x=1.csv");
    settings_destroy(s);
}

static void the_table_has_no_clashes(void **state) {
    (void)state;
    FOR_EACH_FLAG (a) {
        require(a->help && flag_at(flag_index(a)) == a);
        require(flag_is_of_scene(a) ? a->type->write || a->type == &value_object_name : a->commands);
        for (size_t k = 0; k < flag_index(a); k++) {
            const option *b = flag_at(k);
            const bool share_a_struct = flag_is_of_scene(a) == flag_is_of_scene(b) &&
                                        (a->group == GROUP_OBJECT) == (b->group == GROUP_OBJECT);
            require(strcmp(a->name, b->name) != 0 && (!share_a_struct || a->offset != b->offset) &&
                    (!a->letter || a->letter != b->letter));
        }
    }
}

static void quantiles_lie_between_the_sorted_values(void **state) {
    (void)state;
    double values[] = {9, 1, 4, 2};
    assert_near(bench_quantile(values, 4, 0.5), 3, 0);
    assert_near(bench_quantile(values, 4, 0), 1, 0);
    assert_near(bench_quantile(values, 4, 0.95), 8.25, 1e-12);
    assert_near(bench_quantile(values, 1, 0.95), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_files_keep_their_meaning),
        cmocka_unit_test(any_text_and_number_survive_saving),
        cmocka_unit_test(stepping_to_a_function_equals_starting_with_it),
        cmocka_unit_test(a_function_s_scene_lies_beneath_the_file),
        cmocka_unit_test(a_kernel_s_flags_keep_their_order),
        cmocka_unit_test(the_table_has_no_clashes),
        cmocka_unit_test(quantiles_lie_between_the_sorted_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
