#include "kernel/surface_kernel.h"

#include "core/scalar.h"
#include "kernel/job.h"
#include "kernel/settings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct surface_kernel {
    wg_kernel *kernel;
    size_t points; // the variable that holds them
    double time_limit;
};

struct surface_runner {
    kernel_job job;
    size_t source;
    uint32_t resolution;
    const shader_variable *time; // NULL if the kernel takes none
    bool has_noted_cut;
    gpu_pipeline pack;
    gpu_buffer points;
};

// The push constants of kernel_pack.comp.
typedef struct pack_layout {
    uint32_t offsets[3], stride, resolution, slot;
} pack_layout;

// ---- The uniforms that are bound by name ----

static const shader_variable *find_time_uniform(const wg_kernel *kernel) {
    const shader_variable *time = kernel_unset_uniform(kernel, "time");
    return time && time->kind != WG_VARIABLE_SPECIALIZATION ? time : NULL;
}

static void make_grid_settings(automatic_settings *out, const wg_kernel *kernel, uint32_t resolution) {
    *out = (automatic_settings){0};
    kernel_set_automatically(out, kernel, "resolution", resolution, resolution);
    kernel_set_automatically(out, kernel, "step", 2.0 / resolution, 2.0 / resolution);
    if (find_time_uniform(kernel))
        kernel_set_automatically(out, kernel, "time", 0, 0);
}

// ---- Loading ----

static bool starts_with_point(const shader_variable *variable) {
    return variable->kind == WG_VARIABLE_BUFFER && variable->written && variable->is_array &&
           variable->component_count >= 3 && variable->scalars[0] == WG_FLOAT32 &&
           variable->scalars[1] == WG_FLOAT32 && variable->scalars[2] == WG_FLOAT32;
}

static wg_status find_points(const wg_kernel *kernel, size_t *index, wg_error *error) {
    text names = {0};
    size_t candidates = 0, exact = 0;
    for (size_t k = 0; k < kernel->interface.variable_count; k++) {
        const shader_variable *variable = &kernel->interface.variables[k];
        if (!starts_with_point(variable))
            continue;
        text_printf(&names, "%s%s", candidates++ ? ", " : "", variable->name);
        if (variable->component_count == 3 && exact++ == 0)
            *index = k;
    }
    wg_status status = WG_OK;
    if (candidates == 0)
        status = fail_input(
            error,
            "a surface kernel must write a buffer of 3-vectors (vec3 or float3), and this writes none");
    else if (exact != 1)
        status = fail_input(error, "choose the buffer that holds the points: %s", text_string(&names));
    text_free(&names);
    return status;
}

static wg_status choose_points(const wg_kernel *kernel, const char *name, size_t *index, wg_error *error) {
    for (size_t k = 0; k < kernel->interface.variable_count; k++)
        if (kernel->interface.variables[k].kind == WG_VARIABLE_IMAGE && kernel->interface.variables[k].used)
            return fail_input(error,
                              "the kernel has the image '%s', so it cannot be a surface: give its size or "
                              "its file, or run it as a filter",
                              kernel->interface.variables[k].name);
    if (!name)
        return find_points(kernel, index, error);
    TRY(kernel_find_buffer(kernel, name, index, error));
    if (!starts_with_point(&kernel->interface.variables[*index]))
        return fail_input(error,
                          "'%s' cannot hold the points: the kernel must write it, and its elements must "
                          "start with three floats",
                          name);
    return WG_OK;
}

// Trying the grid's settings now finds a uniform of the wrong type before there is a device.
static wg_status check_uniforms(const wg_kernel *kernel, const wg_notes *notes, wg_error *error) {
    automatic_settings grid;
    make_grid_settings(&grid, kernel, 200);
    wg_kernel *bound = NULL;
    TRY(kernel_derive(kernel, grid.items, grid.count, NULL, &bound, error));
    kernel_note_unset(bound, notes);
    kernel_destroy(bound);
    return WG_OK;
}

