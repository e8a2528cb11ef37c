// Following the scene file and the kernels' files as they are saved.
#include "app/settings_load.h"
#include "app/window/viewer.h"

wg_status viewer_watch_files(viewer *viewer, wg_error *error) {
    viewer->files.as_loaded = *viewer_scene(viewer);
    return viewer->settings->input ? watch_add(&viewer->files.scene_watch, viewer->settings->input, error)
                                   : WG_OK;
}

static bool same_point(const optional_point *a, const optional_point *b) {
    return a->given == b->given && a->at[0] == b->at[0] && a->at[1] == b->at[1] && a->at[2] == b->at[2];
}

static void keep_resolutions(scene *wanted, const scene *as_loaded, const scene *on_show) {
    for (size_t k = 0; k < wanted->object_count && wanted->object_count == as_loaded->object_count; k++) {
        object *object = &wanted->objects[k];
        if (object->resolution == as_loaded->objects[k].resolution &&
            object->method == on_show->objects[k].method)
            object->resolution = on_show->objects[k].resolution;
    }
}

// The time, the camera and the resolutions stay as the user has them, unless the save changed those lines.
static wg_status switch_to(viewer *viewer, settings *fresh, wg_error *error) {
    const scene *old = &viewer->files.as_loaded;
    const scene as_loaded = fresh->scene;
    scene wanted = as_loaded;
    const viewer_subject subject_before = viewer->subject;
    keep_resolutions(&wanted, old, viewer_scene(viewer));
    if (wanted.time != old->time)
        viewer->subject.time = wanted.time;
    if (!same_point(&wanted.camera.eye, &old->camera.eye) ||
        !same_point(&wanted.camera.target, &old->camera.target))
        viewer->subject.camera_moved = false;

    const wg_status status = viewer_reload(viewer, fresh, &wanted, error);
    if (status == WG_OK)
        viewer->files.as_loaded = as_loaded;
    else
        viewer->subject = subject_before;
    return status;
}

static wg_status reload_scene(viewer *viewer, wg_error *error) {
    settings *fresh = NULL;
    TRY(settings_load(viewer->settings->argc, viewer->settings->argv, &fresh, error));
    const wg_status status = switch_to(viewer, fresh, error);
    if (status != WG_OK) {
        settings_destroy(fresh);
        return status;
    }
    settings_destroy(viewer->reloaded);
    viewer->reloaded = fresh;
    const scene *scene = &fresh->scene;
    viewer_select_object(viewer,
                         scene->only ? scene->only - 1 : MIN(viewer->selected, scene->object_count - 1));
    viewer_say(viewer, "reloaded %s", fresh->input);
    return WG_OK;
}

// NULL if there is none.
static const char *first_kernel(const viewer *viewer) {
    FOR_EACH_SHAPE (shape, &viewer->model)
        if (shape->kernel)
            return shape->object.kernel;
    return NULL;
}

static wg_status reload_kernels(viewer *viewer, wg_error *error) {
    const scene wanted = *viewer_scene(viewer);
    TRY(viewer_reload(viewer, NULL, &wanted, error));
    viewer_say(viewer, "reloaded %s", viewer->model.count == 1 ? first_kernel(viewer) : "the kernels");
    return WG_OK;
}

wg_status viewer_reload_saved_files(viewer *viewer, wg_error *error) {
    viewer_files *files = &viewer->files;
    const bool scene_saved = watch_changed(&files->scene_watch);
    const bool kernel_saved = watch_changed(&files->kernel_watch);
    wg_status status = WG_OK;
    // A scene may have been refused for its kernel alone.
    if (scene_saved || (kernel_saved && files->scene_broken)) {
        status = reload_scene(viewer, error);
        files->scene_broken = status != WG_OK;
    } else if (kernel_saved && first_kernel(viewer)) {
        status = reload_kernels(viewer, error);
    } else {
        return WG_OK;
    }
    viewer->problem.status = WG_OK; // so that the same fault, saved again, is reported again
    return viewer_tolerate(viewer, status, error);
}
