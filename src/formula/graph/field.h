// From a condition to a function that is negative where it holds, and zero on its boundary.
#pragma once

#include "formula/graph/graph.h"

// False unless the condition is one equation, or inequalities joined by and, or and not.
bool graph_field(graph *g, node_id condition, node_id *field);
