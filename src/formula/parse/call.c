// Brackets, calls, and LaTeX's roots and fractions.
#include "core/number.h"
#include "formula/parse/parser.h"

node_id parse_enclosed(parser *p, bool may_equate) {
    const enclosure outside = p->inside;
    p->inside = (enclosure){.may_equate = may_equate};
    const node_id value = parse_expression(p);
    p->inside = outside;
    return value;
}

node_id parse_list(parser *p, bool may_equate) {
    const token *first = peek(p);
    node_tuple items = {0};
    do {
        if (items.count == MAX_OUTPUTS)
            return complain(p, first->at, "a list has at most %d values\nUse fewer.", MAX_OUTPUTS);
        items.ids[items.count++] = parse_enclosed(p, may_equate);
    } while (accept_word(p, TOKEN_COMMA));
    return placed(p, first, graph_list(p->graph, &items));
}

// \{c: a, d: b, otherwise\}. A condition without a value gives 1, and where no case fits there is a hole.
static node_id parse_cases(parser *p) {
    const node_id first = parse_enclosed(p, true);
    const operation op = p->graph->nodes[first].op;
    const bool has_value = accept_word(p, TOKEN_COLON);
    if (!has_value && !operation_is(op, IS_COMPARISON | IS_CHOICE))
        return first;
    const node_id value = has_value ? parse_enclosed(p, false) : NODE_ONE;
    nest(p);
    const node_id rest = accept_word(p, TOKEN_COMMA) ? parse_cases(p) : join(p, OP_DIV, NODE_ZERO, NODE_ZERO);
    p->depth--;
    return graph_add(p->graph, OP_IF, first, value, rest);
}

node_id parse_brackets(parser *p) {
    static const operation meanings[] = {
        [BRACKET_ABS] = OP_ABS, [BRACKET_FLOOR] = OP_FLOOR, [BRACKET_CEIL] = OP_CEIL};
    const token *open = take(p);
    const bracket kind = open->bracket;
    const bool is_statement = open == p->words.items && p->tokens.items[open->partner + 1].kind == TOKEN_END;
    const node_id inside = kind == BRACKET_CASES ? parse_cases(p)
                           : meanings[kind]      ? parse_enclosed(p, false)
                                                 : parse_list(p, !is_statement);
    expect(p, TOKEN_CLOSE);
    if (kind == BRACKET_ANGLE && !graph_is_list(p->graph, inside))
        complain(p, open->at, "a vector has two or more values\nWrite <a, b, c>.");
    p->has_closed_condition = is_condition(p, inside);
    return placed(p, open, meanings[kind] ? join(p, meanings[kind], inside, NODE_ZERO) : inside);
}

// An odd root of a negative number is real.
static node_id nth_root(parser *p, node_id value, node_id degree) {
    const double n = graph_is_constant(p->graph, degree) ? p->graph->nodes[degree].value : 0;
    const node_id exponent = join(p, OP_DIV, NODE_ONE, degree);
    if (n == 3)
        return join(p, OP_CBRT, value, NODE_ZERO);
    if (fmod(n, 2) != 1)
        return join(p, OP_POW, value, exponent);
    const node_id size = join(p, OP_POW, join(p, OP_ABS, value, NODE_ZERO), exponent);
    return join(p, OP_MUL, join(p, OP_SIGN, value, NODE_ZERO), size);
}

node_id parse_root(parser *p) {
    const token *sign = take(p);
    const bool has_degree =
        p->source[sign->at] == '\\' && peek(p)->kind == TOKEN_OPEN && peek(p)->bracket == BRACKET_SQUARE;
    const node_id degree = has_degree ? parse_brackets(p) : NODE_ZERO;
    const bool is_bare = peek(p)->kind != TOKEN_OPEN;
    nest(p);
    const node_id value = is_bare ? parse_power(p) : parse_brackets(p);
    p->depth--;
    if (is_bare && peek(p)->kind == TOKEN_VALUE)
        p->readings |= 1U << READ_ROOT;
    return placed(p, sign, has_degree ? nth_root(p, value, degree) : join(p, sign->op, value, NODE_ZERO));
}

