// A formula as straight-line code: each value is worked out once, after its operands.
#pragma once

#include "core/list.h"
#include "formula/formula.h"
#include "formula/graph/operations.h"
#include "shaders/shared.h"

#include "shaders/formula/tape.h"

// Which argument of an operation is the instruction's constant.
typedef enum constant_place { NO_CONSTANT, FIRST_CONSTANT, SECOND_CONSTANT, CONSTANT_PLACES } constant_place;

typedef struct tape_value {
    operation op; // the first three are OP_INPUT, and an OP_CONSTANT only loads its constant
    constant_place place;
    float constant[3];
    uint32_t operands[MAX_ARITY]; // a, b and c of shaders/formula/tape.h; 0 if unused
} tape_value;

typedef LIST(tape_value) tape_values;

// Gives which value is f. It stops soon after there are more values than a tape holds.
uint32_t list_values(const formula_evaluator *evaluator, tape_values *values);

// Where an operation's argument goes: 0 to 2 for the operands a to c, and MAX_ARITY for the constant.
static inline size_t operand_slot(operation op, constant_place place, size_t argument) {
    if (operation_is(op, IS_CHOICE))
        return (argument + 2) % MAX_ARITY;
    if (place == NO_CONSTANT)
        return argument;
    return argument == (place == SECOND_CONSTANT) ? MAX_ARITY : 0;
}
