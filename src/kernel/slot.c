#include "kernel/slot.h"

wg_status kernel_slot_fill(kernel_slot *slot, gpu *gpu, const kernel_use *use, wg_error *error) {
    if (slot->runner && slot->kernel_id == use->kernel_id && slot->resolution == use->resolution &&
        (slot->has_given_notes || !use->notes))
        return WG_OK;
    surface_runner *runner = NULL;
    TRY(surface_runner_create(gpu, use->kernel, use->resolution, use->time, use->notes, &runner, error));
    kernel_slot_clear(slot, gpu);
    *slot = (kernel_slot){runner, use->kernel_id, use->resolution, .has_given_notes = use->notes != NULL};
    return WG_OK;
}

void kernel_slot_clear(kernel_slot *slot, gpu *gpu) {
    if (slot->runner) {
        gpu_wait_idle(gpu);
        surface_runner_destroy(slot->runner);
    }
    *slot = (kernel_slot){0};
}