static wg_status load(surface_kernel *surface, const wg_surface_kernel_desc *desc, const wg_notes *notes,
                      wg_error *error) {
    const wg_kernel_desc file = {.path = desc->path,
                                 .entry = desc->entry,
                                 .settings = desc->settings,
                                 .setting_count = desc->setting_count,
                                 .macros = desc->macros,
                                 .macro_count = desc->macro_count,
                                 .notes = notes ? *notes : (wg_notes){0},
                                 .files = desc->files};
    surface->time_limit = desc->time_limit;
    TRY(kernel_load(&file, &surface->kernel, error));
    wg_status status = choose_points(surface->kernel, desc->buffer, &surface->points, error);
    if (status == WG_OK)
        status = check_uniforms(surface->kernel, notes, error);
    if (status != WG_OK)
        error_prefix(error, "%s: ", desc->path);
    return status;
}

wg_status surface_kernel_load(const wg_surface_kernel_desc *desc, const wg_notes *notes,
                              surface_kernel **kernel, wg_error *error) {
    *kernel = calloc(1, sizeof **kernel);
    if (!*kernel)
        return fail_memory(error);
    const wg_status status = load(*kernel, desc, notes, error);
    if (status != WG_OK) {
        surface_kernel_destroy(*kernel);
        *kernel = NULL;
    }
    return status;
}

void surface_kernel_destroy(surface_kernel *kernel) {
    if (kernel)
        kernel_destroy(kernel->kernel);
    free(kernel);
}

bool surface_kernel_uses_time(const surface_kernel *kernel) {
    return find_time_uniform(kernel->kernel) != NULL;
}

// ---- Running ----

// A kernel that never looks at its place along y is one that counts all N x N points along x.
static void choose_groups_and_counts(surface_runner *runner) {
    kernel_job *job = &runner->job;
    const shader_interface *interface = &job->kernel->interface;
    const uint32_t n = runner->resolution;
    const bool is_one_dimensional = interface->group_size[1] == 1 && !interface->reads_second_axis;
    job->groups[0] = divide_up(is_one_dimensional ? n * n : n, interface->group_size[0]);
    job->groups[1] = is_one_dimensional ? 1 : divide_up(n, interface->group_size[1]);
    job->groups[2] = 1;
    for (size_t k = 0; k < interface->variable_count; k++)
        if (interface->variables[k].kind == WG_VARIABLE_BUFFER && job->counts[k] == 0)
            job->counts[k] = (size_t)n * n;
}

static wg_status create_packing(surface_runner *runner, wg_error *error) {
    const size_t count = (size_t)runner->resolution * runner->resolution;
    const shader_variable *source = &runner->job.kernel->interface.variables[runner->source];
    if (source->count > 0 && source->count < count)
        return fail_input(error, "'%s' has %zu elements, too few for resolution %u", source->name,
                          source->count, runner->resolution);
    const gpu_buffer_desc points = {"points", count * 3 * sizeof(float), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                    GPU_MEMORY_DEVICE};
    TRY(gpu_buffer_create(runner->job.gpu, &points, &runner->points, error));
    const VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const gpu_layout layout = {3, {storage, storage, storage}};
    const gpu_compute_desc pack = {
        .label = "pack", .shader = gpu_built_in_shader("kernel_pack.comp"), .layout = &layout};
    return gpu_compute_create(runner->job.gpu, &pack, &runner->pack, error);
}

static wg_status build_runner(surface_runner *runner, gpu *gpu, const surface_kernel *surface,
                              wg_error *error) {
    if (runner->resolution > WG_MAX_STORED_RESOLUTION)
        return fail_input(error, "resolution %u is past the limit of 8,192 for a kernel", runner->resolution);
    automatic_settings grid;
    make_grid_settings(&grid, surface->kernel, runner->resolution);
    TRY(job_create(&runner->job, gpu, surface->kernel, grid.items, grid.count, error));
    const shader_variable *time = find_time_uniform(surface->kernel);
    if (time)
        runner->time = &runner->job.kernel->interface.variables[time - surface->kernel->interface.variables];
    choose_groups_and_counts(runner);
    TRY(job_prepare(&runner->job, surface->time_limit, error));
    return create_packing(runner, error);
}

