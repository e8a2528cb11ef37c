#include "scene/framing.h"

#include "scene/color/values.h"
#include "scene/implicit/enclose.h"
#include "scene/implicit/notes.h"
#include "scene/marks/measure.h"
#include "scene/marks/room.h"
#include "scene/open_sides.h"
#include "scene/scene_box.h"

// In a plot, what the walls cut off a curve or a parametric sheet has no say in the sides that are open.
static bool is_measured_within_walls(const shape *shape) {
    const optional_range *walls = shape->walls;
    const int given = walls[0].given + walls[1].given + walls[2].given;
    return shape->is_plotted && shape->object.formula && given > 0 && given < 3 &&
           surface_kind(&shape->surface) == FORMULA_PARAMETRIC;
}

// A kernel may give another shape at another resolution.
static uint64_t extent_id(const model *model, const shape *shape) {
    uint64_t id = hash64(hash64(shape->surface.shape_id ^ shape->kernel_id) + model->up_axis);
    id = hash64(hash64(id + model->aspect) + (shape->kernel ? shape->surface.resolution : 0));
    id = hash_bytes(id, &model->start_time, sizeof model->start_time);
    for (size_t axis = 0; axis < 3 && (shape_is_implicit(shape) || is_measured_within_walls(shape)); axis++)
        id = hash_bytes(id, shape->walls[axis].ends, sizeof shape->walls[axis].ends);
    if (shape->marks.kind == MARKS_ARROWS)
        id = hash_bytes(hash_bytes(id, &shape->marks.first, sizeof(vec3)), &shape->marks.step, sizeof(vec3));
    return id;
}

static bool is_cubes(const shape *shape) {
    return shape->object.style == WG_STYLE_CUBES;
}

// The cache has something under this once an object's notes have been given.
static uint64_t advice_id(const model *model, const shape *shape) {
    return hash64(extent_id(model, shape) + (is_cubes(shape) ? shape->surface.resolution : 0));
}

void model_recall_extents(model *model) {
    FOR_EACH_SHAPE (shape, model)
        shape->extent = cache_find(&model->cache, extent_id(model, shape));
    model_place_fields(model);
    FOR_EACH_SHAPE (shape, model) {
        shape->extent = cache_find(&model->cache, extent_id(model, shape));
        (void)cache_find(&model->cache, advice_id(model, shape));
    }
}

// An object that the walls leave nothing of is measured whole, for a note to say where it is.
static wg_status measure_grid(const shape *shape, extent_desc desc, extent *found, wg_error *error) {
    if (is_measured_within_walls(shape)) {
        desc.walls = shape->walls;
        TRY(extent_measure(&shape->surface, NULL, &desc, found, error));
        if (found->is_found)
            return WG_OK;
        desc.walls = NULL;
    }
    return extent_measure(&shape->surface, NULL, &desc, found, error);
}

static wg_status measure(model *model, shape *shape, const kernel_measurer *kernels, wg_error *error) {
    const extent_desc desc = {model->up_axis, model->aspect, model->start_time, NULL};
    extent found;
    if (shape_is_implicit(shape))
        implicit_measure(&shape->implicit, shape->walls, &desc, &found);
    else if (shape->marks.kind == MARKS_ARROWS)
        TRY(arrows_measure(&shape->marks, &desc, &found, error));
    else
        TRY(shape->kernel ? kernels->measure(kernels->user, shape, &desc, &found, error)
                          : measure_grid(shape, desc, &found, error));
    TRY(cache_add_copy(&model->cache, extent_id(model, shape), &found, sizeof found, error));
    shape->extent = cache_find(&model->cache, extent_id(model, shape));
    // Alone, it would leave a blank picture, which gets a note of its own.
    shape_notes relay;
    if (shape->marks.kind == MARKS_ARROWS && !shape->is_alone && found.longest_vector == 0)
        note(shape_notes_open(&relay, shape, &model->notes), "no arrow shows, since its vectors are %s",
             found.is_found ? "zero" : "undefined");
    return WG_OK;
}

static wg_status place_implicit(model *model, shape *shape, wg_error *error) {
    shape->implicit.box = shape->extent->box;
    if (cache_find(&model->cache, advice_id(model, shape)))
        return WG_OK;
    shape_notes relay;
    const wg_notes *notes = shape_notes_open(&relay, shape, &model->notes);
    if (shape->is_alone && (shape->object.ranges[0].given || shape->object.ranges[1].given))
        note(notes, "an implicit surface has no u and v ranges; the x, y and z ranges give its box");
    implicit_advise(&shape->implicit, model->start_time, is_cubes(shape), notes);
    return cache_mark(&model->cache, advice_id(model, shape), error);
}

static wg_status note_if_outside(model *model, shape *shape, wg_error *error) {
    if (!shape->is_outside || cache_find(&model->cache, advice_id(model, shape)))
        return WG_OK;
    const box *own = &shape->extent->box;
    shape_notes relay;
    note(shape_notes_open(&relay, shape, &model->notes),
         "it lies outside the box, between (%.4g, %.4g, %.4g) and (%.4g, %.4g, %.4g)", own->lower.x,
         own->lower.y, own->lower.z, own->upper.x, own->upper.y, own->upper.z);
    return cache_mark(&model->cache, advice_id(model, shape), error);
}

static wg_status recall_or_measure(const void *kernels, model *model, shape *shape, wg_error *error) {
    shape->extent = cache_find(&model->cache, extent_id(model, shape));
    return shape->extent ? WG_OK : shape_blame(shape, measure(model, shape, kernels, error), error);
}

static wg_status find_extent(model *model, shape *shape, const kernel_measurer *kernels, wg_error *error) {
    TRY(recall_or_measure(kernels, model, shape, error));
    if (shape->marks.is_field)
        marks_fit_field(&shape->marks, shape->extent->longest_vector);
    return shape_is_implicit(shape) ? place_implicit(model, shape, error) : WG_OK;
}

wg_status model_frame(model *model, const kernel_measurer *kernels, wg_error *error) {
    if (model->shapes->is_plotted && !model->has_fitted_sides)
        TRY(model_fit_open_sides(model, &(extent_finder){recall_or_measure, kernels}, error));
    model->has_fitted_sides = true;
    FOR_EACH_SHAPE (shape, model)
        if (!marks_fill_box(&shape->marks))
            TRY(find_extent(model, shape, kernels, error));
    model_place_fields(model);
    FOR_EACH_SHAPE (shape, model)
        if (marks_fill_box(&shape->marks))
            TRY(find_extent(model, shape, kernels, error));
    model_choose_box(model);
    FOR_EACH_SHAPE (shape, model) {
        shape->field = field_of_view_of(&shape->extent->box, &model->box);
        shape_cut_at_walls(model, shape);
        TRY(note_if_outside(model, shape, error));
    }
    return model_span_values(model, error);
}
