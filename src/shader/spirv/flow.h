// Where values go, through variables and calls, whatever the order of the instructions.
#pragma once

#include "shader/spirv/module.h"

// Whether an instruction's result counts as marked, given the marks on its operands.
typedef bool spirv_flow_rule(const spirv *module, const spirv_instruction *it, const bool *marked);

// A mark for each id, which the caller frees; NULL if memory runs out. Besides what `rule` marks, a mark goes
// from a value to the thread's own variable that it is stored in, from an argument to its parameter, and from
// a returned value to its function.
bool *spirv_trace_flow(const spirv *module, spirv_flow_rule *rule);

bool spirv_has_marked_operand(const spirv_instruction *it, const bool *marked);

// What a pointer starts from: a variable or a parameter.
const spirv_instruction *spirv_pointer_root(const spirv *module, uint32_t pointer);
