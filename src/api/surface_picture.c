// Pictures of a wg_surface.
#include "api/renderer.h"
#include "api/structs.h"
#include "api/surface.h"
#include "core/strings.h"
#include "scene/edit.h"
#include "scene/options/table.h"

#include <stdlib.h>

static wg_status check_picture_desc(const wg_picture_desc *desc, wg_error *error) {
    if (desc->width > WG_MAX_PICTURE_SIDE || desc->height > WG_MAX_PICTURE_SIDE)
        return fail_input(error, "a picture of %ux%u passes the limit of 16,384 pixels a side", desc->width,
                          desc->height);
    if (desc->samples > WG_MAX_SAMPLES)
        return fail_input(error, "%u samples pass the limit of 1,024", desc->samples);
    if ((unsigned)desc->method > WG_METHOD_PLAIN || (unsigned)desc->source > WG_SOURCE_DESCENT ||
        (unsigned)desc->style > WG_STYLE_SURFACE || (unsigned)desc->background > WG_BACKGROUND_TRANSPARENT)
        return fail_input(error, "the method, source, style or background is not one that exists");
    return WG_OK;
}

static optional_point point_or_none(const double *at) {
    return at ? (optional_point){true, {at[0], at[1], at[2]}} : (optional_point){0};
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

// A colour that cannot be read must not stay, or it would fail later calls that take none.
static wg_status take_color(wg_surface *surface, const char *color, wg_error *error) {
    if (same_text(color, surface->color))
        return api_scene_load(&surface->base, error);
    free(surface->color);
    surface->color = color ? string_copy(color) : NULL;
    surface->base.scene.objects->color = surface->color;
    surface->base.scene.objects->authors[scene_option_index("color")] = color ? BY_USER : BY_DEFAULT;
    surface->base.is_loaded = false;
    const wg_status status =
        color && !surface->color ? fail_memory(error) : api_scene_load(&surface->base, error);
    if (status != WG_OK) {
        free(surface->color);
        surface->base.scene.objects->color = surface->color = NULL;
    }
    return status;
}

wg_status surface_take_picture(wg_surface *surface, const wg_picture_desc *desc, shot_desc *shot,
                               wg_error *error) {
    TRY(check_picture_desc(desc, error));
    *shot =
        (shot_desc){.look = {.size = {desc->width ? desc->width : 1280, desc->height ? desc->height : 720},
                             .samples = desc->samples,
                             .shadows = desc->no_shadows ? TOGGLE_OFF : TOGGLE_ON,
                             .axes = desc->axes,
                             .background = {desc->background, desc->background_color},
                             .shading = surface->base.scene.look.shading},
                    .camera = {point_or_none(desc->eye), point_or_none(desc->target),
                               .fov = desc->fov != 0 ? desc->fov : 40},
                    .time = desc->time,
                    .turn = desc->turn};
    object *object = surface->base.scene.objects;
    surface->base.is_loaded &= object->method == desc->method && object->source == desc->source &&
                               object->evaluation == desc->evaluation && object->style == desc->style;
    object->method = desc->method;
    object->source = desc->source;
    object->evaluation = desc->evaluation;
    TRY(scene_set(&surface->base.scene, 0, scene_option("style"), scene_option("style")->choices[desc->style],
                  error));
    return take_color(surface, desc->color, error);
}

wg_status wg_check_picture(const wg_surface *surface, const wg_picture_desc *desc, wg_error *error) {
    REQUIRE_ARGUMENTS(surface);
    wg_picture_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    shot_desc shot;
    TRY(surface_take_picture(surface_for_loading(surface), &ours, &shot, error));
    return model_check_picture(&surface->base.model, &shot, error);
}

wg_status wg_render(wg_renderer *renderer, wg_surface *surface, const wg_picture_desc *desc, uint8_t *pixels,
                    size_t capacity, wg_error *error) {
    REQUIRE_ARGUMENTS(renderer && surface);
    wg_picture_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    shot_desc shot;
    surface->base.loading.notes = *renderer_notes(renderer); // for how an ambiguous colour was read
    const wg_status status = surface_take_picture(surface, &ours, &shot, error);
    surface->base.loading.notes = (wg_notes){0};
    TRY(status);
    return model_render(renderer, &surface->base.model, &shot, &ours.progress, pixels, capacity, error);
}
