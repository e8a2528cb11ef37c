// Refusing, by name, what Wavegrid or the device cannot run.
#pragma once

#include "gpu/gpu.h"
#include "shader/spirv/interface.h"
#include "shader/spirv/module.h"

// Capabilities and extensions. With a NULL `gpu`, only those are refused that we enable on no device.
wg_status support_check_module(const spirv *module, const gpu *gpu, wg_error *error);

// The group size, shared memory, uniform blocks and numbers of bindings.
wg_status support_check_interface(const shader_interface *interface, const gpu *gpu, wg_error *error);

wg_status support_check_groups(const uint32_t groups[3], const gpu *gpu, wg_error *error);

bool support_has_scalar_layout(const gpu *gpu);
