// Sums, products and derivatives: the forms that bind a name.
#include "formula/parse/parser.h"

#include <stdlib.h>

// ---- Sums and products ----

// Takes the name that words.c found to be an index. NULL after a complaint.
static symbol *take_index(parser *p, const token *function) {
    if (peek(p)->kind == TOKEN_VALUE && peek(p)->symbol && peek(p)->symbol->declared_at == peek(p)->at &&
        peek(p)->symbol->kind == SYMBOL_INDEX)
        return take(p)->symbol;
    complain(p, function->at, "this needs a term, an index and two ends\nWrite %s(x^k/k, k, 1, 10).",
             operations[function->op].name);
    return NULL;
}

// An inner loop has a higher level than any whose index it uses.
static int level_around(parser *p, node_id term, node_id index) {
    const node_list reached = graph_reach(p->graph, &term, 1, index);
    int level = TYPED_LEVELS - 1;
    for (uint32_t k = 0; k < reached.count; k++) {
        const node *n = &p->graph->nodes[reached.ids[k]];
        if (operation_is(n->op, IS_LOOP) && n->uses & USES_ARGUMENT)
            level = MIN(level, (int)loop_level(n) - 1);
    }
    free(reached.ids);
    return level;
}

static node_id make_loop(parser *p, const token *function, node_id index, node loop) {
    const int level = level_around(p, loop.args[0], index);
    if (level < 0)
        return complain(p, function->at, "sums and products are nested past the limit of %d deep\nUse fewer.",
                        TYPED_LEVELS);
    const node_id leaf = graph_leaf(p->graph, OP_INDEX, level);
    loop.args[0] = substitute(p, function, loop.args[0], &index, &leaf, 1);
    loop.value = level + (double)LOOP_LEVELS * ++p->serial;
    return graph_intern(p->graph, loop);
}

// \sum_{k=1}^{N} TERM, or gnuplot's sum [k=1:N] TERM. The term is one product.
static node_id parse_series(parser *p, const token *function) {
    node loop = {.op = function->op};
    take(p);
    symbol *index = take_index(p, function);
    expect(p, TOKEN_ASSIGN);
    if (!index)
        return NODE_ZERO;
    index->is_out_of_reach = true;
    loop.args[1] = parse_enclosed(p, false);
    if (peek(p)->kind == TOKEN_COMMA)
        complain(p, function->at, "the term must come first\nWrite %s(x^k/k, k, 1, 10).",
                 operations[loop.op].name);
    const bool has_colon = accept_word(p, TOKEN_COLON);
    loop.args[2] = has_colon ? parse_enclosed(p, false) : NODE_ZERO;
    expect(p, TOKEN_CLOSE);
    nest(p);
    if (!has_colon && !is_operator(take(p), OP_POW))
        complain(p, function->at, "this has no upper end\nWrite it as \\sum_{k=1}^{10}.");
    loop.args[2] = has_colon ? loop.args[2] : parse_exponent(p);
    index->is_out_of_reach = false;
    loop.args[0] = parse_product(p);
    index->is_out_of_reach = true;
    p->depth--;
    return make_loop(p, function, index->value, loop);
}

// sum(TERM, k, FROM, TO). The last three may have brackets of their own, as in SymPy and Mathematica.
node_id parse_loop(parser *p, const token *function) {
    const token *open = peek(p);
    if (open->kind == TOKEN_OPEN && open[1].kind == TOKEN_VALUE && open[2].kind == TOKEN_ASSIGN)
        return parse_series(p, function);
    node loop = {.op = function->op};
    loop.args[0] = accept_word(p, TOKEN_OPEN) ? parse_enclosed(p, false) : NODE_ZERO;
    const bool has_brackets = accept_word(p, TOKEN_COMMA) && accept_word(p, TOKEN_OPEN);
    const symbol *index = take_index(p, function);
    for (size_t k = 1; k <= 2; k++) {
        if (!accept_word(p, TOKEN_COMMA))
            complain(p, peek(p)->at, "an end is missing\nWrite %s(x^k/k, k, 1, 10).",
                     operations[loop.op].name);
        loop.args[k] = parse_enclosed(p, false);
    }
    for (int k = 0; k <= has_brackets; k++)
        expect(p, TOKEN_CLOSE);
    return index ? make_loop(p, function, index->value, loop) : NODE_ZERO;
}

// ---- Derivatives ----

// A whole number after a variable repeats it: diff(f, x, 2).
static node_id parse_next_derivative(parser *p, node_id value, const token **variable) {
    const token *word = take(p);
    if (word->kind == TOKEN_NUMBER && *variable && word->number >= 1 && word->number <= MAX_DERIVATIVES &&
        word->number == floor(word->number)) {
        for (int k = 1; k < word->number; k++)
            value = derivative_by(p, *variable, value, (*variable)->value, (*variable)->value);
        *variable = NULL;
        return value;
    }
    if (word->kind != TOKEN_VALUE || p->graph->nodes[word->value].uses == 0)
        return complain(
            p, word->at,
            "a variable is needed here\nWrite diff(x^2 y, x), or diff(f, x, 2) for up to the %dth.",
            MAX_DERIVATIVES);
    const bool is_bound =
        word->symbol && word->symbol->kind == SYMBOL_INDEX && word->symbol->declared_at == word->at;
    *variable = is_bound ? NULL : word;
    const node_id at = is_bound && accept_word(p, TOKEN_ASSIGN) ? parse_enclosed(p, false) : word->value;
    return derivative_by(p, word, value, word->value, at);
}

node_id parse_derivative(parser *p, const token *function) {
    node_id value = accept_word(p, TOKEN_OPEN) ? parse_enclosed(p, false) : NODE_ZERO;
    const token *variable = NULL;
    if (peek(p)->kind != TOKEN_COMMA)
        return complain(p, function->at, "'diff' needs an expression and a variable\nWrite diff(x^2 y, x).");
    while (accept_word(p, TOKEN_COMMA))
        value = parse_next_derivative(p, value, &variable);
    expect(p, TOKEN_CLOSE);
    return value;
}

// Of an expression in x, y and z; or of a helper function, which is given those.
node_id parse_gradient(parser *p, const token *function) {
    node_tuple axes = {.count = 3};
    for (size_t k = 0; k < 3; k++)
        axes.ids[k] = scope_find(p, variable_names[VARIABLE_X + k], 1)->value;
    if (!accept_word(p, TOKEN_OPEN))
        return complain(p, function->at, "'grad' needs brackets\nWrite grad(x y z).");
    node_id value = NODE_ZERO;
    if (peek(p)->kind == TOKEN_HELPER_FUNCTION && peek(p)[1].kind == TOKEN_CLOSE) {
        const token *name = take(p);
        axes.count = name->symbol->arity;
        if (axes.count != 2 && axes.count != 3)
            return complain(p, name->at,
                            "'grad' needs a function of two or three numbers\nOr write grad(f(x, y, z, 1)).");
        value = call_helper(p, name, axes.ids);
    } else {
        value = parse_enclosed(p, false);
    }
    expect(p, TOKEN_CLOSE);
    for (size_t k = 0; k < axes.count; k++)
        axes.ids[k] = derivative_by(p, function, value, axes.ids[k], axes.ids[k]);
    return graph_list(p->graph, &axes);
}
