#include "formula/parse/parse.h"

#include "core/strings.h"
#include "formula/parse/parser.h"

#include <stdlib.h>

const formula_signature constant_signature = {.output_count = 1};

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
    for (size_t k = 0; signature && k < signature->input_count; k++)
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
    dialect_check(p);
    p->in_definitions = false;
    return p->tokens;
}

static void parse_texts(parser *p, node_tuple *outputs) {
    read_given_names(p);
    const token_list shared = lex_text(p, p->desc->definitions, true);
    const token_list own = lex_text(p, p->desc->text, false);
    const unsigned own_readings = p->readings;
    if (p->status == WG_OK)
        scope_open(p);
    select_text(p, p->desc->definitions, shared, true);
    parse_statements(p);
    if (p->status == WG_OK && outputs) {
        p->readings = own_readings;
        scope_forget_uses(p);
        select_text(p, p->desc->text, own, false);
        const outcome result = parse_statements(p);
        if (p->status == WG_OK)
            *outputs = choose_kind(p, &result);
    }
    free(shared.items);
    free(own.items);
}

wg_status parse_text(formula *parsed, const formula_desc *desc, node_tuple *outputs, wg_error *error) {
    parser p = {.formula = parsed,
                .graph = &parsed->graph,
                .desc = desc,
                .is_color = desc->is_color,
                .is_constant = desc->signature == &constant_signature,
                .error = error};
    parse_texts(&p, outputs);
    if (p.graph->failed)
        complain_of_memory(&p);
    if (p.status == WG_OK)
        note_readings(&p, desc->notes);
    free(p.words.items);
    free(p.symbols);
    text_free(&p.names);
    return p.status;
}
