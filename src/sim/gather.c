#include "sim/gather.h"

#include "core/scalar.h"
#include "shaders/kernel/gather.h"

_Static_assert(sizeof(GatherPass) <= GPU_PUSH_BYTES, "GatherPass must fit the push constants");

enum { GROUP_SIZE = 64 };

static bool paints_from_another(const sim_view *view) {
    return view->shown.paint != PAINT_NONE && view->paint.resource != view->field.resource;
}

static wg_status fit_buffer(gpu *gpu, const sim_resource *resource, size_t size, gpu_buffer *buffer,
                            wg_error *error) {
    char bytes[2][NUMBER_TEXT_SIZE];
    if (size > gpu->limits.maxStorageBufferRange)
        return fail_input(
            error,
            "drawing '%s' takes a buffer of %s bytes, past the device's limit of %s (maxStorageBufferRange)",
            resource->name, count_format(size, bytes[0]),
            count_format(gpu->limits.maxStorageBufferRange, bytes[1]));
    const gpu_buffer_desc desc = {"simulation's points", (size + 3) / 4 * 4,
                                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_DEVICE};
    return gpu_buffer_ensure(gpu, &desc, buffer, error);
}

wg_status gatherer_fit(gatherer *gatherer, gpu *gpu, const sim_view *view, wg_error *error) {
    const sim_resource *shown = view_resource(view, &view->field), *paint = view_resource(view, &view->paint);
    const size_t places = (size_t)shown_columns(&view->shown) * view->shown.size[1];
    const size_t with_paint =
        places + (view->shown.paint == PAINT_NONE ? 0 : places / 3 + 1); // it is read back in threes
    TRY(fit_buffer(gpu, shown, with_paint * 3 * sizeof(float), &gatherer->points, error));
    if (shown->is_image)
        TRY(fit_buffer(gpu, shown, resource_span(shown), &gatherer->copies[0], error));
    if (paints_from_another(view) && paint->is_image)
        TRY(fit_buffer(gpu, paint, resource_span(paint), &gatherer->copies[1], error));
    const VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const gpu_layout layout = {4, {storage, storage, storage, storage}};
    const gpu_compute_desc desc = {
        .label = "gather", .shader = gpu_built_in_shader("sim_gather.comp"), .layout = &layout};
    return gatherer->pipeline.handle ? WG_OK : gpu_compute_create(gpu, &desc, &gatherer->pipeline, error);
}

void gatherer_destroy(gatherer *gatherer, gpu *gpu) {
    gpu_pipeline_destroy(gpu, &gatherer->pipeline);
    gpu_buffer_destroy(gpu, &gatherer->copies[0]);
    gpu_buffer_destroy(gpu, &gatherer->copies[1]);
    gpu_buffer_destroy(gpu, &gatherer->points);
}

// Components that the field lacks are read as its first, and then dropped.
static GatherField describe(const sim_view *view, const sim_field *field) {
    const sim_resource *resource = view_resource(view, field);
    const wg_scalar type = resource->scalars[field->components[0]];
    GatherField made = {.stride = (uint32_t)(resource_span(resource) / resource->count),
                        .count = (uint32_t)field->count,
                        .encoding = scalar_is_real(type)                   ? NUMBER_FLOAT
                                    : type == WG_INT32 || type == WG_INT64 ? NUMBER_INT
                                                                           : NUMBER_UINT,
                        .bytes = (uint32_t)scalar_size(type)};
    if (resource->is_image) {
        made.encoding = resource->format->encoding;
        made.bytes = resource->format->channel_bytes;
    }
    uint32_t offsets[3];
    for (size_t k = 0; k < COUNT_OF(offsets); k++) {
        const size_t component = field->components[k < field->count ? k : 0];
        const size_t offset = resource->is_image
                                  ? component * made.bytes
                                  : resource->layout->offset + resource->layout->offsets[component];
        offsets[k] = (uint32_t)(view->first * made.stride + offset);
    }
    made.offsets = (uint4){offsets[0], offsets[1], offsets[2], 0};
    return made;
}

// An image of any format is read through a copy in a buffer.
static const gpu_buffer *source_of(const sim_state *state, size_t resource, const gpu_buffer *copy,
                                   gpu_commands *commands) {
    const sim_store *store = sim_store_of(state, resource);
    if (store->image.handle)
        gpu_copy_from_image(commands, &store->image, copy);
    return store->image.handle ? copy : &store->buffer;
}

void gatherer_record(const gatherer *gatherer, const sim_state *state, const sim_view *view,
                     gpu_commands *commands) {
    const shown_state *shown = &view->shown;
    const uint32_t heights = shown->up_axis == 1 ? GATHER_HEIGHTS_ALONG_Y : GATHER_HEIGHTS_ALONG_Z;
    const GatherPass pass = {.shown = describe(view, &view->field),
                             .paint = shown->paint == PAINT_NONE ? (GatherField){.count = 0}
                                                                 : describe(view, &view->paint),
                             .kind = shown->kind == FORMULA_AS_POINTS  ? GATHER_POINTS
                                     : shown->kind == FORMULA_AS_IMAGE ? GATHER_IMAGE
                                                                       : heights,
                             .columns = shown_columns(shown),
                             .rows = shown->size[1],
                             .width = shown->size[0],
                             .count = (uint32_t)shown->count,
                             .is_counted = shown->is_counted};
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    const gpu_buffer *source = source_of(state, view->field.resource, &gatherer->copies[0], commands);
    const gpu_binding bindings[] = {
        {.buffer = source},
        {.buffer = paints_from_another(view)
                       ? source_of(state, view->paint.resource, &gatherer->copies[1], commands)
                       : source},
        {.buffer = shown->is_counted
                       ? &sim_store_of(state, view_resource(view, &view->field)->counter)->buffer
                       : source},
        {.buffer = &gatherer->points}};
    gpu_barrier(commands, GPU_ANY, GPU_COMPUTE);
    gpu_bind(commands, &gatherer->pipeline, bindings);
    gpu_push(commands, &gatherer->pipeline, &pass, sizeof pass);
    gpu_dispatch(commands, divide_up(pass.columns, GROUP_SIZE), pass.rows, 1);
}
