// The notation in which the table defines one operation by others, as in "w = a + 1; w*cos(w), w*sin(w)".
//
// The arguments are a, b, c and d. In a derivative, f is the operation's own value, and da, db and dc are the
// arguments' differentials. The constants are pi and i. Any other letter can be given a value. Every product
// has its *, and a function goes by the name in its row.
#pragma once

#include "formula/graph/operations.h"

enum { RULE_ARGUMENTS = 4, RULE_RESULTS = 3, RULE_STEPS = 384 };

// The values that a rule starts from, after its arguments.
enum { RULE_VALUE = RULE_ARGUMENTS, RULE_DIFFERENTIALS, RULE_I = RULE_DIFFERENTIALS + MAX_ARITY, RULE_GIVEN };

typedef struct rule_step {
    operation op;
    uint16_t args[MAX_ARITY]; // earlier steps
    double value;             // of a constant
} rule_step;

// The first RULE_GIVEN steps stand for the given values.
typedef struct rule {
    rule_step steps[RULE_STEPS];
    size_t count;
    size_t results[RULE_RESULTS];
    size_t result_count;
} rule;

// False if the text is faulty, which a test rules out for the table.
bool rule_read(const char *text, rule *read);
