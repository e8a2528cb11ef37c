// Start values from formulas.
#pragma once

#include "sim/program.h"

// Also notes what the passes read and nothing ever fills.
wg_status fill_resources(sim_program *program, const wg_sim_desc *desc, wg_error *error);
