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
    else if (found->kind == TOKEN_PRIME)
        complain(p, found->at, "only a function's name can have a prime\nWrite f'(x), or diff(x^2, x).");
    else if (kind == TOKEN_BAR)
        complain(p, found->at, "a closing | is missing\nAdd it, or write abs(...).");
    else if (kind == TOKEN_COLON)
        complain(p, found->at, "this condition has no second value\nWrite it as c ? a : b.");
    else if (found->kind == TOKEN_COMMA)
        complain(p, found->at, "a comma cannot stand here\nPut a list in brackets: (a, b, c).");
    else
        complain(p, found->at, "this was not expected here\nRemove it, or check the brackets.");
}

static node_id parse_bars(parser *p) {
    const token *bar = take(p);
    nest(p);
    p->inside.open_bars++;
    const node_id inside = parse_expression(p);
    p->inside.open_bars--;
    p->depth--;
    expect(p, TOKEN_BAR);
    p->readings |= (unsigned)is_condition(p, inside) << READ_BARS;
    return placed(p, bar, join(p, OP_ABS, inside, NODE_ZERO));
}

static node_id parse_value(parser *p) {
    const token *word = take(p);
    if (word->symbol && word->symbol->is_out_of_reach)
        return complain(p, word->at, "this index is outside its term\nPut the whole term in brackets.");
    return word->value;
}

