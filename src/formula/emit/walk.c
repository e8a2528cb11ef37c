#include "formula/emit/walk.h"

#include "formula/emit/operands.h"

#include <stdlib.h>

// To inline a call, Mesa walks the whole basic block. Ending a block now and then keeps that linear.
enum { BLOCK_STEPS = 64 };

typedef struct walk {
    writer writer;
    const node *nodes;
    written *written;
    const glsl_body *body;
    const back_end *back_end;
    bool has_flags;
    uint32_t step_count;
    size_t next_uniform; // outside loops; inside them the shader's variable `next` has it
    int indent;
    text *out;
} walk;

void emit_float(text *out, double value) {
    const float rounded = (float)value;
    char digits[NUMBER_TEXT_SIZE];
    if (!isfinite(rounded)) {
        text_add(out, isnan(rounded) ? "0.0" : rounded > 0 ? "F_INFINITY" : "(-F_INFINITY)");
        return;
    }
    for (int precision = 6; precision <= 9; precision++) {
        c_snprintf(digits, sizeof digits, "%.*g", precision, rounded);
        if ((float)c_strtod(digits, NULL) == rounded)
            break;
    }
    text_printf(out, signbit(rounded) ? "(%s%s)" : "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

// Starts a line.
static text *line(const walk *w) {
    text_printf(w->out, "%*s", w->indent, "");
    return w->out;
}

static bool is_uniform(const walk *w, node_id id) {
    return graph_is_uniform(w->writer.graph, id);
}

static void write_result(const walk *w, operation op, const node_id *operands, node_id id) {
    write_pattern(&w->writer, w->back_end->is_bounds ? operations[op].bounds : operations[op].glsl, operands,
                  id, w->out);
    text_add(w->out, ";\n");
}

// ---- Holes and flags ----

// How many of the arguments pass their holes on.
static size_t needed_arguments(const node *n) {
    return operation_is(n->op, SEES_HOLES) ? 0 : operation_is(n->op, IS_CHOICE) ? 1 : operations[n->op].arity;
}

static bool needs_domain_test(const walk *w, const node *n) {
    const node *divisor = &w->nodes[n->args[1]];
    if (operation_is(n->op, IS_CHOICE))
        return w->written[n->args[1]].defined || w->written[n->args[2]].defined;
    if (operation_is(n->op, HAS_DIVISOR) && divisor->op == OP_CONSTANT)
        return (float)divisor->value == 0;
    return operations[n->op].domain != NULL;
}

// An overflow can end in a NaN, which must not get lost in a comparison or a clamp.
static void require_numbers(const walk *w, conjunction *all, const node *n) {
    unsigned tested = 0;
    for (size_t k = 0; k < needed_arguments(n); k++) {
        const operation op = w->nodes[n->args[k]].op;
        if (is_uniform(w, n->args[k]) || op == OP_INPUT || operation_is(op, IS_COMPARISON))
            continue;
        text_printf(tested ? &all->terms : next_term(all), tested ? ", n%u" : "f_is_number(n%u",
                    w->written[n->args[k]].number);
        tested++;
    }
    text_add(&all->terms, tested ? ")" : "");
}

static void emit_defined(const walk *w, node_id id) {
    const node *n = &w->nodes[id];
    const operation_row *row = &operations[n->op];
    conjunction all = {0};
    for (size_t k = 0; k < needed_arguments(n); k++)
        require_defined(&w->writer, &all, n->args[k]);
    if (!w->back_end->is_bounds && !(row->flags & KEEPS_NAN))
        require_numbers(w, &all, n);
    if (needs_domain_test(w, n))
        write_pattern(&w->writer, w->back_end->is_bounds ? row->bounds_domain : row->domain, n->args, id,
                      next_term(&all));
    if (all.count == all.defined_count && all.count <= 1) {
        w->written[id].defined = all.defined[0];
        text_free(&all.terms);
        return;
    }
    w->written[id].defined = w->written[id].number;
    text_printf(line(w), "bool d%u = ", w->written[id].number);
    write_conjunction(&all, w->out);
}

static void emit_flags(const walk *w, node_id id) {
    const node *n = &w->nodes[id];
    const operation_row *row = &operations[n->op];
    const bool has_own = row->bounds_flags && (!(row->flags & HAS_POLE) || needs_domain_test(w, n));
    const bool inherits = !(row->flags & (IS_CHOICE | SEES_HOLES));
    const uint32_t first = inherits ? w->written[n->args[0]].flags : 0;
    const uint32_t second = inherits ? w->written[n->args[1]].flags : 0;
    const bool is_new = has_own || (first && second && first != second);
    w->written[id].flags = is_new ? w->written[id].number : MAX(first, second);
    if (!is_new)
        return;
    text_printf(line(w), "uint g%u = ", w->written[id].number);
    write_pattern(&w->writer, inherits ? "@0 | @1" : "0u", n->args, id, w->out);
    if (has_own) {
        text_add(w->out, " | ");
        write_pattern(&w->writer, row->bounds_flags, n->args, id, w->out);
    }
    text_add(w->out, ";\n");
}

// ---- Uniforms ----

static void emit_constant(const walk *w, node_id id) {
    const node *n = &w->nodes[id];
    const double value = n->op == OP_WIDE ? w->nodes[n->args[0]].value : n->value;
    if (n->op == OP_WIDE) {
        double parts[WIDE_FLOATS];
        split_wide(value, parts);
        text_printf(line(w), "const %s n%u = %s(", w->back_end->wide, w->written[id].number,
                    w->back_end->wide);
        for (size_t k = 0; k < WIDE_FLOATS; k++) {
            w->back_end->constant(w->out, parts[k]);
            text_add(w->out, k + 1 < WIDE_FLOATS ? ", " : ");\n");
        }
    }
    if (isnan(value)) {
        w->written[id].defined = w->written[id].number;
        text_printf(line(w), "bool d%u = false;\n", w->written[id].number);
    }
}

// The host passes a hole as a NaN.
static void emit_uniform(walk *w, node_id id) {
    const uint32_t number = w->written[id].number;
    const bool is_wide = w->nodes[id].op == OP_WIDE;
    const bool is_in_table = w->nodes[id].uses & USES_INDICES;
    const size_t count = is_wide ? WIDE_FLOATS : 1;
    const char *type = is_wide ? w->back_end->wide : w->back_end->scalar;
    text_printf(line(w), "%s n%u = %s(", type, number, type);
    for (size_t k = 0; k < count; k++)
        text_printf(w->out, "%s(%s%zu)%s", w->back_end->read, is_in_table ? "next + " : "",
                    is_in_table ? k : w->next_uniform++, k + 1 < count ? ", " : ");\n");
    if (is_in_table)
        text_printf(line(w), "next += %zu;\n", count);
    text_printf(line(w), "bool d%u = f_is_number(n%u%s);\n", number, number, is_wide ? ".x" : "");
    w->written[id].defined = number;
}

// ---- Operations ----

static bool has_plateaus(const walk *w, const node *n) {
    bool any = false;
    bool all = true;
    for (size_t k = operation_is(n->op, IS_CHOICE); k < operations[n->op].arity; k++) {
        const bool is_level = is_uniform(w, n->args[k]) || w->written[n->args[k]].has_plateaus;
        any = any || is_level;
        all = all && is_level;
    }
    return operation_is(n->op, IS_STEPPED) || (operation_is(n->op, IS_PIECEWISE) ? any : all);
}

// Where its arguments are constant, a node is exactly what the point function makes of them. Without this,
// the least rounding allowance would leave mod(floor(x), 2) undecided on a whole step.
static void emit_plateau(const walk *w, node_id id) {
    const node *n = &w->nodes[id];
    const uint32_t number = w->written[id].number;
    const node_id first = is_uniform(w, n->args[0]) ? n->args[1] : n->args[0];
    const node_id second = is_uniform(w, n->args[1]) ? first : n->args[1];
    const writer of_ends = {w->writer.graph, w->written, w->writer.constant, NULL, ".range.x"};
    text_printf(line(w), "precise float p%u = ", number);
    write_pattern(&of_ends, operations[n->op].glsl, n->args, id, w->out);
    text_add(w->out, ";\n");
    text_printf(line(w), "n%u = form_plateau(n%u, p%u, n%u, n%u);\n", number, number, number,
                w->written[first].number, w->written[second].number);
}

// Sums, comparisons and choices keep their zeros without being told.
static void emit_axis(const walk *w, node_id id) {
    const node *n = &w->nodes[id];
    const unsigned inputs = n->uses & USES_INPUTS;
    const bool keeps_zeros =
        n->op == OP_ADD || n->op == OP_SUB || operation_is(n->op, IS_COMPARISON | IS_CHOICE);
    if ((inputs == 1 || inputs == 2) && !keeps_zeros)
        write_pattern(&w->writer, inputs == 1 ? "$r = form_of_s($r);\n" : "$r = form_of_t($r);\n", NULL, id,
                      line(w));
}

static void emit_operation(const walk *w, node_id id) {
    const node *n = &w->nodes[id];
    text_printf(line(w), "%s n%u = ", w->back_end->type, w->written[id].number);
    write_result(w, n->op, n->args, id);
    w->written[id].has_plateaus = has_plateaus(w, n);
    if (w->back_end->is_bounds && w->written[id].has_plateaus && operations[n->op].error > 0)
        emit_plateau(w, id);
    if (w->back_end->has_axes)
        emit_axis(w, id);
    emit_defined(w, id);
    if (w->has_flags)
        emit_flags(w, id);
}

// ---- Steps ----

static void emit_steps(walk *w, const step *first, const step *end);

static void emit_loop(walk *w, const step *s) {
    const node *loop = &w->nodes[s->id];
    const uint32_t number = w->written[s->id].number;
    const node_id operands[MAX_ARITY] = {s->id, loop->args[0]};
    const char *promote = w->back_end->promote;
    text_printf(line(w), "%s n%u = %s(", w->back_end->type, number, promote ? promote : w->back_end->scalar);
    w->back_end->constant(w->out, loop_start(loop));
    text_add(w->out, ");\n");
    text_printf(line(w), "int left%u = int(%s(next));\n", number, w->back_end->read);
    text_add(line(w), "next += 1;\n");
    text_printf(line(w), "bool d%u = left%u >= 0;\n", number, number);
    if (w->has_flags)
        text_printf(line(w), "uint g%u = 0u;\n", number);
    w->written[s->id] = (written){number, number, w->has_flags ? number : 0, false};

    text_printf(line(w), "for (; left%u > 0; left%u--) {\n", number, number);
    w->indent += 4;
    emit_steps(w, s + 1, s + 1 + s->body);
    text_printf(line(w), "n%u = ", number);
    write_result(w, loop_operation(loop), operands, s->id);
    const bool may_lose_nan = !w->back_end->is_bounds && !operation_is(loop_operation(loop), KEEPS_NAN);
    write_pattern(&w->writer,
                  may_lose_nan ? "?0 = all(bvec3(?0, ?1, f_is_number($1)));\n" : "?0 = all(bvec2(?0, ?1));\n",
                  operands, s->id, line(w));
    if (w->has_flags)
        write_pattern(&w->writer, "@0 |= @1;\n", operands, s->id, line(w));
    w->indent -= 4;
    text_add(line(w), "}\n");
}

static void emit_steps(walk *w, const step *first, const step *end) {
    for (const step *s = first; s < end; s += 1 + s->body) {
        const node *n = &w->nodes[s->id];
        if (is_uniform(w, s->id) && !s->is_passed)
            continue;
        w->written[s->id] = (written){.number = ++w->step_count};
        if (w->step_count % BLOCK_STEPS == 0)
            text_add(line(w), "if (false) {}\n");
        if (n->uses == 0)
            emit_constant(w, s->id);
        else if (s->is_passed)
            emit_uniform(w, s->id);
        else if (n->op == OP_INPUT)
            text_printf(line(w), "%s n%u = %s;\n", w->back_end->type, w->step_count,
                        w->body->inputs[(size_t)n->value]);
        else if (operation_is(n->op, IS_LOOP))
            emit_loop(w, s);
        else
            emit_operation(w, s->id);
    }
}

static bool needs_flags(const graph *g, const glsl_body *body) {
    return body->back_end->is_bounds &&
           (body->back_end->has_flags || program_has(body->program, g, SEES_HOLES));
}

static void emit_return(const walk *w) {
    const program *p = w->body->program;
    conjunction all = {0};
    write_pattern(&w->writer, w->body->results, p->outputs, NODE_ZERO, w->out);
    for (size_t k = 0; k < p->output_count; k++)
        require_defined(&w->writer, &all, p->outputs[k]);
    if (w->body->condition)
        write_pattern(&w->writer, w->body->condition, p->outputs, NODE_ZERO, next_term(&all));
    text_add(line(w), "return ");
    write_conjunction(&all, w->out);
    text_add(w->out, "}\n");
}

void emit_body(const formula *parsed, const glsl_body *body, text *out) {
    const program *p = body->program;
    written *all = calloc(parsed->graph.count, sizeof *all);
    if (!all) {
        out->failed = true;
        return;
    }
    walk w = {.writer = {&parsed->graph, all, body->back_end->constant, body->back_end->promote, NULL},
              .nodes = parsed->graph.nodes,
              .written = all,
              .body = body,
              .back_end = body->back_end,
              .has_flags = needs_flags(&parsed->graph, body),
              .next_uniform = body->first_uniform + first_uniform_of(parsed, p),
              .indent = 4,
              .out = out};
    if (p->table_floats > 0)
        text_printf(line(&w), "int next = %zu;\n", w.next_uniform + p->fixed_floats);
    emit_steps(&w, p->steps, p->steps + p->count);
    emit_return(&w);
    free(all);
}
