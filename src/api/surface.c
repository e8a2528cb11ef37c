#include "api/surface.h"

#include "core/number.h"
#include "grid/functions.h"
#include "os/clock.h"
#include "render/coloring.h"

#include <stdlib.h>

static wg_status check_resolution(const wg_surface *surface, uint32_t resolution, wg_error *error) {
    TRY(surface_check_resolution(resolution, error));
    if (surface->kernel && resolution > WG_MAX_STORED_RESOLUTION)
        return fail_input(error, "resolution %u is past the limit of 8,192 for a kernel's surface",
                          resolution);
    return WG_OK;
}

static wg_status load_surface(wg_surface *surface, const wg_surface_desc *desc, wg_error *error) {
    TRY(surface_init(&surface->base, desc, error));
    surface->start_time = desc->start_time;
    if (!desc->kernel)
        return WG_OK;
    wg_surface_kernel_desc kernel;
    TRY(READ_STRUCT(&kernel, desc->kernel, error));
    TRY(surface_kernel_load(&kernel, &desc->notes, &surface->kernel, error));
    // The same file may hold other code each time that it is read.
    surface->kernel_id = hash64((uint64_t)(clock_seconds() * 1e9)) ^ (uintptr_t)surface;
    return check_resolution(surface, surface->base.resolution, error);
}

wg_status wg_surface_create(const wg_surface_desc *desc, wg_surface **surface, wg_error *error) {
    REQUIRE_ARGUMENTS(surface);
    *surface = NULL;
    wg_surface_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    wg_surface *created = calloc(1, sizeof *created);
    if (!created)
        return fail_memory(error);
    const wg_status status = load_surface(created, &ours, error);
    if (status == WG_OK)
        *surface = created;
    else
        wg_surface_destroy(created);
    return status;
}

void wg_surface_destroy(wg_surface *surface) {
    if (!surface)
        return;
    if (surface->kernel)
        surface_kernel_destroy(surface->kernel);
    surface_release(&surface->base);
    free(surface);
}

wg_status wg_surface_set_param(wg_surface *surface, const char *name, double value, wg_error *error) {
    REQUIRE_ARGUMENTS(surface && name);
    if (!isfinite(value))
        return fail_input(error, "the value of parameter '%s' must be finite", name);
    struct surface *base = &surface->base;
    for (size_t k = 0; k < base->param_count; k++) {
        if (strcmp(base->param_names[k], name) == 0) {
            surface->is_framed &= base->param_values[k] == value;
            base->param_values[k] = value;
            return WG_OK;
        }
    }
    return fail_input(error, "the surface has no parameter '%s'", name);
}

wg_status wg_surface_set_resolution(wg_surface *surface, uint32_t resolution, wg_error *error) {
    REQUIRE_ARGUMENTS(surface);
    TRY(check_resolution(surface, resolution, error));
    // A kernel may give another shape at another resolution.
    surface->is_framed &= !surface->kernel || surface->base.resolution == resolution;
    surface->base.resolution = resolution;
    return WG_OK;
}

wg_status surface_frame(wg_context *context, wg_surface *surface, wg_error *error) {
    if (surface->is_framed)
        return WG_OK;
    if (surface->kernel)
        TRY(kernel_frame(context, surface, error));
    else
        TRY(framing_measure(&surface->base, NULL, surface->start_time, &surface->framing, error));
    surface->is_framed = true;
    return WG_OK;
}

wg_status wg_surface_describe(wg_context *context, wg_surface *surface, wg_surface_info *info,
                              wg_error *error) {
    REQUIRE_ARGUMENTS(surface);
    TRY(surface_frame(context, surface, error));
    const framing *framing = &surface->framing;
    wg_surface_info ours = {
        .resolution = surface->base.resolution,
        .animated =
            surface->kernel ? surface_kernel_uses_time(surface->kernel) : surface_uses_time(&surface->base),
        .up = surface->base.up,
        .cube_edge = framing_cube_edge(framing, &surface->base),
    };
    memcpy(ours.lower, framing->lower.at, sizeof ours.lower);
    memcpy(ours.upper, framing->upper.at, sizeof ours.upper);
    memcpy(ours.color_lower, framing->color_lower.at, sizeof ours.color_lower);
    memcpy(ours.color_upper, framing->color_upper.at, sizeof ours.color_upper);
    memcpy(ours.scale, framing->scale.at, sizeof ours.scale);
    return WRITE_STRUCT(info, &ours, error);
}

wg_status wg_surface_explain(const wg_surface *surface, char **explanation, wg_error *error) {
    REQUIRE_ARGUMENTS(surface && explanation);
    *explanation = NULL;
    if (surface->kernel)
        return fail_input(error, "a kernel has no formula to explain");
    text out = {0};
    for (size_t k = 0; k < surface->base.part_count; k++) {
        const surface_part *part = &surface->base.parts[k];
        text_add(&out, k > 0 ? "\n" : "");
        formula_print(part->formula, &out);
        text_add(&out, "\n\n");
        formula_emit_glsl(part->formula, "surface_point", part->first_uniform, &out);
    }
    if (out.failed) {
        text_free(&out);
        return fail_memory(error);
    }
    *explanation = out.data;
    return WG_OK;
}

wg_status wg_constant(const char *formula, double *value, wg_error *error) {
    REQUIRE_ARGUMENTS(formula && value);
    return formula_constant(formula, value, error);
}

const char *wg_function_name(size_t index) {
    return function_name(index);
}

const char *wg_function_scene(const char *name) {
    size_t index = 0;
    return name && function_find(name, &index, NULL) == WG_OK ? function_scene(index) : NULL;
}

const char *wg_color_map_name(size_t index) {
    const color_map *map = color_map_at(index);
    return map ? map->name : NULL;
}
