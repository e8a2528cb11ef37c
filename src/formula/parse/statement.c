// Statements: helpers, coordinates and the result.
#include "core/number.h"
#include "formula/parse/parser.h"

#include <string.h>

typedef struct statement {
    const token *name;      // NULL for a bare expression or list
    const token *arguments; // of a function: names, with commas between
    unsigned arity;
    const token *body, *end;
    bool is_equation; // its = follows no name, as in x^2 + y^2 = 1
} statement;

// Counts the names in "a, b, c", and finds what follows them.
static unsigned count_names(const token *first, const token **next) {
    unsigned count = 0;
    for (*next = first; (*next)->kind == TOKEN_NAME; ++*next) {
        count++;
        if ((++*next)->kind != TOKEN_COMMA)
            return count;
    }
    return 0;
}

// "name =" or "name(a, b) =", if the tokens start so.
static statement read_head(const token *first) {
    const token *next = NULL;
    if (first->kind == TOKEN_NAME && first[1].kind == TOKEN_ASSIGN)
        return (statement){.name = first, .body = first + 2};
    const unsigned arity =
        first->kind == TOKEN_NAME && first[1].kind == TOKEN_OPEN ? count_names(first + 2, &next) : 0;
    if (arity > 0 && next->kind == TOKEN_CLOSE && next[1].kind == TOKEN_ASSIGN)
        return (statement){.name = first, .arguments = first + 2, .arity = arity, .body = next + 2};
    return (statement){.body = first};
}

// Passes "(x, y, z) =" or "x, y, z =".
static const token *skip_coordinates(const parser *p, const token *first) {
    const bool has_bracket = first->kind == TOKEN_OPEN;
    const token *names = first + has_bracket;
    const token *next = NULL;
    if (count_names(names, &next) != 3 || (has_bracket && next++->kind != TOKEN_CLOSE))
        return first;
    for (size_t k = 0; k < 3; k++) {
        const char *name = token_name(p, &names[2 * k]);
        if (name[0] != (p->is_color ? "rgb" : "xyz")[k] || name[1])
            return first;
    }
    return next->kind == TOKEN_ASSIGN ? next + 1 : first;
}

static statement read_statement(parser *p, const token *first) {
    statement s = read_head(skip_coordinates(p, first));
    // A comma before another definition ends this one: x = u, y = v.
    for (s.end = s.body; s.end->kind != TOKEN_END; s.end = token_after(p, s.end)) {
        if (s.end->kind == TOKEN_COMMA && s.name && read_head(s.end + 1).name)
            break;
        s.is_equation |= s.end->kind == TOKEN_ASSIGN && !s.name;
    }
    return s;
}

static bool is_list_in_brackets(const parser *p, const statement *s) {
    if (s->body->kind != TOKEN_OPEN || !(is_plain_bracket(s->body) || s->body->bracket == BRACKET_ANGLE) ||
        token_after(p, s->body) != s->end)
        return false;
    for (const token *t = s->body + 1; t < s->end; t = token_after(p, t))
        if (t->kind == TOKEN_COMMA)
            return true;
    return false;
}

static bool is_arithmetic(const token *t) {
    return is_operator(t, OP_ADD) || is_operator(t, OP_SUB) || is_operator(t, OP_MUL) ||
           is_operator(t, OP_DIV);
}

// Nobody adds a 0 to one value and goes straight on to the next, as in 0,5*u + 0,3*v.
static void check_commas(parser *p, const token *first, const token *end) {
    for (const token *t = first + 1; end - t > 2; t++)
        if (is_arithmetic(t - 1) && t->kind == TOKEN_NUMBER && t->number == 0)
            complain_of_decimal_comma(p, t, t + 3);
}

static node_id parse_equation(parser *p, const token *first, const token *end) {
    check_commas(p, first, end);
    look_up_words(p, first, end);
    if (p->status != WG_OK)
        return NODE_ZERO;
    const node_id left = parse_sum(p);
    const node_id right = accept_word(p, TOKEN_ASSIGN) ? parse_sum(p) : NODE_ZERO;
    if (peek(p)->kind != TOKEN_END && !complain_of_decimal_comma(p, first, end))
        complain(p, peek(p)->at,
                 "an equation has two sides, and nothing else\nTo keep part of a surface, write "
                 "x^2 + y^2 + z^2 = 1 \\{z > 0\\}.");
    return placed(p, first, join(p, OP_EQUAL, left, right));
}

static node_id parse_words(parser *p, bool bar_is_or) {
    p->bar_is_or = bar_is_or;
    p->next = p->depth = 0;
    p->has_compared = false;
    for (unsigned k = 0; k < p->index_count; k++)
        p->indices[k].is_out_of_reach = false;
    const node_id value = parse_list(p, false);
    expect(p, TOKEN_END);
    p->bar_is_or = false;
    return value;
}

