// What names mean.
#include "core/number.h"
#include "formula/parse/parser.h"

#include <stdlib.h>
#include <string.h>

enum { BUILT_IN_NAMES = 2 * OP_COUNT, LONGEST_BUILT_IN = 15 };

const char *const variable_names[VARIABLE_COUNT] = {"u", "v", "x", "y", "z", "theta", "phi"};

static bool has_name(const symbol *s, const char *name, size_t length) {
    return s->length == length && memcmp(s->name, name, length) == 0;
}

static symbol *find_slot(const parser *p, const char *name, size_t length) {
    uint64_t hash = 0;
    for (size_t k = 0; k < length; k++)
        hash = 131 * hash + (uint8_t)name[k];
    for (hash = hash64(hash);; hash++) {
        symbol *slot = &p->symbols[hash % p->symbol_capacity];
        if (!slot->name || has_name(slot, name, length))
            return slot;
    }
}

static void put(parser *p, const char *name, size_t length, symbol meaning) {
    meaning.name = name;
    meaning.length = length;
    meaning.used_at = NOWHERE;
    *find_slot(p, name, length) = meaning;
}

// Functions and constants may come in any letter case.
static symbol *find_in_any_case(const parser *p, const char *name, size_t length) {
    char lower[LONGEST_BUILT_IN];
    if (length > LONGEST_BUILT_IN)
        return NULL;
    for (size_t k = 0; k < length; k++)
        lower[k] = (char)(is_letter(name[k]) ? name[k] | ('a' - 'A') : name[k]);
    symbol *found = find_slot(p, lower, length);
    return found->name && (found->kind == SYMBOL_FUNCTION || found->kind == SYMBOL_CONSTANT) ? found : NULL;
}

symbol *scope_find(parser *p, const char *name, size_t length) {
    for (unsigned k = 0; k < p->argument_count; k++)
        if (has_name(&p->arguments[k], name, length))
            return &p->arguments[k];
    symbol *exact = find_slot(p, name, length);
    return exact->name ? exact : find_in_any_case(p, name, length);
}

static void put_functions(parser *p) {
    for (operation op = 0; op < OP_COUNT; op++) {
        const operation_row *row = &operations[op];
        if (!row->name || row->flags & (IS_INTERNAL | IS_FALLBACK))
            continue;
        put(p, row->name, strlen(row->name), (symbol){.kind = SYMBOL_FUNCTION, .op = op});
        for (const char *alias = row->aliases; alias && *alias; alias += *alias == ' ') {
            const size_t length = strcspn(alias, " ");
            put(p, alias, length, (symbol){.kind = SYMBOL_FUNCTION, .op = op, .yields = true});
            alias += length;
        }
    }
}

static void put_values(parser *p) {
    graph *g = p->graph;
    put(p, "pi", 2, (symbol){.kind = SYMBOL_CONSTANT, .value = graph_constant(g, M_PI)});
    put(p, "tau", 3, (symbol){.kind = SYMBOL_CONSTANT, .value = graph_constant(g, 2 * M_PI)});
    put(p, "e", 1, (symbol){.kind = SYMBOL_CONSTANT, .value = graph_constant(g, M_E)});
    put(p, "t", 1, (symbol){.kind = SYMBOL_VARIABLE, .value = graph_leaf(g, OP_TIME, 0)});
    for (variable k = 0; k < VARIABLE_COUNT; k++) {
        const symbol meaning = {
            .kind = SYMBOL_VARIABLE, .value = graph_leaf(g, OP_INPUT, k), .yields = k >= VARIABLE_THETA};
        put(p, variable_names[k], strlen(variable_names[k]), meaning);
    }
}

// What holds the name, or NULL if the user may have it. E is e only until it is defined.
static const symbol *holder_of(parser *p, const char *name) {
    const symbol *holder = scope_find(p, name, strlen(name));
    const bool is_capital_e = holder && holder->kind == SYMBOL_CONSTANT && strcmp(name, "E") == 0;
    return holder && !is_capital_e && !(holder->yields && holder->used_at == NOWHERE) ? holder : NULL;
}

static const char *describe(const symbol *s) {
    static const char *const kinds[] = {"a constant", "a variable", "a parameter",
                                        "defined",    "a function", "defined"};
    return kinds[s->kind];
}

// Gives the name that follows theirs.
static const char *put_params(parser *p) {
    const char *name = text_string(&p->names);
    for (size_t k = 0; k < p->desc->param_count; k++, name += strlen(name) + 1) {
        const symbol *holder = holder_of(p, name);
        if (holder && holder->kind == SYMBOL_PARAM)
            complain(p, NOWHERE, "the parameter '%.60s' is given twice", name);
        else if (holder)
            complain(p, NOWHERE, "a parameter cannot be called '%.60s', which is %s: choose another name",
                     name, describe(holder));
        // A colour formula is handed the surface's parameters, and need not avoid their names.
        const node_id value = graph_leaf(p->graph, OP_PARAM, (double)k);
        put(p, name, strlen(name), (symbol){.kind = SYMBOL_PARAM, .value = value, .yields = p->is_color});
    }
    return name;
}

// An input with a variable's name is that variable, so that it is the same in the definitions.
static void put_inputs(parser *p, const char *name) {
    for (size_t k = 0; k < p->desc->signature->input_count; k++, name += strlen(name) + 1) {
        const symbol *known = scope_find(p, name, strlen(name));
        const bool is_variable = known && p->graph->nodes[known->value].op == OP_INPUT;
        p->inputs[k] = is_variable ? known->value : new_placeholder(p);
        put(p, name, strlen(name), (symbol){.kind = SYMBOL_VARIABLE, .value = p->inputs[k]});
    }
}

void scope_open(parser *p) {
    p->symbol_capacity = 2 * (BUILT_IN_NAMES + p->desc->param_count) + p->names.length;
    p->symbols = calloc(p->symbol_capacity, sizeof *p->symbols);
    if (!p->symbols) {
        complain_of_memory(p);
        return;
    }
    put_functions(p);
    put_values(p);
    const char *inputs = put_params(p);
    if (p->desc->signature)
        put_inputs(p, inputs);
}

void scope_forget_uses(parser *p) {
    for (size_t k = 0; k < p->symbol_capacity; k++)
        p->symbols[k].used_at = NOWHERE;
}

void scope_define(parser *p, const token *name, symbol meaning) {
    const char *spelt = token_name(p, name);
    const symbol *holder = holder_of(p, spelt);
    const bool is_place =
        holder && holder->kind == SYMBOL_VARIABLE && strcmp(spelt, "t") != 0 && !p->is_color;
    meaning.is_shared = p->in_definitions;
    if (!holder || holder->is_shared || (is_place && holder->used_at == NOWHERE))
        put(p, spelt, strlen(spelt), meaning);
    else if (is_place)
        complain(p, holder->used_at,
                 "'%s' is used before it is defined\nDefine each name before its use. An equation must be "
                 "the last statement.",
                 spelt);
    else
        complain(p, name->at, "'%.60s' is already %s\nChoose another name.", spelt, describe(holder));
}
