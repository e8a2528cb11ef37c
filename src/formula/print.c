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
    usage *usages; // by node
    int underscores;
    text *out;
} printer;

// Helpers are h1, h2 and so on; or h_1, h__1, as needed to avoid the parameters.
static int count_underscores(const formula *f) {
    size_t count = 0;
    for (size_t k = 0; k < f->param_count; k++)
        if (f->param_names[k][0] == 'h' && f->param_names[k][1])
            count = MAX(count, strspn(f->param_names[k] + 1, "_") + 2);
    return (int)MIN(count, FORMULA_MAX_BYTES);
}

static void print_helper_name(const printer *p, uint32_t number) {
    text_add(p->out, "h");
    for (int k = 0; k < p->underscores; k++)
        text_add(p->out, "_");
    text_printf(p->out, "%u", number);
}

static const char *variable_name(formula_kind kind, variable which) {
    if (kind != FORMULA_HEIGHT_Y && kind != FORMULA_HEIGHT_Z)
        return variable_names[which];
    return which == VARIABLE_U ? "x" : kind == FORMULA_HEIGHT_Z ? "y" : "z";
}

static void print_leaf(const printer *p, const node *n) {
    char number[NUMBER_TEXT_SIZE];
    const char *name = n->op == OP_TIME       ? "t"
                       : n->op == OP_PARAM    ? p->formula->param_names[(size_t)n->value]
                       : n->op == OP_VARIABLE ? variable_name(p->formula->kind, (variable)n->value)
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
    else if (builtins[n->op].arity == 0)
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
    const builtin *entry = &builtins[n->op];
    if (!entry->symbol) {
        text_add(p->out, entry->name);
        print_list(p, n->args, entry->arity);
        return;
    }
    text_add(p->out, "(");
    if (entry->arity == 2)
        print_node(p, n->args[0]);
    text_printf(p->out, entry->arity == 2 ? " %s " : "%s", entry->symbol);
    print_node(p, n->args[entry->arity - 1]);
    text_add(p->out, ")");
}

static void count_readers(const printer *p) {
    const formula *f = p->formula;
    for (uint32_t k = 0; k < f->source_nodes.count; k++) {
        const node *n = &f->graph.nodes[f->source_nodes.ids[k]];
        for (size_t a = 0; a < builtins[n->op].arity; a++)
            p->usages[n->args[a]].readers++;
    }
    for (size_t k = 0; k < 3; k++)
        p->usages[f->source[k]].readers++;
}

static void print_helpers(const printer *p) {
    const formula *f = p->formula;
    uint32_t helpers = 0;
    for (uint32_t k = 0; k < f->source_nodes.count; k++) {
        const node *n = &f->graph.nodes[f->source_nodes.ids[k]];
        usage *use = &p->usages[f->source_nodes.ids[k]];
        for (size_t a = 0; a < builtins[n->op].arity; a++)
            use->depth = MAX(use->depth, p->usages[n->args[a]].depth + 1);
        if (use->depth < DEEPEST && (use->depth < 2 || use->readers < 2))
            continue;
        use->helper = ++helpers;
        use->depth = 0;
        print_helper_name(p, use->helper);
        text_add(p->out, " = ");
        print_operation(p, n);
        text_add(p->out, "\n");
    }
}

void formula_print(const formula *parsed, text *out) {
    const printer p = {parsed, calloc(parsed->graph.count, sizeof(usage)), count_underscores(parsed), out};
    if (!p.usages) {
        out->failed = true;
        return;
    }
    count_readers(&p);
    print_helpers(&p);
    if (parsed->kind == FORMULA_HEIGHT_Y || parsed->kind == FORMULA_HEIGHT_Z) {
        text_add(out, parsed->kind == FORMULA_HEIGHT_Y ? "y = " : "z = ");
        print_node(&p, parsed->source[parsed->kind == FORMULA_HEIGHT_Y ? 1 : 2]);
    } else {
        print_list(&p, parsed->source, 3);
    }
    free(p.usages);
}
