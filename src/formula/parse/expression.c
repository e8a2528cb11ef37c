// Operators, from the tightest to the loosest. Runs of them are loops, so only nesting takes stack.
#include "formula/parse/parser.h"

void nest(parser *p) {
    if (++p->depth > FORMULA_MAX_DEPTH)
        complain(p, peek(p)->at,
                 "the formula is nested past the limit of %d deep\nGive inner parts names: a = ...",
                 FORMULA_MAX_DEPTH);
}

void expect(parser *p, token_kind kind) {
    const token *found = peek(p);
    if (p->status != WG_OK || accept_word(p, kind))
        return;
    if (found->kind == TOKEN_COMMA && complain_of_decimal_comma(p, found - 1, found + 2))
        return;
    if (found->kind == TOKEN_ASSIGN)
        complain(p, found->at, "'=' cannot stand here\nWrite == to compare, or ; between two statements.");
    else if (found->kind == TOKEN_NOT)
        complain(p, found->at, "factorials are not supported\nWrite the product out, or != to compare.");
    else if (kind == TOKEN_BAR)
        complain(p, found->at, "a closing | is missing\nAdd it, or write abs(...).");
    else if (kind == TOKEN_COLON)
        complain(p, found->at, "this condition has no second value\nWrite it as c ? a : b.");
    else if (found->kind == TOKEN_COMMA)
        complain(p, found->at,
                 "a comma cannot stand here\nA list (a, b, c) must be the whole of its statement.");
    else
        complain(p, found->at, "this was not expected here\nRemove it, or check the brackets.");
}

static node_id parse_bars(parser *p) {
    take(p);
    nest(p);
    p->open_bars++;
    const node_id inside = parse_expression(p);
    p->open_bars--;
    p->depth--;
    expect(p, TOKEN_BAR);
    return join(p, OP_ABS, inside, NODE_ZERO);
}

node_id parse_primary(parser *p) {
    const token *word = peek(p);
    switch (word->kind) {
    case TOKEN_NUMBER:
        return graph_constant(p->graph, take(p)->number);
    case TOKEN_VALUE:
        return take(p)->value;
    case TOKEN_OPEN:
        return parse_brackets(p);
    case TOKEN_BAR:
        return parse_bars(p);
    case TOKEN_FUNCTION:
    case TOKEN_HELPER_FUNCTION:
        return parse_call(p);
    case TOKEN_ROOT:
        return parse_root(p);
    case TOKEN_FRACTION:
        return parse_fraction(p);
    default:
        return complain(p, word->at, "a value is missing here\nAdd a number, a name or a bracket%s.",
                        word->kind == TOKEN_OPERATOR ? ", or remove an operator" : "");
    }
}

// Passes a run of signs. True if they come to a minus.
static bool parse_signs(parser *p) {
    bool is_negative = false;
    while (is_operator(peek(p), OP_ADD) || is_operator(peek(p), OP_SUB))
        is_negative ^= take(p)->op == OP_SUB;
    return is_negative;
}

static node_id parse_signed(parser *p, node_id (*parse_operand)(parser *)) {
    const bool is_negative = parse_signs(p);
    const node_id operand = parse_operand(p);
    return is_negative ? join(p, OP_NEG, operand, NODE_ZERO) : operand;
}

static node_id parse_negation(parser *p) {
    size_t count = 0;
    while (accept_word(p, TOKEN_NOT))
        count++;
    node_id value = parse_signed(p, parse_power);
    while (count-- > 0)
        value = join(p, OP_EQUAL, value, NODE_ZERO);
    return value;
}

node_id parse_exponent(parser *p) {
    return parse_signed(p, parse_primary);
}

static bool is_double_bar(const parser *p) {
    const token *word = peek(p);
    return word->kind == TOKEN_BAR && word[1].kind == TOKEN_BAR && word->end == word[1].at;
}

// In x mod 3.
static bool is_infix_mod(const token *word) {
    return word->kind == TOKEN_FUNCTION && word->op == OP_MOD && word[1].kind != TOKEN_OPEN;
}

// Whether the next word begins a factor of an implied product.
static bool starts_factor(const parser *p) {
    const token *word = peek(p);
    if (word->kind == TOKEN_BAR)
        return p->open_bars == 0 && !(p->has_compared && is_double_bar(p));
    return word->kind == TOKEN_NUMBER || word->kind == TOKEN_OPEN || word->kind == TOKEN_ROOT ||
           word->kind == TOKEN_FRACTION || (word->kind >= TOKEN_VALUE && !is_infix_mod(word));
}

