#include "kernel/job.h"

#include "core/number.h"
#include "kernel/support.h"

#include <stdlib.h>
#include <string.h>

wg_status job_create(kernel_job *job, gpu *gpu, const wg_kernel *kernel, const wg_setting *settings,
                     size_t setting_count, wg_error *error) {
    *job = (kernel_job){.gpu = gpu};
    if (gpu->abandoned)
        return fail_system(error, "the device is still busy with a kernel that did not finish");
    TRY(kernel_derive(kernel, settings, setting_count, NULL, &job->kernel, error));
    const shader_interface *interface = &job->kernel->interface;
    TRY(support_check_interface(interface, gpu, error));
    job->counts = calloc(interface->variable_count + 1, sizeof *job->counts);
    if (!job->counts)
        return fail_memory(error);
    for (size_t k = 0; k < interface->variable_count; k++)
        job->counts[k] = interface->variables[k].count;
    return WG_OK;
}

static wg_status storage_size(const kernel_job *job, const shader_resource *resource, size_t *size,
                              wg_error *error) {
    const size_t last = resource->first_variable + resource->variable_count - 1;
    const shader_variable *variable = &job->kernel->interface.variables[last];
    const size_t limit = job->gpu->limits.maxStorageBufferRange;
    const size_t unsized_count = variable->count == 0 ? job->counts[last] : 0;
    if (resource->size <= limit &&
        (unsized_count == 0 || unsized_count <= (limit - resource->size) / variable->stride)) {
        *size = MAX(resource->size + unsized_count * variable->stride, sizeof(uint32_t));
        return WG_OK;
    }
    char count[NUMBER_TEXT_SIZE], bytes[NUMBER_TEXT_SIZE];
    return fail_input(
        error,
        "the buffer '%s', with %s elements of %zu bytes, is past the device's limit of %s bytes "
        "(maxStorageBufferRange)",
        variable->name, count_format(job->counts[last], count), variable->stride, count_format(limit, bytes));
}

static wg_status create_buffers(kernel_job *job, wg_error *error) {
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    for (size_t k = 0; k < job->kernel->interface.resource_count; k++) {
        const shader_resource *resource = &job->kernel->interface.resources[k];
        // A driver may fetch uniforms 16 bytes at a time, and give zeros for a piece that is not all there.
        size_t size = (resource->size + 15) / 16 * 16;
        if (resource->kind == RESOURCE_STORAGE && !job->borrowed_formats)
            TRY(storage_size(job, resource, &size, error));
        else if (resource->kind != RESOURCE_UNIFORMS)
            continue;
        TRY(gpu_buffer_create(job->gpu,
                              &(gpu_buffer_desc){"kernel's buffers", size, usage, GPU_MEMORY_DEVICE},
                              &job->buffers[k], error));
        job->bindings[resource->binding] = (gpu_binding){.buffer = &job->buffers[k]};
    }
    return WG_OK;
}

static size_t words_before_marks(const kernel_job *job) {
    return CHECK_SLOT(job->kernel->interface.variable_count + 1);
}

static wg_status create_checks(kernel_job *job, wg_error *error) {
    const shader_interface *interface = &job->kernel->interface;
    size_t words = words_before_marks(job);
    job->initial_checks = calloc(words, sizeof *job->initial_checks);
    if (!job->initial_checks)
        return fail_memory(error);
    for (size_t k = 0; k < interface->variable_count; k++) {
        job->initial_checks[CHECK_SLOT(k) + SLOT_MARKS] = (uint32_t)words;
        words += interface->variables[k].written ? job->counts[k] / 32 + 1 : 0;
    }
    const kernel_monitor_desc desc = {.loop_limit = job->loop_limit,
                                      .counter_words = words - CHECK_FIRST_SLOT,
                                      .log_words = interface->prints ? MONITOR_PRINT_WORDS : 0,
                                      .prints = interface->prints};
    TRY(kernel_monitor_create(&job->monitor, job->gpu, &desc, error));
    job->monitor.head[CHECK_IMAGE_WIDTH] = job->image_size[0];
    job->monitor.head[CHECK_IMAGE_HEIGHT] = job->image_size[1];
    return WG_OK;
}

