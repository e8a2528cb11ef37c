// The panel's logic, without a window.
#include "support/test.h"

#include "app/settings_load.h"
#include "app/window/edit/boxes.h"
#include "app/window/edit/editor.h"
#include "app/window/edit/history.h"
#include "app/window/edit/in_view.h"
#include "app/window/edit/listing.h"
#include "app/window/edit/objects.h"
#include "app/window/edit/pace.h"
#include "app/window/edit/sliders.h"
#include "app/window/edit/wording.h"
#include "core/file.h"
#include "scene/edit.h"
#include "scene/file/write.h"
#include "scene/framing.h"
#include "scene/functions.h"
#include "scene/load.h"

#define LOAD(...) load((char *[]){"wavegrid", __VA_ARGS__, NULL})

static settings *load(char **argv) {
    int argc = 0;
    while (argv[argc])
        argc++;
    settings *loaded = NULL;
    assert_ok(settings_load(argc, argv, &loaded, &test_error));
    return loaded;
}

static void assert_text(text *actual, const char *expected) {
    assert_string_equal(text_string(actual), expected);
    text_free(actual);
}

// ---- Text ----

static void assert_rows(const char *string, size_t columns, const char *expected) {
    text rows = {0};
    for (size_t start = 0; start != SIZE_MAX;) {
        const text_row row = row_starting_at(string, start, columns);
        text_printf(&rows, "%.*s|", (int)(row.end - row.start), string + row.start);
        start = row.next;
    }
    assert_text(&rows, expected);
}

static void rows_break_at_spaces_then_operators_then_anywhere(void **state) {
    (void)state;
    assert_rows("z = sin(x) cos(y)", 12, "z = sin(x) |cos(y)|");
    assert_rows("sin(x)*cos(y)+1", 10, "sin(x)*|cos(y)+1|");
    assert_rows("ππππππ", 4, "ππππ|ππ|");
    assert_rows("abcd\n\nef\n", 4, "abcd||ef||");
    assert_rows("", 4, "|");
}

static void the_caret_moves_by_characters_words_and_shown_rows(void **state) {
    (void)state;
    editor typed = {.columns = 12};
    editor_set(&typed, "z = sin(π) cos(y)"); // the rows are "z = sin(π) " and "cos(y)"
    editor_move(&typed, MOVE_UP, false);
    assert_int_equal(typed.caret, 6);
    editor_move(&typed, MOVE_ROW_END, false);
    editor_move(&typed, MOVE_LEFT, false);
    editor_erase(&typed, MOVE_LEFT);
    assert_ok(editor_insert(&typed, "2\tx\r\n", false, &test_error));
    assert_string_equal(typed.text.data, "z = sin(2 x) cos(y)");
    editor_move(&typed, MOVE_END, false);
    editor_move(&typed, MOVE_WORD_LEFT, true);
    editor_move(&typed, MOVE_WORD_LEFT, true);
    text selection = {0};
    editor_add_selection(&typed, &selection);
    assert_text(&selection, "cos(y)");
    assert_ok(editor_insert(&typed, "+ 1\r\nb = 2", true, &test_error));
    assert_string_equal(typed.text.data, "z = sin(2 x) + 1\nb = 2");
    editor_free(&typed);
}

static void an_oversize_paste_changes_nothing(void **state) {
    (void)state;
    static char pasted[FORMULA_MAX_BYTES + 2];
    memset(pasted, 'x', FORMULA_MAX_BYTES + 1);
    editor typed = {0};
    editor_set(&typed, "z = x");
    editor_select_all(&typed);
    assert_fails(editor_insert(&typed, pasted, true, &test_error), WG_BAD_INPUT, "65,537 bytes");
    assert_string_equal(typed.text.data, "z = x");
    assert_ok(editor_insert(&typed, pasted + 1, true, &test_error));
    assert_int_equal(typed.text.length, FORMULA_MAX_BYTES);
    editor_free(&typed);
}

static void messages_name_controls(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"Raise --resolution, or check --x-range.", "Raise Resolution, or check the x range."},
        {"For a number of your own, add --param k=1.", "For a number of your own, add a slider for k."},
        {"make it a number with --param.", "make it a number with a slider."},
        {"for two surfaces, use --add", "for two surfaces, use the box that adds an object"},
        {"lower --fps", "lower the scene file's key fps"},
        {"no file 'a --up b', nor x --y", "no file 'a --up b', nor x --y"},
        {"bad\n  z = 1 --time\n      ^\nTry --time", "bad\n  z = 1 --time\n      ^\nTry Time"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        text shown = {0};
        message_name_controls(cases[k][0], &shown);
        assert_text(&shown, cases[k][1]);
    }
}

