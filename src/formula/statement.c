// Statements: helpers, coordinates and the result.
#include "core/number.h"
#include "core/strings.h"
#include "formula/parser.h"

#include <stdlib.h>
#include <string.h>

typedef struct statement {
    const token *name;      // NULL for a bare expression or list
    const token *arguments; // of a function: names, with commas between
    unsigned arity;
    const token *body, *end;
} statement;

static const token *after(const parser *p, const token *t) {
    return t->kind == TOKEN_OPEN ? &p->tokens.items[t->partner + 1] : t + 1;
}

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
    for (s.end = s.body; s.end->kind != TOKEN_END; s.end = after(p, s.end)) {
        if (s.end->kind == TOKEN_COMMA && s.name && read_head(s.end + 1).name)
            break;
        if (s.end->kind == TOKEN_ASSIGN && !s.name)
            complain(
                p, s.end->at,
                "implicit equations are not supported\nSolve for z, as in z = sqrt(1 - x^2 - y^2), or give "
                "x, y and z in u and v.");
    }
    return s;
}

static bool is_list_in_brackets(const parser *p, const statement *s) {
    if (s->body->kind != TOKEN_OPEN || s->body->bracket > BRACKET_BRACE || after(p, s->body) != s->end)
        return false;
    for (const token *t = s->body + 1; t < s->end; t = after(p, t))
        if (t->kind == TOKEN_COMMA)
            return true;
    return false;
}

// Nobody adds a 0 to one value and goes straight on to the next, as in 0,5*u + 0,3*v.
static void check_commas(parser *p, const token *first, const token *end) {
    for (const token *t = first + 1; end - t > 2; t++)
        if (t[-1].kind == TOKEN_OPERATOR && t[-1].op >= OP_ADD && t[-1].op <= OP_DIV &&
            t->kind == TOKEN_NUMBER && t->number == 0)
            complain_of_decimal_comma(p, t, t + 3);
}

// One value, or a list of three. Gives the count.
static unsigned parse_body(parser *p, const statement *s, node_id values[3]) {
    const bool has_brackets = is_list_in_brackets(p, s);
    check_commas(p, s->body, s->end);
    look_up_words(p, s->body + has_brackets, s->end - has_brackets);
    if (p->status != WG_OK)
        return 1;
    unsigned count = 0;
    do {
        values[MIN(count, 2)] = parse_expression(p);
        count++;
    } while (accept_word(p, TOKEN_COMMA));
    expect(p, TOKEN_END);
    if (count != 1 && (count != 3 || p->is_constant) && !complain_of_decimal_comma(p, s->body, s->end))
        complain(p, s->body->at, "this is a list of %u values\n%s", count,
                 p->is_constant ? "Give one."
                 : p->is_color  ? "A colour has three: (r, g, b)."
                                : "Give one for a height, or three for x, y and z.");
    return count;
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
    for (const token *t = s->body; t < s->end; t = after(p, t))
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
    return graph_leaf(p->graph, OP_VARIABLE, is_first ? VARIABLE_U : VARIABLE_V);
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
    return graph_leaf(p->graph, OP_VARIABLE, position == 0 ? VARIABLE_X : VARIABLE_Y);
}

static void open_arguments(parser *p, const statement *s, bool is_result) {
    if (s->arity > MAX_HELPER_ARGUMENTS)
        complain(p, s->name->at, "a function has at most %d arguments\nUse fewer.", MAX_HELPER_ARGUMENTS);
    for (unsigned k = 0; k < s->arity && p->status == WG_OK; k++) {
        const token *name = &s->arguments[2 * (size_t)k];
        const char *spelt = token_name(p, name);
        for (unsigned other = 0; other < k; other++)
            if (strcmp(p->arguments[other].name, spelt) == 0)
                complain(p, name->at, "two arguments are called '%.60s'\nRename one.", spelt);
        const node_id value = !is_result                     ? graph_leaf(p->graph, OP_ARGUMENT, name->at)
                              : k < 2 && is_parametric(p, s) ? argument_of_parametric(p, s, k)
                                                             : argument_of_result(p, name, k);
        p->arguments[p->argument_count++] =
            (symbol){.name = spelt, .length = strlen(spelt), .kind = SYMBOL_HELPER, .value = value};
    }
}

static bool is_last(const parser *p, const statement *s) {
    for (const token *t = s->end; t < p->tokens.items + p->tokens.count; t++)
        if (t->kind != TOKEN_END)
            return false;
    return true;
}

static void keep_result(parser *p, const statement *s, const node_id values[3], unsigned count,
                        outcome *result) {
    if (result->count > 0 || (result->axes && !p->is_color))
        complain(
            p, s->body->at,
            "the formula already has a result\nName this part (a = ...), or to go on with the line before, "
            "end that one with its operator.");
    else if (s->body > p->tokens.items && s->body[-1].kind == TOKEN_END && is_operator(s->body, OP_ADD))
        complain(p, s->body->at,
                 "a statement starts with +\nTo go on with the line before, end that one with +.");
    memcpy(result->values, values, sizeof result->values);
    result->count = count;
    result->at = s->body->at;
}

