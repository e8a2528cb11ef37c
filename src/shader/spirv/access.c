#include "shader/spirv/access.h"

#include <string.h>

// Without variable pointers, which we do not enable, a pointer into a buffer is made in no other way.
static bool trace_pointer(const spirv *module, uint32_t id, spirv_access *access) {
    const spirv_instruction *it = spirv_definition(module, id);
    while (it->op == SpvOpAccessChain || it->op == SpvOpInBoundsAccessChain || it->op == SpvOpCopyObject ||
           it->op == SpvOpLoad) {
        const uint32_t added = it->op == SpvOpLoad ? 0 : it->length - 4;
        if (access->index_count + added > SPIRV_MAX_INDICES)
            return false;
        memmove(access->indices + added, access->indices, access->index_count * sizeof(uint32_t));
        memcpy(access->indices, it->words + 4, added * sizeof(uint32_t));
        access->index_count += added;
        it = spirv_definition(module, it->words[3]);
    }
    access->variable = it;
    return it->op == SpvOpVariable && !it->function;
}

static bool is_atomic_change(SpvOp op) {
    return op >= SpvOpAtomicStore && op <= SpvOpAtomicXor;
}

// modf and frexp give their second result through a pointer.
static bool is_standard_function(const spirv *module, const spirv_instruction *it) {
    return it->op == SpvOpExtInst &&
           strcmp((const char *)&spirv_definition(module, it->words[3])->words[2], "GLSL.std.450") == 0;
}

bool spirv_find_access(const spirv *module, const spirv_instruction *it, uint32_t word,
                       spirv_access *access) {
    if (!it->is_id[word] || !spirv_definition(module, it->words[word])->type)
        return false;
    const bool is_image = it->op == SpvOpImageWrite && word == 1;
    if (!is_image && spirv_type_of(module, it->words[word])->op != SpvOpTypePointer)
        return false;
    const bool reads =
        it->op == SpvOpLoad || it->op == SpvOpAtomicLoad || (it->op == SpvOpCopyMemory && word == 2);
    const bool writes = is_image || it->op == SpvOpStore || (it->op == SpvOpCopyMemory && word == 1) ||
                        is_atomic_change(it->op) || is_standard_function(module, it);
    *access = (spirv_access){.writes = writes};
    return (reads || writes) && trace_pointer(module, it->words[word], access);
}
