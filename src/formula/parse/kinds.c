// Which kind of formula the statements make, and which of its variables are which inputs.
#include "formula/graph/algebra.h"
#include "formula/graph/complex.h"
#include "formula/graph/field.h"
#include "formula/parse/lists.h"
#include "formula/parse/variables.h"

#include <string.h>

enum { AXIS_X = 1, AXIS_Y = 2, AXIS_Z = 4, ALL_AXES = 7 };

// The surfaces that are one number over the grid.
static const struct {
    unsigned variables; // that it may use
    const char *fix;    // for any other
    renaming inputs;
    const char *point; // a rule, in which a is the number, and b and c are the inputs
} forms[] = {
    [FORMULA_HEIGHT_Z] = {U | V | X | Y | THETA | PHI,
                          "A height z is in x and y.",
                          {0, 1, 0, 1, 0, 0, 1},
                          "b, c, a"},
    [FORMULA_HEIGHT_Y] = {U | V | X | Z | THETA | PHI,
                          "A height y is in x and z.",
                          {0, 1, 0, 0, 1, 0, 1},
                          "b, a, c"},
    [FORMULA_HEIGHT_X] = {Y | Z, "A height x is in y and z.", {0, 0, 0, 0, 1}, "a, b, c"},
    [FORMULA_POLAR] = {R | THETA,
                       "A polar height is in r and θ.",
                       {[VARIABLE_THETA] = 1},
                       "b*cos(c), b*sin(c), a"},
    [FORMULA_CYLINDRICAL] = {THETA | Z,
                             "A radius is in θ and z, or in θ and φ.",
                             {[VARIABLE_Z] = 1},
                             "a*cos(b), a*sin(b), c"},
    [FORMULA_SPHERICAL] = {THETA | PHI,
                           "A radius is in θ and φ, or in θ and z.",
                           {[VARIABLE_PHI] = 1},
                           "s = a*sin(c); s*cos(b), s*sin(b), a*cos(c)"},
};

// ---- Values of the right type ----

static node_id resolve_number(parser *p, const outcome *result, node_id typed, const char *what) {
    const node_id value = resolve(p, typed);
    const bool is_vector = graph_is_list(p->graph, value);
    if (is_vector && graph_items(p->graph, value).count == 2)
        complain_of_decimal_comma(p, p->tokens.items, p->tokens.items + p->tokens.count);
    if (is_vector)
        return complain(p, result->at,
                        "%s must be a number, and this is a vector\nUse a part such as p.x, or norm or dot.",
                        what);
    if (imaginary_part(p->graph, value) != NODE_ZERO)
        return complain(p, result->at,
                        "%s must be real, and this is complex\nTake it apart with re, im, abs, arg and conj. "
                        "To draw a complex function, write w = f(z).",
                        what);
    return real_part(p->graph, value);
}

// ---- The kinds ----

static node_tuple make_surface(parser *p, const outcome *result, node_id typed, formula_kind kind) {
    const unsigned used = variables_of(p, typed);
    const bool is_height = kind == FORMULA_HEIGHT_Z || kind == FORMULA_HEIGHT_Y;
    const bool is_radius = kind == FORMULA_CYLINDRICAL || kind == FORMULA_SPHERICAL;
    const node_id value = resolve_number(p, result, typed, is_radius ? "a radius" : "a height");
    refuse_radius(p, result, used & ~forms[kind].variables);
    refuse(p, result, used & ~forms[kind].variables, forms[kind].fix);
    if (is_height && used & (X | Y | Z)) {
        refuse(p, result, used & (U | V),
               "Use x and y, or u and v. For a number of your own, choose another name.");
        refuse(p, result, used & (THETA | PHI),
               "Define it first, as in theta = atan2(y, x), or make it a number with --param.");
    }
    if (is_height)
        read_angles(p, result, used);
    keep_typed(p, kind, rename_variables(p, typed, forms[kind].inputs), 2);
    if (is_radius || kind == FORMULA_POLAR)
        p->formula->used_inputs = U | V;
    const node_id given[RULE_GIVEN] = {rename_variables(p, value, forms[kind].inputs), input(p, 0),
                                       input(p, 1)};
    node_tuple point = {.count = 3};
    algebra_rule(p->graph, forms[kind].point, given, point.ids);
    return point;
}