static gpu_layout layout_of(const shader_interface *interface) {
    static const VkDescriptorType types[] = {
        [RESOURCE_UNIFORMS] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        [RESOURCE_STORAGE] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        [RESOURCE_TEXTURE] = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
        [RESOURCE_TEXTURE_WITH_SAMPLER] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        [RESOURCE_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
        [RESOURCE_SAMPLER] = VK_DESCRIPTOR_TYPE_SAMPLER,
    };
    gpu_layout layout = {.count = interface->binding_count + 1};
    for (size_t k = 0; k < interface->resource_count; k++)
        if (interface->resources[k].kind != RESOURCE_PUSH_CONSTANTS)
            layout.types[interface->resources[k].binding] = types[interface->resources[k].kind];
    layout.types[interface->binding_count] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    return layout;
}

static wg_status create_guarded(const kernel_job *job, const spirv *guarded, gpu_pipeline *pipeline,
                                wg_error *error) {
    const gpu_spirv code = {guarded->words, guarded->word_count * sizeof *guarded->words};
    TRY(support_check_module(guarded, job->gpu, error));
    TRY(spirv_validate(code.words, code.size, support_has_scalar_layout(job->gpu), error));
    const gpu_layout layout = layout_of(&job->kernel->interface);
    const gpu_compute_desc desc = {"user's kernel", code, kernel_entry(job->kernel), &layout, NULL};
    return gpu_compute_create(job->gpu, &desc, pipeline, error);
}

wg_status job_create_guarded(const kernel_job *job, const guard_desc *checks, kernel_monitor *monitor,
                             gpu_pipeline *pipeline, wg_error *error) {
    const wg_kernel *kernel = job->kernel;
    guard_desc desc = *checks;
    desc.probes_loops &= kernel->interface.has_loops && gpu_is_software(job->gpu);
    desc.prints &= kernel->interface.prints;
    desc.has_clock = job->gpu->has_clock;
    desc.sites = &monitor->sites;
    desc.formats = job->borrowed_formats;
    spirv guarded;
    wg_status status = guard_kernel(&kernel->shader.module, &kernel->interface, &desc, &guarded, error);
    if (status == WG_OK)
        status = create_guarded(job, &guarded, pipeline, error);
    spirv_free(&guarded);
    return status;
}

wg_status job_create_pipeline(kernel_job *job, bool counting, gpu_pipeline *pipeline, wg_error *error) {
    const guard_desc checks = {.counts = counting, .probes_loops = counting, .prints = counting};
    return job_create_guarded(job, &checks, &job->monitor, pipeline, error);
}

wg_status job_prepare(kernel_job *job, double time_limit, wg_error *error) {
    if (!(time_limit >= 0 && job->loop_limit >= 0))
        return fail_input(error, "a kernel's time limit must be a positive number of seconds");
    job->time_limit = time_limit > 0 ? time_limit : WG_DEFAULT_TIME_LIMIT;
    if (job->loop_limit == 0)
        job->loop_limit = time_limit > 0 ? time_limit : WG_DEFAULT_LOOP_LIMIT;
    TRY(support_check_groups(job->groups, job->gpu, error));
    TRY(create_buffers(job, error));
    TRY(create_checks(job, error));
    TRY(job_create_pipeline(job, true, &job->counting, error));
    return gpu_commands_create(job->gpu, &job->commands, error);
}

void job_destroy(kernel_job *job) {
    gpu_commands_destroy(&job->commands);
    gpu_pipeline_destroy(job->gpu, &job->counting);
    kernel_monitor_destroy(&job->monitor);
    for (size_t k = 0; k < SHADER_MAX_RESOURCES; k++)
        gpu_buffer_destroy(job->gpu, &job->buffers[k]);
    free(job->initial_checks);
    free(job->counts);
    kernel_destroy(job->kernel);
}

void job_record_reset(const kernel_job *job, gpu_commands *commands) {
    const shader_interface *interface = &job->kernel->interface;
    for (size_t k = 0; k < interface->resource_count; k++)
        if (interface->resources[k].kind == RESOURCE_UNIFORMS)
            gpu_update(commands, &job->buffers[k], job->kernel->blocks[k], interface->resources[k].size);
    const size_t word = sizeof(uint32_t), slots = CHECK_FIRST_SLOT * word,
                 marks = words_before_marks(job) * word;
    const size_t end = job->monitor.head[CHECK_LOG_START] * word;
    gpu_update_at(commands, &job->monitor.buffer, slots, job->initial_checks + CHECK_FIRST_SLOT,
                  marks - slots);
    if (end > marks)
        vkCmdFillBuffer(commands->handle, job->monitor.buffer.handle, marks, end - marks, 0);
    kernel_monitor_record_reset(&job->monitor, commands);
}

void job_record_monitored(const kernel_job *job, const gpu_pipeline *pipeline, const kernel_monitor *monitor,
                          const uint32_t groups[3], gpu_commands *commands) {
    const shader_interface *interface = &job->kernel->interface;
    gpu_binding bindings[GPU_MAX_BINDINGS];
    memcpy(bindings, job->bindings, interface->binding_count * sizeof *bindings);
    bindings[interface->binding_count] = (gpu_binding){.buffer = &monitor->buffer};
    gpu_barrier(commands, GPU_COPY | GPU_COMPUTE, GPU_COMPUTE);
    gpu_bind(commands, pipeline, bindings);
    for (size_t k = 0; k < interface->resource_count; k++)
        if (interface->resources[k].kind == RESOURCE_PUSH_CONSTANTS)
            gpu_push(commands, pipeline, job->kernel->blocks[k], interface->resources[k].size);
    gpu_dispatch(commands, groups[0], groups[1], groups[2]);
}

void job_record_dispatch(const kernel_job *job, const gpu_pipeline *pipeline, const uint32_t groups[3],
                         gpu_commands *commands) {
    job_record_monitored(job, pipeline, &job->monitor, groups, commands);
}

wg_status job_run_monitored(kernel_job *job, const kernel_monitor *monitor, wg_error *error) {
    kernel_monitor_record_fetch(monitor, &job->commands);
    TRY(gpu_submit(&job->commands, VK_NULL_HANDLE, VK_NULL_HANDLE, error));
    TRY(kernel_monitor_wait(monitor, &job->commands, job->time_limit, "the kernel", error));
    return kernel_monitor_check(monitor, error);
}

wg_status job_run_with_time_limit(kernel_job *job, wg_error *error) {
    return job_run_monitored(job, &job->monitor, error);
}

wg_status job_download(kernel_job *job, const gpu_buffer *buffer, size_t first, size_t count,
                       gpu_buffer *copy, wg_error *error) {
    const gpu_buffer_desc desc = {"kernel's checks", count * sizeof(uint32_t), 0, GPU_MEMORY_READBACK};
    TRY(gpu_buffer_create(job->gpu, &desc, copy, error));
    TRY(gpu_begin(&job->commands, error));
    gpu_barrier(&job->commands, GPU_COPY | GPU_COMPUTE, GPU_COPY);
    gpu_copy(&job->commands, buffer, first * sizeof(uint32_t), copy, 0, copy->size);
    gpu_barrier(&job->commands, GPU_COPY, GPU_HOST);
    TRY(gpu_run(&job->commands, error));
    return gpu_buffer_invalidate(job->gpu, copy, error);
}
