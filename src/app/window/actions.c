// Carrying out what a key or a button asks for.
#include "app/window/keys.h"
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

static wg_status step_resolution(viewer *viewer, bool up, wg_error *error) {
    scene wanted = *viewer_scene(viewer);
    wanted.objects[viewer->selected].resolution = next_resolution(viewer_object(viewer)->resolution, up);
    return viewer_edit(viewer, &wanted, CHANGE_OBJECTS, BROWSING, error);
}

static wg_status step_function(viewer *viewer, bool forward, wg_error *error) {
    size_t last = 0;
    while (viewer_function_name(viewer, viewer->selected, last + 1))
        last++;
    const size_t current = viewer_function_index(viewer, viewer->selected);
    if (forward)
        return viewer_select_function(viewer, current >= last ? 0 : current + 1, error);
    return viewer_select_function(viewer, current == 0 ? last : current - 1, error);
}

// A step is that of a simulation, or else one frame of the video that `render` would make.
static void step_time(viewer *viewer, double direction) {
    const scene *scene = viewer_scene(viewer);
    viewer_subject *subject = &viewer->subject;
    viewer->paused = viewer->changed = true;
    if (!viewer_simulates(viewer))
        subject->time += direction * (scene->speed != 0 ? scene->speed : 1) / scene->fps;
    else if (direction > 0)
        subject->time = (viewer_steps(viewer) + 1) * subject->dt;
    else
        viewer_say(viewer, "a simulation cannot step back. Backspace starts it again.");
}

static void reset_time(viewer *viewer) {
    live_reset_simulations(viewer->renderer);
    viewer->subject.time = viewer->picture.time = viewer_simulates(viewer) ? 0 : viewer_scene(viewer)->time;
    viewer->changed = true;
}

static void show_keys(viewer *viewer) {
    viewer->show_keys = PANEL_IS_BUILT && !viewer->show_keys;
    key_help help;
    for (size_t k = 0; !PANEL_IS_BUILT && keys_help(k, &help); k++)
        (void)fprintf(stderr, "%-20s %s\n", help.keys, help.meaning);
}

static wg_status change_scene(viewer *viewer, action action, wg_error *error) {
    switch (action) {
    case ACTION_MORE_CUBES:
    case ACTION_FEWER_CUBES:
        return step_resolution(viewer, action == ACTION_MORE_CUBES, error);
    case ACTION_NEXT_FUNCTION:
    case ACTION_PREVIOUS_FUNCTION:
        return step_function(viewer, action == ACTION_NEXT_FUNCTION, error);
    case ACTION_UNDO:
    case ACTION_REDO:
        return viewer_undo(viewer, action == ACTION_UNDO ? -1 : 1, error);
    case ACTION_RESET_CAMERA:
        viewer->subject.turned = 0;
        viewer->pointer.notches = 0;
        return viewer_frame_objects(viewer, error);
    default:
        return WG_OK;
    }
}

wg_status action_perform(viewer *viewer, action action, wg_error *error) {
    switch (action) {
    case ACTION_PAUSE:
        viewer->paused = !viewer->paused;
        break;
    case ACTION_STEP:
    case ACTION_STEP_BACK:
        step_time(viewer, action == ACTION_STEP ? 1 : -1);
        break;
    case ACTION_RESET_TIME:
        reset_time(viewer);
        break;
    case ACTION_EDIT_FORMULA:
        viewer->task = TASK_FORMULA;
        break;
    case ACTION_OPEN:
        viewer->task = TASK_OPEN;
        break;
    case ACTION_SAVE_AS:
        viewer->task = TASK_SAVE_AS;
        break;
    case ACTION_EXPORT:
        viewer->task = TASK_EXPORT;
        break;
    case ACTION_REFINE:
        viewer->refine = !viewer->refine;
        viewer->changed = true;
        break;
    case ACTION_SCREENSHOT:
        viewer->screenshot_wanted = true;
        return viewer->picture.finished && !viewer->changed ? viewer_save_screenshot(viewer, error) : WG_OK;
    case ACTION_SAVE_SCENE:
        viewer_save_scene(viewer);
        break;
    case ACTION_SAVE_COPY:
        viewer_save_copy(viewer);
        break;
    case ACTION_PANEL:
        viewer->show_panel = !viewer->show_panel;
        break;
    case ACTION_FULL_SCREEN:
        window_toggle_full_screen(&viewer->window);
        break;
    case ACTION_SHOW_KEYS:
        show_keys(viewer);
        break;
    case ACTION_QUIT:
        viewer_quit(viewer);
        break;
    default:
        return viewer_tolerate(viewer, change_scene(viewer, action, error), error);
    }
    return WG_OK;
}
