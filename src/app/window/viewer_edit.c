// Changing the scene on show. Each change is tried as far as starting its picture, and undone if refused.
#include "api/renderer.h"
#include "app/window/edit/in_view.h"
#include "app/window/viewer.h"
#include "core/number.h"

// Called for a kernel's file and each one that it includes.
static void watch_kernel_file(void *user, const char *path) {
    viewer *viewer = user;
    wg_error error;
    if (watch_add(&viewer->files.kernel_watch, path, &error) != WG_OK)
        viewer_say(viewer, "cannot watch '%s': %s", path, error.message);
}

static load_desc describe_loading(viewer *viewer) {
    load_desc desc = app_load_desc(viewer->first_settings);
    desc.notes = viewer_notes(viewer);
    desc.keeps_state = true;
    desc.kernel_files = (wg_notes){watch_kernel_file, viewer};
    desc.kernel_revision = viewer->subject.kernel_revision;
    return desc;
}

static wg_status check_picture(const viewer *viewer, wg_error *error) {
    const shot_desc first = shot_describe(viewer_scene(viewer), 0);
    return model_check_picture(&viewer->model, &first, error);
}

wg_status viewer_open_scene(viewer *viewer, wg_error *error) {
    const load_desc desc = describe_loading(viewer);
    viewer->selected = viewer_scene(viewer)->only - (viewer_scene(viewer)->only > 0);
    TRY(app_open_model(viewer->settings, &desc, &viewer->model, error));
    return check_picture(viewer, error);
}

// Notes what the camera and the clock need to know of the objects.
static wg_status measure(viewer *viewer, wg_error *error) {
    viewer_subject *subject = &viewer->subject;
    TRY(model_measure(viewer->window.context, &viewer->model, error));
    model_settle_defaults(&viewer->model, viewer_scene(viewer));
    subject->info = model_describe(&viewer->model, NULL);
    FOR_EACH_SHAPE (shape, &viewer->model)
        subject->info.cube_edge = fmin(subject->info.cube_edge, shape_cube_edge(shape, &viewer->model.box));
    subject->animated = model_is_animated(&viewer->model);
    viewer_follow_simulations(viewer);
    subject->camera.up = subject->info.up == WG_UP_Y ? vec3_of(0, 1, 0) : vec3_of(0, 0, 1);
    subject->camera.stretch = vec3_load(subject->info.scale);
    subject->camera.fov = viewer_scene(viewer)->camera.fov;
    subject->camera.is_parallel = viewer_scene(viewer)->camera.projection == PROJECTION_ORTHOGRAPHIC;
    return WG_OK;
}

static wg_status load(viewer *viewer, wg_error *error) {
    const load_desc desc = describe_loading(viewer);
    TRY(model_load(&viewer->model, viewer_scene(viewer), &desc, error));
    TRY(check_picture(viewer, error));
    return measure(viewer, error);
}

wg_status viewer_adopt_scene(viewer *viewer, wg_error *error) {
    viewer->revision++;
    TRY(measure(viewer, error));
    TRY(history_record(&viewer->history, viewer_scene(viewer), BROWSING, error));
    TRY(viewer_frame_objects(viewer, error));
    return viewer_begin_picture(viewer, error);
}

// ---- What becomes of the camera ----

static double middle(const wg_surface_info *info, size_t axis) {
    return (info->lower[axis] + info->upper[axis]) / 2;
}

// A parameter can change how an axis is stretched. The camera then keeps its place in the picture.
static void follow_stretch(vec3 *point, const wg_surface_info *old, const wg_surface_info *fresh) {
    for (size_t axis = 0; axis < 3; axis++)
        if (fresh->scale[axis] != old->scale[axis])
            point->at[axis] = middle(fresh, axis) +
                              (point->at[axis] - middle(old, axis)) * old->scale[axis] / fresh->scale[axis];
}

// A camera that the user placed is kept, unless the new objects are so unlike the old that it would be lost.
static bool camera_still_suits(const wg_surface_info *old, const wg_surface_info *fresh) {
    const vec3 old_size = vec3_sub(vec3_load(old->upper), vec3_load(old->lower));
    const vec3 new_size = vec3_sub(vec3_load(fresh->upper), vec3_load(fresh->lower));
    const vec3 stretch = vec3_load(fresh->scale);
    const double span = vec3_length(vec3_mul(new_size, stretch));
    const double shift =
        vec3_length(vec3_mul(vec3_sub(vec3_load(fresh->lower), vec3_load(old->lower)), stretch));
    bool alike = old->up == fresh->up && shift < span &&
                 fabs(log2(span / vec3_length(vec3_mul(old_size, vec3_load(old->scale))))) < 2;
    for (size_t axis = 0; axis < 3; axis++)
        alike &= fabs(log2(fresh->scale[axis] / old->scale[axis])) < 1;
    return alike;
}

