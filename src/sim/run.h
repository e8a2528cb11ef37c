// Running a simulation's passes. The first run of each is checked, and tells `notes` of its mistakes.
#pragma once

#include "sim/state.h"

// Gives the resources their start values, and runs `init`.
wg_status sim_start(sim_state *state, const wg_notes *notes, wg_error *error);

// Runs steps on a state that has started, and waits for them.
wg_status sim_advance(sim_state *state, uint64_t count, const wg_notes *notes, wg_error *error);

// Runs `init` and one step, notes their races and counts them in the state, which must then be started anew.
wg_status sim_find_races(sim_state *state, const wg_notes *notes, wg_error *error);

// Brings the state to that after so many steps, from the start if it is past them.
wg_status sim_reach(sim_state *state, uint64_t steps, const wg_notes *notes, wg_error *error);

// The steps that have been taken at a time. WG_BAD_INPUT if they are too many ever to be run.
wg_status sim_steps_at(const sim_program *program, double time, uint64_t *steps, wg_error *error);