node_id parse_power(parser *p) {
    node_id base = parse_primary(p);
    if (accept_word(p, TOKEN_DEGREES))
        base = join(p, OP_MUL, base, graph_constant(p->graph, M_PI / 180));
    if (!is_operator(peek(p), OP_POW))
        return base;
    const token *sign = take(p);
    nest(p);
    const node_id exponent = parse_signed(p, parse_power);
    p->depth--;
    const token *next = peek(p);
    const bool is_typed_on = sign->end > sign->at && next[-1].kind != TOKEN_CLOSE && next[-1].end == next->at;
    if (is_typed_on && next->kind == TOKEN_VALUE && graph_is_constant(p->graph, base))
        p->readings |= 1U << READ_EXPONENT;
    return join(p, OP_POW, base, exponent);
}

static node_id parse_implied_factor(parser *p, node_id product) {
    const token *word = peek(p);
    if (word->kind == TOKEN_NUMBER && word[-1].kind != TOKEN_CLOSE && word[-1].kind != TOKEN_BAR)
        return complain(p, word->at, "an operator is missing before this number\nAdd *, ^ or +.");
    return join(p, OP_MUL, product, parse_power(p));
}

static bool is_call(const token *word) {
    return word->kind == TOKEN_FUNCTION || word->kind == TOKEN_HELPER_FUNCTION;
}

node_id parse_bare_argument(parser *p) {
    nest(p);
    node_id product = parse_signed(p, parse_power);
    while (starts_factor(p) && !is_call(peek(p))) {
        if (peek(p)->kind == TOKEN_OPEN && !graph_is_uniform(p->graph, product))
            p->readings |= 1U << READ_BARE_BRACKET;
        product = parse_implied_factor(p, product);
    }
    p->depth--;
    const token *next = peek(p);
    if ((is_operator(next, OP_MUL) || is_operator(next, OP_DIV)) && !is_call(next + 1))
        p->readings |= 1U << READ_BARE_ARGUMENT;
    return product;
}

static node_id parse_product(parser *p) {
    node_id product = parse_negation(p);
    for (operation last = OP_MUL;;) {
        const token *word = peek(p);
        if (is_operator(word, OP_MUL) || is_operator(word, OP_DIV) || is_operator(word, OP_MOD) ||
            is_infix_mod(word)) {
            last = take(p)->op;
            product = join(p, last, product, parse_negation(p));
        } else if (starts_factor(p)) {
            p->readings |= (unsigned)(last != OP_MUL) << READ_QUOTIENT;
            product = parse_implied_factor(p, product);
        } else {
            return product;
        }
    }
}

node_id parse_sum(parser *p) {
    node_id sum = parse_product(p);
    while (is_operator(peek(p), OP_ADD) || is_operator(peek(p), OP_SUB)) {
        const operation op = take(p)->op;
        sum = join(p, op, sum, parse_product(p));
    }
    return sum;
}

static node_id as_truth(parser *p, node_id value) {
    return operation_is(p->graph->nodes[value].op, IS_COMPARISON) ? value
                                                                  : join(p, OP_NOT_EQUAL, value, NODE_ZERO);
}

// a < b < c is a < b and b < c.
static node_id parse_comparison(parser *p) {
    node_id left = parse_sum(p);
    node_id all = left;
    for (bool is_first = true; peek(p)->kind == TOKEN_OPERATOR && operation_is(peek(p)->op, IS_COMPARISON);
         is_first = false) {
        const operation op = take(p)->op;
        p->has_compared = true;
        const node_id right = parse_sum(p);
        const node_id test = join(p, op, left, right);
        all = is_first ? test : graph_add(p->graph, OP_IF, all, test, NODE_ZERO);
        left = right;
    }
    return all;
}

// The word "not" is looser than a comparison, as in Python; the sign is tighter, as in C.
static node_id parse_not(parser *p) {
    size_t count = 0;
    for (; peek(p)->kind == TOKEN_NOT && p->source[peek(p)->at] == 'n'; count++)
        take(p);
    node_id value = parse_comparison(p);
    while (count-- > 0)
        value = join(p, OP_EQUAL, value, NODE_ZERO);
    return value;
}

// "And" and "or" are conditions, so a right side that does not count makes no hole.
static node_id parse_and(parser *p) {
    node_id all = parse_not(p);
    while (accept_word(p, TOKEN_AND))
        all = graph_add(p->graph, OP_IF, all, as_truth(p, parse_not(p)), NODE_ZERO);
    return all;
}

static bool accept_or(parser *p) {
    if (p->open_bars > 0 || !is_double_bar(p))
        return accept_word(p, TOKEN_OR);
    p->next += 2;
    return true;
}

static node_id parse_or(parser *p) {
    node_id any = parse_and(p);
    while (accept_or(p))
        any = graph_add(p->graph, OP_IF, any, NODE_ONE, as_truth(p, parse_and(p)));
    return any;
}

node_id parse_expression(parser *p) {
    const node_id condition = parse_or(p);
    if (!accept_word(p, TOKEN_QUESTION))
        return condition;
    nest(p);
    const node_id chosen = parse_expression(p);
    expect(p, TOKEN_COLON);
    const node_id otherwise = parse_expression(p);
    p->depth--;
    return graph_add(p->graph, OP_IF, condition, chosen, otherwise);
}
