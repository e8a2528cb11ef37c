#include "formula/parse/statement.h"

#include <string.h>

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

statement read_statement(parser *p, const token *first) {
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

node_id parse_equation(parser *p, const token *first, const token *end) {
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

node_id parse_body(parser *p, const statement *s) {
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

int axis_of(const parser *p, const statement *s) {
    const char *axes = p->is_color ? "rgb" : "xyz";
    const char *name = s->name ? token_name(p, s->name) : "";
    const char *found = name[0] && !name[1] && !(p->is_color && s->arity) ? strchr(axes, name[0]) : NULL;
    return found ? (int)(found - axes) : -1;
}

bool is_parametric(const parser *p, const statement *s) {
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
    if (position >= 2 && given_advice(p))
        return complain(p, name->at, "unknown name '%.60s'\n%s", spelt, given_advice(p));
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

static bool is_in_space(const parser *p, const statement *s) {
    for (size_t k = 0; k < MIN(s->arity, 3); k++)
        if (strcmp(token_name(p, s->arguments + 2 * k), variable_names[VARIABLE_X + k]) != 0)
            return false;
    return s->arity >= 2 && !p->is_color && axis_of(p, s) < 0;
}

// F(x, y, z) = ... and F(x, y) = (..., ...) are fields. Three values without z, in plain brackets, are a
// parametric surface.
static bool is_field(parser *p, const statement *s) {
    const formula_reading forced = p->desc->read_as;
    if (!is_in_space(p, s) || (forced != FORMULA_AS_TYPED && forced != FORMULA_AS_FIELD))
        return false;
    const node_id value = parse_with_arguments(p, s, FOR_HEIGHT);
    const size_t count = graph_items(p->graph, resolve(p, value)).count;
    const bool is_plain = is_parametric(p, s) && s->body->bracket != BRACKET_ANGLE;
    if (count == 3 && forced == FORMULA_AS_TYPED && !(p->graph->nodes[value].uses & 1 << VARIABLE_Z)) {
        p->readings |= (unsigned)(s->arity > 2 && is_plain) << READ_FIELD_AS_SURFACE;
        return s->arity > 2 && !is_plain;
    }
    return count > 1;
}

// Only its value shows that f(r, θ) is polar, or that f(s, t) = 2p(s, t) is parametric. It is then read
// again.
node_id parse_result_function(parser *p, const statement *s) {
    if (is_field(p, s))
        return parse_with_arguments(p, s, FOR_HEIGHT);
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

symbol parse_helper_function(parser *p, const statement *s) {
    const node_id body = parse_with_arguments(p, s, FOR_HELPER);
    return (symbol){.kind = SYMBOL_HELPER_FUNCTION,
                    .value = body,
                    .first = p->arguments[0].value,
                    .arity = s->arity,
                    .arguments = s->arguments};
}