static node_tuple make_height_z(parser *p, const outcome *result, node_id typed) {
    const unsigned used = variables_of(p, typed);
    const bool is_polar = used & R && !(used & ~(unsigned)(R | THETA));
    return make_surface(p, result, typed, is_polar ? FORMULA_POLAR : FORMULA_HEIGHT_Z);
}

// The typed node keeps its variables.
static node_tuple make_complex(parser *p, const outcome *result, node_id typed) {
    static const renaming inputs = {[VARIABLE_Y] = 1};
    const node_id z = complex_of(p->graph, input(p, VARIABLE_X), input(p, VARIABLE_Y), NODE_ZERO);
    const node_id value = resolve_with(p, typed, input(p, VARIABLE_Z), z);
    refuse(p, result, variables_of(p, typed) & ~(unsigned)(X | Y | Z),
           "A complex function is in z, which is x + iy.");
    if (graph_is_list(p->graph, value))
        complain(p, result->at, "w must be a number, and this is a vector\nWrite w = f(z).");
    keep_typed(p, FORMULA_COMPLEX, typed, 2);
    const node_id height = rename_variables(p, complex_modulus(p->graph, value), inputs);
    p->formula->used_inputs = variables_of(p, height);
    return (node_tuple){{input(p, 0), input(p, 1), height}, 3};
}

// `typed` is an equation, an inequality, or else the f of f = 0.
static node_tuple make_implicit(parser *p, const outcome *result, node_id typed) {
    static const renaming inputs = {0, 0, 0, 1, 2};
    const unsigned used = variables_of(p, typed);
    const node root = p->graph->nodes[typed];
    const bool is_equation = root.op == OP_EQUAL && !is_condition(p, root.args[0]);
    node_id field = NODE_ZERO;
    refuse_radius(p, result, used);
    refuse(p, result, used & ~(unsigned)(X | Y | Z),
           "An equation is in x, y and z. For a number of your own, choose another name.");
    if (!used)
        complain(p, result->at, "this equation has none of x, y and z\nUse one, as in x^2 + y^2 + z^2 = 1.");
    for (size_t k = 0; is_equation && k < 2; k++)
        resolve_number(p, result, root.args[k], "a side of an equation");
    const node_id value = resolve_number(p, result, typed, "an implicit formula");
    const bool is_bare = !graph_field(p->graph, value, &field);
    if (is_bare && is_condition(p, typed))
        complain(p, result->at,
                 "this condition is neither an equation nor made of inequalities\nTo keep part of a "
                 "surface, write x^2 + y^2 + z^2 = 1 \\{z > 0\\}.");
    const formula_reading forced = p->desc->read_as;
    const bool is_solid = forced == FORMULA_AS_TYPED ? !is_equation && !is_bare : forced == FORMULA_AS_SOLID;
    typed = is_bare ? join(p, OP_EQUAL, typed, NODE_ZERO) : typed;
    keep_typed(p, is_solid ? FORMULA_SOLID : FORMULA_IMPLICIT, rename_variables(p, typed, inputs), 3);
    return (node_tuple){{rename_variables(p, is_bare ? value : field, inputs)}, 1};
}

static node_id resolve_color(parser *p, const outcome *result, node_id typed) {
    if (result->has_value ? !graph_is_list(p->graph, resolve(p, typed)) : result->axes != ALL_AXES)
        complain(p, result->at, "a colour needs three values\nWrite (r, g, b), each from 0 to 1.");
    return resolve_list(p, result, typed, 3, "A colour has three: (r, g, b).");
}

static node_id resolve_value(parser *p, const outcome *result) {
    if (!result->has_value)
        return complain(p, result->at, "a value is needed here\nEnd with an expression, such as x y.");
    const node_id value = resolve_number(p, result, result->value, "the value");
    return graph_list(p->graph, &(node_tuple){{value, value, value}, 3});
}

