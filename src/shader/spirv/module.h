// A SPIR-V module, indexed so that it can be questioned.
#pragma once

#include "core/text.h"

#include <spirv.h>

typedef struct spirv_instruction {
    SpvOp op;
    uint32_t length; // in words, the first included
    uint32_t *words;
    const bool *is_id;     // for each word: it refers to an id that is defined elsewhere
    uint32_t type, result; // 0 if it has none
    uint32_t function;     // the one that it is in; 0 if none
    bool live;             // it is in a function that the chosen entry can reach
    bool used;             // a live instruction refers to it
} spirv_instruction;

typedef struct spirv {
    uint32_t *words;
    size_t word_count;
    bool *is_id;
    spirv_instruction *instructions;
    size_t count;
    uint32_t *definitions;          // for each id, the index of its instruction
    const spirv_instruction *entry; // the OpEntryPoint that spirv_choose_entry chose
} spirv;

enum { SPIRV_VERSION_WORD = 1, SPIRV_BOUND_WORD = 3, SPIRV_HEADER_WORDS = 5 };

#define SPIRV_EACH(it, module)                                                                               \
    for (const spirv_instruction *(it) = (module)->instructions; (it) < spirv_end(module); (it)++)

static inline const spirv_instruction *spirv_end(const spirv *module) {
    return module->instructions + module->count;
}

// WG_BAD_INPUT unless the bytes are a module that Vulkan allows. All else here assumes that they are.
wg_status spirv_validate(const void *bytes, size_t size, bool scalar_layout, wg_error *error);

// Copies the bytes. Free the module even after a failure.
wg_status spirv_parse(const void *bytes, size_t size, spirv *module, wg_error *error);
void spirv_free(spirv *module);

// Sets `entry`, `live` and `used`. WG_BAD_INPUT if no compute entry has exactly that name.
wg_status spirv_choose_entry(spirv *module, const char *name, wg_error *error);

static inline bool spirv_is_compute_entry(const spirv_instruction *it) {
    return it->op == SpvOpEntryPoint && it->words[1] == SpvExecutionModelGLCompute;
}

static inline const char *spirv_entry_name(const spirv_instruction *entry) {
    return (const char *)&entry->words[3];
}

static inline const spirv_instruction *spirv_definition(const spirv *module, uint32_t id) {
    return &module->instructions[module->definitions[id]];
}

static inline const spirv_instruction *spirv_type_of(const spirv *module, uint32_t id) {
    return spirv_definition(module, spirv_definition(module, id)->type);
}

// The type that a variable or other pointer points to.
static inline const spirv_instruction *spirv_pointee(const spirv *module, uint32_t pointer) {
    return spirv_definition(module, spirv_type_of(module, pointer)->words[3]);
}

static inline bool spirv_is_at_least(const spirv *module, uint32_t major, uint32_t minor) {
    return module->words[SPIRV_VERSION_WORD] >= (major << 16 | minor << 8);
}

// The OpLabel of the block that an instruction is in.
static inline const spirv_instruction *spirv_block_of(const spirv_instruction *it) {
    while (it->op != SpvOpLabel)
        it--;
    return it;
}

static inline bool spirv_is_atomic(const spirv_instruction *it) {
    return it->op >= SpvOpAtomicLoad && it->op <= SpvOpAtomicXor;
}

// Whether this is an OpExtInst from the set of that name.
bool spirv_is_from_set(const spirv *module, const spirv_instruction *it, const char *name);

static inline bool spirv_is_printf(const spirv *module, const spirv_instruction *it) {
    return spirv_is_from_set(module, it, "NonSemantic.DebugPrintf");
}

// The value of an integer constant, or of one that follows from specialisation constants as they stand. False
// for anything else.
bool spirv_constant(const spirv *module, uint32_t id, uint32_t *value);

static inline bool spirv_marks_group_size(const spirv_instruction *it) {
    return it->op == SpvOpDecorate && it->words[2] == SpvDecorationBuiltIn &&
           it->words[3] == SpvBuiltInWorkgroupSize;
}

// The constant that overrules every entry's group size. NULL if there is none, or if linking has left one for
// each entry: then the entries' own sizes count.
const spirv_instruction *spirv_group_size_constant(const spirv *module);

// "Float16", as the specification spells it.
void spirv_add_capability_name(text *out, uint32_t capability);
