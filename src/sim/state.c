#include "sim/state.h"

#include "core/number.h"
#include "kernel/support.h"
#include "sim/load.h"
#include "sim/names.h"

// ---- Resources ----

static bool format_allows(const gpu *gpu, const texel_format *format, VkFormatFeatureFlags wanted) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gpu->physical, format->vulkan, &properties);
    return (properties.optimalTilingFeatures & wanted) == wanted;
}

static wg_status create_image(gpu *gpu, const sim_resource *resource, gpu_image *image, wg_error *error) {
    const uint32_t *size = resource->size;
    const uint32_t limit =
        resource->axes == 3 ? gpu->limits.maxImageDimension3D : gpu->limits.maxImageDimension2D;
    char extent[EXTENT_TEXT_SIZE];
    if (MAX(size[0], MAX(size[1], size[2])) > limit)
        return fail_input(error, "the image '%s' is %s, past the device's limit of %u a side", resource->name,
                          resource_extent(resource, extent), limit);
    if (!format_allows(gpu, resource->format,
                       VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT))
        return fail_input(error, "%s cannot keep the image '%s' as %s: give it a format of 32 bits",
                          gpu->info.name, resource->name, resource->type);
    const gpu_image_desc desc = {"simulation's images", size[0], size[1], resource->format->vulkan,
                                 VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT};
    return gpu_volume_create(gpu, &desc, resource->axes == 3 ? size[2] : 0, image, error);
}

static wg_status create_buffer(gpu *gpu, const sim_resource *resource, gpu_buffer *buffer, wg_error *error) {
    char bytes[2][NUMBER_TEXT_SIZE];
    if (resource->storage_bytes > gpu->limits.maxStorageBufferRange)
        return fail_input(
            error, "the buffer '%s' takes %s bytes, past the device's limit of %s (maxStorageBufferRange)",
            resource->name, count_format(resource->storage_bytes, bytes[0]),
            count_format(gpu->limits.maxStorageBufferRange, bytes[1]));
    const gpu_buffer_desc desc = {"simulation's buffers", resource->storage_bytes,
                                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_DEVICE};
    return gpu_buffer_create(gpu, &desc, buffer, error);
}

static wg_status create_stores(sim_state *state, wg_error *error) {
    for (size_t k = 0; k < state->program->resources.count; k++) {
        const sim_resource *resource = &state->program->resources.items[k];
        if (resource->is_image)
            TRY(create_image(state->gpu, resource, &state->stores[k].image, error));
        else if (resource->owner == k)
            TRY(create_buffer(state->gpu, resource, &state->stores[k].buffer, error));
    }
    return WG_OK;
}

static void take_over(sim_state *state, sim_state *previous) {
    for (size_t k = 0; k < state->program->resources.count; k++) {
        for (size_t other = 0; other < previous->program->resources.count; other++) {
            if (strcmp(state->program->resources.items[k].name,
                       previous->program->resources.items[other].name) != 0)
                continue;
            state->stores[k] = previous->stores[other];
            previous->stores[other] = (sim_store){0};
        }
    }
    state->is_started = true;
    state->steps = previous->steps;
    previous->is_started = false;
}

// ---- Kernels ----

static void assign_unit(sim_state *state, const sim_pass *pass, pass_state *own) {
    image_form formats[SHADER_MAX_RESOURCES] = {0};
    for (size_t k = 0; k < pass->kernel->interface.resource_count; k++) {
        const texel_format *format =
            pass->bound[k] == NO_RESOURCE ? NULL : state->program->resources.items[pass->bound[k]].format;
        if (format)
            formats[k] = (image_form){format->spirv, format->channels};
    }
    for (own->unit = state->units; own->unit < state->units + state->unit_count; own->unit++)
        if (own->unit->kernel == pass->kernel && memcmp(own->unit->formats, formats, sizeof formats) == 0)
            return;
    state->unit_count++;
    own->unit->kernel = pass->kernel;
    memcpy(own->unit->formats, formats, sizeof formats);
}

// Whole numbers cannot be blended, and some devices cannot blend every format of floats.
static wg_status create_samplers(const sim_state *state, const sim_pass *pass, sim_unit *unit,
                                 wg_error *error) {
    const shader_interface *interface = &pass->kernel->interface;
    for (size_t k = 0; k < interface->resource_count; k++) {
        const shader_resource *block = &interface->resources[k];
        const char *name = interface->variables[block->first_variable].name;
        if (block->kind == RESOURCE_TEXTURE_WITH_SAMPLER)
            name = format_allows(state->gpu, state->program->resources.items[pass->bound[k]].format,
                                 VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT)
                       ? "linear"
                       : "point";
        if (block->kind == RESOURCE_SAMPLER || block->kind == RESOURCE_TEXTURE_WITH_SAMPLER)
            TRY(sampler_create(state->gpu, name, &unit->samplers[k], error));
    }
    return WG_OK;
}