typedef struct snapshot {
    settings *settings;
    scene scene;
    viewer_subject subject;
} snapshot;

typedef wg_status camera_rule(viewer *viewer, const snapshot *before, wg_error *error);

static box box_of(const wg_surface_info *info) {
    return (box){.lower = vec3_load(info->lower), .upper = vec3_load(info->upper)};
}

// A camera that the user has not placed stays only while it shows the objects about as well as a new framing
// would. That leaves room for the axes' labels.
static wg_status frame_if_poor(viewer *viewer, sighting earlier, double shape, wg_error *error) {
    orbit_camera *camera = &viewer->subject.camera;
    const orbit_camera held = *camera;
    TRY(viewer_frame_objects(viewer, error));
    const double framed = sight_box(camera, &viewer->model.box, shape).reach;
    const double limit = viewer_scene(viewer)->look.axes ? framed : fmax(framed, 1);
    if (!sighting_is_poor(sight_box(&held, &viewer->model.box, shape), earlier, limit))
        *camera = held;
    return WG_OK;
}

static wg_status keep_camera(viewer *viewer, const snapshot *before, wg_error *error) {
    viewer_subject *subject = &viewer->subject;
    const box old = box_of(&before->subject.info);
    const double shape = (double)viewer_width(viewer) / viewer->window.height;
    const sighting earlier = sight_box(&before->subject.camera, &old, shape);
    follow_stretch(&subject->camera.eye, &before->subject.info, &subject->info);
    follow_stretch(&subject->camera.target, &before->subject.info, &subject->info);
    if (!subject->camera_moved)
        TRY(frame_if_poor(viewer, earlier, shape, error));
    if (subject->camera_moved || viewer_scene(viewer)->camera.target.given)
        keep_in_view(&subject->camera, &old, earlier, &viewer->model.box, shape);
    return WG_OK;
}

static wg_status keep_camera_if_it_suits(viewer *viewer, const snapshot *before, wg_error *error) {
    const viewer_subject *subject = &viewer->subject;
    viewer->said_slow = false;
    const bool suits = subject->camera_moved && camera_still_suits(&before->subject.info, &subject->info);
    return suits ? WG_OK : viewer_frame_objects(viewer, error);
}

// ---- Trying, and undoing ----

static wg_status try_change(viewer *viewer, const snapshot *before, camera_rule *rule, wg_error *error) {
    TRY(load(viewer, error));
    TRY(rule(viewer, before, error));
    return viewer_begin_picture(viewer, error);
}

// A change that the device could not make, mostly for lack of memory, is only refused if the old scene can
// still be drawn.
static wg_status undo(viewer *viewer, const snapshot *before, wg_status status, wg_error *error) {
    viewer->settings = before->settings;
    *viewer_scene(viewer) = before->scene;
    viewer->subject = before->subject;
    if (status != WG_BAD_INPUT && status != WG_SYSTEM_ERROR)
        return status;
    wg_error second;
    if (load(viewer, &second) != WG_OK || viewer_begin_picture(viewer, &second) != WG_OK)
        return fail_system(error, "%s", status == WG_SYSTEM_ERROR ? error->message : second.message);
    return fail_input(error, "%s", error->message);
}

static wg_status change(viewer *viewer, const snapshot *before, const scene *wanted, camera_rule *rule,
                        wg_error *error) {
    *viewer_scene(viewer) = *wanted;
    wg_status status = try_change(viewer, before, rule, error);
    if (status == WG_OK) {
        viewer->problem.status = WG_OK;
        viewer->pointer.has_anchor = viewer->is_checked = false;
        viewer->own.kept &= viewer_scene(viewer)->object_count == before->scene.object_count;
        viewer->selected = MIN(viewer->selected, viewer_scene(viewer)->object_count - 1);
    } else {
        status = undo(viewer, before, status, error);
    }
    model_trim(&viewer->model);
    viewer->changed = true;
    return status;
}

#define SNAPSHOT(viewer) ((snapshot){(viewer)->settings, *viewer_scene(viewer), (viewer)->subject})

wg_status viewer_change(viewer *viewer, const scene *wanted, change_kind kind, wg_error *error) {
    return change(viewer, &SNAPSHOT(viewer), wanted,
                  kind == CHANGE_OBJECTS ? keep_camera_if_it_suits : keep_camera, error);
}

wg_status viewer_reload(viewer *viewer, settings *fresh, const scene *wanted, wg_error *error) {
    const snapshot *before = &SNAPSHOT(viewer);
    viewer->settings = fresh ? fresh : viewer->settings;
    viewer->subject.kernel_revision++;
    return change(viewer, before, wanted, keep_camera_if_it_suits, error);
}
