// What each statement is for: a helper, a coordinate or the result.
#include "formula/parse/statement.h"

#include <string.h>

static const unsigned space = 1 << VARIABLE_X | 1 << VARIABLE_Y | 1 << VARIABLE_Z;

static bool is_last(const parser *p, const statement *s) {
    for (const token *t = s->end; t < p->tokens.items + p->tokens.count; t++)
        if (t->kind != TOKEN_END)
            return false;
    return true;
}

static void keep_result(parser *p, const statement *s, node_id value, outcome *result) {
    if (result->has_value || (result->axes && !p->is_color))
        complain(
            p, s->body->at,
            "the formula already has a result\nName this part (a = ...), or to go on with the line before, "
            "end that one with its operator.");
    else if (s->body > p->tokens.items && s->body[-1].kind == TOKEN_END && is_operator(s->body, OP_ADD))
        complain(p, s->body->at,
                 "a statement starts with +\nTo go on with the line before, end that one with +.");
    result->value = value;
    result->name = s->name ? token_name(p, s->name) : "";
    result->has_value = true;
    result->at = s->body->at;
}

static void keep_equation(parser *p, const statement *s, node_id equation, outcome *result) {
    keep_result(p, s, equation, result);
    result->is_equation = true;
}

static symbol *find_name(parser *p, const statement *s) {
    const char *name = token_name(p, s->name);
    return scope_find(p, name, strlen(name));
}

// NULL unless the statement's name is already that of a function.
static const symbol *find_function(parser *p, const statement *s) {
    const char *name = token_name(p, s->name);
    const symbol *known = scope_find_any(p, name, strlen(name));
    return known && symbol_is_function(known) ? known : NULL;
}

// A known function is called, not defined, where it gets a vector in x, y and z, as in norm(p) = 1; or where
// it is one of the definitions and gets all three.
static bool calls_in_space(parser *p, const statement *s) {
    const symbol *function = find_function(p, s);
    unsigned uses = 0;
    for (size_t k = 0; function && !p->is_color && k < s->arity; k++) {
        const char *name = token_name(p, &s->arguments[2 * k]);
        const symbol *argument = scope_find(p, name, strlen(name));
        const unsigned own =
            argument && !symbol_is_function(argument) ? p->graph->nodes[argument->value].uses & space : 0;
        if (own && graph_is_list(p->graph, resolve(p, argument->value)))
            return true;
        uses |= own;
    }
    return function && function->is_shared && uses == space;
}

// The last statement is an equation where its name already has a value that varies: z = x z, or
// d = hypot(x, y, z); d = 1. One of the definitions must vary with all of x, y and z.
static bool keeps_as_equation(parser *p, const statement *s, node_id value, outcome *result) {
    const symbol *known = find_name(p, s);
    if (!known || graph_is_uniform(p->graph, known->value) || known->yields ||
        graph_is_list(p->graph, known->value))
        return false;
    if (known->is_shared && (p->graph->nodes[known->value].uses & space) != space)
        return false;
    if (known->kind == SYMBOL_VARIABLE && known->used_at == NOWHERE && !wants_equation(p))
        return false;
    keep_equation(p, s, join(p, OP_EQUAL, known->value, value), result);
    return true;
}

// As the last statement, cos(x) = y + z is an equation, since no height has both y and z.
static void keep_final_function(parser *p, const statement *s, node_id value, outcome *result) {
    const unsigned both = 1 << VARIABLE_Y | 1 << VARIABLE_Z;
    const symbol *known = find_function(p, s);
    const bool is_call = known != NULL;
    if (is_call && !graph_is_list(p->graph, value) &&
        (wants_equation(p) || (p->graph->nodes[value].uses & both) == both)) {
        keep_equation(p, s, parse_equation(p, s->name, s->end), result);
        return;
    }
    p->readings |= (unsigned)(is_call && !known->is_shared && !graph_is_list(p->graph, value))
                   << READ_CALL_AS_HEIGHT;
    keep_result(p, s, value, result);
}

