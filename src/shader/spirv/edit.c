#include "shader/spirv/edit.h"

#include <string.h>

spirv_editor spirv_edit_begin(const spirv *module) {
    return (spirv_editor){.module = module, .next_id = module->words[SPIRV_BOUND_WORD]};
}

// `type` and `result` are left out where they are 0.
static void add(text *section, SpvOp op, uint32_t type, uint32_t result, const uint32_t *operands,
                size_t count) {
    const uint32_t first = (uint32_t)(1U + (type != 0) + (result != 0) + count) << 16 | op;
    text_add_bytes(section, &first, sizeof first);
    if (type)
        text_add_bytes(section, &type, sizeof type);
    if (result)
        text_add_bytes(section, &result, sizeof result);
    text_add_bytes(section, operands, count * sizeof *operands);
}

void spirv_emit(spirv_editor *editor, SpvOp op, const uint32_t *operands, size_t count) {
    add(&editor->sections[editor->section], op, 0, 0, operands, count);
}

uint32_t spirv_value(spirv_editor *editor, SpvOp op, uint32_t type, const uint32_t *operands, size_t count) {
    add(&editor->sections[editor->section], op, type, editor->next_id, operands, count);
    return spirv_new_id(editor);
}

uint32_t spirv_global(spirv_editor *editor, SpvOp op, uint32_t type, const uint32_t *operands, size_t count) {
    add(&editor->sections[SPIRV_NEW_VALUES], op, type, editor->next_id, operands, count);
    return spirv_new_id(editor);
}

// Searches the instructions up to the first function. 0 if the type is not among them.
static uint32_t find_type(const uint32_t *words, size_t word_count, SpvOp op, const uint32_t *operands,
                          size_t count) {
    const uint32_t first = (uint32_t)(2 + count) << 16 | op;
    for (size_t k = 0; k < word_count && (words[k] & SpvOpCodeMask) != SpvOpFunction; k += words[k] >> 16)
        if (words[k] == first && (count == 0 || memcmp(&words[k + 2], operands, count * sizeof first) == 0))
            return words[k + 1];
    return 0;
}

uint32_t spirv_type(spirv_editor *editor, SpvOp op, const uint32_t *operands, size_t count) {
    const spirv *module = editor->module;
    text *added = &editor->sections[SPIRV_NEW_TYPES];
    // Arrays and structs that look alike may be laid out differently, so ours are always new.
    if (op != SpvOpTypeRuntimeArray && op != SpvOpTypeStruct) {
        uint32_t id = find_type((const void *)added->data, added->failed ? 0 : added->length / sizeof id, op,
                                operands, count);
        if (!id)
            id = find_type(module->words + SPIRV_HEADER_WORDS, module->word_count - SPIRV_HEADER_WORDS, op,
                           operands, count);
        if (id)
            return id;
    }
    add(added, op, 0, editor->next_id, operands, count);
    return spirv_new_id(editor);
}

static bool ends_preamble(const spirv_instruction *it) {
    if (it->op == SpvOpExtInstImport || it->op == SpvOpString || it->op == SpvOpDecorationGroup)
        return false;
    return it->result || it->op == SpvOpLine || it->op == SpvOpNoLine;
}

void spirv_edit_each(spirv_editor *editor, bool (*replace)(void *user, const spirv_instruction *it),
                     void *user) {
    spirv_section section = SPIRV_PREAMBLE;
    SPIRV_EACH(it, editor->module) {
        if (it->function)
            section = SPIRV_FUNCTIONS;
        else if (ends_preamble(it))
            section = SPIRV_GLOBALS;
        editor->section = section;
        if (!replace(user, it))
            add(&editor->sections[section], it->op, 0, 0, it->words + 1, it->length - 1);
    }
}

wg_status spirv_edit_finish(spirv_editor *editor, spirv *edited, wg_error *error) {
    *edited = (spirv){0};
    uint32_t header[SPIRV_HEADER_WORDS];
    memcpy(header, editor->module->words, sizeof header);
    header[SPIRV_BOUND_WORD] = editor->next_id;
    text whole = {0};
    text_add_bytes(&whole, header, sizeof header);
    for (size_t k = 0; k < SPIRV_SECTION_COUNT; k++) {
        text_add_bytes(&whole, editor->sections[k].data, editor->sections[k].length);
        whole.failed |= editor->sections[k].failed;
        text_free(&editor->sections[k]);
    }
    wg_status status = text_check(&whole, error);
    if (status == WG_OK)
        status = spirv_parse(whole.data, whole.length, edited, error);
    text_free(&whole);
    TRY(status);
    return spirv_choose_entry(edited, spirv_entry_name(editor->module->entry), error);
}