// ---- Undo ----

static void record_time(history *steps, double time, gesture by) {
    static scene recorded;
    recorded.time = time;
    assert_ok(history_record(steps, &recorded, by, &test_error));
}

static void a_gesture_is_one_step_and_browsing_is_not_work(void **state) {
    (void)state;
    history steps = {0};
    record_time(&steps, 0, BROWSING);
    record_time(&steps, 1, BROWSING);
    require(!history_is_unsaved(&steps));
    record_time(&steps, 2, 7);
    record_time(&steps, 3, 7);
    require(history_is_unsaved(&steps) && history_neighbour(&steps, -1)->time == 1);
    history_mark_saved(&steps);
    record_time(&steps, 4, 7);
    require(history_is_unsaved(&steps) && history_neighbour(&steps, -1)->time == 3);
    history_move(&steps, -1);
    require(!history_is_unsaved(&steps) && history_neighbour(&steps, 1)->time == 4);
    history_move(&steps, -1);
    require(history_is_unsaved(&steps));
    record_time(&steps, 5, 8);
    require(!history_neighbour(&steps, 1) && history_neighbour(&steps, -1)->time == 1);

    for (int k = 0; k < 2 * HISTORY_LIMIT; k++)
        record_time(&steps, k, BROWSING);
    int undone = 0;
    for (; history_neighbour(&steps, -1); undone++)
        history_move(&steps, -1);
    require(undone == HISTORY_LIMIT && history_neighbour(&steps, 1)->time == HISTORY_LIMIT);
    require(history_is_unsaved(&steps));
    history_free(&steps);
}

// ---- Objects ----

static void assert_inherits_nothing(scene *edited) {
    assert_ok(objects_retype(edited, 0, "z = x y", &test_error));
    const object *typed = edited->objects;
    require(edited->params.count == 0 && !typed->ranges[0].given && !edited->walls[0].given);
    require(typed->sampling == WG_SAMPLING_DEFAULT && strcmp(typed->color, "position") == 0);
}

static void a_formula_typed_over_any_built_in_starts_afresh(void **state) {
    (void)state;
    for (size_t k = 0; function_name(k); k++) {
        settings *given = LOAD("-f", (char *)function_name(k));
        settings *saved = LOAD("list");
        text file = {0};
        assert_ok(scene_format(&given->scene, "scene.ini", &file, &test_error));
        assert_ok(scene_load(&saved->scene, &(scene_layers){.file = {file.data, "scene.ini"}}, &test_error));
        assert_inherits_nothing(&given->scene);
        assert_inherits_nothing(&saved->scene);
        text_free(&file);
        settings_destroy(given);
        settings_destroy(saved);
    }
}

static void a_variation_keeps_what_the_function_brought(void **state) {
    (void)state;
    settings *loaded = LOAD("-f", "mobius-strip");
    scene *edited = &loaded->scene;
    text varied = {0};
    object_add_source(edited->objects, &varied);
    text_add(&varied, " * 2");
    assert_ok(objects_retype(edited, 0, varied.data, &test_error));
    require(edited->objects->formula && edited->objects->ranges[0].given && edited->params.count == 2);
    require(param_find(&edited->params, "twists")->step == 1);
    assert_inherits_nothing(edited);
    text_free(&varied);
    settings_destroy(loaded);
}

static void what_the_user_chose_and_others_use_stays(void **state) {
    (void)state;
    settings *loaded = LOAD("-f", "mobius-strip", "--color", "red", "--param", "own=3", "--add",
                            "z = width x", "--add", "torus");
    scene *edited = &loaded->scene;
    assert_ok(objects_retype(edited, 0, "z = x y", &test_error));
    assert_string_equal(edited->objects->color, "red");
    require(edited->params.count == 2 && param_find(&edited->params, "own") &&
            param_find(&edited->params, "width"));

    assert_ok(objects_add(edited, "seashell", &test_error));
    assert_ok(objects_add(edited, "z = 1", &test_error));
    assert_ok(objects_add(edited, "z = 2", &test_error));
    require(edited->params.count == 5);
    assert_string_not_equal(edited->objects[4].color, edited->objects[5].color);
    assert_ok(objects_remove(edited, 3, &test_error));
    require(edited->object_count == 5 && edited->params.count == 2);
    assert_string_equal(edited->objects[3].formula, "z = 1");
    settings_destroy(loaded);
}

