#include "sim/slot.h"

#include "sim/run.h"

sim_view shape_view(const shape *shape) {
    sim_view view = shape->kernel->view;
    view.shown = shape->shown;
    return view;
}

static wg_status fill_from_surface(kernel_slot *slot, gpu *gpu, const kernel_use *use, wg_error *error) {
    const shape *shape = use->shape;
    const uint32_t resolution = shape->surface.resolution;
    if (slot->runner && slot->kernel_id == shape->kernel_id && slot->resolution == resolution &&
        (slot->has_given_notes || !use->notes))
        return WG_OK;
    surface_runner *runner = NULL;
    TRY(surface_runner_create(gpu, shape->kernel->surface, resolution, use->time, use->notes, &runner,
                              error));
    kernel_slot_clear(slot, gpu);
    *slot = (kernel_slot){.runner = runner, .resolution = resolution, .has_given_notes = use->notes != NULL};
    return WG_OK;
}

// Another program under the same id is an edit of the last, and goes on from its state.
static wg_status hold_program(kernel_slot *slot, gpu *gpu, const shape *shape, wg_error *error) {
    const bool goes_on = slot->state && slot->kernel_id == shape->kernel_id;
    if (slot->state && slot->state->program == shape->sim) {
        slot->state->is_started &= goes_on;
        return WG_OK;
    }
    if (!goes_on)
        kernel_slot_clear(slot, gpu);
    sim_state *state = NULL;
    TRY(sim_state_create(gpu, shape->sim, slot->state, &state, error));
    sim_state_destroy(slot->state);
    slot->state = state;
    return WG_OK;
}

static wg_status fill_from_simulation(kernel_slot *slot, gpu *gpu, const kernel_use *use, wg_error *error) {
    const sim_view view = shape_view(use->shape);
    uint64_t steps = 0;
    TRY(sim_steps_at(view.program, use->time, &steps, error));
    TRY(hold_program(slot, gpu, use->shape, error));
    slot->has_run = false;
    slot->view = view;
    TRY(gatherer_fit(&slot->gatherer, gpu, &view, error));
    sim_state *state = slot->state;
    state->is_started &= !use->starts_afresh;
    if (use->pointer)
        memcpy(state->pointer, use->pointer, sizeof state->pointer);
    return sim_reach(state, steps, use->notes, error);
}

wg_status kernel_slot_fill(kernel_slot *slot, gpu *gpu, const kernel_use *use, wg_error *error) {
    TRY((use->shape->sim ? fill_from_simulation : fill_from_surface)(slot, gpu, use, error));
    slot->kernel_id = use->shape->kernel_id;
    slot->has_run &= slot->time == use->time;
    slot->time = use->time;
    return WG_OK;
}

void kernel_slot_clear(kernel_slot *slot, gpu *gpu) {
    if (slot->runner || slot->state)
        gpu_wait_idle(gpu);
    surface_runner_destroy(slot->runner);
    sim_state_destroy(slot->state);
    gatherer_destroy(&slot->gatherer, gpu);
    *slot = (kernel_slot){0};
}

void kernel_slot_record(kernel_slot *slot, gpu_commands *commands) {
    if (slot->runner)
        surface_runner_record(slot->runner, commands, slot->time);
    else
        gatherer_record(&slot->gatherer, slot->state, &slot->view, commands);
}

const gpu_buffer *kernel_slot_points(const kernel_slot *slot) {
    return slot->runner ? surface_runner_points(slot->runner) : slot->state ? &slot->gatherer.points : NULL;
}
