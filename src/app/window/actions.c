// Carrying out what a key or a button asks for.
#include "app/window/keys.h"
#include "app/window/panel/panel.h"
#include "core/number.h"

#include <stdio.h>

// The rungs are 1, 2, 5, 10, 20, 50 and so on, and then the limit.
static uint32_t next_resolution(uint32_t resolution, bool up) {
    static const uint32_t multiples[] = {1, 2, 5};
    uint32_t below = 1;
    for (uint32_t decade = 1; decade <= WG_MAX_RESOLUTION; decade *= 10) {
        for (size_t k = 0; k < COUNT_OF(multiples); k++) {
            const uint32_t rung = MIN(decade * multiples[k], WG_MAX_RESOLUTION);
            if (up && rung > resolution)
                return rung;
            if (rung < resolution)
                below = rung;
        }
    }
    return up ? WG_MAX_RESOLUTION : below;
}

static wg_status step_resolution(view *view, bool up, wg_error *error) {
    scene wanted = *view_scene(view);
    wanted.resolution = next_resolution(wanted.resolution, up);
    return view_change_settings(view, &wanted, error);
}

static wg_status step_function(view *view, bool forward, wg_error *error) {
    size_t last = 0;
    while (view_function_name(view, last + 1))
        last++;
    const size_t current = view_function_index(view);
    if (forward)
        return view_select_function(view, current >= last ? 0 : current + 1, error);
    return view_select_function(view, current == 0 ? last : current - 1, error);
}

// A step is one frame of the video that `render` would make.
static void step_time(view *view, double direction) {
    const scene *scene = view_scene(view);
    view->paused = true;
    view->subject.time += direction * (scene->speed != 0 ? scene->speed : 1) / scene->fps;
    view->changed = true;
}

static void show_keys(view *view) {
    view->show_keys = PANEL_IS_BUILT && !view->show_keys;
    key_help help;
    for (size_t k = 0; !PANEL_IS_BUILT && keys_help(k, &help); k++)
        (void)fprintf(stderr, "%-20s %s\n", help.keys, help.meaning);
}

static wg_status change_scene(view *view, action action, wg_error *error) {
    switch (action) {
    case ACTION_MORE_CUBES:
    case ACTION_FEWER_CUBES:
        return step_resolution(view, action == ACTION_MORE_CUBES, error);
    case ACTION_NEXT_FUNCTION:
    case ACTION_PREVIOUS_FUNCTION:
        return step_function(view, action == ACTION_NEXT_FUNCTION, error);
    case ACTION_RESET_CAMERA:
        view->subject.turned = 0;
        view->pointer.notches = 0;
        return view_frame_surface(view, error);
    default:
        return WG_OK;
    }
}

wg_status action_perform(view *view, action action, wg_error *error) {
    switch (action) {
    case ACTION_PAUSE:
        view->paused = !view->paused;
        break;
    case ACTION_STEP:
    case ACTION_STEP_BACK:
        step_time(view, action == ACTION_STEP ? 1 : -1);
        break;
    case ACTION_EDIT_FORMULA:
        return panel_edit_formula(view, error);
    case ACTION_REFINE:
        view->refine = !view->refine;
        view->changed = true;
        break;
    case ACTION_SCREENSHOT:
        view->screenshot_wanted = true;
        return view->picture.finished && !view->changed ? view_save_screenshot(view, error) : WG_OK;
    case ACTION_SAVE_SCENE:
        view_save_scene(view);
        break;
    case ACTION_PANEL:
        view->show_panel = !view->show_panel;
        break;
    case ACTION_FULL_SCREEN:
        window_toggle_full_screen(&view->window);
        break;
    case ACTION_SHOW_KEYS:
        show_keys(view);
        break;
    case ACTION_QUIT:
        window_request_close(&view->window);
        break;
    default:
        return view_tolerate(view, change_scene(view, action, error), error);
    }
    return WG_OK;
}
