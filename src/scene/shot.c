#include "scene/shot.h"

#include "scene/preset.h"

// A plot of sheets alone has nothing but long outlines to smooth.
enum { PLOT_SAMPLES = 4 };

enum { DARK_BACKGROUND = 0x12141A, LARGEST_COARSE_GRID = 256 };

shot_desc shot_describe(const scene *scene, double seconds) {
    const double orbit = scene->camera.orbit;
    return (shot_desc){.look = scene->look,
                       .camera = scene->camera,
                       .time = scene->time + seconds * scene->speed,
                       .turn = orbit != 0 ? 360 * fmod(seconds, orbit) / orbit : 0,
                       .has_open_lighting = preset_leaves_lighting_open(scene)};
}

static bool is_finite(const optional_point *point) {
    return !point->given || isfinite(point->at[0] + point->at[1] + point->at[2]);
}

// Floats hold a camera in the units of the placement, which follow the size of a box that is not ordinary.
static bool is_in_range(const box *box, vec3 point) {
    for (size_t axis = 0; axis < 3; axis++)
        if (!(fabs(point.at[axis]) <= 1e30 * fmax(box->radius / box->scale.at[axis], 1)))
            return false;
    return true;
}

static wg_status check_direction(vec3 eye, vec3 target, wg_error *error) {
    if (vec3_length(vec3_sub(eye, target)) < 1e-100)
        return fail_input(error, "the eye and the target are the same point, so the camera has no direction");
    return WG_OK;
}

wg_status shot_check(const shot_desc *desc, wg_error *error) {
    const viewpoint *camera = &desc->camera;
    if (!(camera->fov >= 1e-6 && camera->fov < 180))
        return fail_input(error, "the field of view must be at least 1e-6 and less than 180 degrees");
    if (!is_finite(&camera->eye) || !is_finite(&camera->target) || !isfinite(desc->turn))
        return fail_input(error, "the camera's numbers must be finite");
    if (!isfinite(desc->time))
        return fail_input(error, "the time must be finite");
    if (camera->eye.given && camera->target.given)
        return check_direction(vec3_load(camera->eye.at), vec3_load(camera->target.at), error);
    return WG_OK;
}

vec3 shot_direction(const shot *shot, double x, double up, double z) {
    return upright(shot->up_axis, x, up, z);
}

float4 shot_background(const shot *shot) {
    const background *chosen = &shot->look.background;
    if (chosen->kind == WG_BACKGROUND_TRANSPARENT)
        return (float4){0};
    const vec3 color = color_unpack(chosen->kind == WG_BACKGROUND_COLOR ? chosen->color : DARK_BACKGROUND);
    return (float4){(float)color.x, (float)color.y, (float)color.z, 1};
}

// A sheet closes on itself, or meets the walls of a plot, only if its points reach both ends of the ranges.
surface shape_drawn_surface(const shape *shape) {
    surface drawn = shape->surface;
    const bool may_close = !shape->object.kernel && !shape_is_implicit(shape) &&
                           (shape->is_plotted || !surface_is_height_field(&drawn));
    if (shape_is_sheet(shape) && may_close && drawn.sampling == WG_SAMPLING_DEFAULT)
        drawn.sampling = WG_SAMPLING_ENDS;
    return drawn;
}

// A simulation in a plane is seen face on, unless something else is there or asked for.
static viewpoint usual_viewpoint(const model *model, viewpoint asked) {
    bool is_flat = model->up_axis == 2 && asked.view.kind == VIEW_AUTO && asked.orbit == 0;
    FOR_EACH_SHAPE (shape, model)
        is_flat &= shape->shown.is_flat;
    if (is_flat)
        asked.view = (view_angles){VIEW_TOP, -90, 90};
    return asked;
}

// Seen straight from above, a plot of heights is a map, on which a path or a point must show at any height.
static bool is_map(const model *model, const camera *camera) {
    FOR_EACH_SHAPE (shape, model)
        if (!shape->is_plotted ||
            (!shape_has_marks(shape) && surface_value_axis(&shape->surface) != model->up_axis))
            return false;
    const vec3 away = vec3_unit(vec3_mul(vec3_sub(camera->eye, camera->target), model->box.scale));
    return camera->is_parallel && away.at[model->up_axis] > 1 - 1e-9;
}

wg_status shot_compose(const model *model, const shot_desc *desc, shot *shot, wg_error *error) {
    TRY(shot_check(desc, error));
    *shot = (struct shot){.box = model->box,
                          .up_axis = model->up_axis,
                          .smallest_step = INFINITY,
                          .look = desc->look,
                          .is_framed = !desc->camera.eye.given,
                          .time = desc->time,
                          .start_time = model->start_time,
                          .is_watched = desc->is_watched};
    // Large cubes and sheets have only edges to smooth; small cubes also have the gaps between them.
    bool has_fine_gaps = false;
    bool is_plain_plot = true;
    FOR_EACH_SHAPE (shape, model) {
        const surface drawn = shape_drawn_surface(shape);
        const double edge = extent_cube_edge(shape->extent, &drawn, model->box.scale);
        const bool is_smooth = shape_is_sheet(shape) || shape_has_marks(shape);
        shot->smallest_step = fmin(shot->smallest_step, edge);
        shot->largest_cube = fmax(shot->largest_cube, is_smooth ? 0 : edge);
        has_fine_gaps |= !is_smooth && !shape_is_implicit(shape) && drawn.resolution > LARGEST_COARSE_GRID;
        is_plain_plot &= shape->is_plotted && shape_is_sheet(shape);
        shot->is_layered |= shape_is_see_through(shape);
    }
    if (shot->look.samples == 0)
        shot->look.samples = has_fine_gaps ? 32 : is_plain_plot ? PLOT_SAMPLES : 16;
    if (desc->has_open_lighting)
        shot->look.shading.is_lit = !model_is_color_chart(model);
    memcpy(shot->pointer, desc->pointer, sizeof shot->pointer);
    const viewpoint asked = usual_viewpoint(model, desc->camera);
    const camera_subject subject = {&shot->box, shot->up_axis, shot->largest_cube, &shot->look};
    shot->camera = camera_place(&subject, &asked, desc->turn);
    shot->has_marks_on_top = is_map(model, &shot->camera);
    if (!is_in_range(&shot->box, shot->camera.eye) || !is_in_range(&shot->box, shot->camera.target))
        return fail_input(error, "the camera's numbers must lie within 1e30 times the scene's size");
    return check_direction(shot->camera.eye, shot->camera.target, error);
}
