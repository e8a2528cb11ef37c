// How many threads each pass gets.
#pragma once

#include "sim/program.h"

wg_status choose_threads(sim_program *program, const sim_request *request, wg_error *error);

// The columns and rows of a resource: as it was given, as the threads of a pass cover it, or as a square.
// False if it is none of these.
bool resource_grid(const sim_program *program, const sim_resource *resource, uint32_t size[3]);
