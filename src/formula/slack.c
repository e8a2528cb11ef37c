// Follows one point through the program with intervals that hold both the exact value and every way of
// rounding it to a float's 24 bits. They keep a double's range, so overflow and underflow widen nothing.
#include "core/number.h"
#include "formula/compiled.h"

#include <float.h>

// What the reference, and the host's part of the program, may lose in a few steps.
static const double double_noise = 8 * DBL_EPSILON;

static const spread only_hole = {INFINITY, -INFINITY, true};

enum { MAX_PROBES = 10 };

typedef struct probes {
    double at[MAX_PROBES];
    size_t count;
} probes;

static bool is_only_hole(spread s) {
    return s.low > s.high;
}

static bool holds(spread s, double value) {
    return s.low <= value && value <= s.high;
}

static double largest(spread s) {
    return fmax(fabs(s.low), fabs(s.high));
}

static spread hull(spread a, spread b) {
    return (spread){fmin(a.low, b.low), fmax(a.high, b.high), a.may_be_hole || b.may_be_hole};
}

static spread exactly(double value) {
    return isnan(value) ? only_hole : (spread){value, value, false};
}

static spread widen(spread s, double relative, double absolute) {
    s.low -= isfinite(s.low) ? relative * fabs(s.low) + absolute : 0;
    s.high += isfinite(s.high) ? relative * fabs(s.high) + absolute : 0;
    return s;
}

static spread round_to_float(spread s) {
    s.low = fmin(s.low, round_to_bits(s.low, FLT_MANT_DIG));
    s.high = fmax(s.high, round_to_bits(s.high, FLT_MANT_DIG));
    return s;
}

// ---- Operations ----

static void probe(probes *list, spread s, double value) {
    if (s.low < value && value < s.high)
        list->at[list->count++] = value;
}

// The ends, and the places between where the operation may turn, jump or stop being defined.
static probes probes_of(operation op, spread s, spread other) {
    if (s.low == s.high)
        return (probes){{s.low}, 1};
    // Beside a pole values are huge, but finite: times zero they are zero.
    probes list = {{fmax(s.low, -DBL_MAX), fmin(s.high, DBL_MAX)}, 2};
    if (op == OP_SIN_PI || op == OP_COS_PI) {
        for (int k = 1; k <= 4; k++)
            probe(&list, s, (floor(2 * s.low) + k) / 2);
    } else if (op > OP_MUL) {
        const double places[] = {-1, 0, 1, other.low, ceil(s.low), ceil(s.low) + 1, floor(s.high)};
        for (size_t k = 0; k < (op == OP_POW ? COUNT_OF(places) : 4); k++)
            probe(&list, s, places[k]);
    }
    return list;
}

static spread probe_all(operation op, spread a, spread b) {
    const probes first = probes_of(op, a, b);
    const probes second = probes_of(op, b, a);
    spread all = {INFINITY, -INFINITY, false};
    for (size_t i = 0; i < first.count; i++)
        for (size_t j = 0; j < second.count; j++)
            all = hull(all, exactly(builtin_apply(op, first.at[i], second.at[j], 0)));
    return all;
}

static bool crosses_period(spread a, spread period) {
    const spread quotient = probe_all(OP_DIV, a, period);
    const bool is_exact = a.low == a.high && period.low == period.high;
    return !is_exact && floor(quotient.low - double_noise * fabs(quotient.low)) !=
                            floor(quotient.high + double_noise * fabs(quotient.high));
}

// Adds what lies between the probes.
static spread close_gaps(operation op, spread a, spread b, spread s) {
    const bool is_pole = builtins[op].flags & HAS_POLE || (op == OP_POW && holds(a, 0) && b.low < 0);
    if ((op == OP_SIN_PI || op == OP_COS_PI) && a.high - a.low >= 2)
        return (spread){-1, 1, false};
    if (op == OP_FRACT && crosses_period(a, exactly(1)))
        return (spread){0, 1, false};
    if (op == OP_MOD && crosses_period(a, b))
        return (spread){fmin(b.low, 0), fmax(b.high, 0), holds(b, 0)};
    if (s.may_be_hole && !is_only_hole(s) && is_pole)
        return (spread){-INFINITY, INFINITY, true};
    if (op == OP_POW && a.low < 0 && b.low != b.high)
        s.may_be_hole = true;
    return s;
}

