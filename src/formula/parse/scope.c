// What names mean. The usual ones come first. A fallback, such as a special function or a helper of the
// object that is being coloured, counts only where the letters have no other reading.
#include "formula/graph/complex.h"
#include "formula/parse/parser.h"

#include <stdlib.h>
#include <string.h>

enum { BUILT_IN_NAMES = OP_COUNT + 32, LONGEST_BUILT_IN = 15 };

const char *const variable_names[VARIABLE_COUNT] = {"u", "v", "x", "y", "z", "theta", "phi", "r"};

static bool has_name(const symbol *s, const char *name, size_t length) {
    return s->length == length && memcmp(s->name, name, length) == 0;
}

static symbol *find_slot(const parser *p, symbol *table, const char *name, size_t length) {
    uint64_t hash = 0;
    for (size_t k = 0; k < length; k++)
        hash = 131 * hash + (uint8_t)name[k];
    for (hash = hash64(hash);; hash++) {
        symbol *slot = &table[hash % p->symbol_capacity];
        if (!slot->name || has_name(slot, name, length))
            return slot;
    }
}

static void put_part(parser *p, symbol *table, const char *name, size_t length, symbol meaning) {
    meaning.name = name;
    meaning.length = length;
    meaning.used_at = NOWHERE;
    *find_slot(p, table, name, length) = meaning;
}

static void put(parser *p, symbol *table, const char *name, symbol meaning) {
    put_part(p, table, name, strlen(name), meaning);
}

// Functions and constants may come in any letter case.
static symbol *find_in(const parser *p, symbol *table, const char *name, size_t length) {
    char lower[LONGEST_BUILT_IN];
    symbol *found = find_slot(p, table, name, length);
    if (found->name || length > LONGEST_BUILT_IN)
        return found->name ? found : NULL;
    for (size_t k = 0; k < length; k++)
        lower[k] = lower_case(name[k]);
    found = find_slot(p, table, lower, length);
    return found->name && (found->kind == SYMBOL_FUNCTION || found->kind == SYMBOL_CONSTANT) ? found : NULL;
}

symbol *scope_find(parser *p, const char *name, size_t length) {
    for (unsigned k = p->index_count; k-- > 0;)
        if (p->looking_at < p->indices[k].until && has_name(&p->indices[k], name, length))
            return &p->indices[k];
    for (unsigned k = 0; k < p->argument_count; k++)
        if (has_name(&p->arguments[k], name, length))
            return &p->arguments[k];
    return find_in(p, p->symbols, name, length);
}

symbol *scope_find_any(parser *p, const char *name, size_t length) {
    symbol *usual = scope_find(p, name, length);
    return usual ? usual : find_in(p, p->fallbacks, name, length);
}

// ---- Built-in and given names ----

static void put_functions(parser *p) {
    for (operation op = 0; op < OP_COUNT; op++) {
        const operation_row *row = &operations[op];
        symbol *table = row->flags & IS_FALLBACK ? p->fallbacks : p->symbols;
        if (!row->name || row->flags & IS_INTERNAL)
            continue;
        put(p, table, row->name, (symbol){.kind = SYMBOL_FUNCTION, .op = op});
        for (const char *alias = row->aliases; alias && *alias; alias += *alias == ' ') {
            const size_t length = strcspn(alias, " ");
            put_part(p, table, alias, length, (symbol){.kind = SYMBOL_FUNCTION, .op = op, .yields = true});
            alias += length;
        }
    }
}

static void put_values(parser *p) {
    graph *g = p->graph;
    put(p, p->symbols, "pi", (symbol){.kind = SYMBOL_CONSTANT, .value = graph_constant(g, M_PI)});
    put(p, p->symbols, "tau", (symbol){.kind = SYMBOL_CONSTANT, .value = graph_constant(g, 2 * M_PI)});
    put(p, p->symbols, "e", (symbol){.kind = SYMBOL_CONSTANT, .value = graph_constant(g, M_E)});
    put(p, p->fallbacks, "i",
        (symbol){.kind = SYMBOL_CONSTANT, .value = complex_of(g, NODE_ZERO, NODE_ONE, NODE_ZERO)});
    put(p, p->fallbacks, "nan", (symbol){.kind = SYMBOL_CONSTANT, .value = graph_constant(g, NAN)});
    put(p, p->symbols, "t", (symbol){.kind = SYMBOL_VARIABLE, .value = graph_leaf(g, OP_TIME, 0)});
    for (variable k = 0; k < VARIABLE_COUNT; k++) {
        const symbol meaning = {
            .kind = SYMBOL_VARIABLE, .value = graph_leaf(g, OP_INPUT, k), .yields = k >= VARIABLE_THETA};
        put(p, k == VARIABLE_R ? p->fallbacks : p->symbols, variable_names[k], meaning);
    }
}

