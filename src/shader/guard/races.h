// Logging the accesses that may race. The host compares them: see kernel/races.h.
#pragma once

#include "shader/guard/builder.h"
#include "shader/spirv/access.h"

// Whether threads may race on what this access reaches.
bool guard_may_race(const spirv *module, const shader_interface *interface, const spirv_access *access);

void guard_declare_races(guard *g);

// Emits the logging of an access that is within bounds. `indices` has its indices as uints.
void guard_log_access(guard *g, const spirv_instruction *it, const spirv_access *access,
                      const uint32_t *indices);

// If this reads or writes a texel that may race, emits its logging. That needs the capability ImageQuery.
void guard_log_texel(guard *g, const spirv_instruction *it);

// If this is a barrier, emits what counts it.
void guard_count_barrier(guard *g, const spirv_instruction *it);
