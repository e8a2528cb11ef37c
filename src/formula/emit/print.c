// The formula as it was read. What is shared or deep gets a name, so that the text stays short and parses
// again.
#include "core/number.h"
#include "formula/compiled.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 32 };

typedef struct usage {
    uint32_t readers;
    uint32_t depth;
    uint32_t helper; // its number, or 0 if it is written in place
} usage;

typedef struct printer {
    const formula *formula;
    node_list nodes; // all that are printed
    usage *usages;   // by node
    int underscores;
    text *out;
} printer;

// Helpers are h1, h2 and so on; or h_1, h__1, as needed to avoid the parameters.
static int count_underscores(const formula *f) {
    size_t count = 0;
    for (size_t k = 0; k < f->name_count; k++)
        if (f->names[k][0] == 'h' && f->names[k][1])
            count = MAX(count, strspn(f->names[k] + 1, "_") + 2);
    return (int)MIN(count, FORMULA_MAX_BYTES);
}

static void print_helper_name(const printer *p, uint32_t number) {
    text_add(p->out, "h");
    for (int k = 0; k < p->underscores; k++)
        text_add(p->out, "_");
    text_printf(p->out, "%u", number);
}

static const char *input_name(const formula *f, size_t input) {
    static const char *const names[][5] = {
        [FORMULA_HEIGHT_Z] = {"x", "y"},   [FORMULA_HEIGHT_Y] = {"x", "z"},
        [FORMULA_PARAMETRIC] = {"u", "v"}, [FORMULA_IMPLICIT] = {"x", "y", "z"},
        [FORMULA_SOLID] = {"x", "y", "z"}, [FORMULA_COLOR] = {"u", "v", "x", "y", "z"}};
    return f->kind == FORMULA_GENERAL ? f->names[f->param_count + input] : names[f->kind][input];
}

static void print_leaf(const printer *p, const node *n) {
    char number[NUMBER_TEXT_SIZE];
    const char *name = n->op == OP_TIME       ? "t"
                       : n->op == OP_PARAM    ? p->formula->names[(size_t)n->value]
                       : n->op == OP_INPUT    ? input_name(p->formula, (size_t)n->value)
                       : n->value == M_PI     ? "pi"
                       : n->value == 2 * M_PI ? "tau"
                       : n->value == M_E      ? "e"
                                              : number_format(n->value, number);
    text_add(p->out, name);
}

static void print_operation(const printer *p, const node *n);

static void print_node(const printer *p, node_id id) {
    const node *n = &p->formula->graph.nodes[id];
    if (p->usages[id].helper)
        print_helper_name(p, p->usages[id].helper);
    else if (operations[n->op].arity == 0)
        print_leaf(p, n);
    else
        print_operation(p, n);
}

static void print_list(const printer *p, const node_id *ids, size_t count) {
    for (size_t k = 0; k < count; k++) {
        text_add(p->out, k == 0 ? "(" : ", ");
        print_node(p, ids[k]);
    }
    text_add(p->out, ")");
}

static void print_operation(const printer *p, const node *n) {
    const operation_row *row = &operations[n->op];
    if (n->op == OP_LIST) {
        const node_tuple items = graph_items(&p->formula->graph, (node_id)(n - p->formula->graph.nodes));
        print_list(p, items.ids, items.count);
        return;
    }
    if (!row->symbol) {
        text_add(p->out, row->name);
        print_list(p, n->args, row->arity);
        return;
    }
    text_add(p->out, "(");
    if (row->arity == 2)
        print_node(p, n->args[0]);
    text_printf(p->out, row->arity == 2 ? " %s " : "%s", row->symbol);
    print_node(p, n->args[row->arity - 1]);
    text_add(p->out, ")");
}

static void count_readers(const printer *p) {
    const formula *f = p->formula;
    for (uint32_t k = 0; k < p->nodes.count; k++) {
        const node *n = &f->graph.nodes[p->nodes.ids[k]];
        for (size_t a = 0; a < operations[n->op].arity; a++)
            p->usages[n->args[a]].readers++;
    }
}

static void print_helpers(const printer *p) {
    const formula *f = p->formula;
    uint32_t helpers = 0;
    for (uint32_t k = 0; k < p->nodes.count; k++) {
        const node *n = &f->graph.nodes[p->nodes.ids[k]];
        usage *use = &p->usages[p->nodes.ids[k]];
        for (size_t a = 0; a < operations[n->op].arity; a++)
            use->depth = MAX(use->depth, p->usages[n->args[a]].depth + 1);
        if (n->op == OP_LIST || !use->readers ||
            (use->depth < DEEPEST && (use->depth < 2 || use->readers < 2)))
            continue;
        use->helper = ++helpers;
        use->depth = 0;
        print_helper_name(p, use->helper);
        text_add(p->out, " = ");
        print_operation(p, n);
        text_add(p->out, "\n");
    }
}

static void print_result(const printer *p) {
    const formula *f = p->formula;
    const node *root = &f->graph.nodes[f->typed];
    if (formula_is_implicit(f) && root->op == OP_EQUAL) {
        // In brackets, the left side cannot be taken for a definition.
        const bool has_brackets =
            operations[f->graph.nodes[root->args[0]].op].symbol && !p->usages[root->args[0]].helper;
        text_add(p->out, has_brackets ? "" : "(");
        print_node(p, root->args[0]);
        text_add(p->out, has_brackets ? " = " : ") = ");
        print_node(p, root->args[1]);
        return;
    }
    text_add(p->out, f->kind == FORMULA_HEIGHT_Y ? "y = " : f->kind == FORMULA_HEIGHT_Z ? "z = " : "");
    print_node(p, f->typed);
}

void formula_print(const formula *parsed, text *out) {
    graph borrowed = parsed->graph; // a failure is noted in this copy
    const printer p = {parsed, graph_reach(&borrowed, &parsed->typed, 1, 0),
                       calloc(borrowed.count, sizeof(usage)), count_underscores(parsed), out};
    if (p.usages && p.nodes.ids) {
        count_readers(&p);
        print_helpers(&p);
        print_result(&p);
    } else {
        out->failed = true;
    }
    free(p.nodes.ids);
    free(p.usages);
}
