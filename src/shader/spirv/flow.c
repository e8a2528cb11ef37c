#include "shader/spirv/flow.h"

#include <stdlib.h>

bool spirv_has_marked_operand(const spirv_instruction *it, const bool *marked) {
    for (uint32_t word = 1; word < it->length; word++)
        if (it->is_id[word] && marked[it->words[word]])
            return true;
    return false;
}

const spirv_instruction *spirv_pointer_root(const spirv *module, uint32_t pointer) {
    const spirv_instruction *it = spirv_definition(module, pointer);
    while (it->op == SpvOpAccessChain || it->op == SpvOpInBoundsAccessChain || it->op == SpvOpCopyObject)
        it = spirv_definition(module, it->words[3]);
    return it;
}

// Returns whether the mark is new.
static bool mark(bool *marked, uint32_t id) {
    const bool is_new = !marked[id];
    marked[id] = true;
    return is_new;
}

static bool is_pointer(const spirv *module, uint32_t id) {
    return spirv_type_of(module, id)->op == SpvOpTypePointer;
}

// A mark also comes back through a pointer.
static bool pass_arguments(const spirv *module, const spirv_instruction *call, bool *marked) {
    bool changed = false;
    const spirv_instruction *parameter = spirv_definition(module, call->words[3]);
    for (uint32_t word = 4; word < call->length; word++) {
        do
            parameter++;
        while (parameter->op != SpvOpFunctionParameter);
        if (marked[call->words[word]])
            changed |= mark(marked, parameter->result);
        if (marked[parameter->result] && is_pointer(module, parameter->result))
            changed |= mark(marked, spirv_pointer_root(module, call->words[word])->result);
    }
    return changed;
}

static bool pass_on(const spirv *module, const spirv_instruction *it, bool *marked) {
    if (it->op == SpvOpFunctionCall)
        return pass_arguments(module, it, marked);
    if (it->op == SpvOpReturnValue)
        return marked[it->words[1]] && mark(marked, it->function);
    if (it->op != SpvOpStore || !marked[it->words[2]])
        return false;
    const uint32_t storage = spirv_type_of(module, it->words[1])->words[2];
    return (storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate) &&
           mark(marked, spirv_pointer_root(module, it->words[1])->result);
}

bool *spirv_trace_flow(const spirv *module, spirv_flow_rule *rule) {
    bool *marked = calloc(module->words[SPIRV_BOUND_WORD], sizeof *marked);
    for (bool changed = marked != NULL; changed;) {
        changed = false;
        SPIRV_EACH(it, module) {
            if (it->function && !it->live)
                continue;
            if (it->result && !marked[it->result] && rule(module, it, marked))
                changed |= mark(marked, it->result);
            changed |= pass_on(module, it, marked);
        }
    }
    return marked;
}
