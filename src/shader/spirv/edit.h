// Making a changed copy of a SPIR-V module.
#pragma once

#include "shader/spirv/module.h"

// The parts of a module, in the order that SPIR-V demands. What an edit adds follows the old of its kind.
typedef enum spirv_section {
    SPIRV_PREAMBLE,
    SPIRV_NEW_DECORATIONS,
    SPIRV_GLOBALS,
    SPIRV_NEW_TYPES,
    SPIRV_NEW_VALUES,
    SPIRV_FUNCTIONS,
    SPIRV_NEW_FUNCTIONS,
    SPIRV_SECTION_COUNT
} spirv_section;

typedef struct spirv_editor {
    const spirv *module;
    text sections[SPIRV_SECTION_COUNT];
    spirv_section section; // where instructions go now
    uint32_t next_id;
} spirv_editor;

spirv_editor spirv_edit_begin(const spirv *module);

// Goes through the module. `replace` emits what stands for an instruction, or returns false to keep it.
void spirv_edit_each(spirv_editor *editor, bool (*replace)(void *user, const spirv_instruction *it),
                     void *user);

// Gives the new module, with the same entry chosen, and frees the editor.
wg_status spirv_edit_finish(spirv_editor *editor, spirv *edited, wg_error *error);

// The arguments as an array and its length.
#define SPIRV_WORDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

// An instruction, given all its operands.
#define EMIT(editor, op, ...) spirv_emit(editor, op, SPIRV_WORDS(__VA_ARGS__))
void spirv_emit(spirv_editor *editor, SpvOp op, const uint32_t *operands, size_t count);

// An instruction that gives a value of `type`. Returns its new id.
#define VALUE(editor, op, type, ...) spirv_value(editor, op, type, SPIRV_WORDS(__VA_ARGS__))
uint32_t spirv_value(spirv_editor *editor, SpvOp op, uint32_t type, const uint32_t *operands, size_t count);

// The id of a type, which is declared if the module lacks it.
#define TYPE(editor, op, ...) spirv_type(editor, op, SPIRV_WORDS(__VA_ARGS__))
uint32_t spirv_type(spirv_editor *editor, SpvOp op, const uint32_t *operands, size_t count);

// Like VALUE, for a constant or a global variable.
#define GLOBAL(editor, op, type, ...) spirv_global(editor, op, type, SPIRV_WORDS(__VA_ARGS__))
uint32_t spirv_global(spirv_editor *editor, SpvOp op, uint32_t type, const uint32_t *operands, size_t count);

static inline uint32_t spirv_new_id(spirv_editor *editor) {
    return editor->next_id++;
}
