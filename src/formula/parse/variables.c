#include "formula/parse/variables.h"

#include <string.h>

void refuse(parser *p, const outcome *result, unsigned wrong, const char *fix) {
    for (variable k = 0; k < VARIABLE_COUNT; k++) {
        if (wrong >> k & 1) {
            const symbol *s = scope_find_any(p, variable_names[k], strlen(variable_names[k]));
            complain(p, s->used_at != NOWHERE ? s->used_at : result->at, "'%s' cannot be a variable here\n%s",
                     variable_names[k], fix);
        }
    }
}

// Outside a polar height, r is more likely a parameter that was forgotten.
void refuse_radius(parser *p, const outcome *result, unsigned used) {
    const uint32_t at = scope_find_any(p, "r", 1)->used_at;
    if (used & R)
        complain(p, at != NOWHERE ? at : result->at,
                 "unknown name 'r'\nIt is a variable in z = f(r, θ) alone. For the distance from the axis, "
                 "start with r = hypot(x, y). For a number of your own, add --param r=1.");
}

node_id rename_variables(parser *p, node_id value, const renaming inputs) {
    node_id from[VARIABLE_COUNT];
    node_id to[VARIABLE_COUNT];
    for (variable k = 0; k < VARIABLE_COUNT; k++) {
        from[k] = input(p, k);
        to[k] = input(p, inputs[k]);
    }
    graph_substitute(p->graph, &value, 1, from, to, VARIABLE_COUNT);
    return value;
}

void keep_typed(parser *p, formula_kind kind, node_id typed, size_t input_count) {
    p->formula->kind = kind;
    p->formula->typed = typed;
    p->formula->input_count = input_count;
    p->formula->used_inputs = variables_of(p, typed);
}

void read_angles(parser *p, const outcome *result, unsigned used) {
    refuse(p, result, (used & U ? used & THETA : 0) | (used & V ? used & PHI : 0),
           "θ stands for u, and φ for v: use one name for each, or define it first.");
    p->readings |= (unsigned)((used & (THETA | PHI)) != 0) << READ_ANGLES;
}
