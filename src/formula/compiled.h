// What a formula is inside this folder.
//
// One graph holds it in three stages. The parser makes the `typed` node, and from it real expressions, which
// the `reference` evaluates. Lowering arranges those for floats, and rolls a long one into loops. GLSL,
// bounds and the allowance follow the `lowered` program, so `validate` checks the lowering too.
#pragma once

#include "formula/formula.h"
#include "formula/graph/program.h"

enum { PROGRAM_COUNT = 4 };

struct formula {
    formula_kind kind;
    size_t input_count;
    graph graph;
    node_id typed;        // a height, a list, or the f of an equation
    unsigned used_inputs; // by the typed expressions
    unsigned may_have;

    union {
        struct {
            program reference, lowered;
            program reference_gradient, lowered_gradient; // empty unless it is implicit
        };
        program programs[PROGRAM_COUNT];
    };

    char **names; // of the parameters, and then of a signature's inputs
    bool *uses_param;
    size_t param_count, name_count;
};

// Where a program's numbers start among the formula's uniforms.
static inline size_t first_uniform_of(const formula *f, const program *p) {
    return p == &f->lowered_gradient ? program_floats(&f->lowered) : 0;
}
