#include "grid/grid.h"

#include "core/number.h"
#include "shaders/shared.h"

static const gpu_layout layout = {2, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};

// The plain wave has a shader of its own, short enough to learn from. It fills whole rows.
static bool uses_wave_shader(const surface *surface, const grid_tile *tile) {
    return surface->is_wave && surface->sampling <= WG_SAMPLING_START &&
           tile->columns == surface->resolution && placement_is_none(&surface->placement);
}

void grid_record(grid *grid, gpu_commands *commands, const gpu_pipeline *pipeline, const surface *surface,
                 double time, const grid_tile *tile, const gpu_buffer *points) {
    const bool is_wave = pipeline == &grid->wave;

    // The last frame may still be reading the points.
    gpu_barrier(commands, GPU_ANY, GPU_COPY | GPU_COMPUTE);
    if (!is_wave) {
        formula_buffer_update(&grid->uniforms, commands, surface, NULL, time);
        gpu_barrier(commands, GPU_COPY, GPU_COMPUTE);
    }

    const EvaluatePass pass = {
        .columns = tile->columns,
        .rows = tile->rows,
        .first_column = tile->first_column,
        .first_row = tile->first_row,
        .stride = tile->stride,
        .step = (float)(2.0 / surface->resolution),
        // After a day a float holds time to 8 ms, so whole periods are taken off here, in doubles.
        .time = (float)remainder(time, 2),
    };
    const gpu_binding bindings[] = {{.buffer = is_wave ? NULL : &grid->uniforms.buffer}, {.buffer = points}};
    gpu_bind(commands, pipeline, bindings);
    gpu_push(commands, pipeline, &pass, sizeof pass);
    gpu_dispatch(commands, divide_up(tile->columns, GRID_GROUP_SIDE), divide_up(tile->rows, GRID_GROUP_SIDE),
                 1);
}

static wg_status check_length(const gpu *gpu, const surface *surface, wg_error *error) {
    if (gpu_is_software(gpu) && surface_trips(surface) >= SOFTWARE_TRIPS)
        return fail_input(
            error,
            "the formula's sums and special functions take %zu trips round their loops, and a software "
            "device stops at 65,535. Evaluate it on the CPU.",
            surface_trips(surface));
    return formula_check_size(surface->parts[0].formula, FORMULA_MAX_SIZE, "the GPU",
                              "Evaluate it on the CPU.", error);
}

wg_status grid_prepare(grid *grid, const surface *surface, const grid_tile *tile,
                       const gpu_pipeline **pipeline, wg_error *error) {
    if (uses_wave_shader(surface, tile)) {
        const gpu_compute_desc desc = {
            .label = "wave", .shader = gpu_built_in_shader("wave.comp"), .layout = &layout};
        *pipeline = &grid->wave;
        return grid->wave.handle ? WG_OK : gpu_compute_create(grid->gpu, &desc, &grid->wave, error);
    }
    TRY(check_length(grid->gpu, surface, error));
    TRY(formula_buffer_fit(grid->gpu, &grid->uniforms, surface, NULL, error));
    const surface_code code = {
        .surface = surface, .points = true, .for_software = gpu_is_software(grid->gpu)};
    const pipeline_recipe recipe = {{"runtime/evaluate.comp"},
                                    &layout,
                                    .code = {surface_code_id(&code), surface_emit, &code,
                                             sizeof(float) * surface_uniform_floats(surface, NULL)}};
    TRY(pipelines_request(&grid->pipelines, &recipe, pipeline, error));
    return pipelines_await(*pipeline, error);
}

wg_status grid_init(grid *grid, gpu *gpu, wg_error *error) {
    *grid = (struct grid){.gpu = gpu, .pipelines.gpu = gpu};
    return gpu_commands_create(gpu, &grid->commands, error);
}

void grid_destroy(grid *grid) {
    if (!grid->gpu)
        return;
    gpu_wait_idle(grid->gpu);
    gpu_commands_destroy(&grid->commands);
    gpu_pipeline_destroy(grid->gpu, &grid->wave);
    pipelines_destroy(&grid->pipelines);
    formula_buffer_destroy(grid->gpu, &grid->uniforms);
    gpu_buffer_destroy(grid->gpu, &grid->scratch);
    gpu_buffer_destroy(grid->gpu, &grid->readback);
}
