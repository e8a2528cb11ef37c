// Which kind of formula the statements make, and which of its variables are which inputs.
#include "formula/graph/field.h"
#include "formula/parse/parser.h"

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
    return p->graph->nodes[id].uses & USES_INPUTS;
}

static node_id input(const parser *p, unsigned index) {
    return graph_leaf(p->graph, OP_INPUT, index);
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

static void keep_typed(parser *p, formula_kind kind, node_id typed, size_t input_count) {
    p->formula->kind = kind;
    p->formula->typed = typed;
    p->formula->input_count = input_count;
    p->formula->used_inputs = variables_of(p, typed);
}

// Variable k becomes input `inputs[k]`.
static node_id rename_variables(parser *p, node_id typed, const unsigned inputs[VARIABLE_COUNT]) {
    node_id from[VARIABLE_COUNT];
    node_id to[VARIABLE_COUNT];
    for (variable k = 0; k < VARIABLE_COUNT; k++) {
        from[k] = input(p, k);
        to[k] = input(p, inputs[k]);
    }
    graph_substitute(p->graph, &typed, 1, from, to, VARIABLE_COUNT);
    return typed;
}

static void read_angles(parser *p, const outcome *result, unsigned used) {
    refuse(p, result, (used & U ? used & THETA : 0) | (used & V ? used & PHI : 0),
           "θ stands for u, and φ for v: use one name for each, or define it first.");
    p->readings |= (unsigned)((used & (THETA | PHI)) != 0) << READ_ANGLES;
}

// In the order of the variables: u, v, x, y, z, θ, φ.
static const unsigned grid_inputs[VARIABLE_COUNT] = {0, 1, 0, 1, 1, 0, 1};
static const unsigned color_inputs[VARIABLE_COUNT] = {0, 1, 2, 3, 4, 0, 1};
static const unsigned space_inputs[VARIABLE_COUNT] = {0, 0, 0, 1, 2, 0, 0};

static node_tuple make_height(parser *p, const outcome *result, node_id height, formula_kind kind) {
    const unsigned used = variables_of(p, height);
    const bool z_is_up = kind == FORMULA_HEIGHT_Z;
    refuse(p, result, used & (z_is_up ? Z : Y), "A height is z in x and y, or y in x and z.");
    if (used & (X | Y | Z)) {
        refuse(p, result, used & (U | V),
               "Use x and y, or u and v. For a number of your own, choose another name.");
        refuse(p, result, used & (THETA | PHI),
               "Define it first, as in theta = atan2(y, x), or make it a number with --param.");
    }
    read_angles(p, result, used);
    height = rename_variables(p, height, grid_inputs);
    keep_typed(p, kind, height, 2);
    return (node_tuple){{input(p, 0), z_is_up ? input(p, 1) : height, z_is_up ? height : input(p, 1)}, 3};
}

static node_tuple make_list(parser *p, const outcome *result, node_id list) {
    const unsigned used = variables_of(p, list);
    if (!p->is_color && used & (X | Y | Z)) {
        complain_of_decimal_comma(p, p->tokens.items, p->tokens.items + p->tokens.count);
        refuse(p, result, used & (X | Y | Z), "Write a parametric surface in u and v.");
    }
    read_angles(p, result, used);
    list = rename_variables(p, list, p->is_color ? color_inputs : grid_inputs);
    keep_typed(p, p->is_color ? FORMULA_COLOR : FORMULA_PARAMETRIC, list, p->is_color ? 5 : 2);
    return graph_items(p->graph, list);
}

// `value` is an equation, an inequality, or else the f of f = 0.
static node_tuple make_implicit(parser *p, const outcome *result, node_id value) {
    const unsigned used = variables_of(p, value);
    node_id field = NODE_ZERO;
    refuse(p, result, used & ~(unsigned)(X | Y | Z),
           "An equation is in x, y and z. For a number of your own, choose another name.");
    if (!used)
        complain(p, result->at, "this equation has none of x, y and z\nUse one, as in x^2 + y^2 + z^2 = 1.");
    value = rename_variables(p, value, space_inputs);
    if (!graph_field(p->graph, value, &field)) {
        if (is_condition(p, value))
            complain(p, result->at,
                     "this condition is neither an equation nor made of inequalities\nTo keep part of a "
                     "surface, write x^2 + y^2 + z^2 = 1 \\{z > 0\\}.");
        field = value;
        value = join(p, OP_EQUAL, field, NODE_ZERO);
    }
    const node *root = &p->graph->nodes[value];
    const bool is_equation = root->op == OP_EQUAL && !is_condition(p, root->args[0]);
    const formula_reading forced = p->desc->read_as;
    const bool is_solid = forced == FORMULA_AS_TYPED ? !is_equation : forced == FORMULA_AS_SOLID;
    keep_typed(p, is_solid ? FORMULA_SOLID : FORMULA_IMPLICIT, value, 3);
    return (node_tuple){{field}, 1};
}

static node_tuple make_general(parser *p, const outcome *result) {
    const formula_signature *signature = p->desc->signature;
    node_id typed = result->value;
    node_id inputs[MAX_INPUTS];
    unsigned known = 0;
    for (unsigned k = 0; k < signature->input_count; k++) {
        inputs[k] = input(p, k);
        known |= variables_of(p, p->inputs[k]);
    }
    if (p->is_constant && (!result->has_value || p->graph->nodes[typed].uses))
        complain(p, result->at, "a constant is needed here\nGive a value, such as 2pi.");
    else if (!result->has_value || result->is_equation)
        complain(p, result->at, "a value is needed here\nEnd the formula with an expression.");
    refuse(p, result, variables_of(p, typed) & ~known, "It is not among this formula's inputs.");
    graph_substitute(p->graph, &typed, 1, p->inputs, inputs, signature->input_count);
    keep_typed(p, FORMULA_GENERAL, typed, signature->input_count);
    const node_tuple outputs = graph_items(p->graph, typed);
    if (outputs.count != signature->output_count)
        complain(p, result->at, "this is one value\nGive a list of %zu.", signature->output_count);
    return outputs;
}

static node_tuple make_of_value(parser *p, const outcome *result) {
    const unsigned used = variables_of(p, result->value);
    const bool is_height = (used & (Y | Z)) != (Y | Z) || p->desc->read_as == FORMULA_AS_HEIGHT;
    if (result->is_equation || wants_equation(p) || !is_height)
        return make_implicit(p, result, result->value);
    const bool z_is_up = used & Y || used == 0 || (used & (X | Z)) == X;
    return make_height(p, result, result->value, z_is_up ? FORMULA_HEIGHT_Z : FORMULA_HEIGHT_Y);
}

static node_tuple make_of_coordinates(parser *p, const outcome *result) {
    if (result->axes == AXIS_Z || result->axes == AXIS_Y) {
        const bool z_is_up = result->axes == AXIS_Z;
        return make_height(p, result, result->coordinates.ids[z_is_up ? 2 : 1],
                           z_is_up ? FORMULA_HEIGHT_Z : FORMULA_HEIGHT_Y);
    }
    if (result->axes == 0)
        complain(p, result->at, "the formula defines helpers, but no surface\nEnd it with z = ...");
    complain(p, result->at,
             "the formula does not define %s\nGive all of x, y and z in u and v, or z alone in x and y.",
             result->axes == AXIS_X     ? "y and z"
             : !(result->axes & AXIS_X) ? "x"
             : result->axes & AXIS_Y    ? "z"
                                        : "y");
    return (node_tuple){0};
}

static node_tuple make_object_or_color(parser *p, const outcome *result) {
    if (result->has_value && p->graph->nodes[result->value].op == OP_LIST)
        return make_list(p, result, result->value);
    if (!result->has_value && result->axes == ALL_AXES)
        return make_list(p, result, graph_list(p->graph, &result->coordinates));
    if (p->is_color)
        complain(p, result->at, "a colour needs three values\nWrite (r, g, b), each from 0 to 1.");
    return result->has_value ? make_of_value(p, result) : make_of_coordinates(p, result);
}

static void check_reading(parser *p, const outcome *result) {
    static const char *const forms[] = {[FORMULA_AS_HEIGHT] = "a height\nWrite z = f(x, y).",
                                        [FORMULA_AS_PARAMETRIC] =
                                            "parametric\nWrite a list of three in u and v.",
                                        [FORMULA_AS_IMPLICIT] = "an equation\nWrite one in x, y and z.",
                                        [FORMULA_AS_SOLID] = "a solid\nWrite an inequality in x, y and z.",
                                        [FORMULA_AS_COMPLEX] = "a complex function\nWrite w = f(z)."};
    const formula_kind kind = p->formula->kind;
    const formula_reading found = kind == FORMULA_PARAMETRIC ? FORMULA_AS_PARAMETRIC
                                  : kind == FORMULA_IMPLICIT ? FORMULA_AS_IMPLICIT
                                  : kind == FORMULA_SOLID    ? FORMULA_AS_SOLID
                                                             : FORMULA_AS_HEIGHT;
    if (p->desc->read_as != FORMULA_AS_TYPED && p->desc->read_as != found && !p->is_color)
        complain(p, result->at, "this formula cannot be read as %s", forms[p->desc->read_as]);
}

node_tuple choose_kind(parser *p, const outcome *result) {
    if (result->at == NOWHERE)
        complain(p, NOWHERE,
                 p->is_constant ? "a number is missing" : "the formula is empty: try z = sin(3x - t)");
    if (p->desc->signature)
        return make_general(p, result);
    const node_tuple outputs = make_object_or_color(p, result);
    check_reading(p, result);
    return outputs;
}
