// Changing the scene on show. Each change is tried as far as starting its picture, and undone if refused.
#include "app/window/view.h"
#include "core/names.h"
#include "formula/formula.h"

formula *view_parse_formula(const view *view, const char *source, bool is_color, const wg_notes *notes) {
    const scene *scene = view_scene(view);
    const char *names[SETTINGS_MAX_PARAMS];
    for (size_t k = 0; k < scene->param_count; k++)
        names[k] = scene->params[k].name;
    const formula_desc desc = {.text = source,
                               .is_color = is_color,
                               .param_names = names,
                               .param_count = scene->param_count,
                               .notes = notes};
    formula *parsed = NULL;
    wg_error ignored;
    return source && formula_parse(&desc, &parsed, &ignored) == WG_OK ? parsed : NULL;
}

// The name of a colour map is no formula, and stands still.
static bool color_uses_time(const view *view) {
    formula *parsed = view_parse_formula(view, view_scene(view)->color, true, NULL);
    const bool uses_time = parsed && formula_uses_time(parsed);
    formula_destroy(parsed);
    return uses_time;
}

// Checks the scene against the surface, and notes what the camera and the clock need to know of it.
static wg_status measure_surface(view *view, wg_error *error) {
    view_subject *subject = &view->subject;
    const scene *scene = view_scene(view);
    const wg_picture_desc desc = app_picture_desc(scene);
    TRY(app_check_picture(view->settings, subject->surface, &desc, error));
    subject->info = (wg_surface_info){.struct_size = sizeof subject->info};
    TRY(wg_surface_describe(view->window.context, subject->surface, &subject->info, error));
    subject->animated = subject->info.animated || color_uses_time(view);
    subject->camera.up = subject->info.up == WG_UP_Y ? vec3_of(0, 1, 0) : vec3_of(0, 0, 1);
    subject->camera.stretch = vec3_load(subject->info.scale);
    subject->camera.fov = scene->fov;
    return WG_OK;
}

void view_scene_replaced(view *view) {
    view->look_of = view_scene(view)->function;
    view->revision++;
}

wg_status view_adopt_surface(view *view, wg_error *error) {
    view_scene_replaced(view);
    TRY(measure_surface(view, error));
    TRY(view_frame_surface(view, error));
    return view_begin_picture(view, error);
}

static wg_status set_numbers(wg_surface *surface, const scene *scene, const struct scene *before,
                             wg_error *error) {
    for (size_t k = 0; k < scene->param_count; k++)
        if (scene->params[k].value != before->params[k].value)
            TRY(wg_surface_set_param(surface, scene->params[k].name, scene->params[k].value, error));
    if (scene->resolution == before->resolution)
        return WG_OK;
    return wg_surface_set_resolution(surface, scene->resolution, error);
}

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

static wg_status try_settings(view *view, const scene *before, wg_error *error) {
    view_subject *subject = &view->subject;
    const wg_surface_info old = subject->info;
    TRY(set_numbers(subject->surface, view_scene(view), before, error));
    TRY(measure_surface(view, error));
    follow_stretch(&subject->camera.eye, &old, &subject->info);
    follow_stretch(&subject->camera.target, &old, &subject->info);
    // The default camera leaves room for axes.
    if (view_scene(view)->axes != before->axes && !subject->camera_moved)
        TRY(view_frame_surface(view, error));
    return view_begin_picture(view, error);
}

static void accept_change(view *view) {
    view->problem.status = WG_OK;
    view->pointer.has_anchor = false;
    view->changed = true;
}

// A change that the device could not make, mostly for lack of memory, is only refused if the old scene can
// still be drawn.
static wg_status fall_back(view *view, wg_status status, wg_error *error) {
    if (status != WG_SYSTEM_ERROR || view_begin_picture(view, NULL) != WG_OK)
        return status;
    view->changed = true;
    return fail_input(error, "%s", error->message);
}

wg_status view_change_settings(view *view, const scene *wanted, wg_error *error) {
    const scene before = *view_scene(view);
    const view_subject subject_before = view->subject;
    *view_scene(view) = *wanted;
    const wg_status status = try_settings(view, &before, error);
    if (status == WG_OK) {
        accept_change(view);
        return WG_OK;
    }
    *view_scene(view) = before;
    view->subject = subject_before;
    TRY(set_numbers(view->subject.surface, &before, wanted, error));
    return fall_back(view, status, error);
}

// A camera that the user placed is kept, unless the new surface is so unlike the old that it would be lost.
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

static wg_status try_surface(view *view, wg_error *error) {
    view_subject *subject = &view->subject;
    const wg_surface_info old = subject->info;
    subject->surface = NULL;
    TRY(app_open_surface(view->settings, &subject->surface, error));
    TRY(measure_surface(view, error));
    if (!subject->camera_moved || !camera_still_suits(&old, &subject->info))
        TRY(view_frame_surface(view, error));
    return view_begin_picture(view, error);
}

wg_status view_change_surface(view *view, const scene *wanted, wg_error *error) {
    const scene before = *view_scene(view);
    const view_subject subject_before = view->subject;
    *view_scene(view) = *wanted;
    const wg_status status = try_surface(view, error);
    if (status == WG_OK) {
        wg_surface_destroy(subject_before.surface);
        view->said_slow = false;
        accept_change(view);
        return WG_OK;
    }
    wg_surface_destroy(view->subject.surface);
    *view_scene(view) = before;
    view->subject = subject_before;
    return fall_back(view, status, error);
}

static bool is_own(const scene *scene) {
    return scene->formula || scene->kernel;
}

static size_t built_in_count(void) {
    size_t count = 0;
    while (wg_function_name(count))
        count++;
    return count;
}

const char *view_function_name(const view *view, size_t index) {
    const scene *own = is_own(view_scene(view)) ? view_scene(view) : view->own.kept ? &view->own.scene : NULL;
    if (own && index == built_in_count())
        return own->kernel ? "your kernel" : "your formula";
    return wg_function_name(index);
}

size_t view_function_index(const view *view) {
    const scene *scene = view_scene(view);
    for (size_t k = 0; scene->function && wg_function_name(k); k++)
        if (names_equal(wg_function_name(k), scene->function))
            return k;
    return is_own(scene) ? built_in_count() : 0;
}

static wg_status return_to_own(view *view, wg_error *error) {
    if (is_own(view_scene(view)))
        return WG_OK;
    TRY(view_change_surface(view, &view->own.scene, error));
    view_scene_replaced(view);
    view->look_of = view->own.look_of;
    return WG_OK;
}

wg_status view_select_function(view *view, size_t index, wg_error *error) {
    if (index == built_in_count())
        return return_to_own(view, error);
    const scene before = *view_scene(view);
    view_scene(view)->function = view->look_of; // whose look is taken back first
    const wg_status status = settings_select_function(view->settings, wg_function_name(index), error);
    scene wanted = *view_scene(view);
    *view_scene(view) = before;
    TRY(status);
    TRY(view_change_surface(view, &wanted, error));
    if (is_own(&before)) {
        view->own.kept = true;
        view->own.scene = before;
        view->own.look_of = view->look_of;
    }
    view_scene_replaced(view);
    return WG_OK;
}
