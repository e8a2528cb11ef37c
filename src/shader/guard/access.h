// Bounds checks on buffers and shared arrays.
#pragma once

#include "shader/guard/builder.h"

// Replaces an instruction that reads or writes a buffer or shared array; false for any other.
bool guard_access(guard *g, const spirv_instruction *it);
