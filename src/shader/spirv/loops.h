// What can be told about a loop from its instructions. A loop is given by its OpLoopMerge.
#pragma once

#include "shader/spirv/module.h"

// If the loop counts up in small steps, and ends once `counter < bound` or `counter <= bound` fails, this is
// that comparison. Otherwise NULL.
const spirv_instruction *spirv_loop_comparison(const spirv *module, const spirv_instruction *loop);

// Whether another loop runs inside it, in its own body or in a function that it calls.
bool spirv_loop_has_inner_loop(const spirv *module, const spirv_instruction *loop);

// Whether a return may follow its header. SPIR-V allows none in the part of an outer loop that steps it on.
bool spirv_loop_allows_return(const spirv *module, const spirv_instruction *loop);
