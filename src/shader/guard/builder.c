#include "shader/guard/builder.h"

uint32_t guard_uint(guard *g, size_t number) {
    return GLOBAL(g->editor, SpvOpConstant, g->uint_type, (uint32_t)number);
}

static uint32_t check_pointer(guard *g, uint32_t word) {
    return VALUE(g->editor, SpvOpAccessChain, g->word_pointer_type, g->checks, g->zero, word);
}

uint32_t guard_load_check(guard *g, size_t word_number) {
    return VALUE(g->editor, SpvOpLoad, g->uint_type, check_pointer(g, guard_uint(g, word_number)));
}

void guard_change_check(guard *g, SpvOp atomic, uint32_t word, uint32_t value) {
    const uint32_t device_scope = g->one, relaxed = g->zero;
    VALUE(g->editor, atomic, g->uint_type, check_pointer(g, word), device_scope, relaxed, value);
}

void guard_mark_written(guard *g, size_t slot_number, uint32_t element) {
    const uint32_t first = guard_load_check(g, slot_number + SLOT_MARKS);
    const uint32_t word = VALUE(g->editor, SpvOpShiftRightLogical, g->uint_type, element, guard_uint(g, 5));
    const uint32_t bit = VALUE(g->editor, SpvOpBitwiseAnd, g->uint_type, element, guard_uint(g, 31));
    const uint32_t mask = VALUE(g->editor, SpvOpShiftLeftLogical, g->uint_type, g->one, bit);
    guard_change_check(g, SpvOpAtomicOr, VALUE(g->editor, SpvOpIAdd, g->uint_type, first, word), mask);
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
