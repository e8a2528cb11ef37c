// Following the scene file and the kernel file as they are saved.
#include "app/window/view.h"

// Called for the kernel's file and each one that it includes.
static void watch_kernel_file(void *user, const char *path) {
    view *view = user;
    wg_error error;
    if (watch_add(&view->files.kernel_watch, path, &error) != WG_OK)
        view_say(view, "cannot watch '%s': %s", path, error.message);
}

wg_status view_watch_files(view *view, wg_error *error) {
    view->files.as_loaded = *view_scene(view);
    if (view->settings->input)
        TRY(watch_add(&view->files.scene_watch, view->settings->input, error));
    view->settings->kernel_files = (wg_notes){watch_kernel_file, view};
    return WG_OK;
}

static bool same_point(const optional_point *a, const optional_point *b) {
    return a->given == b->given && a->at[0] == b->at[0] && a->at[1] == b->at[1] && a->at[2] == b->at[2];
}

// The time, the camera and the resolution stay as the user has them, unless the save changed those lines.
static wg_status switch_to(view *view, settings *fresh, wg_error *error) {
    const scene *old = &view->files.as_loaded;
    const scene as_loaded = fresh->scene;
    scene wanted = as_loaded;
    settings *const settings_before = view->settings;
    const view_subject subject_before = view->subject;
    if (wanted.resolution == old->resolution && wanted.method == view_scene(view)->method)
        wanted.resolution = view_scene(view)->resolution;
    if (wanted.time != old->time)
        view->subject.time = wanted.time;
    if (!same_point(&wanted.eye, &old->eye) || !same_point(&wanted.target, &old->target))
        view->subject.camera_moved = false;

    view->settings = fresh;
    const wg_status status = view_change_surface(view, &wanted, error);
    if (status == WG_OK) {
        view->files.as_loaded = as_loaded;
    } else {
        view->settings = settings_before;
        view->subject = subject_before;
    }
    return status;
}

static wg_status reload_scene(view *view, wg_error *error) {
    settings *fresh = NULL;
    TRY(settings_load(view->settings->argc, view->settings->argv, &fresh, error));
    fresh->kernel_files = view->settings->kernel_files;
    const wg_status status = switch_to(view, fresh, error);
    if (status != WG_OK) {
        settings_destroy(fresh);
        return status;
    }
    settings_destroy(view->reloaded);
    view->reloaded = fresh;
    view->own.kept = false; // its text belonged to the old settings
    view_scene_replaced(view);
    view_say(view, "reloaded %s", fresh->input);
    return WG_OK;
}

static wg_status reload_kernel(view *view, wg_error *error) {
    const scene wanted = *view_scene(view);
    TRY(view_change_surface(view, &wanted, error));
    view_say(view, "reloaded %s", wanted.kernel);
    return WG_OK;
}

wg_status view_reload_saved_files(view *view, wg_error *error) {
    view_files *files = &view->files;
    const bool scene_saved = watch_changed(&files->scene_watch);
    const bool kernel_saved = watch_changed(&files->kernel_watch);
    wg_status status = WG_OK;
    // A scene may have been refused for its kernel alone.
    if (scene_saved || (kernel_saved && files->scene_broken)) {
        status = reload_scene(view, error);
        files->scene_broken = status != WG_OK;
    } else if (kernel_saved && view_scene(view)->kernel) {
        status = reload_kernel(view, error);
    } else {
        return WG_OK;
    }
    view->problem.status = WG_OK; // so that the same fault, saved again, is reported again
    return view_tolerate(view, status, error);
}
