// Leaving the scene on show, by quitting or by opening another. Unsaved work gets a question first.
#include "app/window/edit/objects.h"
#include "app/window/viewer.h"
#include "core/strings.h"
#include "scene/edit.h"

#include <stdlib.h>

static void forget_question(viewer *viewer) {
    free(viewer->question.path);
    viewer->question = (viewer_question){0};
}

static void ask(viewer *viewer, char *path) {
    forget_question(viewer);
    viewer->question = (viewer_question){.is_asked = true, .path = path};
    window_keep_open(&viewer->window);
    if (!PANEL_IS_BUILT)
        viewer_say(viewer, "the scene is not saved. Enter saves it, D discards it, and Esc goes back.");
}

void viewer_quit(viewer *viewer) {
    const bool insists = viewer->question.is_asked && !viewer->question.path;
    if (viewer_is_unsaved(viewer) && !insists)
        ask(viewer, NULL);
    else
        window_request_close(&viewer->window);
}

wg_status viewer_answer(viewer *viewer, answer answer, wg_error *error) {
    wg_status status = WG_OK;
    const bool leaves = answer == ANSWER_DISCARD || (answer == ANSWER_SAVE && viewer_save_scene(viewer));
    if (leaves && viewer->question.path)
        status = viewer_open_file(viewer, viewer->question.path, error);
    else if (leaves)
        window_request_close(&viewer->window);
    forget_question(viewer);
    return viewer_tolerate(viewer, status, error);
}

// A built-in function that is alone was only there to look at, so the file takes its place.
static wg_status add_file(viewer *viewer, const char *path, wg_error *error) {
    scene wanted = *viewer_scene(viewer);
    const bool replaces = wanted.object_count == 1 && wanted.objects->function;
    TRY(replaces ? objects_retype(&wanted, 0, path, error) : objects_add(&wanted, path, error));
    TRY(viewer_edit(viewer, &wanted, CHANGE_OBJECTS, ++viewer->gesture, error));
    viewer_select_object(viewer, wanted.object_count - 1);
    viewer->revision++;
    viewer_say(viewer, "added %s", path);
    return WG_OK;
}

wg_status viewer_take_file(viewer *viewer, const char *path, wg_error *error) {
    if (scene_source_for(path)->traits & OPTION_FILE)
        return add_file(viewer, path, error);
    if (!viewer_is_unsaved(viewer))
        return viewer_open_file(viewer, path, error);
    char *kept = string_copy(path);
    if (!kept)
        return fail_memory(error);
    ask(viewer, kept);
    return WG_OK;
}
