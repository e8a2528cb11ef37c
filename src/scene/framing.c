#include "scene/framing.h"

#include <stdlib.h>

// A kernel may give another shape at another resolution.
static uint64_t extent_id(const model *model, const shape *shape) {
    const double view[] = {(double)model->up_axis, model->aspect, model->start_time,
                           shape->kernel ? shape->surface.resolution : 0};
    return hash_bytes(shape->surface.shape_id ^ shape->kernel_id, view, sizeof view);
}

void model_recall_extents(model *model) {
    FOR_EACH_SHAPE (shape, model)
        shape->extent = cache_find(&model->cache, extent_id(model, shape));
}

static wg_status measure(model *model, shape *shape, const kernel_measurer *kernels, wg_error *error) {
    const extent_desc desc = {model->up_axis, model->aspect, model->start_time};
    extent found;
    TRY(shape->kernel ? kernels->measure(kernels->user, shape, &desc, &found, error)
                      : extent_measure(&shape->surface, NULL, &desc, &found, error));
    extent *kept = malloc(sizeof *kept);
    if (kept)
        *kept = found;
    TRY(cache_add(&model->cache, extent_id(model, shape), kept, free, error));
    shape->extent = kept;
    return WG_OK;
}

static void widen(vec3 *lower, vec3 *upper, const box *other) {
    for (size_t axis = 0; axis < 3; axis++) {
        lower->at[axis] = fmin(lower->at[axis], other->lower.at[axis]);
        upper->at[axis] = fmax(upper->at[axis], other->upper.at[axis]);
    }
}

// How far from the middle of `whole` an object reaches, by its own box or by its own ball, whichever is
// nearer.
static double reach(const box *whole, const box *part) {
    const vec3 offset = vec3_mul(vec3_sub(box_middle(part), box_middle(whole)), whole->scale);
    const vec3 half = vec3_scale(vec3_mul(vec3_sub(part->upper, part->lower), whole->scale), 0.5);
    const vec3 corner = vec3_add(vec3_of(fabs(offset.x), fabs(offset.y), fabs(offset.z)), half);
    const double ball =
        vec3_length(offset) + part->radius * vec3_largest(vec3_div(whole->scale, part->scale));
    return fmin(vec3_length(corner), ball);
}

// An object that is nowhere has no say, and one that is alone keeps its own box.
static void enclose(model *model) {
    box *whole = &model->box;
    *whole = model->shapes[0].extent->box;
    size_t found = 0;
    size_t height_axis = NO_AXIS;
    FOR_EACH_SHAPE (shape, model) {
        if (!shape->extent->is_found)
            continue;
        if (found++ == 0)
            *whole = shape->extent->box;
        widen(&whole->lower, &whole->upper, &shape->extent->box);
        if (height_axis == NO_AXIS)
            height_axis = surface_value_axis(&shape->surface);
    }
    if (found < 2)
        return;
    const bool has_function = height_axis != NO_AXIS;
    box_choose_scale(whole, has_function ? height_axis : model->up_axis, has_function, model->aspect);
    double radius = 0;
    FOR_EACH_SHAPE (shape, model)
        radius = fmax(radius, shape->extent->is_found ? reach(whole, &shape->extent->box) : 0);
    whole->radius = radius > 0 ? round_up(radius, radius) : whole->radius;
}

// Objects that share a colour map share its span too, so that one legend is right for them all.
static void span_colors(const model *model, shape *colored) {
    const color_map *map = colored->coloring.map;
    colored->color_lower = map ? colored->extent->box.lower : colored->extent->color_lower;
    colored->color_upper = map ? colored->extent->box.upper : colored->extent->color_upper;
    for (const shape *other = model->shapes; map && other < model->shapes + model->count; other++)
        if (other->coloring.map == map && other->extent->is_found)
            widen(&colored->color_lower, &colored->color_upper, &other->extent->box);
}

wg_status model_frame(model *model, const kernel_measurer *kernels, wg_error *error) {
    FOR_EACH_SHAPE (shape, model) {
        shape->extent = cache_find(&model->cache, extent_id(model, shape));
        if (!shape->extent)
            TRY(shape_blame(shape, measure(model, shape, kernels, error), error));
    }
    enclose(model);
    for (size_t k = 0; k < model->count; k++)
        span_colors(model, &model->shapes[k]);
    return WG_OK;
}
