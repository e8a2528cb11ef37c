// The program as GLSL, for one point or for a patch: a line for each node, from the patterns in the table.
// Node k is the variable nk, and dk says whether it is defined. No text of the user's gets here.
#include "core/number.h"
#include "formula/compiled.h"

#include <stdlib.h>
#include <string.h>

// To inline a call, Mesa walks the whole basic block. Ending a block now and then keeps that linear.
enum { BLOCK_NODES = 64 };

typedef struct facts {
    uint32_t number;   // in the names, counted from 1
    uint32_t defined;  // the number of the flag that says so; 0 if it always is
    bool has_plateaus; // it may well be constant over a whole patch
} facts;

typedef struct emitter {
    const formula *formula;
    const node *nodes;
    facts *facts; // by node
    bool for_bounds;
    size_t next_uniform;
    text *out;
} emitter;

static bool is_uniform(const emitter *e, node_id id) {
    return graph_is_uniform(&e->formula->graph, id);
}

// ---- Values ----

static void emit_float(text *out, float value) {
    char digits[NUMBER_TEXT_SIZE];
    if (!isfinite(value)) {
        text_add(out, isnan(value) ? "0.0" : value > 0 ? "F_INFINITY" : "(-F_INFINITY)");
        return;
    }
    for (int precision = 6; precision <= 9; precision++) {
        c_snprintf(digits, sizeof digits, "%.*g", precision, value);
        if ((float)c_strtod(digits, NULL) == value)
            break;
    }
    text_printf(out, signbit(value) ? "(%s%s)" : "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

// A float; or, in bounds, a Form if it varies.
static void emit_value(const emitter *e, node_id id) {
    if (e->nodes[id].op == OP_CONSTANT)
        emit_float(e->out, (float)e->nodes[id].value);
    else
        text_printf(e->out, "n%u", e->facts[id].number);
}

static void emit_form(const emitter *e, node_id id) {
    text_add(e->out, is_uniform(e, id) ? "form_exact(" : "");
    emit_value(e, id);
    text_add(e->out, is_uniform(e, id) ? ")" : "");
}

// How the $k of a pattern is written.
typedef enum style { AS_VALUE, AS_FORM, AS_PLATEAU } style;

static void emit_argument(const emitter *e, node_id id, char marker, style as) {
    if (marker == '?' && e->facts[id].defined)
        text_printf(e->out, "d%u", e->facts[id].defined);
    else if (marker == '?')
        text_add(e->out, "true");
    else if (marker == '$' && as == AS_FORM)
        emit_form(e, id);
    else
        emit_value(e, id);
    if (as == AS_PLATEAU && !is_uniform(e, id))
        text_add(e->out, ".range.x");
}

static void emit_pattern(const emitter *e, const node *n, const char *pattern, style as) {
    for (const char *c = pattern; *c; c++) {
        if (strchr("$#?", *c) && c[1] >= '0' && c[1] < '0' + MAX_ARITY) {
            emit_argument(e, n->args[c[1] - '0'], *c, as);
            c++;
        } else {
            text_add_bytes(e->out, c, 1);
        }
    }
}

// ---- Holes ----

// Up to four terms that must all hold.
typedef struct conjunction {
    text terms;
    unsigned count;
    uint32_t flags[MAX_ARITY];
    unsigned flag_count;
} conjunction;

static text *next_term(conjunction *all) {
    text_add(&all->terms, all->count++ ? ", " : "");
    return &all->terms;
}

static void require_defined(const emitter *e, conjunction *all, node_id id) {
    const uint32_t flag = e->facts[id].defined;
    for (unsigned k = 0; k < all->flag_count; k++)
        if (all->flags[k] == flag)
            return;
    if (flag) {
        all->flags[all->flag_count++] = flag;
        text_printf(next_term(all), "d%u", flag);
    }
}

// With && the compiler would make a branch of each term.
static void emit_conjunction(const emitter *e, conjunction *all) {
    if (all->count > 1)
        text_printf(e->out, "all(bvec%u(%s))", all->count, text_string(&all->terms));
    else
        text_add(e->out, all->count ? text_string(&all->terms) : "true");
    text_add(e->out, ";\n");
}

static void release(const emitter *e, conjunction *all) {
    e->out->failed = e->out->failed || all->terms.failed;
    text_free(&all->terms);
}

static bool needs_domain_test(const emitter *e, const node *n) {
    const node *divisor = &e->nodes[n->args[1]];
    if (n->op == OP_IF)
        return e->facts[n->args[1]].defined || e->facts[n->args[2]].defined;
    if ((n->op == OP_DIV || n->op == OP_MOD) && divisor->op == OP_CONSTANT)
        return (float)divisor->value == 0;
    return builtins[n->op].domain != NULL;
}

// An overflow can end in a NaN, which must not get lost in a comparison or a clamp.
static void require_numbers(const emitter *e, conjunction *all, const node *n, size_t count) {
    unsigned tested = 0;
    for (size_t k = 0; k < count; k++) {
        const node *argument = &e->nodes[n->args[k]];
        const bool is_truth = argument->op >= OP_LESS && argument->op <= OP_NOT_EQUAL;
        if (is_uniform(e, n->args[k]) || argument->op == OP_VARIABLE || is_truth)
            continue;
        text_printf(tested ? &all->terms : next_term(all), tested ? ", n%u" : "f_is_number(n%u",
                    e->facts[n->args[k]].number);
        tested++;
    }
    text_add(&all->terms, tested ? ")" : "");
}

static void emit_defined(const emitter *e, node_id id) {
    const node *n = &e->nodes[id];
    const builtin *entry = &builtins[n->op];
    const size_t needed = n->op == OP_IF ? 1 : entry->arity;
    conjunction all = {0};
    for (size_t k = 0; k < needed; k++)
        require_defined(e, &all, n->args[k]);
    if (!e->for_bounds && !(entry->flags & KEEPS_NAN))
        require_numbers(e, &all, n, needed);
    if (needs_domain_test(e, n)) {
        emitter inner = *e;
        inner.out = next_term(&all);
        emit_pattern(&inner, n, e->for_bounds ? entry->bounds_domain : entry->domain,
                     e->for_bounds ? AS_FORM : AS_VALUE);
    }
    const bool is_inherited = all.count == all.flag_count && all.count <= 1;
    e->facts[id].defined = is_inherited ? all.flags[0] : e->facts[id].number;
    if (!is_inherited) {
        text_printf(e->out, "    bool d%u = ", e->facts[id].number);
        emit_conjunction(e, &all);
    }
    release(e, &all);
}

// ---- Nodes ----

static void emit_constant(const emitter *e, node_id id) {
    const node *n = &e->nodes[id];
    const double value = n->op == OP_WIDE ? e->nodes[n->args[0]].value : n->value;
    if (n->op == OP_WIDE) {
        float parts[WIDE_FLOATS];
        split_wide(value, parts);
        text_printf(e->out, "    const vec3 n%u = vec3(", e->facts[id].number);
        for (size_t k = 0; k < WIDE_FLOATS; k++) {
            emit_float(e->out, parts[k]);
            text_add(e->out, k + 1 < WIDE_FLOATS ? ", " : ");\n");
        }
    }
    if (isnan(value)) {
        e->facts[id].defined = e->facts[id].number;
        text_printf(e->out, "    bool d%u = false;\n", e->facts[id].number);
    }
}

// The host passes a hole as a NaN.
static void emit_uniform(emitter *e, node_id id) {
    const uint32_t number = e->facts[id].number;
    const size_t at = e->next_uniform;
    const bool is_wide = e->nodes[id].op == OP_WIDE;
    if (is_wide)
        text_printf(
            e->out,
            "    vec3 n%u = vec3(FORMULA_UNIFORM(%zu), FORMULA_UNIFORM(%zu), FORMULA_UNIFORM(%zu));\n",
            number, at, at + 1, at + 2);
    else
        text_printf(e->out, "    float n%u = FORMULA_UNIFORM(%zu);\n", number, at);
    text_printf(e->out, "    bool d%u = f_is_number(n%u%s);\n", number, number, is_wide ? ".x" : "");
    e->facts[id].defined = number;
    e->next_uniform += uniform_floats(&e->nodes[id]);
}

static void emit_variable(const emitter *e, node_id id) {
    static const char *const inputs[] = {"uv.x", "uv.y", "point.x", "point.y", "point.z"};
    const variable which = (variable)e->nodes[id].value;
    if (e->for_bounds)
        text_printf(e->out, "    Form n%u = form_variable(%s);\n", e->facts[id].number,
                    variable_names[which]);
    else
        text_printf(e->out, "    float n%u = %s;\n", e->facts[id].number, inputs[which]);
}

static bool has_plateaus(const emitter *e, const node *n) {
    const bool picks = n->op == OP_IF || n->op == OP_MIN || n->op == OP_MAX;
    bool any = false;
    bool all = true;
    for (size_t k = n->op == OP_IF; k < builtins[n->op].arity; k++) {
        const bool is_level = is_uniform(e, n->args[k]) || e->facts[n->args[k]].has_plateaus;
        any = any || is_level;
        all = all && is_level;
    }
    return builtins[n->op].flags & IS_STEPPED || (picks ? any : all);
}

// Where its arguments are constant, a node is exactly what the point function makes of them. Without this,
// the least rounding allowance would leave mod(floor(x), 2) undecided on a whole step.
static void emit_plateau(const emitter *e, node_id id) {
    const node *n = &e->nodes[id];
    const uint32_t number = e->facts[id].number;
    const node_id first = is_uniform(e, n->args[0]) ? n->args[1] : n->args[0];
    const node_id second = is_uniform(e, n->args[1]) ? first : n->args[1];
    text_printf(e->out, "    precise float p%u = ", number);
    emit_pattern(e, n, builtins[n->op].glsl, AS_PLATEAU);
    text_printf(e->out, ";\n    n%u = form_plateau(n%u, p%u, n%u, n%u);\n", number, number, number,
                e->facts[first].number, e->facts[second].number);
}

static void emit_operation(const emitter *e, node_id id) {
    const node *n = &e->nodes[id];
    const builtin *entry = &builtins[n->op];
    text_printf(e->out, "    %s n%u = ", e->for_bounds ? "Form" : "precise float", e->facts[id].number);
    emit_pattern(e, n, e->for_bounds ? entry->bounds : entry->glsl, e->for_bounds ? AS_FORM : AS_VALUE);
    text_add(e->out, ";\n");
    e->facts[id].has_plateaus = has_plateaus(e, n);
    if (e->for_bounds && e->facts[id].has_plateaus && entry->error > 0)
        emit_plateau(e, id);
    emit_defined(e, id);
}

static void emit_nodes(emitter *e) {
    const node_list *list = &e->formula->program_nodes;
    for (uint32_t k = 0; k < list->count; k++) {
        const node_id id = list->ids[k];
        e->facts[id].number = k + 1;
        if (k % BLOCK_NODES == BLOCK_NODES - 1)
            text_add(e->out, "    if (false) {}\n");
        if (e->nodes[id].uses == 0)
            emit_constant(e, id);
        else if (is_uniform(e, id))
            emit_uniform(e, id);
        else if (e->nodes[id].op == OP_VARIABLE)
            emit_variable(e, id);
        else
            emit_operation(e, id);
    }
}

// ---- Functions ----

static void emit_point_result(const emitter *e, conjunction *all) {
    const char *result = e->formula->kind == FORMULA_COLOR ? "color" : "point";
    text_printf(e->out, "    %s = vec3(", result);
    for (size_t k = 0; k < 3; k++) {
        emit_value(e, e->formula->program[k]);
        text_add(e->out, k < 2 ? ", " : ");\n");
    }
    const formula_kind kind = e->formula->kind;
    text_printf(next_term(all), "f_is_finite(%s%s)", result,
                kind == FORMULA_HEIGHT_Y   ? ".y"
                : kind == FORMULA_HEIGHT_Z ? ".z"
                                           : "");
}

static void emit_bounds_result(const emitter *e) {
    for (size_t k = 0; k < 3; k++) {
        const node_id id = e->formula->program[k];
        text_printf(e->out, "    %c = ", "xyz"[k]);
        if (e->nodes[id].op == OP_VARIABLE) {
            text_printf(e->out, "%s;\n", variable_names[(size_t)e->nodes[id].value]);
        } else {
            text_add(e->out, "form_result(");
            emit_form(e, id);
            text_add(e->out, ");\n");
        }
    }
}

static void emit_body(const formula *parsed, bool for_bounds, size_t first_uniform, text *out) {
    emitter e = {parsed,     parsed->graph.nodes, calloc(parsed->graph.count, sizeof(facts)),
                 for_bounds, first_uniform,       out};
    if (!e.facts) {
        out->failed = true;
        return;
    }
    emit_nodes(&e);
    conjunction all = {0};
    for (size_t k = 0; k < 3; k++)
        require_defined(&e, &all, parsed->program[k]);
    if (for_bounds)
        emit_bounds_result(&e);
    else
        emit_point_result(&e, &all);
    text_add(out, "    return ");
    emit_conjunction(&e, &all);
    text_add(out, "}\n");
    release(&e, &all);
    free(e.facts);
}

void formula_emit_glsl(const formula *parsed, const char *name, size_t first_uniform, text *out) {
    text_printf(out, "bool %s(vec2 uv, %s) {\n", name,
                parsed->kind == FORMULA_COLOR ? "vec3 point, out vec3 color" : "out vec3 point");
    emit_body(parsed, false, first_uniform, out);
}

void formula_emit_bounds(const formula *parsed, const char *name, size_t first_uniform, text *out) {
    text_printf(out, "bool %s(vec4 u, vec4 v, out vec4 x, out vec4 y, out vec4 z) {\n", name);
    emit_body(parsed, true, first_uniform, out);
}
