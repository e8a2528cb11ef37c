// An implicit formula as a tape: instructions for a small register machine, which a shader interprets. Unlike
// generated code, a tape can be shortened on the GPU, by dropping what a min or a max never takes.
#pragma once

#include "core/list.h"
#include "formula/formula.h"
#include "shaders/shared.h"

#include "shaders/formula/tape.h"

// What the interpreter does for one code.
typedef struct tape_case {
    uint8_t op, place; // an operation, and a constant_place
} tape_case;

// Starts as zeros.
typedef struct tape {
    LIST(TapeInstruction) instructions; // the last one gives f
    uint32_t registers;
    tape_case cases[1 << TAPE_CODE_BITS]; // by code, from TAPE_FIRST_CASE
    uint32_t codes;
} tape;

// Whether it is implicit, and enough of it is min and max for pruning to repay the interpreter.
bool formula_suits_tape(const formula *parsed);

// Writes the formula at the evaluator's time and parameters, with its sums written out. The tape is left
// empty if that takes too many instructions or registers.
wg_status tape_write(tape *tape, const formula_evaluator *evaluator, wg_error *error);
void tape_release(tape *tape);

static inline bool tape_is_empty(const tape *tape) {
    return tape->instructions.count == 0;
}

// Adds the interpreter: shaders/formula/tape.glsl, around the operations that this tape has.
void tape_emit_glsl(const tape *tape, text *out);

// Equal for tapes whose interpreters are alike.
uint64_t tape_code_id(const tape *tape);