// The checks keep a mark for each element, so they need the longest buffers that any pass of the unit has.
static void count_longest(const sim_state *state, sim_unit *unit) {
    const sim_program *program = state->program;
    const shader_interface *interface = &unit->kernel->interface;
    for (size_t p = 0; p < program->passes.count; p++) {
        for (size_t k = 0; state->passes[p].unit == unit && k < interface->resource_count; k++) {
            const shader_resource *block = &interface->resources[k];
            for (size_t member = 0; block->kind == RESOURCE_STORAGE && member < block->variable_count;
                 member++) {
                size_t *count = &unit->job.counts[block->first_variable + member];
                *count =
                    MAX(*count, program->resources.items[program->passes.items[p].bound[k] + member].count);
            }
        }
    }
}

static wg_status prepare_pass(sim_state *state, const sim_pass *pass, sim_unit *unit, wg_error *error) {
    kernel_job *job = &unit->job;
    TRY(support_check_groups(pass->groups, state->gpu, error));
    if (job->gpu)
        return WG_OK;
    TRY(job_create(job, state->gpu, pass->kernel, NULL, 0, error));
    job->borrowed_formats = unit->formats;
    count_longest(state, unit);
    TRY(job_prepare(job, state->program->time_limit, error));
    return create_samplers(state, pass, unit, error);
}

static wg_status create_units(sim_state *state, wg_error *error) {
    const sim_pass *passes = state->program->passes.items;
    for (size_t k = 0; k < state->program->passes.count; k++)
        if (passes[k].kernel)
            assign_unit(state, &passes[k], &state->passes[k]);
    for (size_t k = 0; k < state->program->passes.count; k++)
        if (passes[k].kernel)
            TRY(pass_blame(&passes[k], prepare_pass(state, &passes[k], state->passes[k].unit, error), error));
    return WG_OK;
}

// ---- The whole ----

// All runs of a pass but its first share it, so a loop that is stopped ends the rest of a submission.
static wg_status create_monitor(sim_state *state, wg_error *error) {
    kernel_monitor_desc desc = {0};
    for (size_t k = 0; k < state->unit_count; k++) {
        desc.loop_limit = state->units[k].job.loop_limit;
        desc.prints |= state->units[k].kernel->interface.prints;
    }
    desc.log_words = desc.prints ? MONITOR_PRINT_WORDS : 0;
    return kernel_monitor_create(&state->monitor, state->gpu, &desc, error);
}

static wg_status build(sim_state *state, sim_state *previous, wg_error *error) {
    const sim_program *program = state->program;
    state->stores = calloc(program->resources.count + 1, sizeof *state->stores);
    state->passes = calloc(program->passes.count, sizeof *state->passes);
    state->units = calloc(program->passes.count, sizeof *state->units);
    state->uniform_bytes = malloc(program->uniform_bytes + 1);
    if (!state->stores || !state->passes || !state->units || !state->uniform_bytes)
        return fail_memory(error);
    const bool goes_on =
        previous && previous->is_started && sim_layout_id(previous->program) == sim_layout_id(program);
    if (!goes_on)
        TRY(create_stores(state, error));
    TRY(create_units(state, error));
    TRY(create_monitor(state, error));
    const gpu_buffer_desc uniforms = {"simulation's uniforms", MAX(program->uniform_bytes, 4),
                                      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, GPU_MEMORY_DEVICE};
    TRY(gpu_buffer_create(state->gpu, &uniforms, &state->uniforms, error));
    TRY(gpu_commands_create(state->gpu, &state->commands, error));
    if (goes_on)
        take_over(state, previous);
    return WG_OK;
}

wg_status sim_state_create(gpu *gpu, sim_program *program, sim_state *previous, sim_state **state,
                           wg_error *error) {
    *state = malloc(sizeof **state);
    if (!*state)
        return fail_memory(error);
    **state = (sim_state){.gpu = gpu, .program = sim_hold(program), .batch = 1};
    const wg_status status = build(*state, previous, error);
    if (status != WG_OK) {
        sim_state_destroy(*state);
        *state = NULL;
    }
    return status;
}

static void destroy_unit(sim_unit *unit, gpu *gpu) {
    for (size_t k = 0; k < SHADER_MAX_RESOURCES && !gpu->abandoned; k++)
        vkDestroySampler(gpu->device, unit->samplers[k], NULL);
    gpu_pipeline_destroy(gpu, &unit->uncounted);
    job_destroy(&unit->job);
}

void sim_state_destroy(sim_state *state) {
    if (!state)
        return;
    gpu *gpu = state->gpu;
    gpu_wait_idle(gpu);
    gpu_commands_destroy(&state->commands);
    for (size_t k = 0; k < state->unit_count; k++)
        destroy_unit(&state->units[k], gpu);
    for (size_t k = 0; state->stores && k < state->program->resources.count; k++) {
        gpu_buffer_destroy(gpu, &state->stores[k].buffer);
        gpu_image_destroy(gpu, &state->stores[k].image);
    }
    gpu_buffer_destroy(gpu, &state->uniforms);
    kernel_monitor_destroy(&state->monitor);
    sim_release(state->program);
    free(state->stores);
    free(state->passes);
    free(state->units);
    free(state->uniform_bytes);
    free(state);
}