static void a_slider_stays_while_a_value_to_colour_by_uses_it(void **state) {
    (void)state;
    settings *loaded = LOAD("-e", "x y", "--color-by", "twist x", "--add", "wave", "--param", "twist=1");
    scene *edited = &loaded->scene;
    edited->objects[1].function_params = (pair_list){1, &(wg_setting){"twist", "1"}};
    assert_ok(objects_remove(edited, 1, &test_error));
    assert_int_equal(edited->params.count, 1);
    settings_destroy(loaded);
}

// ---- Boxes and sliders ----

static void assert_box(box_id id, const scene *shown, const model *framed, const char *expected,
                       bool is_chosen) {
    text value = {0};
    require(box_read(id, shown, framed, &value) == is_chosen);
    assert_text(&value, expected);
}

static void ranges_show_the_numbers_in_use(void **state) {
    (void)state;
    settings *loaded = LOAD("plot", "z = 2 abs(x)", "r = 1 + θ/9 + φ/9", "z = 99", "--hidden", "on");
    scene *edited = &loaded->scene;
    model framed = {0};
    assert_ok(model_build(&framed, edited, NULL, 0, NULL, &test_error));
    assert_ok(model_frame(&framed, NULL, &test_error));
    const box_id x_from = {BOX_RANGE, scene_option("x-range"), 0, 0};
    assert_box(x_from, edited, &framed, "-5", false);
    assert_box((box_id){BOX_RANGE, scene_option("z-range"), 0, 1}, edited, &framed, "10", false);
    assert_box((box_id){BOX_RANGE, scene_option("u-range"), 1, 1}, edited, &framed, "2pi", false);
    require(!shape_has_own_range(&framed.shapes[0], 0) && shape_has_own_range(&framed.shapes[1], 1));

    assert_ok(box_write(x_from, " -pi/2 ", edited, &framed, &test_error));
    require(edited->walls[0].ends[0] == -M_PI / 2 && edited->walls[0].ends[1] == 5);
    assert_box(x_from, edited, &framed, "-0.5pi", true);
    assert_ok(box_write(x_from, "", edited, &framed, &test_error));
    require(!edited->walls[0].given);

    const box_id definitions = {.kind = BOX_OPTION, .option = scene_option("define")};
    assert_ok(box_write(definitions, "a = 1", edited, &framed, &test_error));
    assert_ok(box_write(definitions, "b = 2", edited, &framed, &test_error));
    assert_string_equal(edited->definitions, "b = 2");
    model_free(&framed);
    settings_destroy(loaded);
}

static void a_slider_keeps_its_ends_and_follows_new_ones(void **state) {
    (void)state;
    param slider = {.name = "a", .value = 3};
    slider_move(&slider, 5.4);
    require(slider.minimum == 0 && slider.maximum == 6 && slider.value == 5.4);
    assert_ok(slider_set(&slider, SLIDER_STEP, "1/2", &test_error));
    require(slider.value == 5.5);
    assert_ok(slider_set(&slider, SLIDER_TO, "2", &test_error));
    require(slider.value == 2);
    assert_fails(slider_set(&slider, SLIDER_FROM, "2", &test_error), WG_BAD_INPUT,
                 "'from' must be below 'to'");
    assert_fails(slider_set(&slider, SLIDER_STEP, "3", &test_error), WG_BAD_INPUT, "'step'");
    assert_ok(slider_set(&slider, SLIDER_STEP, "", &test_error));
    require(slider.minimum == 0 && slider.step == 0);
}

// ---- The camera ----

static box cube_at(double x, double half) {
    return (box){.lower = vec3_of(x - half, -half, -half), .upper = vec3_of(x + half, half, half)};
}

// The camera looks along y from 5 away, with 45 degrees to each edge of a square picture.
static orbit_camera follow(box old, box fresh) {
    orbit_camera camera = {
        .eye = vec3_of(0, -5, 0), .up = vec3_of(0, 0, 1), .stretch = vec3_of(1, 1, 1), .fov = 90};
    keep_in_view(&camera, &old, sight_box(&camera, &old, 1), &fresh, 1);
    return camera;
}

