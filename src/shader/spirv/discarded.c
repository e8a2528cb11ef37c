#include "shader/spirv/discarded.h"

enum { MAX_STEPS = 32 };

// NULL unless exactly one instruction uses the value.
static const spirv_instruction *only_user(const spirv_instruction *value) {
    const spirv_instruction *user = NULL;
    for (const spirv_instruction *it = value + 1; it->op != SpvOpFunctionEnd; it++) {
        for (uint32_t word = 1; word < it->length; word++) {
            if (!it->is_id[word] || it->words[word] != value->result)
                continue;
            if (user && user != it)
                return NULL;
            user = it;
        }
    }
    return user;
}

// Composites, conversions, arithmetic, comparisons and bits have runs of opcodes. A load comes by an index.
static bool has_no_effect(const spirv_instruction *it) {
    return (it->op >= SpvOpVectorExtractDynamic && it->op <= SpvOpTranspose) ||
           (it->op >= SpvOpConvertFToU && it->op <= SpvOpBitCount) || it->op == SpvOpAccessChain ||
           it->op == SpvOpLoad;
}

// A standard function of numbers alone.
static bool is_pure_function(const spirv *module, const spirv_instruction *it) {
    if (!spirv_is_from_set(module, it, "GLSL.std.450"))
        return false;
    for (uint32_t word = 5; word < it->length; word++)
        if (spirv_type_of(module, it->words[word])->op == SpvOpTypePointer)
            return false;
    return true;
}

// For vectors, a scalar condition is repeated.
static const spirv_instruction *scalar_condition(const spirv *module, uint32_t id) {
    const spirv_instruction *it = spirv_definition(module, id);
    if (it->op == SpvOpCompositeConstruct) {
        for (uint32_t word = 4; word < it->length; word++)
            if (it->words[word] != it->words[3])
                return NULL;
        it = spirv_definition(module, it->words[3]);
    }
    return spirv_definition(module, it->type)->op == SpvOpTypeBool ? it : NULL;
}

static void add_condition(const spirv *module, const spirv_instruction *load, const spirv_instruction *user,
                          uint32_t value, spirv_conditions *found) {
    const bool is_choice = user->op == SpvOpSelect && user->words[4] != user->words[5];
    if ((!is_choice && user->op != SpvOpLogicalAnd && user->op != SpvOpLogicalOr) || user->words[3] == value)
        return;
    const spirv_instruction *condition = scalar_condition(module, user->words[3]);
    if (!condition || condition > load)
        return;
    found->ids[found->count] = condition->result;
    found->wanted[found->count++] = is_choice ? user->words[4] == value : user->op == SpvOpLogicalAnd;
}

spirv_conditions spirv_conditions_of_use(const spirv *module, const spirv_instruction *load) {
    spirv_conditions found = {0};
    const spirv_instruction *value = load;
    for (int step = 0; step < MAX_STEPS && found.count < SPIRV_MAX_CONDITIONS; step++) {
        const spirv_instruction *user = only_user(value);
        if (!user || spirv_block_of(user) != spirv_block_of(load) ||
            !(has_no_effect(user) || is_pure_function(module, user)))
            break;
        add_condition(module, load, user, value->result, &found);
        value = user;
    }
    return found;
}
