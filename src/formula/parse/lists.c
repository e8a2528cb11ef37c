#include "formula/parse/lists.h"

#include "formula/graph/algebra.h"
#include "formula/parse/variables.h"

enum { SPACE = X | Y | Z, GRID = U | V | THETA | PHI };

node_id resolve_list(parser *p, const outcome *result, node_id typed, size_t wanted, const char *fix) {
    const node_id list = resolve(p, typed);
    const size_t count = graph_items(p->graph, list).count;
    if (count > 1 && count != wanted)
        complain_of_decimal_comma(p, p->tokens.items, p->tokens.items + p->tokens.count);
    if (count != wanted && count > 1)
        complain(p, result->at, "this is a list of %zu values\n%s", count, fix);
    else if (count != wanted)
        complain(p, result->at, "this is one value\n%s", fix);
    return list;
}

node_tuple make_parametric(parser *p, const outcome *result, node_id typed) {
    static const renaming inputs = {0, 1, 0, 1, 0, 0, 1};
    const unsigned used = variables_of(p, typed);
    const bool takes_x_and_y = p->desc->read_as == FORMULA_AS_PARAMETRIC && !(used & ~(unsigned)(X | Y));
    const node_id list = resolve_list(p, result, typed, 3, "Give one for a height, or three for x, y and z.");
    if (used & (X | Y | Z) && !takes_x_and_y) {
        complain_of_decimal_comma(p, p->tokens.items, p->tokens.items + p->tokens.count);
        refuse(p, result, used & (X | Y | Z), "Write a parametric surface in u and v.");
    }
    refuse_radius(p, result, used);
    read_angles(p, result, used);
    keep_typed(p, FORMULA_PARAMETRIC, rename_variables(p, typed, inputs), 2);
    return graph_items(p->graph, rename_variables(p, list, inputs));
}

static node_id replace(parser *p, node_id value, node_id from, node_id to) {
    graph_substitute(p->graph, &value, 1, &from, &to, 1);
    return value;
}

// A pair lies in the plane z = 0.
static node_id widen_pair(parser *p, node_id typed) {
    if (graph_items(p->graph, resolve(p, typed)).count != 2)
        return typed;
    const node_tuple point = {
        {join(p, OP_COMPONENT, typed, NODE_ZERO), join(p, OP_COMPONENT, typed, NODE_ONE), NODE_ZERO}, 3};
    return graph_list(p->graph, &point);
}

// Where the list has no u, its one variable, or else the time, takes that part.
static node_tuple make_curve(parser *p, const outcome *result, node_id typed) {
    const unsigned used = variables_of(p, typed);
    if (used & (used - 1) || (!used && !(p->graph->nodes[typed].uses & USES_TIME)))
        complain(p, result->at, "a curve has one variable\nWrite r(t) = <cos t, sin t, t/5>, or use u.");
    const node_id variable =
        used ? input(p, (unsigned)__builtin_ctz(used)) : graph_leaf(p->graph, OP_TIME, 0);
    return make_parametric(p, result, widen_pair(p, replace(p, typed, variable, input(p, VARIABLE_U))));
}

// In r(t) = ..., t has been read as u, and is the time after all.
static node_tuple make_point(parser *p, const outcome *result, node_id typed) {
    if (p->readings >> READ_T_AS_VARIABLE & 1)
        typed = replace(p, typed, input(p, VARIABLE_U), graph_leaf(p->graph, OP_TIME, 0));
    p->readings &= ~(1U << READ_T_AS_VARIABLE);
    refuse(p, result, variables_of(p, typed), "A point has no variable but the time, t.");
    return make_parametric(p, result, widen_pair(p, typed));
}

static node_tuple arrow_outputs(parser *p, const node_id tail[3], const node_id vector[3],
                                const renaming inputs) {
    node_tuple outputs = {.count = 6};
    for (size_t k = 0; k < 3; k++) {
        outputs.ids[k] = rename_variables(p, tail[k], inputs);
        outputs.ids[3 + k] = rename_variables(p, vector[k], inputs);
    }
    return outputs;
}

static const renaming space_inputs = {0, 0, 0, 1, 2};

