// Brackets, calls, and LaTeX's roots and fractions.
#include "core/number.h"
#include "formula/parse/parser.h"

enum { MAX_NODES = 1 << 18, MAX_COPIED = 1 << 22 };

// Bars do not pair across a bracket.
static node_id parse_enclosed(parser *p) {
    const unsigned open_bars = p->open_bars;
    p->open_bars = 0;
    const node_id inside = parse_expression(p);
    p->open_bars = open_bars;
    return inside;
}

// \{c: a, d: b, otherwise\}. A condition without a value gives 1, and where no case fits there is a hole.
static node_id parse_cases(parser *p) {
    const node_id first = parse_enclosed(p);
    const operation op = p->graph->nodes[first].op;
    const bool has_value = accept_word(p, TOKEN_COLON);
    if (!has_value && !operation_is(op, IS_COMPARISON | IS_CHOICE))
        return first;
    const node_id value = has_value ? parse_enclosed(p) : NODE_ONE;
    nest(p);
    const node_id rest = accept_word(p, TOKEN_COMMA) ? parse_cases(p) : join(p, OP_DIV, NODE_ZERO, NODE_ZERO);
    p->depth--;
    return graph_add(p->graph, OP_IF, first, value, rest);
}

node_id parse_brackets(parser *p) {
    static const operation meanings[] = {
        [BRACKET_ABS] = OP_ABS, [BRACKET_FLOOR] = OP_FLOOR, [BRACKET_CEIL] = OP_CEIL};
    const bracket kind = take(p)->bracket;
    const node_id inside = kind == BRACKET_CASES ? parse_cases(p) : parse_enclosed(p);
    expect(p, TOKEN_CLOSE);
    return meanings[kind] ? join(p, meanings[kind], inside, NODE_ZERO) : inside;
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
    return has_degree ? nth_root(p, value, degree) : join(p, sign->op, value, NODE_ZERO);
}

node_id parse_fraction(parser *p) {
    take(p);
    nest(p);
    const node_id numerator = parse_primary(p);
    const node_id denominator = parse_primary(p);
    p->depth--;
    return join(p, OP_DIV, numerator, denominator);
}

static node_id expand_helper(parser *p, const token *name, const node_id *arguments) {
    const symbol *helper = name->symbol;
    node_id placeholders[MAX_HELPER_ARGUMENTS];
    node_id value = helper->value;
    if (p->copied > MAX_COPIED || p->graph->count + (value - MIN(value, helper->first)) >= MAX_NODES)
        return complain(
            p, name->at,
            "the functions expand past the limit of %d operations\nName repeated values once: a = ...",
            MAX_NODES);
    for (unsigned k = 0; k < helper->arity; k++)
        placeholders[k] = helper->first + k;
    if (p->status == WG_OK)
        p->copied += graph_substitute(p->graph, &value, 1, placeholders, arguments, helper->arity);
    return value;
}

typedef struct call {
    const token *name;
    operation op; // OP_CONSTANT for a helper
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
        const node_id value = parse_enclosed(p);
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
    const char *fix = c->op == OP_LN     ? "For another base, write ln(x)/ln(base)."
                      : c->op == OP_ATAN ? "For the angle of a point, write atan2(y, x)."
                      : arity > 1        ? "Put them in brackets, with commas between."
                                         : "Remove the others.";
    if (c->count > arity && c->op != OP_LN && complain_of_decimal_comma(p, c->name, peek(p)))
        return NODE_ZERO;
    return complain(p, c->name->at, "'%.*s' takes %u argument%s, not %u\n%s",
                    (int)MIN(c->name->end - c->name->at, 60), p->source + c->name->at, arity,
                    arity == 1 ? "" : "s", c->count, fix);
}

static node_id apply(parser *p, const call *c) {
    const bool is_helper = c->name->kind == TOKEN_HELPER_FUNCTION;
    const unsigned arity = is_helper ? c->name->symbol->arity : operations[c->op].arity;
    if (c->count != arity)
        return complain_of_count(p, c, arity);
    if (is_helper)
        return expand_helper(p, c->name, c->arguments);
    if (c->name->borrowed && c->name->borrowed->build)
        return c->name->borrowed->build(p, c->arguments);
    const node_id value = graph_add(p->graph, c->op, c->arguments[0], c->arguments[1], c->arguments[2]);
    if (c->name->number == 0)
        return value;
    return join(p, OP_DIV, value, join(p, OP_LN, graph_constant(p->graph, c->name->number), NODE_ZERO));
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
        complain(p, c->name->at,
                 "the inverse of this function is not known\nFor its reciprocal, write 1/f(x).");
    else
        c->op = operations[c->op].inverse;
    p->readings |= (unsigned)(c->op == OP_ACOT) << READ_ACOT;
    return NODE_ONE;
}

node_id parse_call(parser *p) {
    call c = {.name = take(p)};
    c.op = c.name->op;
    const node_id exponent = parse_power_of_function(p, &c);
    const token *next = peek(p);
    if (next->kind == TOKEN_OPEN && next->bracket <= BRACKET_BRACE)
        parse_arguments(p, &c);
    else
        c.arguments[c.count++] = parse_bare_argument(p);
    const node_id value = apply(p, &c);
    return exponent == NODE_ONE ? value : join(p, OP_POW, value, exponent);
}
