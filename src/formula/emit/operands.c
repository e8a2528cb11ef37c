#include "formula/emit/operands.h"

static void write_value(const writer *w, node_id id, text *out) {
    if (graph_is_constant(w->graph, id))
        w->constant(out, w->graph->nodes[id].value);
    else
        text_printf(out, "n%u", w->written[id].number);
}

static void write_operand(const writer *w, char marker, node_id id, text *out) {
    const written *known = &w->written[id];
    const bool is_uniform = graph_is_uniform(w->graph, id);
    if (marker == '?' && known->defined) {
        text_printf(out, "d%u", known->defined);
    } else if (marker == '@' && known->flags) {
        text_printf(out, "g%u", known->flags);
    } else if (marker == '?' || marker == '@') {
        text_add(out, marker == '?' ? "true" : "0u");
    } else if (marker == '$' && is_uniform && w->promote) {
        text_printf(out, "%s(", w->promote);
        write_value(w, id, out);
        text_add(out, ")");
    } else {
        write_value(w, id, out);
        text_add(out, !is_uniform && w->suffix ? w->suffix : "");
    }
}

void write_pattern(const writer *w, const char *pattern, const node_id *operands, node_id result, text *out) {
    for (const char *c = pattern; *c; c++) {
        if (strchr("$#?@", *c) && (c[1] == 'r' || (c[1] >= '0' && c[1] < '0' + MAX_OUTPUTS))) {
            write_operand(w, *c, c[1] == 'r' ? result : operands[c[1] - '0'], out);
            c++;
        } else {
            text_add_bytes(out, c, 1);
        }
    }
}

text *next_term(conjunction *all) {
    if (all->count == 4) { // a bvec holds no more
        text nested = {.failed = all->terms.failed};
        text_printf(&nested, "all(bvec4(%s))", text_string(&all->terms));
        text_free(&all->terms);
        all->terms = nested;
        all->count = 1;
    }
    text_add(&all->terms, all->count++ ? ", " : "");
    return &all->terms;
}

void require_defined(const writer *w, conjunction *all, node_id id) {
    const uint32_t variable = w->written[id].defined;
    for (unsigned k = 0; k < all->defined_count; k++)
        if (all->defined[k] == variable)
            return;
    if (variable) {
        all->defined[all->defined_count++] = variable;
        text_printf(next_term(all), "d%u", variable);
    }
}

// With && the compiler would make a branch of each term.
void write_conjunction(conjunction *all, text *out) {
    if (all->count > 1)
        text_printf(out, "all(bvec%u(%s));\n", all->count, text_string(&all->terms));
    else
        text_printf(out, "%s;\n", all->count ? text_string(&all->terms) : "true");
    out->failed = out->failed || all->terms.failed;
    text_free(&all->terms);
}