node_id parse_fraction(parser *p) {
    const token *sign = take(p);
    nest(p);
    const node_id numerator = parse_primary(p);
    const node_id denominator = parse_primary(p);
    p->depth--;
    return placed(p, sign, join(p, sign->op, numerator, denominator));
}

typedef struct call {
    token name;
    const token *open; // the word after the name
    operation op;      // OP_CONSTANT for a helper
    node_id arguments[MAX_HELPER_ARGUMENTS];
    unsigned count;
} call;

// In max(x, 0,5) the count of arguments proves nothing, but the spacing does.
static void check_spacing(parser *p, const token *first) {
    for (const token *t = first; t < peek(p) && t < first + 64; t++)
        if (t->kind == TOKEN_COMMA && t[1].at > t->end &&
            complain_of_decimal_comma(p, first, MIN(peek(p), first + 64)))
            return;
}

static void parse_arguments(parser *p, call *c) {
    const token *open = take(p);
    bool is_long = false;
    do {
        const node_id value = parse_enclosed(p, c->op == OP_IF && c->count == 0);
        if (c->count == 2 && operations[c->op].flags & IS_VARIADIC) {
            c->arguments[0] = join(p, c->op, c->arguments[0], c->arguments[1]);
            c->count = 1;
            is_long = true;
        }
        c->arguments[MIN(c->count, MAX_HELPER_ARGUMENTS - 1)] = value;
        c->count++;
    } while (accept_word(p, TOKEN_COMMA));
    if (is_long)
        check_spacing(p, open);
    expect(p, TOKEN_CLOSE);
    if (c->op == OP_ATAN && c->count == 2 && open->bracket == BRACKET_ROUND) {
        c->op = OP_ATAN2;
        p->readings |= 1U << READ_ATAN;
    }
}

static node_id complain_of_count(parser *p, const call *c, unsigned arity) {
    const char *advice = operations[c->op].advice;
    if (c->count > arity && !advice && complain_of_decimal_comma(p, c->open, peek(p)))
        return NODE_ZERO;
    const char *fix = advice      ? advice
                      : arity > 1 ? "Put them in brackets, with commas between."
                                  : "Remove the others.";
    return complain(p, c->name.at, "'%.*s' takes %u argument%s, not %u\n%s",
                    (int)MIN(c->name.end - c->name.at, 60), p->source + c->name.at, arity,
                    arity == 1 ? "" : "s", c->count, fix);
}

static node_id apply_built_in(parser *p, const call *c, node_id *arguments) {
    if (c->name.borrowed && c->name.borrowed->build)
        return c->name.borrowed->build(p, arguments);
    if (operation_is(c->op, ENDS_IN_PAIR))
        arguments[2] = graph_list(p->graph, &(node_tuple){{arguments[2], arguments[3]}, 2});
    const node_id value = graph_add(p->graph, c->op, arguments[0], arguments[1], arguments[2]);
    if (c->name.number == 0)
        return value;
    return join(p, OP_DIV, value, join(p, OP_LN, graph_constant(p->graph, c->name.number), NODE_ZERO));
}

static node_id apply(parser *p, call *c) {
    const token *name = &c->name;
    node_id bindings[MAX_DERIVATIVES];
    for (unsigned k = 0; k < name->derivative_count; k++)
        bindings[k] = c->arguments[name->derivatives[k]] = new_binding(p, c->arguments[name->derivatives[k]]);
    node_id value = name->kind == TOKEN_HELPER_FUNCTION ? expand_helper(p, name, c->arguments)
                                                        : apply_built_in(p, c, c->arguments);
    for (unsigned k = name->derivative_count; k-- > 0;)
        value = join(p, OP_DIFF, value, bindings[k]);
    return placed(p, name, value);
}

