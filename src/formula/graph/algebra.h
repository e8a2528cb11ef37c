// Building expressions from the table's rules, and differentiating them.
//
// Here a product with 0 is 0 even if the other factor is a hole. That keeps derivatives and complex numbers
// short, and is never applied to an operation as it was typed.
#pragma once

#include "formula/graph/graph.h"
#include "formula/graph/rule.h"

node_id algebra_apply(graph *g, operation op, node_id a, node_id b, node_id c);

// Gives the number of results.
size_t algebra_rule(graph *g, const char *text, const node_id given[RULE_GIVEN],
                    node_id results[RULE_RESULTS]);

// A rule of one result, on two arguments.
node_id algebra_of(graph *g, const char *text, node_id a, node_id b);

// The derivative of `root` by the node `by`. It may have a value where `root` has none.
node_id algebra_derivative(graph *g, node_id root, node_id by);
