// Reading a kernel's interface from its SPIR-V.
#pragma once

#include "shader/name_list.h"
#include "shader/spirv/interface.h"
#include "shader/spirv/module.h"

// Those of the `declared` names that the module lacks become variables that nothing uses. WG_BAD_INPUT names
// a resource that is not supported. Free the interface even after a failure.
wg_status shader_reflect(const spirv *module, const name_list *declared, shader_interface *interface,
                         wg_error *error);
