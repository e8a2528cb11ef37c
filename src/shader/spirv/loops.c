#include "shader/spirv/loops.h"

enum { MERGE_WORD = 1, CONTINUE_WORD = 2, MAX_STEP = 1 << 20, MAX_CALL_DEPTH = 4 };

static const spirv_instruction *end_of(const spirv *module, const spirv_instruction *loop) {
    return spirv_definition(module, loop->words[MERGE_WORD]);
}

static const spirv_instruction *terminator_of(const spirv_instruction *it) {
    while (it[1].op != SpvOpLabel && it[1].op != SpvOpFunctionEnd)
        it++;
    while (it->op == SpvOpLine || it->op == SpvOpNoLine)
        it--;
    return it;
}

// A counter is an OpPhi, or in code that is not optimised, a variable.
static uint32_t counter_in(const spirv *module, uint32_t value) {
    const spirv_instruction *it = spirv_definition(module, value);
    return it->op == SpvOpLoad ? it->words[3] : value;
}

static bool is_step_up(const spirv *module, uint32_t value, uint32_t counter) {
    const spirv_instruction *sum = spirv_definition(module, value);
    uint32_t step = 0;
    return sum->op == SpvOpIAdd && counter_in(module, sum->words[3]) == counter &&
           spirv_constant(module, sum->words[4], &step) && step > 0 && step <= MAX_STEP;
}

static bool phi_counts_up(const spirv *module, const spirv_instruction *loop, const spirv_instruction *phi) {
    if (phi->length != 7 || spirv_block_of(phi) != spirv_block_of(loop))
        return false;
    const bool first_is_start = spirv_definition(module, phi->words[4]) < spirv_block_of(loop);
    return is_step_up(module, phi->words[first_is_start ? 5 : 3], phi->result);
}

// The loop must only read it, but for one step that every trip takes.
static bool variable_counts_up(const spirv *module, const spirv_instruction *loop, uint32_t variable) {
    const spirv_instruction *stepping = spirv_definition(module, loop->words[CONTINUE_WORD]);
    size_t steps = 0;
    for (const spirv_instruction *it = spirv_block_of(loop); it < end_of(module, loop); it++) {
        for (uint32_t word = 1; word < it->length; word++) {
            if (!it->is_id[word] || it->words[word] != variable || it->op == SpvOpLoad)
                continue;
            if (it->op != SpvOpStore || spirv_block_of(it) != stepping ||
                !is_step_up(module, it->words[2], variable) ||
                spirv_definition(module, it->words[2]) < stepping)
                return false;
            steps++;
        }
    }
    return steps == 1;
}

// In GLSL, `a && b` branches round b, and a phi then takes a if that was false. Gives a; 0 for any other phi.
static uint32_t first_of_short_circuit(const spirv *module, const spirv_instruction *phi) {
    const spirv_instruction *branch = terminator_of(spirv_definition(module, phi->words[4]));
    const bool skips_if_false = branch->op == SpvOpBranchConditional && branch->words[1] == phi->words[3] &&
                                branch->words[3] == spirv_block_of(phi)->result;
    return skips_if_false && phi->length == 7 && branch < phi ? phi->words[3] : 0;
}

static const spirv_instruction *find_comparison(const spirv *module, const spirv_instruction *loop,
                                                uint32_t condition) {
    const spirv_instruction *it = spirv_definition(module, condition);
    if (it < spirv_block_of(loop))
        return NULL;
    if (it->op == SpvOpPhi) {
        const uint32_t first = first_of_short_circuit(module, it);
        return first ? find_comparison(module, loop, first) : NULL;
    }
    if (it->op == SpvOpLogicalAnd) {
        const spirv_instruction *first = find_comparison(module, loop, it->words[3]);
        return first ? first : find_comparison(module, loop, it->words[4]);
    }
    if (it->op != SpvOpULessThan && it->op != SpvOpSLessThan && it->op != SpvOpULessThanEqual &&
        it->op != SpvOpSLessThanEqual)
        return NULL;
    const spirv_instruction *value = spirv_definition(module, it->words[3]);
    if (value->op == SpvOpBitcast) // an int against a uint
        value = spirv_definition(module, value->words[3]);
    const spirv_instruction *type = spirv_definition(module, value->type);
    if (value < spirv_block_of(loop) || type->op != SpvOpTypeInt || type->words[2] != 32)
        return NULL;
    const spirv_instruction *counter = spirv_definition(module, counter_in(module, value->result));
    if (counter->op == SpvOpPhi)
        return phi_counts_up(module, loop, counter) ? it : NULL;
    const bool is_local = counter->op == SpvOpVariable && counter->function;
    return is_local && variable_counts_up(module, loop, counter->result) ? it : NULL;
}

const spirv_instruction *spirv_loop_comparison(const spirv *module, const spirv_instruction *loop) {
    const spirv_instruction *branch = loop + 1;
    if (branch->op == SpvOpBranch)
        branch = terminator_of(spirv_definition(module, branch->words[1]));
    while (branch[-1].op == SpvOpSelectionMerge && spirv_definition(module, branch[-1].words[1]) > branch)
        branch = terminator_of(spirv_definition(module, branch[-1].words[1]));
    if (branch->op != SpvOpBranchConditional || branch->words[3] != loop->words[MERGE_WORD])
        return NULL;
    return find_comparison(module, loop, branch->words[1]);
}

// Deep calls are taken to have one.
static bool has_loop(const spirv *module, const spirv_instruction *it, const spirv_instruction *end,
                     int depth) {
    for (; it != end && it->op != SpvOpFunctionEnd; it++) {
        if (it->op == SpvOpLoopMerge)
            return true;
        if (it->op == SpvOpFunctionCall &&
            (depth == MAX_CALL_DEPTH ||
             has_loop(module, spirv_definition(module, it->words[3]), NULL, depth + 1)))
            return true;
    }
    return false;
}

bool spirv_loop_has_inner_loop(const spirv *module, const spirv_instruction *loop) {
    return has_loop(module, loop + 1, end_of(module, loop), 0);
}

// A branch between two blocks of the body would need a merge block of its own, once it is outside the header.
static bool can_move_branch(const spirv_instruction *loop) {
    const spirv_instruction *branch = loop + 1;
    for (uint32_t word = 2; branch->op == SpvOpBranchConditional && word <= 3; word++)
        if (branch->words[word] == loop->words[MERGE_WORD] ||
            branch->words[word] == loop->words[CONTINUE_WORD])
            return true;
    return branch->op == SpvOpBranch;
}

bool spirv_loop_allows_return(const spirv *module, const spirv_instruction *loop) {
    for (const spirv_instruction *it = spirv_definition(module, loop->function); it < loop; it++)
        if (it->op == SpvOpLoopMerge && spirv_definition(module, it->words[CONTINUE_WORD]) < loop &&
            loop < end_of(module, it))
            return false;
    return can_move_branch(loop);
}
