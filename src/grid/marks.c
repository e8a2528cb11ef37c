#include "grid/marks.h"

#include "grid/readback.h"

#include <float.h>

_Static_assert(sizeof(MarkPass) <= GPU_PUSH_BYTES, "MarkPass must fit the push constants");

enum { MARKS_A_TRIP = 1 << 18 };

static const gpu_layout layout = {2, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};

bool marks_suit_device(const gpu *gpu, const marks *marks) {
    const surface *surface = &marks->surface;
    if (surface->part_count != 1 || formula_size(surface->parts[0].formula) > FORMULA_MAX_SIZE)
        return false;
    return !gpu_is_software(gpu) || (2 + CURVE_BISECTIONS) * (surface_trips(surface) + 1) < SOFTWARE_TRIPS;
}

static void emit_arrows(const void *described, text *out) {
    const surface_code *code = described;
    const surface_part *part = code->surface->parts;
    surface_emit(code, out);
    formula_emit_glsl(part->formula, "arrow_formula", part->first_uniform, out);
}

wg_status marks_request(grid *grid, const marks *marks, const gpu_pipeline **pipeline, wg_error *error) {
    const surface *surface = &marks->surface;
    const bool is_arrows = marks->kind == MARKS_ARROWS;
    const surface_code code = {
        .surface = surface, .points = !is_arrows, .for_software = gpu_is_software(grid->gpu)};
    const pipeline_recipe recipe = {{"runtime/marks.comp"},
                                    &layout,
                                    .code = {surface_code_id(&code), is_arrows ? emit_arrows : surface_emit,
                                             &code, sizeof(float) * surface_uniform_floats(surface, NULL)},
                                    .constants = {marks->may_break}};
    TRY(formula_buffer_fit(grid->gpu, &grid->uniforms, surface, NULL, error));
    return pipelines_request(&grid->pipelines, &recipe, pipeline, error);
}

static MarkPass pass_of(const marks *marks, mark_run run) {
    MarkPass pass = {.first = run.first, .count = run.count, .stride = run.stride};
    if (marks->kind != MARKS_ARROWS) {
        const bool is_curve = marks->kind == MARKS_CURVE;
        pass.counts = (uint4){is_curve && marks->variable == 0, is_curve && marks->variable == 1, 0, 0};
        return pass;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const uint32_t count = marks->counts[axis];
        const uint32_t origin = axis_origin(marks->first.at[axis], marks->step.at[axis], count - 1);
        pass.axes[axis] =
            axis_uniforms(origin, marks_input(marks, axis, origin), marks->step.at[axis], count);
    }
    pass.counts = (uint4){marks->counts[0], marks->counts[1], marks->counts[2], 0};
    pass.gauge = float4_of(marks->gauge, marks->stretch);
    return pass;
}

void marks_record(grid *grid, gpu_commands *commands, const gpu_pipeline *pipeline, const marks *marks,
                  double time, mark_run run, gpu_binding out) {
    // The last frame may still be reading the marks.
    gpu_barrier(commands, GPU_ANY, GPU_COPY | GPU_COMPUTE);
    formula_buffer_update(&grid->uniforms, commands, &marks->surface, NULL, time);
    gpu_barrier(commands, GPU_COPY, GPU_COMPUTE);
    const MarkPass pass = pass_of(marks, run);
    gpu_bind(commands, pipeline, (gpu_binding[]){{.buffer = &grid->uniforms.buffer}, out});
    gpu_push(commands, pipeline, &pass, sizeof pass);
    gpu_dispatch(commands, divide_up(run.count, MARK_GROUP_SIZE), 1, 1);
}

wg_status marks_read(grid *grid, const marks *marks, double time, mark_run run, Mark *out, wg_error *error) {
    const gpu_pipeline *pipeline = NULL;
    const size_t size = run.count * sizeof *out;
    TRY(marks_request(grid, marks, &pipeline, error));
    TRY(pipelines_await(pipeline, error));
    TRY(grid_begin_poisoned(grid, size, error));
    marks_record(grid, &grid->commands, pipeline, marks, time, run, (gpu_binding){.buffer = &grid->scratch});
    TRY(grid_finish_trip(grid, &grid->scratch, 0, size, error));
    memcpy(out, grid->readback.mapped, size);
    return WG_OK;
}

// ---- By way of the host ----

static wg_status upload_marks(grid *grid, const marks *marks, const placement *placement,
                              const gpu_buffer *upload, const gpu_buffer *out, wg_error *error) {
    for (size_t first = 0; first < marks->count; first += MARKS_A_TRIP) {
        const size_t count = MIN(marks->count - first, MARKS_A_TRIP);
        for (size_t k = 0; k < count; k++)
            ((Mark *)upload->mapped)[k] = marks_placed(marks, placement, first + k);
        TRY(grid_upload(grid, upload, out, first * sizeof(Mark), count * sizeof(Mark), error));
    }
    return WG_OK;
}

wg_status marks_fill_from_host(grid *grid, const marks *marks, const placement *placement, double time,
                               gpu_buffer *upload, const gpu_buffer *out, wg_error *error) {
    const gpu_buffer_desc desc = {"marks to upload", MIN(marks->count, MARKS_A_TRIP) * sizeof(Mark), 0,
                                  GPU_MEMORY_UPLOAD};
    TRY(gpu_buffer_ensure(grid->gpu, &desc, upload, error));
    marks_set_time(marks, time);
    return upload_marks(grid, marks, placement, upload, out, error);
}
