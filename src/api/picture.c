#include "api/picture.h"

#include "api/live.h"
#include "render/camera.h"

enum { LARGEST_INSTANCED = 256, DARK_BACKGROUND = 0x12141A };

static bool is_point(const double *point) {
    return !point || vec3_length(vec3_load(point)) <= 1e30;
}

static wg_status check_values(const wg_picture_desc *desc, wg_error *error) {
    if (desc->width > WG_MAX_PICTURE_SIDE || desc->height > WG_MAX_PICTURE_SIDE)
        return fail_input(error, "a picture of %ux%u passes the limit of 16,384 pixels a side", desc->width,
                          desc->height);
    if (desc->samples > WG_MAX_SAMPLES)
        return fail_input(error, "%u samples pass the limit of 1,024", desc->samples);
    if ((unsigned)desc->method > WG_METHOD_PLAIN || (unsigned)desc->source > WG_SOURCE_DESCENT ||
        (unsigned)desc->style > WG_STYLE_SURFACE || (unsigned)desc->background > WG_BACKGROUND_TRANSPARENT)
        return fail_input(error, "the method, source, style or background is not one that exists");
    if (desc->fov != 0 && !(desc->fov >= 1e-6 && desc->fov < 180))
        return fail_input(error, "the field of view must be at least 1e-6 and less than 180 degrees");
    if (!is_point(desc->eye) || !is_point(desc->target) || !isfinite(desc->turn))
        return fail_input(error, "the camera's numbers must lie within -1e30 to 1e30");
    return WG_OK;
}

static wg_status check_eye_and_target(const double *eye, const double *target, wg_error *error) {
    if (eye && target && vec3_length(vec3_sub(vec3_load(eye), vec3_load(target))) < 1e-100)
        return fail_input(error, "the eye and the target are the same point, so the camera has no direction");
    return WG_OK;
}

// Visiting every cube is quickest until there are many of them to a pixel.
static wg_source automatic_source(const render_scene *scene) {
    const double cubes = (double)scene->surface.resolution * scene->surface.resolution;
    const double pixels = fmax((double)scene->width * scene->height, 65536);
    return cubes * (scene_is_sheet(scene) ? 4 : 1) > 14 * pixels ? WG_SOURCE_DESCENT : WG_SOURCE_FUSED;
}

static wg_status choose_method(const wg_surface *surface, const wg_picture_desc *desc, render_scene *scene,
                               wg_error *error) {
    const uint32_t resolution = surface->base.resolution;
    const bool is_small = resolution <= LARGEST_INSTANCED && desc->source == WG_SOURCE_AUTO;
    scene->method = desc->method ? desc->method : is_small ? WG_METHOD_INSTANCED : WG_METHOD_COMPUTE;
    const char *stored_for = scene->method == WG_METHOD_INSTANCED  ? "the instanced renderer"
                             : scene->method == WG_METHOD_PLAIN    ? "the plain renderer"
                             : surface->kernel                     ? "a kernel's surface"
                             : desc->evaluation != WG_EVALUATE_GPU ? "evaluating by way of the host"
                             : desc->source == WG_SOURCE_STORED    ? "the stored source"
                                                                   : NULL;
    if (stored_for && desc->source > WG_SOURCE_STORED)
        return fail_input(error, "%s needs stored points, so the source cannot be fused or descent",
                          stored_for);
    if (stored_for && resolution > WG_MAX_STORED_RESOLUTION)
        return fail_input(error,
                          "resolution %u is past the limit of 8,192 for %s. The compute renderer goes to "
                          "1,048,576 when it evaluates a formula itself.",
                          resolution, stored_for);
    scene->source = stored_for ? WG_SOURCE_STORED : desc->source ? desc->source : automatic_source(scene);
    return WG_OK;
}

static void choose_background(const wg_picture_desc *desc, float background[4]) {
    const uint32_t rgb = desc->background == WG_BACKGROUND_COLOR ? desc->background_color : DARK_BACKGROUND;
    const uint32_t rgba = desc->background == WG_BACKGROUND_TRANSPARENT ? 0 : rgb << 8 | 0xFF;
    for (uint32_t k = 0; k < 4; k++)
        background[k] = (float)(rgba >> (24 - 8 * k) & 0xFF) / 255;
}

wg_status picture_resolve(const wg_surface *surface, const wg_picture_desc *desc, render_scene *scene,
                          wg_error *error) {
    TRY(check_values(desc, error));
    TRY(check_eye_and_target(desc->eye, desc->target, error));
    TRY(check_evaluation(surface, desc->evaluation, desc->time, error));
    // Large cubes and the sheet have only edges to smooth; small cubes also have the gaps between them.
    const bool has_fine_gaps = desc->style == WG_STYLE_CUBES && surface->base.resolution > LARGEST_INSTANCED;
    *scene = (render_scene){
        .surface = surface->base,
        .time = desc->time,
        .width = desc->width ? desc->width : 1280,
        .height = desc->height ? desc->height : 720,
        .evaluation = desc->evaluation,
        .style = desc->style,
        .samples = desc->samples   ? desc->samples
                   : has_fine_gaps ? 32
                                   : 16,
        .shadows = !desc->no_shadows,
        .axes = desc->axes,
    };
    // A sheet closes on itself only if its points reach both ends of the ranges.
    const bool may_close = !surface->kernel && !surface_is_height_field(&surface->base);
    if (scene_is_sheet(scene) && may_close && surface->base.sampling == WG_SAMPLING_DEFAULT)
        scene->surface.sampling = WG_SAMPLING_ENDS;
    choose_background(desc, scene->background);
    return choose_method(surface, desc, scene, error);
}

wg_status picture_frame(wg_context *context, wg_surface *surface, const wg_picture_desc *desc,
                        render_scene *scene, wg_error *error) {
    TRY(surface_frame(context, surface, error));
    scene->framing = surface->framing;
    scene->camera = camera_place(scene, desc->eye, desc->target, desc->fov != 0 ? desc->fov : 40);
    return check_eye_and_target(scene->camera.eye.at, scene->camera.target.at, error);
}

wg_status wg_check_picture(const wg_surface *surface, const wg_picture_desc *desc, wg_error *error) {
    REQUIRE_ARGUMENTS(surface);
    wg_picture_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    render_scene scene;
    TRY(picture_resolve(surface, &ours, &scene, error));
    coloring coloring;
    TRY(coloring_parse(&coloring, ours.color, &surface->base, NULL, error));
    coloring_release(&coloring);
    return WG_OK;
}

wg_status live_camera(wg_context *context, wg_surface *surface, const wg_picture_desc *desc, double eye[3],
                      double target[3], wg_error *error) {
    wg_picture_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    render_scene scene;
    TRY(picture_resolve(surface, &ours, &scene, error));
    TRY(picture_frame(context, surface, &ours, &scene, error));
    for (size_t axis = 0; axis < 3; axis++) {
        eye[axis] = scene.camera.eye.at[axis];
        target[axis] = scene.camera.target.at[axis];
    }
    return WG_OK;
}