static void keep_helper(parser *p, const statement *s, int axis, node_id value, outcome *result) {
    if (axis >= 0 && result->axes >> axis & 1 && find_name(p, s)->used_at == NOWHERE && !p->is_color)
        p->readings |= 1U << READ_LAST_COORDINATE;
    scope_define(p, s->name, (symbol){.kind = SYMBOL_HELPER, .value = value});
    if (axis >= 0 && !result->has_value) {
        result->coordinates.ids[axis] = value;
        result->axes |= 1U << axis;
    } else if (axis >= 0 && !p->is_color) {
        complain(p, s->name->at, "the formula already has a result\nRemove one of the two.");
    } else if (!result->has_value) {
        result->value = value;
        result->name = token_name(p, s->name);
    }
    result->at = s->name->at;
}

// A list with a name is a helper. If nothing uses it, it may also be the result, whatever its name.
static void keep_named_list(parser *p, const statement *s, node_id list, outcome *result) {
    if (p->in_definitions || scope_is_free(p, s->name))
        scope_define(p, s->name, (symbol){.kind = SYMBOL_HELPER, .value = list});
    result->list_name = s->name;
    result->list = list;
    result->at = s->name->at;
}

static bool has_unused_list(parser *p, const outcome *result) {
    if (!result->list_name)
        return false;
    const char *name = token_name(p, result->list_name);
    const symbol *helper = scope_find(p, name, strlen(name));
    return !helper || helper->value != result->list || helper->used_at == NOWHERE;
}

// Whether a function's value has the name, and its arguments do not.
static bool mentions(const parser *p, const statement *s, const token *name) {
    for (const token *t = s->arguments; t < s->end; t++)
        if (t->kind == TOKEN_NAME && strcmp(token_name(p, t), token_name(p, name)) == 0)
            return t >= s->body;
    return false;
}

static void parse_statement(parser *p, const statement *s, outcome *result) {
    const int axis = p->in_definitions ? -1 : axis_of(p, s);
    const bool is_final = !p->in_definitions && !result->has_value && !result->axes && is_last(p, s);
    const bool is_list = is_parametric(p, s) && axis < 0;
    if (is_final && s->arity > 0 && calls_in_space(p, s)) {
        keep_equation(p, s, parse_equation(p, s->name, s->end), result);
        return;
    }
    if (s->arity > 0 && axis < 0 && is_final &&
        (is_list || !has_unused_list(p, result) || mentions(p, s, result->list_name))) {
        keep_final_function(p, s, parse_result_function(p, s), result);
        return;
    }
    if (s->arity > 0 && axis < 0) {
        scope_define(p, s->name, parse_helper_function(p, s));
        result->at = s->name->at;
        return;
    }
    const node_id value = s->arity > 0 ? parse_result_function(p, s) : parse_body(p, s);
    if (!s->name)
        keep_result(p, s, value, result);
    else if (graph_is_list(p->graph, value) && (axis < 0 || p->is_color))
        keep_named_list(p, s, value, result);
    else if (!is_final || p->is_color || !keeps_as_equation(p, s, value, result))
        keep_helper(p, s, axis, value, result);
}

static void check_definition(parser *p, const statement *s) {
    if (!s->name || (!token_name(p, s->name)[1] && strchr("xyzuv", *token_name(p, s->name))))
        complain(p, (s->name ? s->name : s->body)->at,
                 "only helpers can stand here\nWrite a = 2 or f(x, y) = x y, with a name that is not a "
                 "variable's.");
}

outcome parse_statements(parser *p) {
    outcome result = {.name = "", .at = NOWHERE, .coordinates.count = 3};
    const token *next = p->tokens.items;
    while (next < p->tokens.items + p->tokens.count && p->status == WG_OK) {
        const statement s = read_statement(p, next);
        if (s.end != next && p->in_definitions)
            check_definition(p, &s);
        if (s.is_equation)
            keep_equation(p, &s, parse_equation(p, s.body, s.end), &result);
        else if (s.end != next)
            parse_statement(p, &s, &result);
        next = s.end + 1;
    }
    if (!result.has_value && (!result.axes || p->is_color) && p->status == WG_OK &&
        has_unused_list(p, &result)) {
        result.value = result.list;
        result.has_value = true;
    }
    if (p->graph->failed)
        complain_of_memory(p);
    return result;
}
