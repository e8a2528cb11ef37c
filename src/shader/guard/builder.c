#include "shader/guard/builder.h"

uint32_t guard_uint(guard *g, size_t number) {
    return GLOBAL(g->editor, SpvOpConstant, g->uint_type, (uint32_t)number);
}

uint32_t guard_check_pointer(guard *g, uint32_t word) {
    return VALUE(g->editor, SpvOpAccessChain, g->word_pointer_type, g->checks, g->zero, word);
}

uint32_t guard_load_check(guard *g, size_t word_number) {
    return VALUE(g->editor, SpvOpLoad, g->uint_type, guard_check_pointer(g, guard_uint(g, word_number)));
}

uint32_t guard_poll_check(guard *g, size_t word_number) {
    const uint32_t device_scope = g->one, relaxed = g->zero;
    return UINT(g, SpvOpAtomicLoad, guard_check_pointer(g, guard_uint(g, word_number)), device_scope,
                relaxed);
}

uint32_t guard_change_check(guard *g, SpvOp atomic, uint32_t word, uint32_t value) {
    const uint32_t device_scope = g->one, relaxed = g->zero;
    return UINT(g, atomic, guard_check_pointer(g, word), device_scope, relaxed, value);
}

void guard_mark_written(guard *g, size_t slot_number, uint32_t element) {
    const uint32_t first = guard_load_check(g, slot_number + SLOT_MARKS);
    const uint32_t word = VALUE(g->editor, SpvOpShiftRightLogical, g->uint_type, element, guard_uint(g, 5));
    const uint32_t bit = VALUE(g->editor, SpvOpBitwiseAnd, g->uint_type, element, guard_uint(g, 31));
    const uint32_t mask = VALUE(g->editor, SpvOpShiftLeftLogical, g->uint_type, g->one, bit);
    guard_change_check(g, SpvOpAtomicOr, VALUE(g->editor, SpvOpIAdd, g->uint_type, first, word), mask);
}

uint32_t guard_private(guard *g, uint32_t initial) {
    const uint32_t pointer = TYPE(g->editor, SpvOpTypePointer, SpvStorageClassPrivate, g->uint_type);
    const uint32_t id = GLOBAL(g->editor, SpvOpVariable, pointer, SpvStorageClassPrivate, initial);
    LIST_ADD(g->globals, id);
    return id;
}

guard_variable guard_built_in(guard *g, SpvBuiltIn which, uint32_t components_number) {
    spirv_editor *editor = g->editor;
    const spirv_instruction *entry = g->module->entry;
    for (const spirv_instruction *it = g->module->instructions; !it->function; it++) {
        if (it->op != SpvOpDecorate || it->words[2] != SpvDecorationBuiltIn || it->words[3] != which)
            continue;
        for (uint32_t word = 3; word < entry->length; word++)
            if (entry->is_id[word] && entry->words[word] == it->words[1])
                return (guard_variable){it->words[1], spirv_pointee(g->module, it->words[1])->result};
    }
    const uint32_t type =
        components_number > 1 ? TYPE(editor, SpvOpTypeVector, g->uint_type, components_number) : g->uint_type;
    const uint32_t id =
        GLOBAL(editor, SpvOpVariable, TYPE(editor, SpvOpTypePointer, SpvStorageClassInput, type),
               SpvStorageClassInput);
    editor->section = SPIRV_NEW_DECORATIONS;
    EMIT(editor, SpvOpDecorate, id, SpvDecorationBuiltIn, which);
    LIST_ADD(g->inputs, id);
    return (guard_variable){id, type};
}

const char *guard_keep(guard *g, const char *string) {
    const char *kept = pool_keep(&g->desc->sites->names, string);
    g->desc->sites->list.failed |= !kept;
    return kept;
}

uint32_t guard_add_site(guard *g, const spirv_instruction *it, guard_site site) {
    while (it->op != SpvOpLine && it->op != SpvOpFunction)
        it--;
    text place = {0};
    if (it->op == SpvOpLine)
        text_printf(&place, "%s:%u", (const char *)&spirv_definition(g->module, it->words[1])->words[2],
                    it->words[2]);
    site.place = guard_keep(g, place.length ? text_string(&place) : "a line that the SPIR-V does not give");
    site.entry = g->entry_name;
    text_free(&place);
    LIST_ADD(g->desc->sites->list, site);
    return guard_uint(g, g->desc->sites->list.count - 1);
}

void guard_begin_function(guard *g, uint32_t id, const uint32_t *types, size_t count, uint32_t *parameters) {
    g->editor->section = SPIRV_NEW_FUNCTIONS;
    const uint32_t type = spirv_type(g->editor, SpvOpTypeFunction, types, count);
    EMIT(g->editor, SpvOpFunction, types[0], id, SpvFunctionControlInlineMask, type);
    for (size_t k = 1; k < count; k++)
        parameters[k - 1] = spirv_value(g->editor, SpvOpFunctionParameter, types[k], NULL, 0);
    EMIT(g->editor, SpvOpLabel, spirv_new_id(g->editor));
}

uint32_t guard_begin_unless(guard *g, uint32_t condition) {
    const uint32_t otherwise = spirv_new_id(g->editor), next = spirv_new_id(g->editor);
    EMIT(g->editor, SpvOpSelectionMerge, next, SpvSelectionControlMaskNone);
    EMIT(g->editor, SpvOpBranchConditional, condition, next, otherwise);
    EMIT(g->editor, SpvOpLabel, otherwise);
    return next;
}

static void emit_return(guard *g, uint32_t value) {
    spirv_emit(g->editor, value ? SpvOpReturnValue : SpvOpReturn, &value, value != 0);
}

void guard_return(guard *g, uint32_t value, uint32_t next) {
    emit_return(g, value);
    EMIT(g->editor, SpvOpLabel, next);
}

void guard_end_function(guard *g, uint32_t value) {
    emit_return(g, value);
    spirv_emit(g->editor, SpvOpFunctionEnd, NULL, 0);
}

uint32_t guard_nothing(guard *g, uint32_t type) {
    return type && type != g->void_type ? spirv_global(g->editor, SpvOpConstantNull, type, NULL, 0) : 0;
}
