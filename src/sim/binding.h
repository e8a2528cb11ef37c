// Tying the buffers and images of every pass to resources, by name.
#pragma once

#include "sim/program.h"

// Lists the resources, with their types but no sizes yet, and sets each pass's `bound` and `operands`.
wg_status bind_resources(sim_program *program, const wg_notes *notes, wg_error *error);

// The buffer or image that a pass's NAME=VALUE binds to another resource; NULL if it names none.
const shader_variable *bound_by_setting(const wg_kernel *kernel, const char *name);

// A resource with no layout or format takes that of one with which it is swapped or copied.
void share_types(sim_program *program);
