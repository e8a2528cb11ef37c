#include "kernel/transfer.h"

#include "core/scalar.h"

#include <stdlib.h>
#include <string.h>

static wg_status count_elements(const shader_variable *variable, const wg_buffer *buffer, size_t *count,
                                wg_error *error) {
    *count = buffer->size / variable->element_size;
    if (!buffer->data || *count == 0 || buffer->size % variable->element_size != 0)
        return fail_input(error, "the buffer '%s' needs one or more elements of %zu bytes, not %zu bytes",
                          variable->name, variable->element_size, buffer->data ? buffer->size : 0);
    if (variable->count > 0 && *count != variable->count)
        return fail_input(error, "the kernel fixes the length of '%s' at %zu, but %zu elements were given",
                          variable->name, variable->count, *count);
    return WG_OK;
}

static wg_status look_up_buffer(buffer_transfer *transfer, kernel_job *job, const wg_buffer *buffer,
                                const wg_notes *notes, wg_error *error) {
    size_t index = 0;
    TRY(kernel_find_buffer(job->kernel, buffer->name ? buffer->name : "", &index, error));
    const shader_variable *variable = &job->kernel->interface.variables[index];
    if (transfer->given[index])
        return fail_input(error, "the buffer '%s' is given twice", variable->name);
    transfer->given[index] = buffer;
    if (variable->used)
        return count_elements(variable, buffer, &job->counts[index], error);
    note(notes, "%s does not use the buffer '%s'", kernel_entry(job->kernel), variable->name);
    return WG_OK;
}

wg_status buffers_look_up(buffer_transfer *transfer, kernel_job *job, const wg_run_desc *desc,
                          wg_error *error) {
    const shader_interface *interface = &job->kernel->interface;
    transfer->given = calloc(interface->variable_count + 1, sizeof *transfer->given);
    if (!transfer->given)
        return fail_memory(error);
    for (size_t k = 0; desc->buffers && k < desc->buffer_count; k++)
        TRY(look_up_buffer(transfer, job, &desc->buffers[k], &desc->notes, error));
    for (size_t k = 0; k < interface->variable_count; k++) {
        const shader_variable *variable = &interface->variables[k];
        if (variable->kind == WG_VARIABLE_BUFFER && variable->used && job->counts[k] == 0)
            return fail_input(error, "the kernel uses the buffer '%s': give its length or its data",
                              variable->name);
    }
    return WG_OK;
}

static void copy_bytes(uint8_t *packed, uint8_t *spread, size_t size, bool to_device) {
    memcpy(to_device ? spread : packed, to_device ? packed : spread, size);
}

static bool is_packed(const shader_variable *variable) {
    for (size_t k = 1; k < variable->component_count; k++)
        if (variable->offsets[k] < variable->offsets[k - 1])
            return false;
    return variable->stride == variable->element_size;
}

void elements_repack(const shader_variable *variable, size_t count, uint8_t *packed, uint8_t *block,
                     bool to_device) {
    if (is_packed(variable)) {
        copy_bytes(packed, block, count * variable->element_size, to_device);
        return;
    }
    for (size_t n = 0; n < count; n++, block += variable->stride) {
        for (size_t k = 0; k < variable->component_count; k++) {
            copy_bytes(packed, block + variable->offsets[k], scalar_size(variable->scalars[k]), to_device);
            packed += scalar_size(variable->scalars[k]);
        }
    }
}

static void convert_block(const buffer_transfer *transfer, const kernel_job *job, size_t resource,
                          bool to_device) {
    const shader_resource *block = &job->kernel->interface.resources[resource];
    for (size_t k = block->first_variable; k < block->first_variable + block->variable_count; k++) {
        const shader_variable *variable = &job->kernel->interface.variables[k];
        if (transfer->given[k] && (to_device ? variable->used : variable->written))
            elements_repack(variable, transfer->given[k]->size / variable->element_size,
                            transfer->given[k]->data,
                            (uint8_t *)transfer->staging[resource].mapped + variable->offset, to_device);
    }
}

wg_status buffers_stage(buffer_transfer *transfer, const kernel_job *job, wg_error *error) {
    for (size_t k = 0; k < job->kernel->interface.resource_count; k++) {
        if (job->kernel->interface.resources[k].kind != RESOURCE_STORAGE)
            continue;
        const gpu_buffer_desc desc = {"copies of the kernel's buffers", job->buffers[k].size, 0,
                                      GPU_MEMORY_READBACK};
        TRY(gpu_buffer_create(job->gpu, &desc, &transfer->staging[k], error));
        memset(transfer->staging[k].mapped, 0, desc.size);
        convert_block(transfer, job, k, true);
        TRY(gpu_buffer_flush(job->gpu, &transfer->staging[k], error));
    }
    return WG_OK;
}

void buffers_record_upload(const buffer_transfer *transfer, kernel_job *job) {
    for (size_t k = 0; k < SHADER_MAX_RESOURCES; k++)
        if (transfer->staging[k].handle)
            gpu_copy(&job->commands, &transfer->staging[k], 0, &job->buffers[k], 0, job->buffers[k].size);
}

void buffers_record_download(const buffer_transfer *transfer, kernel_job *job) {
    for (size_t k = 0; k < SHADER_MAX_RESOURCES; k++)
        if (transfer->staging[k].handle)
            gpu_copy(&job->commands, &job->buffers[k], 0, &transfer->staging[k], 0, job->buffers[k].size);
}

wg_status buffers_read_back(const buffer_transfer *transfer, const kernel_job *job, wg_error *error) {
    for (size_t k = 0; k < SHADER_MAX_RESOURCES; k++) {
        if (!transfer->staging[k].handle)
            continue;
        TRY(gpu_buffer_invalidate(job->gpu, &transfer->staging[k], error));
        convert_block(transfer, job, k, false);
    }
    return WG_OK;
}

void buffers_destroy(buffer_transfer *transfer, gpu *gpu) {
    for (size_t k = 0; k < SHADER_MAX_RESOURCES; k++)
        gpu_buffer_destroy(gpu, &transfer->staging[k]);
    free(transfer->given);
}
