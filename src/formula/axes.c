// Which kind of formula the statements make, and which of its variables run along the grid.
#include "formula/parser.h"

#include <string.h>

enum {
    U = 1 << VARIABLE_U,
    V = 1 << VARIABLE_V,
    X = 1 << VARIABLE_X,
    Y = 1 << VARIABLE_Y,
    Z = 1 << VARIABLE_Z,
    THETA = 1 << VARIABLE_THETA,
    PHI = 1 << VARIABLE_PHI
};

enum { AXIS_X = 1, AXIS_Y = 2, AXIS_Z = 4, ALL_AXES = 7 };

static unsigned variables_of(const parser *p, node_id id) {
    return p->graph->nodes[id].uses & USES_VARIABLES;
}

// Complains of the first variable in `wrong`, if there is one.
static void refuse(parser *p, const outcome *result, unsigned wrong, const char *fix) {
    for (variable k = 0; k < VARIABLE_COUNT; k++) {
        if (wrong >> k & 1) {
            const symbol *s = scope_find(p, variable_names[k], strlen(variable_names[k]));
            complain(p, s->used_at != NOWHERE ? s->used_at : result->at, "'%s' cannot be a variable here\n%s",
                     variable_names[k], fix);
        }
    }
}

static void rename_variables(parser *p, const outcome *result, unsigned used) {
    refuse(p, result, (used & U ? used & THETA : 0) | (used & V ? used & PHI : 0),
           "θ stands for u, and φ for v: use one name for each, or define it first.");
    p->readings |= (unsigned)((used & (THETA | PHI)) != 0) << READ_ANGLES;
    static const variable surface[] = {VARIABLE_U, VARIABLE_V, VARIABLE_U, VARIABLE_V,
                                       VARIABLE_V, VARIABLE_U, VARIABLE_V};
    static const variable color[] = {VARIABLE_U, VARIABLE_V, VARIABLE_X, VARIABLE_Y,
                                     VARIABLE_Z, VARIABLE_U, VARIABLE_V};
    graph_rename(p->graph, p->is_color ? color : surface);
}

static void make_height(parser *p, const outcome *result, node_id height, formula_kind kind) {
    const unsigned used = variables_of(p, height);
    const bool z_is_up = kind == FORMULA_HEIGHT_Z;
    refuse(p, result, used & (z_is_up ? Z : Y),
           "A height is z in x and y, or y in x and z. Implicit equations are not supported: solve for one.");
    if (used & (X | Y | Z)) {
        refuse(p, result, used & (U | V),
               "Use x and y, or u and v. For a number of your own, choose another name.");
        refuse(p, result, used & (THETA | PHI),
               "Define it first, as in theta = atan2(y, x), or make it a number with --param.");
    }
    const node_id u = graph_leaf(p->graph, OP_VARIABLE, VARIABLE_U);
    const node_id v = graph_leaf(p->graph, OP_VARIABLE, VARIABLE_V);
    p->formula->kind = kind;
    p->formula->source[0] = u;
    p->formula->source[1] = z_is_up ? v : height;
    p->formula->source[2] = z_is_up ? height : v;
    rename_variables(p, result, used);
}

static void make_list(parser *p, const outcome *result) {
    const node_id *values = result->values;
    const unsigned used =
        variables_of(p, values[0]) | variables_of(p, values[1]) | variables_of(p, values[2]);
    if (!p->is_color && used & (X | Y | Z)) {
        complain_of_decimal_comma(p, p->tokens.items, p->tokens.items + p->tokens.count);
        refuse(p, result, used & (X | Y | Z), "Write a parametric surface in u and v.");
    }
    p->formula->kind = p->is_color ? FORMULA_COLOR : FORMULA_PARAMETRIC;
    memcpy(p->formula->source, values, sizeof p->formula->source);
    rename_variables(p, result, used);
}

static formula_kind kind_of_bare(unsigned used) {
    return used & Y || used == 0 || (used & (X | Z)) == X ? FORMULA_HEIGHT_Z : FORMULA_HEIGHT_Y;
}

void choose_axes(parser *p, const outcome *result) {
    if (result->at == NOWHERE)
        complain(p, NOWHERE,
                 p->is_constant ? "a number is missing" : "the formula is empty: try z = sin(3x - t)");
    else if (p->is_constant && (result->count != 1 || p->graph->nodes[result->values[0]].uses))
        complain(p, result->at, "a constant is needed here\nGive a value, such as 2pi.");
    else if (result->count == 3 || (result->count == 0 && result->axes == ALL_AXES))
        make_list(p, result);
    else if (p->is_color)
        complain(p, result->at, "a colour needs three values\nWrite (r, g, b), each from 0 to 1.");
    else if (result->count == 1)
        make_height(p, result, result->values[0], kind_of_bare(variables_of(p, result->values[0])));
    else if (result->axes == AXIS_Z)
        make_height(p, result, result->values[2], FORMULA_HEIGHT_Z);
    else if (result->axes == AXIS_Y)
        make_height(p, result, result->values[1], FORMULA_HEIGHT_Y);
    else if (result->axes == 0)
        complain(p, result->at, "the formula defines helpers, but no surface\nEnd it with z = ...");
    else
        complain(p, result->at,
                 "the formula does not define %s\nGive all of x, y and z in u and v, or z alone in x and y.",
                 result->axes == AXIS_X     ? "y and z"
                 : !(result->axes & AXIS_X) ? "x"
                 : result->axes & AXIS_Y    ? "z"
                                            : "y");
}