static void the_camera_moves_only_to_keep_the_box_in_view(void **state) {
    (void)state;
    require(follow(cube_at(0, 1), cube_at(0.5, 2)).eye.y == -5);
    // A face of half-width h fills the picture from h away.
    assert_near(follow(cube_at(0, 1), cube_at(0, 100)).eye.y, -200, 2.1);
    const orbit_camera beside = follow(cube_at(0, 1), cube_at(50, 1));
    require(beside.eye.x == 50 && beside.target.x == 50 && beside.eye.y == -5);
    assert_near(follow(cube_at(0, 1), cube_at(0, 0.015)).eye.y, -0.115, 0.003);
    // From within a box, one is looking at a detail.
    require(follow(cube_at(0, 10), cube_at(0, 20)).eye.y == -5);
    require(follow(cube_at(0, 10), (box){.lower = vec3_of(90, 0, 0), .upper = vec3_of(110, 1, 1)}).target.x ==
            100);
}

// ---- A simulation's time ----

// The simulated seconds in each real one, once it has settled. Drawing a frame takes 0.02 s.
static double settled_rate(double step_seconds, double dt) {
    pace kept = {0};
    double elapsed = 100; // the window was busy with something else
    double covered = pace_allow(&kept, elapsed, dt);
    require(covered == dt);
    for (int frame = 0; frame < 100; frame++) {
        const double work = covered / dt * step_seconds;
        require(work <= fmax(step_seconds, 0.041));
        pace_learn(&kept, covered / dt, work);
        elapsed = 0.02 + work;
        covered = pace_allow(&kept, elapsed, dt);
    }
    require(pace_allow(&kept, -1, dt) == 0);
    return covered / elapsed;
}

static void time_slows_only_when_steps_cannot_keep_up(void **state) {
    (void)state;
    assert_near(settled_rate(1e-5, 1e-4), 1, 1e-9);
    assert_near(settled_rate(0.98, 0.01), 0.01, 1e-9);
    assert_near(settled_rate(0.0095, 0.001), 0.004 / 0.058, 1e-9);
}

// ---- Files ----

static bool is_scene(const char *name) {
    return path_has_extension(name, ".ini");
}

static void assert_choice(const char *path, size_t index, const char *expected) {
    listing listed = {0};
    text chosen = {0};
    listing_follow(&listed, path, is_scene);
    listing_choose(&listed, index, path, &chosen);
    assert_text(&chosen, expected);
    listing_free(&listed);
}

static void a_listing_leads_into_folders_and_out(void **state) {
    (void)state;
    assert_choice(SOURCE_DIR "/assets/functions/a", 1, SOURCE_DIR "/assets/functions/multi-wave.ini");
    assert_choice(SOURCE_DIR "/include/mine.ini", 1, SOURCE_DIR "/include/wavegrid/mine.ini");
    assert_choice("a/b/mine.ini", 0, "a/mine.ini");
    assert_choice("a/", 0, "");
    assert_choice("../", 0, "../../");
    assert_choice("/", 0, "/");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_break_at_spaces_then_operators_then_anywhere),
        cmocka_unit_test(the_caret_moves_by_characters_words_and_shown_rows),
        cmocka_unit_test(an_oversize_paste_changes_nothing),
        cmocka_unit_test(messages_name_controls),
        cmocka_unit_test(a_gesture_is_one_step_and_browsing_is_not_work),
        cmocka_unit_test(a_formula_typed_over_any_built_in_starts_afresh),
        cmocka_unit_test(a_variation_keeps_what_the_function_brought),
        cmocka_unit_test(what_the_user_chose_and_others_use_stays),
        cmocka_unit_test(a_slider_stays_while_a_value_to_colour_by_uses_it),
        cmocka_unit_test(ranges_show_the_numbers_in_use),
        cmocka_unit_test(a_slider_keeps_its_ends_and_follows_new_ones),
        cmocka_unit_test(the_camera_moves_only_to_keep_the_box_in_view),
        cmocka_unit_test(time_slows_only_when_steps_cannot_keep_up),
        cmocka_unit_test(a_listing_leads_into_folders_and_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
