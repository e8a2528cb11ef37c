#include "sim/transfer.h"

#include "kernel/transfer.h"
#include "sim/names.h"

static const sim_resource *resource_at(const sim_state *state, size_t index) {
    return &state->program->resources.items[index];
}

void sim_record_clear(const sim_state *state, size_t resource, gpu_commands *commands) {
    const sim_resource *cleared = resource_at(state, resource);
    const sim_store *store = sim_store_of(state, resource);
    if (cleared->is_image)
        gpu_clear_image(commands, &store->image);
    else
        vkCmdFillBuffer(commands->handle, store->buffer.handle, cleared->layout->offset,
                        resource_span(cleared), 0);
}

void sim_record_copy(const sim_state *state, size_t from, size_t to, gpu_commands *commands) {
    const sim_resource *source = resource_at(state, from);
    if (source->is_image)
        gpu_copy_image(commands, &sim_store_of(state, from)->image, &sim_store_of(state, to)->image);
    else
        gpu_copy(commands, &sim_store_of(state, from)->buffer, source->layout->offset,
                 &sim_store_of(state, to)->buffer, resource_at(state, to)->layout->offset,
                 resource_span(source));
}

static wg_status copy_staged(sim_state *state, size_t index, const gpu_buffer *staging, bool to_device,
                             wg_error *error) {
    const sim_resource *resource = resource_at(state, index);
    const sim_store *store = sim_store_of(state, index);
    gpu_commands *commands = &state->commands;
    TRY(gpu_begin(commands, error));
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    if (resource->is_image && to_device)
        gpu_copy_to_image(commands, staging, &store->image);
    else if (resource->is_image)
        gpu_copy_from_image(commands, &store->image, staging);
    else if (to_device)
        gpu_copy(commands, staging, 0, &store->buffer, resource->layout->offset, staging->size);
    else
        gpu_copy(commands, &store->buffer, resource->layout->offset, staging, 0, staging->size);
    gpu_barrier(commands, GPU_COPY, GPU_HOST);
    return gpu_run(commands, error);
}

static void convert(const sim_resource *resource, uint8_t *packed, uint8_t *stored, bool to_device) {
    const size_t channels = resource->count * resource->component_count;
    if (!resource->is_image)
        elements_repack(resource->layout, resource->count, packed, stored, to_device);
    else if (to_device)
        texels_encode(resource->format, packed, channels, stored);
    else
        texels_decode(resource->format, stored, channels, packed);
}

static wg_status transfer_through(sim_state *state, size_t index, uint8_t *packed, const gpu_buffer *staging,
                                  bool to_device, wg_error *error) {
    if (to_device) {
        memset(staging->mapped, 0, staging->size);
        convert(resource_at(state, index), packed, staging->mapped, true);
        TRY(gpu_buffer_flush(state->gpu, staging, error));
    }
    TRY(copy_staged(state, index, staging, to_device, error));
    if (!to_device) {
        TRY(gpu_buffer_invalidate(state->gpu, staging, error));
        convert(resource_at(state, index), packed, staging->mapped, false);
    }
    return WG_OK;
}

static wg_status transfer(sim_state *state, size_t index, uint8_t *packed, bool to_device, wg_error *error) {
    const gpu_buffer_desc desc = {"copy of a simulation's state", resource_span(resource_at(state, index)), 0,
                                  GPU_MEMORY_READBACK};
    gpu_buffer staging;
    TRY(gpu_buffer_create(state->gpu, &desc, &staging, error));
    const wg_status status = transfer_through(state, index, packed, &staging, to_device, error);
    gpu_buffer_destroy(state->gpu, &staging);
    return status;
}

wg_status sim_download(sim_state *state, size_t resource, void *packed, wg_error *error) {
    return transfer(state, resource, packed, false, error);
}

wg_status sim_upload(sim_state *state, size_t resource, const void *packed, wg_error *error) {
    return transfer(state, resource, (void *)packed, true, error);
}

wg_status sim_upload_start(sim_state *state, wg_error *error) {
    gpu_commands *commands = &state->commands;
    TRY(gpu_begin(commands, error));
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    for (const sim_store *store = state->stores; store < state->stores + state->program->resources.count;
         store++) {
        if (store->buffer.handle)
            vkCmdFillBuffer(commands->handle, store->buffer.handle, 0, VK_WHOLE_SIZE, 0);
        if (store->image.handle) {
            gpu_image_reset(commands, &store->image);
            gpu_clear_image(commands, &store->image);
        }
    }
    TRY(gpu_run(commands, error));
    for (size_t k = 0; k < state->program->resources.count; k++)
        if (resource_at(state, k)->start)
            TRY(sim_upload(state, k, resource_at(state, k)->start, error));
    return WG_OK;
}
