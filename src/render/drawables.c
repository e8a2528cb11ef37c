#include "render/drawables.h"

#include "render/draw/implicit/implicit.h"
#include "render/draw/marks/marks.h"
#include "render/draw/surface/surface.h"

#include <stdlib.h>

static const drawable_type *type_of(const shape *shape) {
    if (shape_has_marks(shape))
        return &marks_drawable_type;
    return shape_is_implicit(shape) ? &implicit_drawable_type : &surface_drawable_type;
}

static wg_status plan_shape(const shape *shape, const picture_size *size, draw_plan *plan, wg_error *error) {
    return shape_blame(shape, type_of(shape)->plan(shape, size, plan, error), error);
}

wg_status drawables_check(const model *model, const picture_size *size, wg_error *error) {
    FOR_EACH_SHAPE (shape, model)
        TRY(plan_shape(shape, size, &(draw_plan){0}, error));
    return WG_OK;
}

static void destroy(drawable **slot, gpu *gpu) {
    if (!*slot)
        return;
    gpu_wait_idle(gpu);
    (*slot)->type->destroy(*slot, gpu);
    gpu_buffer_destroy(gpu, &(*slot)->uniforms);
    free(*slot);
    *slot = NULL;
}

// On a GPU, compute shaders draw a sheet in about half the rasteriser's time. A plot takes whichever is
// quickest, where other scenes keep the renderer that the lesson explains.
static bool prefers_compute(const shape *shape, const gpu *gpu) {
    return shape->is_plotted && shape->object.method == WG_METHOD_AUTO && shape_is_sheet(shape) &&
           !gpu_is_software(gpu);
}

static wg_status assign(drawable **slot, gpu *gpu, const shape *shape, wg_error *error) {
    const drawable_type *type = type_of(shape);
    if (*slot && (*slot)->type != type)
        destroy(slot, gpu);
    if (!*slot)
        *slot = calloc(1, type->size);
    if (!*slot)
        return fail_memory(error);
    drawable *assigned = *slot;
    assigned->type = type;
    assigned->shape = *shape;
    if (prefers_compute(shape, gpu))
        assigned->shape.object.method = WG_METHOD_COMPUTE;
    assigned->awaits_review = assigned->has_noisy_shadow = assigned->is_slow = false;
    assigned->host_ms = 0;
    const gpu_buffer_desc desc = {"uniforms", sizeof assigned->blocks, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                                  GPU_MEMORY_DEVICE};
    return gpu_buffer_ensure(gpu, &desc, &assigned->uniforms, error);
}

static bool holds_state_of(const drawable *held, const shape *shape) {
    return held && held->shape.sim && held->shape.kernel_id == shape->kernel_id;
}

// A simulation's state is in its drawable, which must go with it when objects before it come or go.
static void follow_simulations(drawable_list *list, const model *model) {
    for (size_t k = 0; k < model->count; k++) {
        const shape *shape = &model->shapes[k];
        for (size_t old = 0; shape->sim && old < WG_MAX_OBJECTS && !holds_state_of(list->items[k], shape);
             old++) {
            drawable *held = list->items[old];
            const bool is_taken = old < k && model->shapes[old].sim;
            if (is_taken || !holds_state_of(held, shape))
                continue;
            list->items[old] = list->items[k];
            list->items[k] = held;
        }
    }
}

wg_status drawables_assign(drawable_list *list, gpu *gpu, const model *model, const picture_size *size,
                           wg_error *error) {
    follow_simulations(list, model);
    for (size_t k = model->count; k < WG_MAX_OBJECTS; k++)
        destroy(&list->items[k], gpu);
    for (list->count = 0; list->count < model->count; list->count++) {
        const shape *shape = &model->shapes[list->count];
        TRY(assign(&list->items[list->count], gpu, shape, error));
        drawable *assigned = list->items[list->count];
        TRY(plan_shape(&assigned->shape, size, &assigned->plan, error));
    }
    return WG_OK;
}

size_t drawables_count_rasterised(const drawable_list *list) {
    size_t count = 0;
    FOR_EACH_DRAWABLE (each, list)
        count += drawable_is_rasterised(each);
    return count;
}

wg_status drawables_request(const drawable_list *list, canvas *canvas, wg_error *error) {
    FOR_EACH_DRAWABLE (each, list)
        TRY(shape_blame(&each->shape, each->type->request(each, canvas, error), error));
    return WG_OK;
}

wg_status drawables_prepare(const drawable_list *list, canvas *canvas, wg_error *error) {
    FOR_EACH_DRAWABLE (each, list) {
        TRY(shape_blame(&each->shape, shape_check(&each->shape, canvas->shot.time, error), error));
        TRY(shape_blame(&each->shape, each->type->prepare(each, canvas, error), error));
    }
    return WG_OK;
}

void drawables_destroy(drawable_list *list, gpu *gpu) {
    for (size_t k = 0; k < WG_MAX_OBJECTS; k++)
        destroy(&list->items[k], gpu);
    list->count = 0;
}