static wg_status run_and_report(surface_runner *runner, double time, const wg_notes *notes, wg_error *error) {
    TRY(gpu_begin(&runner->job.commands, error));
    surface_runner_record(runner, &runner->job.commands, time);
    TRY(job_run_with_time_limit(&runner->job, error));
    wg_run_result result = {0};
    TRY(job_report(&runner->job, notes, &result, error));
    runner->has_noted_cut = result.loops_cut;
    return WG_OK;
}

wg_status surface_runner_create(gpu *gpu, const surface_kernel *kernel, uint32_t resolution, double time,
                                const wg_notes *notes, surface_runner **runner, wg_error *error) {
    *runner = malloc(sizeof **runner);
    if (!*runner)
        return fail_memory(error);
    **runner = (surface_runner){.job.gpu = gpu, .source = kernel->points, .resolution = resolution};
    wg_status status = build_runner(*runner, gpu, kernel, error);
    if (status == WG_OK)
        status = run_and_report(*runner, time, notes, error);
    if (status != WG_OK) {
        surface_runner_destroy(*runner);
        *runner = NULL;
    }
    return status;
}

void surface_runner_destroy(surface_runner *runner) {
    if (!runner)
        return;
    gpu *gpu = runner->job.gpu;
    job_destroy(&runner->job);
    gpu_pipeline_destroy(gpu, &runner->pack);
    gpu_buffer_destroy(gpu, &runner->points);
    free(runner);
}

static void record_packing(const surface_runner *runner, gpu_commands *commands) {
    const kernel_job *job = &runner->job;
    const shader_variable *source = &job->kernel->interface.variables[runner->source];
    pack_layout layout = {.stride = (uint32_t)(source->stride / sizeof(float)),
                          .resolution = runner->resolution,
                          .slot = (uint32_t)CHECK_SLOT(runner->source)};
    for (size_t axis = 0; axis < 3; axis++)
        layout.offsets[axis] = (uint32_t)((source->offset + source->offsets[axis]) / sizeof(float));
    const gpu_binding bindings[] = {{.buffer = &job->buffers[source->resource]},
                                    {.buffer = &job->monitor.buffer},
                                    {.buffer = &runner->points}};
    gpu_barrier(commands, GPU_COMPUTE, GPU_COMPUTE);
    gpu_bind(commands, &runner->pack, bindings);
    gpu_push(commands, &runner->pack, &layout, sizeof layout);
    gpu_dispatch(commands, divide_up(runner->resolution, 8), divide_up(runner->resolution, 8), 1);
}

void surface_runner_record(surface_runner *runner, gpu_commands *commands, double time) {
    const kernel_job *job = &runner->job;
    if (runner->time)
        uniform_store_time(runner->time, time, job->kernel->blocks[runner->time->resource]);
    gpu_barrier(commands, GPU_ANY, GPU_COPY | GPU_COMPUTE);
    job_record_reset(job, commands);
    for (size_t k = 0; k < job->kernel->interface.resource_count; k++)
        if (job->kernel->interface.resources[k].kind == RESOURCE_STORAGE)
            vkCmdFillBuffer(commands->handle, job->buffers[k].handle, 0, VK_WHOLE_SIZE, 0);
    job_record_dispatch(job, &job->counting, job->groups, commands);
    record_packing(runner, commands);
}

bool surface_runner_needs_check(const surface_runner *runner) {
    const kernel_job *job = &runner->job;
    return job->monitor.sites.watches_loops ||
           (job->kernel->interface.has_loops && gpu_is_software(job->gpu));
}

void surface_runner_record_fetch(const surface_runner *runner, gpu_commands *commands) {
    kernel_monitor_record_fetch(&runner->job.monitor, commands);
}

wg_status surface_runner_check(surface_runner *runner, const wg_notes *notes, wg_error *error) {
    TRY(kernel_monitor_check(&runner->job.monitor, error));
    runner->has_noted_cut =
        runner->has_noted_cut || kernel_monitor_note_cut_loops(&runner->job.monitor, notes);
    return WG_OK;
}

const gpu_buffer *surface_runner_points(const surface_runner *runner) {
    return &runner->points;
}