static node_tuple make_color(parser *p, const outcome *result) {
    static const renaming usual = {0, 1, 2, 3, 4, 0, 1};
    static const renaming polar = {0, 1, 2, 3, 4, 1, 1, 0};
    const bool is_polar = p->colored_kind == FORMULA_POLAR;
    const bool has_angles =
        is_polar || p->colored_kind == FORMULA_CYLINDRICAL || p->colored_kind == FORMULA_SPHERICAL;
    const node_id typed = result->has_value ? result->value : graph_list(p->graph, &result->coordinates);
    const node_id list = p->desc->is_value ? resolve_value(p, result) : resolve_color(p, result, typed);
    refuse_radius(p, result, is_polar ? 0 : variables_of(p, typed));
    read_angles(p, result, has_angles ? 0 : variables_of(p, typed));
    keep_typed(p, FORMULA_COLOR, rename_variables(p, typed, is_polar ? polar : usual), 5);
    return graph_items(p->graph, rename_variables(p, list, is_polar ? polar : usual));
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
    if (p->is_constant && (!result->has_value || p->graph->nodes[typed].uses & (USES_INPUTS | USES_TIME)))
        complain(p, result->at, "a constant is needed here\nGive a value, such as 2pi.");
    else if (!result->has_value || result->is_equation)
        complain(p, result->at, "a value is needed here\nEnd the formula with an expression.");
    refuse(p, result, variables_of(p, typed) & ~known,
           given_advice(p) ? given_advice(p) : "It is not among this formula's inputs.");
    graph_substitute(p->graph, &typed, 1, p->inputs, inputs, signature->input_count);
    keep_typed(p, FORMULA_GENERAL, typed, signature->input_count);
    char fix[32];
    c_snprintf(fix, sizeof fix, "Give %zu.", signature->output_count);
    const node_id list = resolve_list(p, result, typed, signature->output_count, fix);
    return graph_items(p->graph,
                       signature->output_count > 1 ? list : resolve_number(p, result, typed, "the value"));
}

// ---- Choosing ----

static node_tuple make_of_value(parser *p, const outcome *result) {
    const node_id typed = result->value;
    const unsigned used = variables_of(p, typed);
    const formula_reading forced = p->desc->read_as;
    if (forced == FORMULA_AS_COMPLEX && !result->is_equation)
        return make_complex(p, result, typed);
    if (!result->is_equation && graph_is_list(p->graph, resolve(p, typed)))
        return make_of_list(p, result, typed);
    const bool is_spatial = (used & (Y | Z)) == (Y | Z) && (used & X || is_condition(p, typed));
    if (result->is_equation || wants_equation(p) || (is_spatial && forced != FORMULA_AS_HEIGHT))
        return make_implicit(p, result, typed);
    if (strcmp(result->name, "r") == 0 && used == (THETA | Z))
        return make_surface(p, result, typed, FORMULA_CYLINDRICAL);
    if ((used & (X | Y | Z)) == (Y | Z))
        return make_surface(p, result, typed, FORMULA_HEIGHT_X);
    const bool is_bare_test = is_condition(p, typed) && used & (X | Y | Z) && !*result->name;
    p->readings |= (unsigned)(is_bare_test && forced == FORMULA_AS_TYPED) << READ_CONDITION;
    const bool z_is_up = used & (Y | R) || used == 0 || (used & (X | Z)) == X;
    return z_is_up ? make_height_z(p, result, typed) : make_surface(p, result, typed, FORMULA_HEIGHT_Y);
}

// With no other result, the last helper may be a radius, a complex function or a vector.
static node_tuple make_of_last_helper(parser *p, const outcome *result) {
    const unsigned used = variables_of(p, result->value);
    const node_id value = p->desc->read_as == FORMULA_AS_COMPLEX ? NODE_ZERO : resolve(p, result->value);
    const bool is_rho = strcmp(result->name, "rho") == 0;
    if (graph_is_list(p->graph, value))
        return make_of_list(p, result, result->value);
    if (p->desc->read_as == FORMULA_AS_COMPLEX ||
        (strcmp(result->name, "w") == 0 && (used & Z || is_complex(p->graph, value))))
        return make_complex(p, result, result->value);
    if ((is_rho || strcmp(result->name, "r") == 0) && !(used & (X | Y)))
        return make_surface(p, result, result->value,
                            used & PHI || (is_rho && !(used & Z)) ? FORMULA_SPHERICAL : FORMULA_CYLINDRICAL);
    complain(p, result->at, "the formula defines helpers, but no surface\nEnd it with z = ...");
    return (node_tuple){0};
}

