// The formula as it was read. What is shared or deep gets a name, so that the text stays short and parses
// again.
#include "formula/compiled.h"

#include <stdlib.h>
#include <string.h>

// What uses an index or a derivative's variable cannot be named outside. It is written in place, and cut off
// far beyond what could be parsed again.
enum { DEEPEST = 32, CUT_DEPTH = 2 * FORMULA_MAX_DEPTH, CUT_LENGTH = 1 << 24 };

typedef struct usage {
    uint32_t readers;
    uint32_t depth;
    uint32_t helper; // its number, or 0 if it is written in place
} usage;

typedef struct printer {
    const formula *formula;
    const node *nodes;
    node_list printed;
    usage *usages; // by node
    int underscores;
    unsigned depth;
    text *out;
} printer;

// ---- Names ----

// Helpers are h1, indices k1, and the variables of derivatives s1; or h_1, h__1, as needed to avoid the
// parameters.
static int count_underscores(const formula *f) {
    size_t count = 0;
    for (size_t k = 0; k < f->name_count; k++)
        if (f->names[k][0] && strchr("hks", f->names[k][0]) && strchr("_0123456789", f->names[k][1]) &&
            f->names[k][1])
            count = MAX(count, strspn(f->names[k] + 1, "_") + 2);
    return (int)MIN(count, FORMULA_MAX_BYTES);
}

static void print_name(const printer *p, const char *letter, double number) {
    text_add(p->out, letter);
    for (int k = 0; k < p->underscores; k++)
        text_add(p->out, "_");
    text_printf(p->out, "%.0f", number);
}

static const struct {
    const char *head;
    const char *inputs[5];
} spellings[] = {
    [FORMULA_HEIGHT_Z] = {"z = ", {"x", "y"}},
    [FORMULA_HEIGHT_Y] = {"y = ", {"x", "z"}},
    [FORMULA_PARAMETRIC] = {"", {"u", "v"}},
    [FORMULA_HEIGHT_X] = {"x = ", {"y", "z"}},
    [FORMULA_POLAR] = {"z = ", {"r", "theta"}},
    [FORMULA_CYLINDRICAL] = {"r = ", {"theta", "z"}},
    [FORMULA_SPHERICAL] = {"rho = ", {"theta", "phi"}},
    [FORMULA_COMPLEX] = {"w = ", {"u", "v", "x", "y", "z"}},
    [FORMULA_IMPLICIT] = {"", {"x", "y", "z"}},
    [FORMULA_SOLID] = {"", {"x", "y", "z"}},
    [FORMULA_ARROW] = {"", {"u", "v"}},
    [FORMULA_SPACE_ARROW] = {"", {"x", "y", "z"}},
    [FORMULA_FIELD] = {"", {"x", "y", "z"}},
    [FORMULA_COLOR] = {"", {"u", "v", "x", "y", "z"}},
    [FORMULA_GENERAL] = {"", {0}},
};

static const char *input_name(const formula *f, size_t input) {
    return f->kind == FORMULA_GENERAL ? f->names[f->param_count + input] : spellings[f->kind].inputs[input];
}

static void print_leaf(const printer *p, const node *n) {
    char number[NUMBER_TEXT_SIZE];
    const char *name = n->op == OP_TIME       ? "t"
                       : n->op == OP_COMPLEX  ? "i"
                       : n->op == OP_PARAM    ? p->formula->names[(size_t)n->value]
                       : n->op == OP_INPUT    ? input_name(p->formula, (size_t)n->value)
                       : n->value == M_PI     ? "pi"
                       : n->value == 2 * M_PI ? "tau"
                       : n->value == M_E      ? "e"
                       : isnan(n->value)      ? "NaN"
                                              : number_format(n->value, number);
    text_add(p->out, name);
}

// ---- Expressions ----

static void print_operation(printer *p, node_id id);

static bool is_leaf(const node *n) {
    return operations[n->op].arity == 0 || n->op == OP_COMPLEX;
}

static void print_node(printer *p, node_id id) {
    const node *n = &p->nodes[id];
    if (p->usages[id].helper)
        print_name(p, "h", p->usages[id].helper);
    else if (n->op == OP_INDEX || n->op == OP_BINDING)
        print_name(p, n->op == OP_INDEX ? "k" : "s", n->op == OP_INDEX ? TYPED_LEVELS - n->value : n->value);
    else if (is_leaf(n))
        print_leaf(p, n);
    else if (p->depth == CUT_DEPTH || p->out->length > CUT_LENGTH)
        text_add(p->out, "...");
    else
        print_operation(p, id);
}

