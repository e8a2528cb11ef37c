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

bool spirv_find_access(const spirv *module, const spirv_instruction *it, uint32_t word,
                       spirv_access *access) {
    if (!it->is_id[word] || !spirv_definition(module, it->words[word])->type)
        return false;
    const bool is_image = it->op == SpvOpImageWrite && word == 1;
    if (!is_image && spirv_type_of(module, it->words[word])->op != SpvOpTypePointer)
        return false;
    const bool reads =
        it->op == SpvOpLoad || it->op == SpvOpAtomicLoad || (it->op == SpvOpCopyMemory && word == 2);
    // modf and frexp give their second result through a pointer.
    const bool writes = is_image || it->op == SpvOpStore || (it->op == SpvOpCopyMemory && word == 1) ||
                        (spirv_is_atomic(it) && !reads) || spirv_is_from_set(module, it, "GLSL.std.450");
    *access = (spirv_access){.writes = writes};
    return (reads || writes) && trace_pointer(module, it->words[word], access);
}