// With variables in it, there is an arrow for each place on a lattice of those.
static node_tuple make_arrow(parser *p, const outcome *result, node_id typed) {
    static const renaming grid_inputs = {0, 1, 0, 0, 0, 0, 1};
    const unsigned used = variables_of(p, typed);
    const bool is_field = p->desc->read_as == FORMULA_AS_FIELD;
    const node_tuple ends = graph_items(p->graph, resolve(p, typed));
    refuse_radius(p, result, used);
    refuse(p, result, used & SPACE || is_field ? used & GRID : 0,
           is_field ? "A field is in x, y and z." : "Arrows are in u and v, or in x, y and z.");
    if (is_field && !used)
        complain(p, result->at, "a field of these arrows needs a variable\nWrite vector((x, y, 0), ...).");
    read_angles(p, result, used);
    node_id vector[3];
    for (size_t k = 0; k < 3; k++)
        vector[k] = algebra_of(p->graph, "a - b", ends.ids[3 + k], ends.ids[k]);
    const unsigned *inputs = used & SPACE ? space_inputs : grid_inputs;
    const formula_kind kind = is_field ? FORMULA_FIELD : used & SPACE ? FORMULA_SPACE_ARROW : FORMULA_ARROW;
    keep_typed(p, kind, rename_variables(p, typed, inputs), 3);
    return arrow_outputs(p, ends.ids, vector, inputs);
}

static bool has_bare_comma(const parser *p) {
    for (const token *t = p->tokens.items; t < p->tokens.items + p->tokens.count; t = token_after(p, t))
        if (t->kind == TOKEN_COMMA)
            return true;
    return false;
}

// A pair without z is a field in a plane.
static node_tuple make_field(parser *p, const outcome *result, node_id typed) {
    const unsigned used = variables_of(p, typed);
    const node_tuple vector = graph_items(p->graph, resolve(p, typed));
    if (p->desc->read_as == FORMULA_AS_TYPED && (vector.count != 3 || has_bare_comma(p)))
        complain_of_decimal_comma(p, p->tokens.items, p->tokens.items + p->tokens.count);
    if (vector.count > 3)
        complain(p, result->at, "this is a list of %zu values\nA field has three, or two in a plane.",
                 vector.count);
    refuse_radius(p, result, used);
    refuse(p, result, used & SPACE && used & GRID ? used & SPACE : used & GRID,
           "Write a parametric surface in u and v, or a field in x, y and z.");
    const node_id place[3] = {input(p, VARIABLE_X), input(p, VARIABLE_Y), input(p, VARIABLE_Z)};
    const bool is_like_graph = vector.count == 3 && vector.ids[0] == place[0] && vector.ids[1] == place[1] &&
                               !(used & Z) && variables_of(p, vector.ids[2]);
    p->readings |= (unsigned)(is_like_graph && p->desc->read_as == FORMULA_AS_TYPED) << READ_GRAPH_AS_FIELD;
    keep_typed(p, FORMULA_FIELD, rename_variables(p, typed, space_inputs), 3);
    p->formula->used_inputs = vector.count == 2 && !(used & Z) ? 1 | 2 : 1 | 2 | 4;
    return arrow_outputs(p, place, vector.ids, space_inputs);
}

static bool is_arrow(parser *p, node_id typed) {
    bool has_call = false;
    for (node_id id = 0; id <= typed; id++)
        has_call |= p->graph->nodes[id].op == OP_VECTOR;
    return has_call && graph_items(p->graph, resolve(p, typed)).count == 6;
}

static node_tuple choose_for_list(parser *p, const outcome *result, node_id typed) {
    const formula_reading forced = p->desc->read_as;
    if (is_arrow(p, typed))
        return make_arrow(p, result, typed);
    if (forced == FORMULA_AS_ARROW)
        return make_arrow(p, result, join(p, OP_VECTOR, origin_of_space(p), typed));
    if (forced == FORMULA_AS_CURVE)
        return make_curve(p, result, typed);
    if (forced == FORMULA_AS_POINT)
        return make_point(p, result, typed);
    if (forced == FORMULA_AS_FIELD || (forced == FORMULA_AS_TYPED && variables_of(p, typed) & SPACE))
        return make_field(p, result, typed);
    // A pair is a curve or a point in the plane, unless it may be one number.
    const bool is_pair = graph_items(p->graph, resolve(p, typed)).count == 2;
    if (forced == FORMULA_AS_TYPED && is_pair && !(variables_of(p, typed) & ~(unsigned)(U | THETA)) &&
        !has_bare_comma(p) &&
        !complain_of_decimal_comma(p, p->tokens.items, p->tokens.items + p->tokens.count))
        typed = widen_pair(p, typed);
    return make_parametric(p, result, typed);
}

node_tuple make_of_list(parser *p, const outcome *result, node_id typed) {
    const node_tuple outputs = choose_for_list(p, result, typed);
    // Nobody expects the t of a curve r(t) to be the time.
    if (p->formula->used_inputs == U)
        p->readings &= ~(1U << READ_T_AS_VARIABLE);
    return outputs;
}