static node_id parse_body(parser *p, const statement *s) {
    check_commas(p, s->body, s->end);
    look_up_words(p, s->body, s->end);
    if (p->status != WG_OK)
        return NODE_ZERO;
    const unsigned readings = p->readings;
    node_id value = parse_words(p, false);
    // A bar is "or" only where it cannot be read as that of an absolute value. If neither reading works, the
    // first gives the message.
    for (int attempt = 0; attempt < 2 && p->status == WG_BAD_INPUT && p->has_compared; attempt++) {
        p->status = WG_OK;
        p->readings = readings;
        value = parse_words(p, attempt == 0);
    }
    if (graph_items(p->graph, value).count == 2 && !is_list_in_brackets(p, s))
        complain_of_decimal_comma(p, s->body, s->end);
    return placed(p, s->body, value);
}

// 0 to 2 for x, y and z, or for a colour's r, g and b; otherwise -1.
static int axis_of(const parser *p, const statement *s) {
    const char *axes = p->is_color ? "rgb" : "xyz";
    const char *name = s->name ? token_name(p, s->name) : "";
    const char *found = name[0] && !name[1] && !(p->is_color && s->arity) ? strchr(axes, name[0]) : NULL;
    return found ? (int)(found - axes) : -1;
}

// Whether the statement is a list, or one coordinate of a formula that defines x.
static bool is_parametric(const parser *p, const statement *s) {
    if (p->is_color)
        return false;
    for (const token *t = s->body; t < s->end; t = token_after(p, t))
        if (t->kind == TOKEN_COMMA)
            return true;
    const token *end = p->tokens.items + p->tokens.count;
    for (const token *t = p->tokens.items; axis_of(p, s) >= 0 && t < end; t++)
        if (read_head(t).name && strcmp(token_name(p, t), "x") == 0)
            return true;
    return is_list_in_brackets(p, s);
}

// 0 for a name of the grid's first variable, 1 for one of its second, and otherwise -1.
static int grid_axis(const char *name) {
    if (strcmp(name, "u") == 0 || strcmp(name, "theta") == 0)
        return 0;
    return strcmp(name, "v") == 0 || strcmp(name, "phi") == 0 ? 1 : -1;
}

// In r(a, b) = (..., ..., ...), a and b are u and v. So is t, unless there are more than two arguments.
static node_id argument_of_parametric(parser *p, const statement *s, unsigned position) {
    const char *spelt = token_name(p, &s->arguments[2 * (size_t)position]);
    const symbol *known = scope_find(p, spelt, strlen(spelt));
    const bool is_t = strcmp(spelt, "t") == 0;
    if (known && (grid_axis(spelt) >= 0 || known->kind == SYMBOL_PARAM || known->kind == SYMBOL_HELPER ||
                  (is_t && s->arity > 2)))
        return known->value;
    p->readings |= (unsigned)is_t << READ_T_AS_VARIABLE;
    const int taken = s->arity > 1 ? grid_axis(token_name(p, &s->arguments[position ? 0 : 2])) : -1;
    const bool is_first = taken < 0 ? position == 0 : taken == 1;
    return graph_leaf(p->graph, OP_INPUT, is_first ? VARIABLE_U : VARIABLE_V);
}

static bool has_arguments(const parser *p, const statement *s, const char *first, const char *second) {
    return s->arity == (second ? 2 : 1) && strcmp(token_name(p, s->arguments), first) == 0 &&
           (!second || strcmp(token_name(p, s->arguments + 2), second) == 0);
}

// In f(x, y) = ... as the result, names that mean something keep their meaning, and others are x and y.
static node_id argument_of_result(parser *p, const token *name, unsigned position) {
    const char *spelt = token_name(p, name);
    symbol *known = scope_find(p, spelt, strlen(spelt));
    if (known &&
        (known->kind == SYMBOL_VARIABLE || known->kind == SYMBOL_PARAM || known->kind == SYMBOL_HELPER))
        return known->value;
    if (position >= 2)
        return complain(p, name->at,
                        "a surface has two variables\nFor a number of your own, add --param %.60s=1.", spelt);
    return graph_leaf(p->graph, OP_INPUT, position == 0 ? VARIABLE_X : VARIABLE_Y);
}

// What a function's arguments stand for.
typedef enum role { FOR_HELPER, FOR_HEIGHT, FOR_POLAR_HEIGHT, FOR_PARAMETRIC } role;

static node_id argument_for(parser *p, const statement *s, role as, unsigned position) {
    if (as == FOR_HELPER)
        return new_placeholder(p);
    if (as == FOR_POLAR_HEIGHT && position == 0)
        return graph_leaf(p->graph, OP_INPUT, VARIABLE_R);
    return as == FOR_PARAMETRIC && position < 2
               ? argument_of_parametric(p, s, position)
               : argument_of_result(p, &s->arguments[2 * (size_t)position], position);
}

