#include "formula/graph/field.h"

#include "formula/graph/algebra.h"

#include <stdlib.h>

#define NO_FIELD UINT32_MAX

static node_id difference(graph *g, node_id a, node_id b) {
    return b == NODE_ZERO ? a : graph_add(g, OP_SUB, a, b, NODE_ZERO);
}

// Where the first condition decides, the second makes no hole.
static node_id join_fields(graph *g, bool needs_both, node_id first, node_id second) {
    if (first == NO_FIELD || second == NO_FIELD)
        return NO_FIELD;
    if (!g->nodes[second].may_be_hole)
        return graph_add(g, needs_both ? OP_MAX : OP_MIN, first, second, NODE_ZERO);
    return algebra_of(g,
                      needs_both ? "if(is_defined(b), max(a, b), if(a >= 0, a, sqrt(-1)))"
                                 : "if(is_defined(b), min(a, b), a)",
                      first, second);
}

// The parser writes "and" and "or" as choices, and "not" as a comparison with 0.
static node_id field_of(graph *g, node n, const node_id *fields) {
    const node_id first = fields[n.args[0]];
    if (n.op == OP_LESS || n.op == OP_LESS_EQUAL)
        return difference(g, n.args[0], n.args[1]);
    if (n.op == OP_GREATER || n.op == OP_GREATER_EQUAL)
        return difference(g, n.args[1], n.args[0]);
    if (first == NO_FIELD)
        return NO_FIELD;
    if ((n.op == OP_EQUAL || n.op == OP_NOT_EQUAL) && n.args[1] == NODE_ZERO)
        return n.op == OP_EQUAL ? graph_add(g, OP_NEG, first, NODE_ZERO, NODE_ZERO) : first;
    if (n.op == OP_MUL || (n.op == OP_IF && n.args[2] == NODE_ZERO))
        return join_fields(g, true, first, fields[n.args[1]]);
    return n.op == OP_IF && n.args[1] == NODE_ONE ? join_fields(g, false, first, fields[n.args[2]])
                                                  : NO_FIELD;
}

bool graph_field(graph *g, node_id condition, node_id *field) {
    const node root = g->nodes[condition];
    const node_list reached = graph_reach(g, &condition, 1, 0);
    node_id *fields = calloc(condition + 1, sizeof *fields);
    g->failed = g->failed || !fields;
    if (fields)
        fields[NODE_ZERO] = NO_FIELD;
    for (uint32_t k = 0; k < reached.count && !g->failed; k++)
        fields[reached.ids[k]] = field_of(g, g->nodes[reached.ids[k]], fields);
    *field = g->failed ? NO_FIELD : fields[condition];
    if (*field == NO_FIELD && root.op == OP_EQUAL)
        *field = difference(g, root.args[0], root.args[1]);
    free(fields);
    free(reached.ids);
    return *field != NO_FIELD;
}