node_id parse_primary(parser *p) {
    const token *word = peek(p);
    switch (word->kind) {
    case TOKEN_NUMBER:
        return graph_constant(p->graph, take(p)->number);
    case TOKEN_VALUE:
        return parse_value(p);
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
        if (p->next > 0 && is_operator(word - 1, OP_GREATER) && p->status == WG_OK)
            return complain(p, word->at,
                            "a value is missing here\nAdd one; or if this ends a vector, put * before it, as "
                            "in 2*<a, b, c>.");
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

static bool is_call(const token *word) {
    return word->kind == TOKEN_FUNCTION || word->kind == TOKEN_HELPER_FUNCTION;
}

// In x mod 3.
static bool is_infix_mod(const token *word) {
    return word->kind == TOKEN_FUNCTION && word->op == OP_MOD && word[1].kind != TOKEN_OPEN;
}

static bool is_or_bar(const parser *p) {
    const bool follows_condition =
        p->inside.is_comparing || (peek(p)[-1].kind == TOKEN_CLOSE && p->has_closed_condition);
    return (p->has_compared && is_double_bar(p)) || (p->bar_is_or && follows_condition);
}

// Whether the next word begins a factor of an implied product.
static bool starts_factor(const parser *p) {
    const token *word = peek(p);
    if (word->kind == TOKEN_BAR)
        return p->inside.open_bars == 0 && !is_or_bar(p);
    return word->kind == TOKEN_NUMBER || word->kind == TOKEN_OPEN || word->kind == TOKEN_ROOT ||
           word->kind == TOKEN_FRACTION || word->kind == TOKEN_VALUE ||
           (is_call(word) && !is_infix_mod(word));
}

static bool is_factorial(const parser *p, const token *word) {
    return word->kind == TOKEN_NOT && p->source[word->at] == '!';
}

// A value with any of .x, ! and ° after it.
static node_id parse_suffixed(parser *p) {
    node_id value = parse_primary(p);
    const token *sign = peek(p);
    if (accept_word(p, TOKEN_COMPONENT))
        value = placed(p, sign, join(p, OP_COMPONENT, value, graph_constant(p->graph, sign->number)));
    if (is_factorial(p, peek(p))) {
        sign = take(p);
        value = placed(p, sign, join(p, OP_FACTORIAL, value, NODE_ZERO));
        if (is_factorial(p, peek(p)))
            complain(p, sign->at, "double factorials are not supported\nUse prod, or write (n!)!.");
    }
    return accept_word(p, TOKEN_DEGREES) ? join(p, OP_MUL, value, graph_constant(p->graph, M_PI / 180))
                                         : value;
}

node_id parse_power(parser *p) {
    const node_id base = parse_suffixed(p);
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
    return placed(p, sign, join(p, OP_POW, base, exponent));
}

static node_id parse_implied_factor(parser *p, node_id product) {
    const token *word = peek(p);
    if (word->kind == TOKEN_NUMBER && word[-1].kind != TOKEN_CLOSE && word[-1].kind != TOKEN_BAR &&
        word[-1].kind != TOKEN_NOT)
        return complain(p, word->at, "an operator is missing before this number\nAdd *, ^ or +.");
    return placed(p, word, join(p, OP_MUL, product, parse_power(p)));
}

node_id parse_bare_argument(parser *p, const token *function) {
    const token *first = peek(p);
    nest(p);
    node_id product = parse_signed(p, parse_power);
    while (starts_factor(p) && !is_call(peek(p))) {
        if (peek(p)->kind == TOKEN_OPEN && !graph_is_uniform(p->graph, product))
            advise_product(p, function, first, peek(p) - 1);
        product = parse_implied_factor(p, product);
    }
    p->depth--;
    const token *next = peek(p);
    if ((is_operator(next, OP_MUL) || is_operator(next, OP_DIV)) && !is_call(next + 1))
        p->readings |= 1U << READ_BARE_ARGUMENT;
    return product;
}

node_id parse_product(parser *p) {
    node_id product = parse_negation(p);
    for (operation last = OP_MUL;;) {
        const token *word = peek(p);
        if (is_operator(word, OP_MUL) || is_operator(word, OP_DIV) || is_operator(word, OP_MOD) ||
            is_infix_mod(word)) {
            last = take(p)->op;
            product = placed(p, word, join(p, last, product, parse_negation(p)));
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
        const token *sign = take(p);
        sum = placed(p, sign, join(p, sign->op, sum, parse_product(p)));
    }
    return sum;
}

static node_id as_truth(parser *p, node_id value) {
    return operation_is(p->graph->nodes[value].op, IS_COMPARISON) ? value
                                                                  : join(p, OP_NOT_EQUAL, value, NODE_ZERO);
}

// Whether a ? follows soon, in this part of the bracket.
static bool has_question_ahead(const parser *p) {
    int depth = 0;
    for (const token *t = peek(p); t->kind != TOKEN_END && t < peek(p) + 256 && depth >= 0; t++) {
        if (depth == 0 && (t->kind == TOKEN_QUESTION || t->kind == TOKEN_COMMA))
            return t->kind == TOKEN_QUESTION;
        depth += (t->kind == TOKEN_OPEN) - (t->kind == TOKEN_CLOSE);
    }
    return false;
}

static bool starts_comparison(const parser *p) {
    const token *word = peek(p);
    return word->kind == TOKEN_ASSIGN ? p->inside.may_equate || has_question_ahead(p)
                                      : word->kind == TOKEN_OPERATOR && operation_is(word->op, IS_COMPARISON);
}

// a < b < c is a < b and b < c.
static node_id parse_comparison(parser *p) {
    node_id left = parse_sum(p);
    node_id all = left;
    for (bool is_first = true; starts_comparison(p); is_first = false) {
        const token *sign = take(p);
        p->has_compared = p->inside.is_comparing = true;
        const node_id right = parse_sum(p);
        p->inside.is_comparing = false;
        const node_id test =
            placed(p, sign, join(p, sign->kind == TOKEN_ASSIGN ? OP_EQUAL : sign->op, left, right));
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
    if (p->inside.open_bars > 0 || peek(p)->kind != TOKEN_BAR || !(is_double_bar(p) || p->bar_is_or))
        return accept_word(p, TOKEN_OR);
    p->next += is_double_bar(p) ? 2 : 1;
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
    const token *sign = peek(p);
    if (!accept_word(p, TOKEN_QUESTION))
        return condition;
    nest(p);
    const node_id chosen = parse_expression(p);
    expect(p, TOKEN_COLON);
    const node_id otherwise = parse_expression(p);
    p->depth--;
    return placed(p, sign, graph_add(p->graph, OP_IF, condition, chosen, otherwise));
}