node_id call_helper(parser *p, const token *name, const node_id *arguments) {
    call c = {.name = *name, .count = name->symbol->arity};
    memcpy(c.arguments, arguments, c.count * sizeof *arguments);
    return apply(p, &c);
}

static unsigned arity_of(const call *c) {
    return c->name.kind == TOKEN_HELPER_FUNCTION
               ? c->name.symbol->arity
               : operations[c->op].arity + operation_is(c->op, ENDS_IN_PAIR);
}

// legendre(l, x) is legendre(l, 0, x), norm(a, b) is norm((a, b)), and vector(B) starts at the origin.
static void complete_arguments(parser *p, call *c) {
    if (c->count == 2 && operation_is(c->op, MAY_OMIT_SECOND)) {
        c->arguments[c->count++] = c->arguments[1];
        c->arguments[1] = NODE_ZERO;
    } else if (c->op == OP_VECTOR && (c->count == 1 || c->count == 3)) {
        const node_tuple tip = {{c->arguments[0], c->arguments[1], c->arguments[2]}, c->count};
        *c = (call){c->name, c->open, c->op, {origin_of_space(p), graph_list(p->graph, &tip)}, 2};
    } else if ((c->op == OP_NORM || c->op == OP_NORMALIZE) && c->count <= MAX_OUTPUTS) {
        node_tuple items = {.count = c->count};
        memcpy(items.ids, c->arguments, sizeof items.ids);
        *c = (call){c->name, c->open, c->op, {graph_list(p->graph, &items)}, 1};
    }
}

// A prime is by the only argument, or by the one that follows an order.
static void parse_primes(parser *p, call *c) {
    while (accept_word(p, TOKEN_PRIME)) {
        if (arity_of(c) > 1 && !operations[c->op].checks[0])
            complain(p, c->name.at,
                     "a prime needs a function of one argument\nName the argument, as in f_x(x, y).");
        else if (c->name.derivative_count == MAX_DERIVATIVES)
            complain(p, c->name.at, "a function has at most %d primes\nUse fewer.", MAX_DERIVATIVES);
        else
            c->name.derivatives[c->name.derivative_count++] = (uint8_t)(arity_of(c) - 1);
    }
}

// The power in sin^2(x), or NODE_ONE. A power of -1 turns the call into its inverse.
static node_id parse_power_of_function(parser *p, call *c) {
    if (!is_operator(peek(p), OP_POW))
        return NODE_ONE;
    take(p);
    nest(p);
    const node_id exponent = parse_exponent(p);
    p->depth--;
    const node *n = &p->graph->nodes[exponent];
    if (n->op != OP_NEG || n->args[0] != NODE_ONE)
        return exponent;
    if (!operations[c->op].inverse)
        complain(p, c->name.at,
                 "the inverse of this function is not known\nFor its reciprocal, write 1/f(x).");
    else
        c->op = operations[c->op].inverse;
    p->readings |= (unsigned)(c->op == OP_ACOT) << READ_ACOT;
    return NODE_ONE;
}

static node_id parse_function(parser *p, call c) {
    parse_primes(p, &c);
    const node_id exponent = parse_power_of_function(p, &c);
    const token *next = peek(p);
    if (next->kind == TOKEN_OPEN && is_plain_bracket(next))
        parse_arguments(p, &c);
    else
        c.arguments[c.count++] = parse_bare_argument(p, &c.name);
    complete_arguments(p, &c);
    const node_id value = c.count == arity_of(&c) ? apply(p, &c) : complain_of_count(p, &c, arity_of(&c));
    return exponent == NODE_ONE ? value : placed(p, &c.name, join(p, OP_POW, value, exponent));
}

node_id parse_call(parser *p) {
    const token *name = take(p);
    if (operation_is(name->op, IS_LOOP))
        return placed(p, name, parse_loop(p, name));
    if (name->op == OP_DIFF || name->op == OP_GRAD)
        return placed(p, name, name->op == OP_DIFF ? parse_derivative(p, name) : parse_gradient(p, name));
    return parse_function(p, (call){.name = *name, .open = name + 1, .op = name->op});
}
