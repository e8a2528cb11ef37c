// Making nodes out of others, within the limits, and remembering where each was typed.
#include "formula/graph/types.h"
#include "formula/parse/parser.h"

#include <stdlib.h>

enum { MAX_EXPANDED = 1 << 18, MAX_COPIED = 1 << 22 };

node_id placed(parser *p, const token *at, node_id id) {
    if (p->graph->count > p->place_capacity) {
        uint32_t *places = realloc(p->places, p->graph->capacity * sizeof *places);
        if (!places) {
            complain_of_memory(p);
            return id;
        }
        p->places = places;
        p->place_capacity = p->graph->capacity;
    }
    while (p->place_count < p->graph->count)
        p->places[p->place_count++] = at->at;
    return id;
}

node_id substitute(parser *p, const token *at, node_id value, const node_id *from, const node_id *to,
                   size_t count) {
    if (p->status != WG_OK)
        return NODE_ZERO;
    p->copied += graph_substitute(p->graph, &value, 1, from, to, count);
    if (p->copied > MAX_COPIED || p->graph->count > MAX_EXPANDED)
        return complain(
            p, at->at,
            "the functions expand past the limit of %d operations\nName repeated values once: a = ...",
            MAX_EXPANDED);
    return placed(p, at, value);
}

node_id expand_helper(parser *p, const token *name, const node_id *arguments) {
    node_id placeholders[MAX_HELPER_ARGUMENTS];
    for (unsigned k = 0; k < name->symbol->arity; k++)
        placeholders[k] = name->symbol->first + k;
    return substitute(p, name, name->symbol->value, placeholders, arguments, name->symbol->arity);
}

node_id new_binding(parser *p, node_id value) {
    return graph_intern(p->graph, (node){.op = OP_BINDING, .value = ++p->serial, .args = {value}});
}

node_id derivative_by(parser *p, const token *at, node_id value, node_id variable, node_id place) {
    const node_id binding = new_binding(p, place);
    const node_id bound = substitute(p, at, value, &variable, &binding, 1);
    // A variable that it does not have must not count among the formula's.
    return placed(p, at,
                  bound == value ? join(p, OP_MUL, NODE_ZERO, value) : join(p, OP_DIFF, bound, binding));
}

node_id resolve_with(parser *p, node_id typed, node_id from, node_id to) {
    type_error error;
    if (p->status != WG_OK)
        return NODE_ZERO;
    const node_id resolved = types_resolve(p->graph, typed, from, to, &error);
    if (!error.culprit || p->graph->failed)
        return resolved;
    if (error.vector_length == 2)
        complain_of_decimal_comma(p, p->tokens.items, p->tokens.items + p->tokens.count);
    const bool is_here = error.culprit >= p->first_own_node && error.culprit < p->place_count;
    return complain(p, is_here ? p->places[error.culprit] : NOWHERE, "%s", error.words);
}
