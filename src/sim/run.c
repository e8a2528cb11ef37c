#include "sim/run.h"

#include "core/number.h"
#include "kernel/timing.h"
#include "os/clock.h"
#include "sim/checks.h"
#include "sim/feedback.h"
#include "sim/transfer.h"
#include "sim/uniforms.h"

// A submission is kept to about this long, far short of the two seconds after which a desktop resets its GPU.
static const double seconds_a_batch = 0.05;
enum { LARGEST_BATCH = 2048 };

// ---- Submissions ----

static wg_status open_batch(sim_state *state, wg_error *error) {
    if (state->is_recording)
        return WG_OK;
    TRY(gpu_begin(&state->commands, error));
    gpu_barrier(&state->commands, GPU_ANY, GPU_COPY | GPU_COMPUTE);
    kernel_monitor_record_reset(&state->monitor, &state->commands);
    state->is_recording = true;
    state->holds_kernel = false;
    state->recorded = 0;
    return WG_OK;
}

static wg_status finish_batch(sim_state *state, wg_error *error) {
    if (!state->is_recording)
        return WG_OK;
    state->is_recording = false;
    gpu_mark(&state->commands, "passes");
    kernel_monitor_record_fetch(&state->monitor, &state->commands);
    // The user's limit is for kernels, and may be too short for a batch of copies.
    const double asked = state->program->time_limit;
    const double limit = state->holds_kernel && asked > 0 ? asked : fmax(asked, WG_DEFAULT_TIME_LIMIT);
    const double start = clock_seconds();
    TRY(gpu_submit(&state->commands, VK_NULL_HANDLE, VK_NULL_HANDLE, error));
    TRY(kernel_monitor_wait(&state->monitor, &state->commands, limit, "the passes", error));
    const double seconds = clock_seconds() - start;
    const double fitting = state->recorded * seconds_a_batch / fmax(seconds, 1e-9);
    state->batch =
        (uint32_t)fmax(1, fmin(fitting, MIN(MAX(4 * state->recorded, state->batch), LARGEST_BATCH)));
    double ms = 0;
    TRY(kernel_read_time(&state->commands, seconds, &ms, error));
    state->gpu_ms += ms;
    return sim_check_monitor(state, error);
}

// ---- Kernels ----

static void bind_pass(const sim_state *state, const sim_pass *pass, sim_unit *unit) {
    const shader_interface *interface = &pass->kernel->interface;
    for (size_t k = 0; k < interface->resource_count; k++) {
        const shader_resource *block = &interface->resources[k];
        gpu_binding *binding = &unit->job.bindings[block->binding];
        if (block->kind == RESOURCE_PUSH_CONSTANTS)
            memcpy(unit->job.kernel->blocks[k], state->uniform_bytes + pass->block_offsets[k], block->size);
        else if (block->kind == RESOURCE_UNIFORMS)
            *binding =
                (gpu_binding){&state->uniforms, pass->block_offsets[k], .size = (block->size + 15) / 16 * 16};
        else if (block->kind == RESOURCE_STORAGE)
            *binding = (gpu_binding){.buffer = &state->stores[pass->bound[k]].buffer};
        else
            *binding = (gpu_binding){
                .image = block->kind == RESOURCE_SAMPLER ? NULL : &state->stores[pass->bound[k]].image,
                .sampler = unit->samplers[k]};
    }
}

// Passes that differ in their uniforms alone count as one.
static void mark_as_run(const sim_state *state, const sim_pass *pass, const sim_unit *unit) {
    for (size_t k = 0; k < state->program->passes.count; k++) {
        const sim_pass *other = &state->program->passes.items[k];
        if (state->passes[k].unit == unit && memcmp(other->bound, pass->bound, sizeof pass->bound) == 0 &&
            memcmp(other->groups, pass->groups, sizeof pass->groups) == 0)
            state->passes[k].has_run = true;
    }
}

// Every start checks again, though in silence, so that each start gives the same bits.
static wg_status run_checked(sim_state *state, const sim_pass *pass, sim_unit *unit, wg_error *error) {
    kernel_job *job = &unit->job;
    memcpy(job->groups, pass->groups, sizeof job->groups);
    mark_as_run(state, pass, unit);
    if (state->finds_races)
        return sim_run_for_races(state, pass, error);
    state->monitor.sites.watches_loops |= job->monitor.sites.watches_loops;
    TRY(open_batch(state, error));
    state->holds_kernel = true;
    job_record_reset(job, &state->commands);
    job_record_dispatch(job, &job->counting, pass->groups, &state->commands);
    kernel_monitor_record_fetch(&job->monitor, &state->commands);
    state->recorded++;
    TRY(finish_batch(state, error));
    return sim_check_first_run(state, pass, error);
}

// A batch holds earlier passes too, so this one is not blamed for how it ends.
static wg_status run_kernel(sim_state *state, size_t index, wg_error *error) {
    const sim_pass *pass = &state->program->passes.items[index];
    sim_unit *unit = state->passes[index].unit;
    bind_pass(state, pass, unit);
    if (!state->passes[index].has_run) {
        TRY(finish_batch(state, error));
        return pass_blame(pass, run_checked(state, pass, unit, error), error);
    }
    if (!unit->uncounted.handle)
        TRY(pass_blame(pass, sim_create_fast_pipeline(state, unit, error), error));
    TRY(open_batch(state, error));
    state->holds_kernel = true;
    job_record_monitored(&unit->job, &unit->uncounted, &state->monitor, pass->groups, &state->commands);
    return ++state->recorded < state->batch && !sim_awaits_lines(state, pass) ? WG_OK
                                                                              : finish_batch(state, error);
}

