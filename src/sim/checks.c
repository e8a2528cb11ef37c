#include "sim/checks.h"

#include "kernel/printed.h"
#include "kernel/races.h"

typedef struct pass_notes {
    const sim_pass *pass;
    const wg_notes *receiver;
} pass_notes;

static void note_with_pass(void *user, const char *message) {
    const pass_notes *relay = user;
    note(relay->receiver, "in the pass '%s': %s", relay->pass->typed.text, message);
}

static pass_state *state_of(const sim_state *state, const sim_pass *pass) {
    return &state->passes[pass - state->program->passes.items];
}

// ---- The shared monitor ----

wg_status sim_create_fast_pipeline(sim_state *state, sim_unit *unit, wg_error *error) {
    unit->sites[0] = state->monitor.sites.list.count;
    const guard_desc checks = {.probes_loops = true, .prints = true};
    TRY(job_create_guarded(&unit->job, &checks, &state->monitor, &unit->uncounted, error));
    unit->sites[1] = state->monitor.sites.list.count;
    return WG_OK;
}

static wg_status blame_stopped_pass(const sim_state *state, wg_status status, wg_error *error) {
    const size_t site = (size_t)kernel_monitor_word(&state->monitor, CHECK_STOPPED) - 1;
    FOR_EACH_IN (sim_pass, pass, state->program->passes) {
        const sim_unit *unit = state_of(state, pass)->unit;
        if (unit && site >= unit->sites[0] && site < unit->sites[1])
            return pass_blame(pass, status, error);
    }
    return status;
}

bool sim_awaits_lines(const sim_state *state, const sim_pass *pass) {
    return pass->kernel->interface.prints && state->notes &&
           state->monitor.lines_printed <= MAX_PRINTED_LINES;
}

// All of a state's monitors keep to one limit on lines.
static wg_status print_lines(sim_state *state, kernel_monitor *monitor, wg_error *error) {
    if (!state->notes || state->finds_races)
        return WG_OK;
    monitor->lines_printed = state->monitor.lines_printed;
    TRY(kernel_monitor_print(monitor, state->printed.callback ? &state->printed : state->notes, state->notes,
                             error));
    state->monitor.lines_printed = monitor->lines_printed;
    return WG_OK;
}

wg_status sim_check_monitor(sim_state *state, wg_error *error) {
    const wg_status status = kernel_monitor_check(&state->monitor, error);
    if (status != WG_OK)
        return blame_stopped_pass(state, status, error);
    if (state->notes && !state->has_noted_cut && !state->finds_races)
        state->has_noted_cut = kernel_monitor_note_cut_loops(&state->monitor, state->notes);
    return print_lines(state, &state->monitor, error);
}

// ---- First runs ----

static void count_elements(const sim_state *state, const sim_pass *pass, kernel_job *job) {
    const shader_interface *interface = &pass->kernel->interface;
    for (size_t k = 0; k < interface->variable_count; k++) {
        const shader_variable *variable = &interface->variables[k];
        if (variable->kind == WG_VARIABLE_BUFFER && variable->used)
            job->counts[k] =
                state->program->resources.items[pass->bound[variable->resource] + variable->member].count;
    }
}

wg_status sim_check_first_run(sim_state *state, const sim_pass *pass, wg_error *error) {
    pass_state *own = state_of(state, pass);
    kernel_job *job = &own->unit->job;
    TRY(kernel_monitor_check(&job->monitor, error));
    TRY(print_lines(state, &job->monitor, error));
    if (!state->notes || own->has_reported)
        return WG_OK;
    own->has_reported = true;
    count_elements(state, pass, job);
    wg_run_result result = {0};
    TRY(job_note_mistakes(job, &(wg_notes){note_with_pass, &(pass_notes){pass, state->notes}}, &result,
                          error));
    state->has_noted_cut |= result.loops_cut;
    return WG_OK;
}

static wg_status run_unlogged(kernel_job *job, wg_error *error) {
    TRY(gpu_begin(&job->commands, error));
    gpu_barrier(&job->commands, GPU_ANY, GPU_COPY);
    job_record_reset(job, &job->commands);
    job_record_dispatch(job, &job->counting, job->groups, &job->commands);
    return job_run_with_time_limit(job, error);
}

wg_status sim_run_for_races(sim_state *state, const sim_pass *pass, wg_error *error) {
    kernel_job *job = &state_of(state, pass)->unit->job;
    const wg_notes notes = {note_with_pass, &(pass_notes){pass, state->notes}};
    race_finder finder = {0};
    wg_status status = races_prepare(&finder, job, &notes, error);
    if (status == WG_OK && finder.pipeline.handle) {
        status = races_find(&finder, job, &notes, &state->races, error);
    } else if (status == WG_OK) {
        status = run_unlogged(job, error);
    }
    races_destroy(&finder);
    return status;
}
