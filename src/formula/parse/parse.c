#include "formula/parse/parse.h"

#include "core/strings.h"
#include "formula/graph/complex.h"
#include "formula/parse/parser.h"

#include <stdlib.h>

const formula_signature constant_signature = {.output_count = 1, .advice = "Use numbers, pi, tau and e."};

static void read_given_names(parser *p) {
    for (size_t k = 0; k < p->desc->param_count; k++) {
        const char *name = p->desc->param_names[k] ? p->desc->param_names[k] : "";
        if (!lex_name(p, name))
            complain(p, NOWHERE,
                     "a parameter cannot be called '%.60s': a name is a letter, then letters, digits or _",
                     name);
    }
    const formula_signature *signature = p->desc->signature;
    if (signature && (signature->input_count > MAX_INPUTS || signature->output_count < 1 ||
                      signature->output_count > MAX_OUTPUTS))
        complain(p, NOWHERE, "a formula has at most %d inputs, and from 1 to %d outputs", MAX_INPUTS,
                 MAX_OUTPUTS);
    for (size_t k = 0; signature && k < signature_named_inputs(signature); k++)
        if (!lex_name(p, signature->input_names[k]))
            complain(p, NOWHERE, "an input cannot be called '%.60s'", signature->input_names[k]);
}

static void select_text(parser *p, const char *source, token_list tokens, bool in_definitions) {
    p->source = source ? source : "";
    p->tokens = tokens;
    p->in_definitions = in_definitions;
}

static token_list lex_text(parser *p, const char *source, bool in_definitions) {
    select_text(p, source, (token_list){0}, in_definitions);
    if (string_length_within(p->source, FORMULA_MAX_BYTES + 1) > FORMULA_MAX_BYTES)
        complain(p, NOWHERE, "the formula is longer than the limit of 64 KiB (65,536 bytes)");
    lex(p);
    if (p->status == WG_OK)
        dialect_check(p);
    p->in_definitions = false;
    return p->tokens;
}

static node_tuple parse_result(parser *p, const char *source, token_list tokens) {
    scope_forget_uses(p);
    select_text(p, source, tokens, false);
    p->first_own_node = placed(p, tokens.items, p->graph->count);
    const outcome result = parse_statements(p);
    return p->status == WG_OK ? choose_kind(p, &result) : (node_tuple){0};
}

// In a complex function's helpers z is u + iv, and the function itself is w. A built-in function's text may
// clash with the scene's parameters, which it does not otherwise see. It then lends nothing.
static void borrow_helpers(parser *p, token_list tokens) {
    graph *g = p->graph;
    scope_save(p);
    parse_result(p, p->desc->object, tokens);
    if (p->status == WG_BAD_INPUT) {
        p->status = WG_OK;
        p->depth = 0;
        scope_restore(p);
        return;
    }
    p->colored_kind = p->formula->kind;
    if (p->status != WG_OK || p->colored_kind != FORMULA_COMPLEX) {
        scope_keep_helpers(p, NODE_ZERO, NODE_ZERO);
        return;
    }
    const node_id z = graph_leaf(g, OP_INPUT, VARIABLE_Z);
    const node_id imaginary =
        join(p, OP_MUL, complex_of(g, NODE_ZERO, NODE_ONE, NODE_ZERO), graph_leaf(g, OP_INPUT, VARIABLE_V));
    const node_id place = join(p, OP_ADD, graph_leaf(g, OP_INPUT, VARIABLE_U), imaginary);
    scope_keep_helpers(p, z, place);
    const node_id w = substitute(p, tokens.items, p->formula->typed, &z, &place, 1);
    scope_put_fallback(p, "w", w);
    scope_put_fallback(p, "_phase", join(p, OP_ARG, w, NODE_ZERO));
}

static void parse_texts(parser *p, node_tuple *outputs) {
    const formula_desc *desc = p->desc;
    read_given_names(p);
    const token_list object = lex_text(p, desc->object, false);
    p->readings = 0;
    const token_list shared = lex_text(p, desc->definitions, true);
    const token_list own = lex_text(p, desc->text, false);
    const unsigned own_readings = p->readings;
    if (p->status == WG_OK)
        scope_open(p);
    select_text(p, desc->definitions, shared, true);
    if (p->status == WG_OK)
        parse_statements(p);
    if (p->status == WG_OK && desc->object)
        borrow_helpers(p, object);
    if (p->status == WG_OK && outputs) {
        p->readings = own_readings;
        p->is_color = desc->is_color;
        *outputs = parse_result(p, desc->text, own);
    }
    free(object.items);
    free(shared.items);
    free(own.items);
}

wg_status parse_text(formula *parsed, const formula_desc *desc, node_tuple *outputs, wg_error *error) {
    parser p = {.formula = parsed,
                .graph = &parsed->graph,
                .desc = desc,
                .looking_at = NOWHERE,
                .is_constant = desc->signature == &constant_signature,
                .error = error};
    parse_texts(&p, outputs);
    if (p.graph->failed)
        complain_of_memory(&p);
    if (p.status == WG_OK)
        note_readings(&p, desc->notes);
    free(p.words.items);
    free(p.symbols);
    free(p.places);
    text_free(&p.names);
    return p.status;
}