static void parse_statement(parser *p, const statement *s, outcome *result) {
    const int axis = p->in_definitions ? -1 : axis_of(p, s);
    if (p->in_definitions &&
        (!s->name || (!token_name(p, s->name)[1] && strchr("xyzuv", *token_name(p, s->name)))))
        complain(p, (s->name ? s->name : s->body)->at,
                 "only helpers can stand here\nWrite a = 2 or f(x, y) = x y, with a name that is not a "
                 "variable's.");
    const bool is_final_function =
        !p->in_definitions && s->arity > 0 && axis < 0 && !result->count && !result->axes && is_last(p, s);
    const bool is_helper_function = s->arity > 0 && axis < 0 && !is_final_function;
    node_id values[3] = {0};
    open_arguments(p, s, !is_helper_function);
    const unsigned count = parse_body(p, s, values);
    p->argument_count = 0;
    if (count > 1 && (is_helper_function || p->in_definitions || (axis >= 0 && !p->is_color))) {
        if (!complain_of_decimal_comma(p, s->body, s->end))
            complain(p, s->body->at,
                     "a list cannot stand here\nGive one value, or the list as the last statement.");
    } else if (!s->name || is_final_function || count > 1) {
        keep_result(p, s, values, count, result);
    } else if (is_helper_function) {
        const symbol function = {.kind = SYMBOL_HELPER_FUNCTION,
                                 .value = values[0],
                                 .first = p->arguments[0].value,
                                 .arity = s->arity};
        scope_define(p, s->name, function);
    } else {
        scope_define(p, s->name, (symbol){.kind = SYMBOL_HELPER, .value = values[0]});
        if (axis >= 0 && result->count == 0) {
            result->values[axis] = values[0];
            result->axes |= 1U << axis;
        } else if (axis >= 0 && !p->is_color) {
            complain(p, s->name->at, "the formula already has a result\nRemove one of the two.");
        }
        result->at = s->name->at;
    }
}

static void parse_statements(parser *p) {
    outcome result = {.at = NOWHERE};
    const token *next = p->tokens.items;
    while (next < p->tokens.items + p->tokens.count && p->status == WG_OK) {
        const statement s = read_statement(p, next);
        if (s.end != next)
            parse_statement(p, &s, &result);
        next = s.end + 1;
    }
    if (p->graph->failed)
        complain_of_memory(p);
    if (p->status == WG_OK && !p->in_definitions)
        choose_axes(p, &result);
}

static void read_param_names(parser *p) {
    for (size_t k = 0; k < p->desc->param_count; k++) {
        const char *name = p->desc->param_names[k] ? p->desc->param_names[k] : "";
        if (!lex_name(p, name))
            complain(p, NOWHERE,
                     "a parameter cannot be called '%.60s': a name is a letter, then letters, digits or _",
                     name);
    }
}

static void select_text(parser *p, const char *source, token_list tokens, bool in_definitions) {
    p->source = source ? source : "";
    p->tokens = tokens;
    p->in_definitions = in_definitions;
}

static token_list lex_text(parser *p, const char *source, bool in_definitions) {
    select_text(p, source, (token_list){0}, in_definitions);
    if (string_length_within(p->source, FORMULA_MAX_BYTES + 1) > FORMULA_MAX_BYTES)
        complain(p, NOWHERE, "the formula is longer than the limit of 64 KiB (65,536 bytes)");
    lex(p);
    dialect_check(p);
    p->in_definitions = false;
    return p->tokens;
}

static wg_status parse_texts(parser *p, bool has_result) {
    read_param_names(p);
    const token_list shared = lex_text(p, p->desc->definitions, true);
    const token_list own = lex_text(p, p->desc->text, false);
    const unsigned own_readings = p->readings;
    if (p->status == WG_OK)
        scope_open(p);
    select_text(p, p->desc->definitions, shared, true);
    parse_statements(p);
    if (p->status == WG_OK && has_result) {
        p->readings = own_readings;
        scope_forget_uses(p);
        select_text(p, p->desc->text, own, false);
        parse_statements(p);
    }
    if (p->status == WG_OK)
        note_readings(p, p->desc->notes);
    free(shared.items);
    free(own.items);
    free(p->words.items);
    free(p->symbols);
    text_free(&p->names);
    return p->status;
}

wg_status parse_text(formula *parsed, const formula_desc *desc, bool is_constant, wg_error *error) {
    parser p = {.formula = parsed,
                .graph = &parsed->graph,
                .desc = desc,
                .is_color = desc->is_color,
                .is_constant = is_constant,
                .error = error};
    return parse_texts(&p, true);
}

wg_status parse_definitions(formula *parsed, const formula_desc *desc, wg_error *error) {
    return parse_texts(&(parser){.formula = parsed, .graph = &parsed->graph, .desc = desc, .error = error},
                       false);
}