static node_tuple make_object(parser *p, const outcome *result) {
    const node_id *coordinates = result->coordinates.ids;
    if (result->has_value)
        return make_of_value(p, result);
    if (result->axes == 0)
        return make_of_last_helper(p, result);
    if (result->axes == ALL_AXES) {
        for (size_t k = 0; k < 3; k++)
            resolve_number(p, result, coordinates[k], "a coordinate");
        const node_id list = graph_list(p->graph, &result->coordinates);
        return (p->desc->read_as == FORMULA_AS_TYPED ? make_parametric : make_of_list)(p, result, list);
    }
    if (result->axes == AXIS_Z)
        return make_height_z(p, result, coordinates[2]);
    if (result->axes == AXIS_Y)
        return make_surface(p, result, coordinates[1], FORMULA_HEIGHT_Y);
    if (result->axes == AXIS_X && !(variables_of(p, coordinates[0]) & (U | V | THETA | PHI)))
        return make_surface(p, result, coordinates[0], FORMULA_HEIGHT_X);
    complain(p, result->at,
             "the formula does not define %s\nGive all of x, y and z in u and v, or z alone in x and y.",
             result->axes == AXIS_X     ? "y and z"
             : !(result->axes & AXIS_X) ? "x"
             : result->axes & AXIS_Y    ? "z"
                                        : "y");
    return (node_tuple){0};
}

static formula_reading reading_of(formula_kind kind, formula_reading forced) {
    switch (kind) {
    case FORMULA_PARAMETRIC:
        return forced == FORMULA_AS_CURVE || forced == FORMULA_AS_POINT ? forced : FORMULA_AS_PARAMETRIC;
    case FORMULA_ARROW:
    case FORMULA_SPACE_ARROW:
        return FORMULA_AS_ARROW;
    case FORMULA_FIELD:
        return FORMULA_AS_FIELD;
    case FORMULA_CYLINDRICAL:
    case FORMULA_SPHERICAL:
        return FORMULA_AS_PARAMETRIC;
    case FORMULA_IMPLICIT:
        return FORMULA_AS_IMPLICIT;
    case FORMULA_SOLID:
        return FORMULA_AS_SOLID;
    case FORMULA_COMPLEX:
        return FORMULA_AS_COMPLEX;
    default:
        return FORMULA_AS_HEIGHT;
    }
}

node_tuple choose_kind(parser *p, const outcome *result) {
    static const char *const readings[] = {
        [FORMULA_AS_HEIGHT] = "a height\nWrite z = f(x, y).",
        [FORMULA_AS_PARAMETRIC] = "parametric\nWrite a list of three in u and v.",
        [FORMULA_AS_IMPLICIT] = "an equation\nWrite one in x, y and z.",
        [FORMULA_AS_SOLID] = "a solid\nWrite an inequality in x, y and z.",
        [FORMULA_AS_COMPLEX] = "a complex function\nWrite w = f(z).",
        [FORMULA_AS_CURVE] = "a curve\nWrite r(t) = <cos t, sin t, t/5>.",
        [FORMULA_AS_POINT] = "a point\nWrite a list of three, such as (1, 2, t).",
        [FORMULA_AS_ARROW] = "an arrow\nWrite vector((0, 0, 0), (1, 2, 3)).",
        [FORMULA_AS_FIELD] = "a field\nWrite a list in x, y and z, such as (-y, x, 0).",
        [FORMULA_AS_POINTS] = "points\nThat kind is for data and simulations; for one, use point.",
        [FORMULA_AS_HEIGHTS] = "heights\nThat kind is for data and simulations; use height.",
        [FORMULA_AS_IMAGE] = "an image\nThat kind is for data and simulations."};
    if (result->at == NOWHERE)
        complain(p, NOWHERE,
                 p->is_constant ? "a number is missing" : "the formula is empty: try z = sin(3x - t)");
    if (p->desc->signature)
        return make_general(p, result);
    if (p->is_color)
        return make_color(p, result);
    const node_tuple outputs = make_object(p, result);
    if (p->desc->read_as != FORMULA_AS_TYPED &&
        p->desc->read_as != reading_of(p->formula->kind, p->desc->read_as))
        complain(p, result->at, "this formula cannot be read as %s", readings[p->desc->read_as]);
    return outputs;
}
