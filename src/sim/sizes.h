// The resources' sizes and formats, and the start values that come from files or from the caller.
#pragma once

#include "sim/program.h"

// Also refuses a swap or a copy between resources that are not alike.
wg_status size_resources(sim_program *program, const sim_request *request, wg_error *error);

// Gives the resource start values of zero, unless it has some.
wg_status resource_allocate_start(sim_resource *resource, wg_error *error);
