// Working out integer constants, also those that are computed from specialisation constants.
#include "shader/spirv/module.h"

enum { MAX_OPERATIONS = 1024 };

typedef struct evaluation {
    const spirv *module;
    int operations;
} evaluation;

static bool divide(SpvOp op, uint32_t a, uint32_t b, uint32_t *value) {
    const bool is_signed = op != SpvOpUDiv && op != SpvOpUMod;
    const int64_t x = is_signed ? (int64_t)(int32_t)a : a, y = is_signed ? (int64_t)(int32_t)b : b;
    if (y == 0)
        return false;
    const int64_t rest = op == SpvOpSMod ? (x % y + y) % y : x % y;
    *value = (uint32_t)(op == SpvOpUDiv || op == SpvOpSDiv ? x / y : rest);
    return true;
}

static bool apply(SpvOp op, const uint32_t operands[3], uint32_t *value) {
    const uint32_t a = operands[0], b = operands[1];
    const int32_t x = (int32_t)a, y = (int32_t)b;
    // clang-format off
    switch (op) {
    case SpvOpIAdd:                 *value = a + b; return true;
    case SpvOpISub:                 *value = a - b; return true;
    case SpvOpIMul:                 *value = a * b; return true;
    case SpvOpSNegate:              *value = 0 - a; return true;
    case SpvOpNot:                  *value = ~a; return true;
    case SpvOpLogicalNot:           *value = !a; return true;
    case SpvOpShiftLeftLogical:     *value = a << b % 32; return b < 32;
    case SpvOpShiftRightLogical:    *value = a >> b % 32; return b < 32;
    case SpvOpShiftRightArithmetic: *value = x < 0 ? ~(~a >> b % 32) : a >> b % 32; return b < 32;
    case SpvOpBitwiseAnd: case SpvOpLogicalAnd:     *value = a & b; return true;
    case SpvOpBitwiseOr:  case SpvOpLogicalOr:      *value = a | b; return true;
    case SpvOpBitwiseXor:           *value = a ^ b; return true;
    case SpvOpIEqual:     case SpvOpLogicalEqual:    *value = a == b; return true;
    case SpvOpINotEqual:  case SpvOpLogicalNotEqual: *value = a != b; return true;
    case SpvOpULessThan:            *value = a < b; return true;
    case SpvOpULessThanEqual:       *value = a <= b; return true;
    case SpvOpUGreaterThan:         *value = a > b; return true;
    case SpvOpUGreaterThanEqual:    *value = a >= b; return true;
    case SpvOpSLessThan:            *value = x < y; return true;
    case SpvOpSLessThanEqual:       *value = x <= y; return true;
    case SpvOpSGreaterThan:         *value = x > y; return true;
    case SpvOpSGreaterThanEqual:    *value = x >= y; return true;
    case SpvOpSelect:               *value = a ? b : operands[2]; return true;
    case SpvOpUDiv: case SpvOpSDiv: case SpvOpUMod: case SpvOpSRem: case SpvOpSMod:
        return divide(op, a, b, value);
    default:
        return false;
    }
    // clang-format on
}

static bool evaluate(evaluation *in, uint32_t id, uint32_t *value);

static bool evaluate_operation(evaluation *in, const spirv_instruction *it, uint32_t *value) {
    const spirv_instruction *type = spirv_definition(in->module, it->type);
    const bool is_word = type->op == SpvOpTypeBool || (type->op == SpvOpTypeInt && type->words[2] == 32);
    if (!is_word || it->length < 5 || it->length > 7 || ++in->operations > MAX_OPERATIONS)
        return false;
    if (it->words[3] == SpvOpCompositeExtract) { // as in gl_WorkGroupSize.x
        const spirv_instruction *whole = spirv_definition(in->module, it->words[4]);
        return (whole->op == SpvOpSpecConstantComposite || whole->op == SpvOpConstantComposite) &&
               it->length == 6 && it->words[5] < whole->length - 3 &&
               evaluate(in, whole->words[3 + it->words[5]], value);
    }
    uint32_t operands[3] = {0}, result = 0;
    for (uint32_t word = 4; word < it->length; word++)
        if (!it->is_id[word] || !evaluate(in, it->words[word], &operands[word - 4]))
            return false;
    if (!apply((SpvOp)it->words[3], operands, &result))
        return false;
    *value = result;
    return true;
}

static bool evaluate(evaluation *in, uint32_t id, uint32_t *value) {
    const spirv_instruction *it = spirv_definition(in->module, id);
    switch (it->op) {
    case SpvOpConstant:
    case SpvOpSpecConstant:
        *value = it->length > 4 && it->words[4] != 0 ? UINT32_MAX : it->words[3];
        return true;
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse:
        *value = it->op == SpvOpConstantTrue || it->op == SpvOpSpecConstantTrue;
        return true;
    default:
        return it->op == SpvOpSpecConstantOp && evaluate_operation(in, it, value);
    }
}

bool spirv_constant(const spirv *module, uint32_t id, uint32_t *value) {
    return evaluate(&(evaluation){module, 0}, id, value);
}