// What holds the name, or NULL if it is free. E is e only until it is defined. A colour is handed the
// object's parameters, and need not avoid their names.
static const symbol *holder_of(parser *p, const char *name) {
    const symbol *holder = scope_find(p, name, strlen(name));
    if (!holder || (holder->kind == SYMBOL_CONSTANT && strcmp(name, "E") == 0))
        return NULL;
    const bool yields = holder->yields || (holder->kind == SYMBOL_PARAM && p->is_color);
    return yields && holder->used_at == NOWHERE ? NULL : holder;
}

static const char *describe(const symbol *s) {
    return s->kind == SYMBOL_CONSTANT   ? "a constant"
           : s->kind == SYMBOL_VARIABLE ? "a variable"
           : s->kind == SYMBOL_PARAM    ? "a parameter"
                                        : "a function";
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
        put(p, p->symbols, name,
            (symbol){.kind = SYMBOL_PARAM, .value = graph_leaf(p->graph, OP_PARAM, (double)k)});
    }
    return name;
}

// An input with a variable's name is that variable, so that it is the same in the definitions.
static void put_inputs(parser *p, const char *name) {
    const size_t named = signature_named_inputs(p->desc->signature);
    for (size_t k = 0; k < named; k++, name += strlen(name) + 1) {
        const symbol *known = scope_find_any(p, name, strlen(name));
        const bool is_variable = known && p->graph->nodes[known->value].op == OP_INPUT;
        p->inputs[k] = is_variable ? known->value : new_placeholder(p);
        put(p, p->symbols, name, (symbol){.kind = SYMBOL_VARIABLE, .value = p->inputs[k]});
    }
    for (size_t k = named; k < p->desc->signature->input_count; k++)
        p->inputs[k] = new_placeholder(p);
}

void scope_open(parser *p) {
    p->symbol_capacity = 2 * (BUILT_IN_NAMES + p->desc->param_count) + p->names.length;
    p->symbols = calloc(3 * p->symbol_capacity, sizeof *p->symbols);
    if (!p->symbols) {
        complain_of_memory(p);
        return;
    }
    p->fallbacks = p->symbols + p->symbol_capacity;
    put_functions(p);
    put_values(p);
    const char *inputs = put_params(p);
    if (p->desc->signature)
        put_inputs(p, inputs);
}

// ---- The user's names ----

void scope_forget_uses(parser *p) {
    for (size_t k = 0; k < 2 * p->symbol_capacity; k++)
        p->symbols[k].used_at = NOWHERE;
}

static bool is_coordinate(const parser *p, const symbol *holder) {
    return holder->kind == SYMBOL_VARIABLE && p->graph->nodes[holder->value].op == OP_INPUT && !p->is_color;
}

bool scope_is_free(parser *p, const token *name) {
    const symbol *holder = holder_of(p, token_name(p, name));
    return !holder || holder->kind == SYMBOL_HELPER || symbol_is_function(holder) ||
           (is_coordinate(p, holder) && holder->used_at == NOWHERE);
}

void scope_define(parser *p, const token *name, symbol meaning) {
    const char *spelt = token_name(p, name);
    const symbol *holder = holder_of(p, spelt);
    meaning.is_shared = p->in_definitions;
    if (!holder || scope_is_free(p, name))
        put(p, p->symbols, spelt, meaning);
    else if (is_coordinate(p, holder))
        complain(
            p, holder->used_at,
            "'%s' is used before it is defined\nDefine each name before its use. An equation must be the "
            "last statement.",
            spelt);
    else
        complain(p, name->at, "'%.60s' is already %s\nChoose another name.", spelt, describe(holder));
}

// ---- The object that a colour is for ----

static symbol *saved_symbols(const parser *p) {
    return p->symbols + 2 * p->symbol_capacity;
}

void scope_save(parser *p) {
    memcpy(saved_symbols(p), p->symbols, p->symbol_capacity * sizeof *p->symbols);
}

void scope_restore(parser *p) {
    memcpy(p->symbols, saved_symbols(p), p->symbol_capacity * sizeof *p->symbols);
}

void scope_keep_helpers(parser *p, node_id from, node_id to) {
    for (size_t k = 0; k < p->symbol_capacity; k++) {
        symbol helper = p->symbols[k];
        if (!helper.name || helper.is_shared ||
            (helper.kind != SYMBOL_HELPER && helper.kind != SYMBOL_HELPER_FUNCTION))
            continue;
        if (from != to)
            helper.value = substitute(p, p->tokens.items, helper.value, &from, &to, 1);
        const bool hides_definition = find_slot(p, saved_symbols(p), helper.name, helper.length)->is_shared;
        helper.is_shared = true;
        put_part(p, hides_definition ? saved_symbols(p) : p->fallbacks, helper.name, helper.length, helper);
    }
    scope_restore(p);
}

void scope_put_fallback(parser *p, const char *name, node_id value) {
    put(p, p->fallbacks, name, (symbol){.kind = SYMBOL_HELPER, .value = value, .is_shared = true});
}