// In the pattern, $k is operand k.
static void print_pattern(printer *p, const char *pattern, const node_id *operands) {
    for (const char *c = pattern; *c; c++) {
        if (*c == '$')
            print_node(p, operands[*++c - '0']);
        else
            text_add_bytes(p->out, c, 1);
    }
}

static void print_list(printer *p, const node_id *ids, size_t count) {
    for (size_t k = 0; k < count; k++)
        print_pattern(p, k == 0 ? "($0" : ", $0", ids + k);
    text_add(p->out, ")");
}

static void print_call(printer *p, const node *n) {
    const operation_row *row = &operations[n->op];
    text_add(p->out, row->name);
    if (row->flags & IS_LOOP) {
        print_pattern(p, "($0, ", n->args);
        print_name(p, "k", TYPED_LEVELS - loop_level(n));
        print_pattern(p, ", $1, $2)", n->args);
    } else if (n->op == OP_DIFF) {
        print_pattern(p, "($0, $1 = $2)", (node_id[]){n->args[0], n->args[1], p->nodes[n->args[1]].args[0]});
    } else if (row->flags & ENDS_IN_PAIR) {
        const node_tuple pair = graph_items(&p->formula->graph, n->args[2]);
        print_list(p, (node_id[]){n->args[0], n->args[1], pair.ids[0], pair.ids[1]}, 4);
    } else {
        print_list(p, n->args, row->arity);
    }
}

static void print_operation(printer *p, node_id id) {
    const node *n = &p->nodes[id];
    const operation_row *row = &operations[n->op];
    p->depth++;
    if (n->op == OP_LIST) {
        const node_tuple items = graph_items(&p->formula->graph, id);
        print_list(p, items.ids, items.count);
    } else if (n->op == OP_COMPONENT) {
        print_node(p, n->args[0]);
        text_printf(p->out, ".%c", "xyz"[(size_t)p->nodes[n->args[1]].value]);
    } else if (row->symbol) {
        print_pattern(p, row->arity == 2 ? "($0 " : "(", n->args);
        text_add(p->out, row->symbol);
        print_pattern(p, row->arity == 2 ? " $1)" : "$0)", n->args);
    } else {
        print_call(p, n);
    }
    p->depth--;
}

// ---- Statements ----

static void count_readers(const printer *p) {
    for (uint32_t k = 0; k < p->printed.count; k++) {
        const node *n = &p->nodes[p->printed.ids[k]];
        for (size_t a = 0; a < operations[n->op].arity; a++)
            p->usages[n->args[a]].readers++;
    }
}

static void print_helpers(printer *p) {
    uint32_t helpers = 0;
    for (uint32_t k = 0; k < p->printed.count; k++) {
        const node_id id = p->printed.ids[k];
        const node *n = &p->nodes[id];
        usage *use = &p->usages[id];
        for (size_t a = 0; a < operations[n->op].arity && !is_leaf(n); a++)
            use->depth = MAX(use->depth, p->usages[n->args[a]].depth + 1);
        const bool can_be_named =
            n->op != OP_LIST && use->readers && !(n->uses & (USES_INDICES | USES_BINDING));
        if (!can_be_named || (use->depth < DEEPEST && (use->depth < 2 || use->readers < 2)))
            continue;
        use->helper = ++helpers;
        use->depth = 0;
        print_name(p, "h", use->helper);
        text_add(p->out, " = ");
        print_operation(p, id);
        text_add(p->out, "\n");
    }
}

static void print_result(printer *p) {
    const formula *f = p->formula;
    const node *root = &p->nodes[f->typed];
    text_add(p->out, spellings[f->kind].head);
    if (!formula_is_implicit(f) || root->op != OP_EQUAL) {
        print_node(p, f->typed);
        return;
    }
    // In brackets, the left side cannot be taken for a definition.
    const bool has_brackets =
        operations[p->nodes[root->args[0]].op].symbol && !p->usages[root->args[0]].helper;
    print_pattern(p, has_brackets ? "$0 = $1" : "($0) = $1", root->args);
}

void formula_print(const formula *parsed, text *out) {
    graph borrowed = parsed->graph; // a failure is noted in this copy
    printer p = {.formula = parsed,
                 .nodes = borrowed.nodes,
                 .printed = graph_reach(&borrowed, &parsed->typed, 1, 0),
                 .usages = calloc(borrowed.count, sizeof(usage)),
                 .underscores = count_underscores(parsed),
                 .out = out};
    if (p.usages && p.printed.ids) {
        count_readers(&p);
        print_helpers(&p);
        print_result(&p);
    } else {
        out->failed = true;
    }
    free(p.printed.ids);
    free(p.usages);
}
