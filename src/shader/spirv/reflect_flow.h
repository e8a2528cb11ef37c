// The part of an interface that follows from where values go.
#pragma once

#include "shader/spirv/interface.h"
#include "shader/spirv/module.h"

// Fills in `reads_second_axis`, and how each buffer is written.
wg_status reflect_flow(const spirv *module, shader_interface *interface, wg_error *error);
