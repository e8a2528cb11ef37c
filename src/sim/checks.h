// What a simulation's passes report as they run: stopped loops, lines of printf, and races.
#pragma once

#include "sim/state.h"

// For the later runs of a pass, which report to the state's monitor.
wg_status sim_create_fast_pipeline(sim_state *state, sim_unit *unit, wg_error *error);

// Whether the pass may print. Its submission then ends with it, so that lines come in the order of the
// passes.
bool sim_awaits_lines(const sim_state *state, const sim_pass *pass);

// Once a fetch of that monitor has run. An error names its pass.
wg_status sim_check_monitor(sim_state *state, wg_error *error);

// Once a pass has had its counting run. It tells of mistakes only the first time.
wg_status sim_check_first_run(sim_state *state, const sim_pass *pass, wg_error *error);

// Runs a pass that is bound, with its accesses logged, and waits for it.
wg_status sim_run_for_races(sim_state *state, const sim_pass *pass, wg_error *error);