static node_id parse_with_arguments(parser *p, const statement *s, role as) {
    if (s->arity > MAX_HELPER_ARGUMENTS)
        complain(p, s->name->at, "a function has at most %d arguments\nUse fewer.", MAX_HELPER_ARGUMENTS);
    for (unsigned k = 0; k < s->arity && p->status == WG_OK; k++) {
        const token *name = &s->arguments[2 * (size_t)k];
        const char *spelt = token_name(p, name);
        for (unsigned other = 0; other < k; other++)
            if (strcmp(p->arguments[other].name, spelt) == 0)
                complain(p, name->at, "two arguments are called '%.60s'\nRename one.", spelt);
        const node_id value = argument_for(p, s, as, k);
        p->arguments[p->argument_count++] =
            (symbol){.name = spelt, .length = strlen(spelt), .kind = SYMBOL_HELPER, .value = value};
    }
    const node_id value = parse_body(p, s);
    p->argument_count = 0;
    return value;
}

// Only its value shows that f(r, θ) is polar, or that f(s, t) = 2p(s, t) is parametric. It is then read
// again.
static node_id parse_result_function(parser *p, const statement *s) {
    if (is_parametric(p, s))
        return parse_with_arguments(p, s, FOR_PARAMETRIC);
    const node_id value = parse_with_arguments(p, s, FOR_HEIGHT);
    const unsigned uses = p->graph->nodes[value].uses;
    if (!p->is_color && graph_is_list(p->graph, resolve(p, value)))
        return parse_with_arguments(p, s, FOR_PARAMETRIC);
    const bool has_radius =
        has_arguments(p, s, "r", "theta") && !scope_find(p, "r", 1) && uses & 1 << VARIABLE_X;
    if (has_radius && uses & 1 << VARIABLE_THETA)
        return parse_with_arguments(p, s, FOR_POLAR_HEIGHT);
    const bool is_radius =
        strcmp(token_name(p, s->name), "r") == 0 || strcmp(token_name(p, s->name), "rho") == 0;
    const bool has_angles = has_arguments(p, s, "theta", "phi") || has_arguments(p, s, "phi", "theta");
    p->readings |= (unsigned)has_radius << READ_R_AS_X | (unsigned)(is_radius && has_angles)
                                                             << READ_RADIUS_AS_HEIGHT;
    if (has_arguments(p, s, "z", NULL) && axis_of(p, s) < 0 && p->desc->read_as == FORMULA_AS_TYPED)
        p->readings |= 1U << READ_REAL_Z;
    return value;
}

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

// The last statement is an equation where its name already has a value that varies: z = x z, or
// d = hypot(x, y, z); d = 1.
static bool keeps_as_equation(parser *p, const statement *s, node_id value, outcome *result) {
    const symbol *known = find_name(p, s);
    if (!known || graph_is_uniform(p->graph, known->value) || known->is_shared || known->yields)
        return false;
    if (known->kind == SYMBOL_VARIABLE && known->used_at == NOWHERE && !wants_equation(p))
        return false;
    keep_equation(p, s, join(p, OP_EQUAL, known->value, value), result);
    return true;
}

// As the last statement, cos(x) = y + z is an equation, since no height has both y and z.
static void keep_final_function(parser *p, const statement *s, node_id value, outcome *result) {
    const unsigned both = 1 << VARIABLE_Y | 1 << VARIABLE_Z;
    const symbol *known = find_name(p, s);
    const bool is_call = known && (known->kind == SYMBOL_FUNCTION || known->kind == SYMBOL_HELPER_FUNCTION);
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

static bool mentions(const parser *p, const statement *s, const token *name) {
    for (const token *t = s->body; t < s->end; t++)
        if (t->kind == TOKEN_NAME && strcmp(token_name(p, t), token_name(p, name)) == 0)
            return true;
    return false;
}

static void parse_statement(parser *p, const statement *s, outcome *result) {
    const int axis = p->in_definitions ? -1 : axis_of(p, s);
    const bool is_final = !p->in_definitions && !result->has_value && !result->axes && is_last(p, s);
    const bool is_list = is_parametric(p, s) && axis < 0;
    if (s->arity > 0 && axis < 0 && is_final &&
        (is_list || !has_unused_list(p, result) || mentions(p, s, result->list_name))) {
        keep_final_function(p, s, parse_result_function(p, s), result);
        return;
    }
    if (s->arity > 0 && axis < 0) {
        const node_id body = parse_with_arguments(p, s, FOR_HELPER);
        scope_define(p, s->name,
                     (symbol){.kind = SYMBOL_HELPER_FUNCTION,
                              .value = body,
                              .first = p->arguments[0].value,
                              .arity = s->arity,
                              .arguments = s->arguments});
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
