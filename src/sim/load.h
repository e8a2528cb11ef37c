// From a description to a simulation's program.
#pragma once

#include "sim/program.h"

// Whether the request says anything that only a simulation has.
bool sim_request_has_passes(const sim_request *request);

// Whether it does, or a pragma in its file.
wg_status sim_is_requested(const sim_request *request, bool *is_simulation, wg_error *error);

// The caller is the program's one holder. A failure leaves NULL.
wg_status sim_load(const sim_request *request, sim_program **program, wg_error *error);

static inline sim_program *sim_hold(sim_program *program) {
    program->holders++;
    return program;
}

// The last holder frees it. NULL is allowed.
void sim_release(sim_program *program);

// Equal for programs whose resources are alike, so that one can go on from the other's state.
uint64_t sim_layout_id(const sim_program *program);