// ---- The other passes. A list takes its counter along. ----

static void swap_stores(sim_state *state, size_t a, size_t b) {
    const sim_store first = state->stores[a];
    state->stores[a] = state->stores[b];
    state->stores[b] = first;
}

static wg_status run_operation(sim_state *state, pass_kind kind, size_t a, size_t b, wg_error *error) {
    if (kind == PASS_SWAP) {
        swap_stores(state, a, b);
        return WG_OK;
    }
    TRY(open_batch(state, error));
    gpu_barrier(&state->commands, GPU_COPY | GPU_COMPUTE, GPU_COPY);
    if (kind == PASS_COPY)
        sim_record_copy(state, a, b, &state->commands);
    else
        sim_record_clear(state, a, &state->commands);
    return ++state->recorded < state->batch ? WG_OK : finish_batch(state, error);
}

static wg_status run_with_counters(sim_state *state, const sim_pass *pass, wg_error *error) {
    const pass_kind kind = pass->typed.kind;
    const size_t a = pass->operands[0], b = pass->operands[kind != PASS_CLEAR];
    const sim_resource *resources = state->program->resources.items;
    TRY(run_operation(state, kind, a, b, error));
    const bool have_counters = resources[a].counter != NO_RESOURCE && resources[b].counter != NO_RESOURCE;
    return have_counters ? run_operation(state, kind, resources[a].counter, resources[b].counter, error)
                         : WG_OK;
}

// ---- Steps ----

static wg_status run_passes(sim_state *state, size_t first, size_t end, wg_error *error) {
    for (size_t k = first; k < end; k += 1 + state->program->passes.items[k].typed.length) {
        const sim_pass *pass = &state->program->passes.items[k];
        for (uint32_t round = 0; round < pass->typed.times; round++)
            TRY(run_passes(state, k + 1, k + 1 + pass->typed.length, error));
        if (pass->kernel)
            TRY(run_kernel(state, k, error));
        else if (pass->typed.kind != PASS_REPEAT)
            TRY(run_with_counters(state, pass, error));
    }
    return WG_OK;
}

// One copy a step serves all passes, and none is needed while nothing changes.
static wg_status send_uniforms(sim_state *state, wg_error *error) {
    const sim_program *program = state->program;
    if (program->uniform_bytes == 0 ||
        (state->uniform_revision == program->uniform_revision && program->driven.count == 0))
        return WG_OK;
    state->uniform_revision = program->uniform_revision;
    memcpy(state->uniform_bytes, program->uniforms, program->uniform_bytes);
    uniforms_drive(program, state->steps, state->pointer, state->uniform_bytes);
    TRY(open_batch(state, error));
    gpu_barrier(&state->commands, GPU_COPY | GPU_COMPUTE, GPU_COPY);
    gpu_update(&state->commands, &state->uniforms, state->uniform_bytes, program->uniform_bytes);
    return WG_OK;
}

static wg_status run_init(sim_state *state, wg_error *error) {
    TRY(sim_upload_start(state, error));
    if (state->program->first_step_pass > 0)
        TRY(send_uniforms(state, error));
    TRY(run_passes(state, 0, state->program->first_step_pass, error));
    return finish_batch(state, error);
}

static wg_status run_steps(sim_state *state, uint64_t count, wg_error *error) {
    const sim_program *program = state->program;
    const uint64_t end = state->steps + count;
    if (end > 1 && state->notes && !state->has_checked_feedback) {
        state->has_checked_feedback = true;
        TRY(sim_note_missing_feedback(program, state->notes, error));
    }
    for (; state->steps < end && program->first_step_pass < program->passes.count; state->steps++) {
        TRY(send_uniforms(state, error));
        TRY(run_passes(state, program->first_step_pass, program->passes.count, error));
    }
    state->steps = end;
    return finish_batch(state, error);
}

static wg_status settle(sim_state *state, wg_status status) {
    state->is_started = status == WG_OK;
    state->is_recording = false;
    state->notes = NULL;
    return status;
}

wg_status sim_start(sim_state *state, const wg_notes *notes, wg_error *error) {
    state->steps = state->uniform_revision = state->unwatched_until = 0;
    for (size_t k = 0; k < state->program->passes.count; k++)
        state->passes[k].has_run = false;
    state->notes = notes;
    return settle(state, run_init(state, error));
}

wg_status sim_advance(sim_state *state, uint64_t count, const wg_notes *notes, wg_error *error) {
    if (!state->is_started)
        return fail_input(error, "an earlier step failed, so the simulation must be reset");
    state->notes = notes;
    return settle(state, run_steps(state, count, error));
}

wg_status sim_find_races(sim_state *state, const wg_notes *notes, wg_error *error) {
    state->finds_races = true;
    wg_status status = sim_start(state, notes, error);
    if (status == WG_OK)
        status = sim_advance(state, 1, notes, error);
    state->finds_races = state->is_started = false;
    return status;
}

wg_status sim_reach(sim_state *state, uint64_t steps, const wg_notes *notes, wg_error *error) {
    if (!state->is_started || steps < state->steps)
        TRY(sim_start(state, notes, error));
    return sim_advance(state, steps - state->steps, notes, error);
}

wg_status sim_steps_at(const sim_program *program, double time, uint64_t *steps, wg_error *error) {
    const double count = fmax(round(time / program->dt), 0);
    if (!(count <= UINT32_MAX))
        return fail_input(error, "the time %g is %.3g steps of %g s, past the limit of 4,294,967,295", time,
                          count, program->dt);
    *steps = (uint64_t)count;
    return WG_OK;
}
