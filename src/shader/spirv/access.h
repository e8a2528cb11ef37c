// Which memory an instruction reads or writes.
#pragma once

#include "shader/spirv/module.h"

enum { SPIRV_MAX_INDICES = 32 };

// A pointer, as the global variable that it starts from and the indices that lead on from there.
typedef struct spirv_access {
    const spirv_instruction *variable;
    uint32_t indices[SPIRV_MAX_INDICES];
    uint32_t index_count;
    bool writes;
} spirv_access;

// True if this word of the instruction is a pointer that it goes through, into a global variable. An image
// that it writes counts as well.
bool spirv_find_access(const spirv *module, const spirv_instruction *it, uint32_t word, spirv_access *access);
