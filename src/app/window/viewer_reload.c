// Opening a scene file, and following it and the kernels' files as they are saved.
#include "app/settings_load.h"
#include "app/window/edit/objects.h"
#include "app/window/viewer.h"
#include "core/strings.h"
#include "os/files.h"

#include <stdlib.h>

wg_status viewer_follow_file(viewer *viewer, const char *path, const scene *contents, wg_error *error) {
    viewer_files *files = &viewer->files;
    char *kept = string_copy(path);
    if (!kept)
        return fail_memory(error);
    free(files->path);
    files->path = kept;
    files->as_loaded = *contents;
    files->scene_broken = false;
    watch_free(&files->scene_watch);
    return watch_add(&files->scene_watch, kept, error);
}

// With the defaults of the command that is running, but none of its flags.
static wg_status load_alone(const viewer *viewer, const char *path, settings **loaded, wg_error *error) {
    if (file_inspect(path).kind != FILE_REGULAR)
        return fail_input(error, "there is no file '%s'", path);
    char *words[] = {"wavegrid", viewer->first_settings->is_plot ? "plot" : "view", "--", (char *)path};
    TRY(settings_load(COUNT_OF(words), words, loaded, error));
    (*loaded)->argv = NULL;
    (*loaded)->input = NULL;
    return WG_OK;
}

// The old scenes point into the old settings, so undo can reach them only if their pool is kept.
static wg_status take_settings(viewer *viewer, settings *fresh, bool keeps_history, wg_error *error) {
    if (keeps_history && viewer->reloaded)
        pool_adopt(&fresh->pool, &viewer->reloaded->pool);
    if (!keeps_history)
        history_free(&viewer->history);
    settings_destroy(viewer->reloaded);
    viewer->reloaded = fresh;
    viewer->own.kept = viewer->files.is_ours = false;
    viewer->revision++;
    viewer_select_object(viewer, fresh->scene.only ? fresh->scene.only - 1 : viewer->selected);
    TRY(history_record(&viewer->history, &fresh->scene, keeps_history ? ++viewer->gesture : BROWSING, error));
    history_mark_saved(&viewer->history);
    return WG_OK;
}

wg_status viewer_open_file(viewer *viewer, const char *path, wg_error *error) {
    viewer_finish_export(viewer, true);
    settings *fresh = NULL;
    TRY(load_alone(viewer, path, &fresh, error));
    const scene contents = fresh->scene;
    const viewer_subject before = viewer->subject;
    viewer->subject.time = contents.time;
    viewer->subject.turned = 0;
    viewer->subject.camera_moved = false;
    const wg_status status = viewer_reload(viewer, fresh, &contents, error);
    if (status != WG_OK) {
        viewer->subject = before;
        settings_destroy(fresh);
        return status;
    }
    TRY(take_settings(viewer, fresh, false, error));
    viewer->files.stands_alone = true;
    viewer_say(viewer, "opened %s", path);
    return viewer_follow_file(viewer, path, &contents, error);
}

static bool same_point(const optional_point *a, const optional_point *b) {
    return a->given == b->given && a->at[0] == b->at[0] && a->at[1] == b->at[1] && a->at[2] == b->at[2];
}

static void keep_resolutions(scene *wanted, const scene *as_loaded, const scene *on_show) {
    for (size_t k = 0; k < wanted->object_count && wanted->object_count == as_loaded->object_count; k++) {
        object *object = &wanted->objects[k];
        if (k < on_show->object_count && object->resolution == as_loaded->objects[k].resolution &&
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
    const settings *first = viewer->first_settings;
    settings *fresh = NULL;
    TRY(viewer->files.stands_alone ? load_alone(viewer, viewer->files.path, &fresh, error)
                                   : settings_load(first->argc, first->argv, &fresh, error));
    const wg_status status = switch_to(viewer, fresh, error);
    if (status != WG_OK) {
        settings_destroy(fresh);
        return status;
    }
    const bool had_work = history_is_unsaved(&viewer->history);
    viewer_say(viewer, "reloaded %s%s", viewer->files.path,
               had_work ? ". Undo brings back the changes that you made here." : "");
    return take_settings(viewer, fresh, history_holds_work(&viewer->history), error);
}

// The first kernel or data file; NULL if there is none.
static const char *first_file(const viewer *viewer) {
    FOR_EACH_SHAPE (shape, &viewer->model)
        if (object_file(&shape->object))
            return object_file(&shape->object);
    return NULL;
}

static wg_status reload_kernels(viewer *viewer, wg_error *error) {
    const scene wanted = *viewer_scene(viewer);
    const uint64_t states = viewer->subject.states;
    TRY(viewer_reload(viewer, NULL, &wanted, error));
    viewer_say(
        viewer, "reloaded %s%s", viewer->model.count == 1 ? first_file(viewer) : "the objects' files",
        states == viewer->subject.states ? "" : ". Its buffers or images have changed, so it starts again.");
    return WG_OK;
}

wg_status viewer_reload_saved_files(viewer *viewer, wg_error *error) {
    viewer_files *files = &viewer->files;
    if (viewer->export) // it reads the present settings
        return WG_OK;
    const bool scene_saved = watch_changed(&files->scene_watch);
    const bool kernel_saved = watch_changed(&files->kernel_watch);
    wg_status status = WG_OK;
    // A scene may have been refused for its kernel alone.
    if (scene_saved || (kernel_saved && files->scene_broken)) {
        status = reload_scene(viewer, error);
        files->scene_broken = status != WG_OK;
    } else if (kernel_saved && first_file(viewer)) {
        status = reload_kernels(viewer, error);
    } else {
        return WG_OK;
    }
    viewer->problem.status = WG_OK; // so that the same fault, saved again, is reported again
    return viewer_tolerate(viewer, status, error);
}