// A phase loses its whole turns, so its rounding does not grow with them.
static spread round_turns(operation op, spread s) {
    const double size = largest(s);
    const double turns = isfinite(size) ? s.low - remainder(s.low, 2) : 0;
    const double rounded = op == OP_TURNS ? fmin(size, 1) + fmin(size / 256, 6) + size / 524288 : 1;
    s.low -= turns;
    s.high -= turns;
    return widen(s, 0, builtins[op].error * rounded + double_noise * fmin(size, 1e15));
}

static spread add_rounding(operation op, spread a, spread b, spread s) {
    const double error = builtins[op].error;
    if (op >= OP_TURNS && op <= OP_SHIFT_TURNS)
        return round_turns(op, s);
    if (op == OP_SIN_PI || op == OP_COS_PI)
        return widen(s, error, M_PI * double_noise * fmin(1 + largest(a), 1e15));
    if (op == OP_POW)
        return widen(s, error * (1 + fmin(largest(b), 300) / 4), 0);
    if (op == OP_MOD)
        return widen(s, 0, error * (2 * largest(b) + largest(a) / 2097152));
    return error == 0 ? round_to_float(s) : widen(s, error, 0);
}

static spread spread_of_choice(spread condition, spread chosen, spread otherwise) {
    spread s = {INFINITY, -INFINITY, condition.may_be_hole};
    if (condition.low < 0 || condition.high > 0)
        s = hull(s, chosen);
    return holds(condition, 0) ? hull(s, otherwise) : s;
}

static spread spread_of_operation(const node *n, const spread *spreads) {
    const spread a = spreads[n->args[0]];
    const spread b = spreads[n->args[1]];
    if (n->op == OP_IF)
        return spread_of_choice(a, b, spreads[n->args[2]]);
    if (is_only_hole(a) || is_only_hole(b))
        return only_hole;
    spread s = close_gaps(n->op, a, b, probe_all(n->op, a, b));
    s.may_be_hole = s.may_be_hole || a.may_be_hole || b.may_be_hole;
    return is_only_hole(s) ? s : add_rounding(n->op, a, b, s);
}

// ---- Leaves ----

static spread spread_of_variable(double value) {
    if (round_to_bits(value, FLT_MANT_DIG) == value)
        return exactly(value);
    // Where the grid's zero comes out of a difference, even doubles miss it.
    return widen(exactly(value), FLT_EPSILON, double_noise);
}

static spread spread_of_uniform(const formula_evaluator *e, node_id id) {
    const node *n = &e->formula->graph.nodes[id];
    const spread s = exactly(e->values[id]);
    if (n->op == OP_WIDE)
        return s;
    return round_to_float(n->op == OP_REMAINDER ? widen(s, 0, double_noise * fabs(e->values[n->args[0]]))
                                                : s);
}

formula_slack formula_slack_at(formula_evaluator *evaluator, double u, double v) {
    const formula *f = evaluator->formula;
    spread *spreads = evaluator->spreads;
    for (uint32_t k = 0; k < f->program_nodes.count; k++) {
        const node_id id = f->program_nodes.ids[k];
        const node *n = &f->graph.nodes[id];
        spreads[id] = graph_is_uniform(&f->graph, id) ? spread_of_uniform(evaluator, id)
                      : n->op == OP_VARIABLE          ? spread_of_variable(n->uses & USES_U ? u : v)
                                                      : spread_of_operation(n, spreads);
    }
    formula_slack slack = {0};
    for (size_t k = 0; k < 3; k++) {
        const spread s = spreads[f->program[k]];
        if (is_only_hole(s))
            return (formula_slack){0};
        slack.coordinate[k] = s.low == s.high ? 0 : s.high - s.low;
        slack.may_flip = slack.may_flip || s.may_be_hole;
    }
    return slack;
}
