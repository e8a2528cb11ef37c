// Rewrites a user's kernel so that it is safe to run, and so that it can report its mistakes.
//
// Vulkan's robust access may send a stray write to any place in the same buffer, and tells nobody. So each
// access to a buffer becomes a call to a function of its own, which checks every index first. A stray write
// is dropped and a stray read gives zero, as in Direct3D. Buffers keep their true lengths.
//
// The kernel gets one more binding at the end, for the words of shaders/kernel/checks.h.
#pragma once

#include "shader/guard/desc.h"
#include "shader/spirv/interface.h"
#include "shader/spirv/module.h"

// The result has the interface's bindings, and a filter's storage images are RGBA8. Free it even after a
// failure.
wg_status guard_kernel(const spirv *module, const shader_interface *interface, const guard_desc *desc,
                       spirv *guarded, wg_error *error);
