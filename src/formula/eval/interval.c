#include "formula/eval/interval.h"

#include <float.h>

enum { MAX_PROBES = 20 };

typedef struct probes {
    double at[MAX_PROBES];
    size_t count;
} probes;

static const interval nothing = {INFINITY, -INFINITY, 0};

static bool holds(interval s, double value) {
    return s.low <= value && value <= s.high;
}

static interval hull(interval a, interval b) {
    return (interval){MIN(a.low, b.low), MAX(a.high, b.high), a.flags | b.flags};
}

// ---- Probing ----

static void probe(probes *list, interval s, double value) {
    if (s.low < value && value < s.high)
        list->at[list->count++] = value;
}

static void find_probes(const operation_row *row, interval s, interval other, bool beside_poles,
                        probes *list) {
    list->at[0] = s.low;
    list->at[1] = s.high;
    list->count = s.low == s.high ? 1 : 2;
    if (row->shape == SHAPE_MONOTONIC || row->shape == SHAPE_SMOOTH || s.low == s.high)
        return;
    if (row->shape == SHAPE_WAVE) {
        for (int k = 1; k <= 4; k++)
            probe(list, s, (floor(2 * s.low) + k) / 2);
        return;
    }
    const double places[] = {-1, 0, 1, other.low, row->turning_point};
    for (size_t k = 0; k < COUNT_OF(places); k++)
        probe(list, s, places[k]);
    for (int k = 0; row->shape == SHAPE_POWER && k < 2; k++) {
        probe(list, s, ceil(s.low) + k);
        probe(list, s, floor(s.high) - k);
    }
    for (int k = -1; beside_poles && k <= 1; k++) {
        probe(list, s, nextafter(k, -2));
        probe(list, s, nextafter(k, 2));
    }
}

// Beside a pole values are huge, but finite: times zero they are zero.
static double value_at(operation op, double a, double b) {
    const double value = operation_apply(op, a, b, 0);
    if (!isnan(value) || (isfinite(a) && isfinite(b)))
        return value;
    return operation_apply(op, fmax(fmin(a, DBL_MAX), -DBL_MAX), fmax(fmin(b, DBL_MAX), -DBL_MAX), 0);
}

static interval probe_all(operation op, interval a, interval b, bool beside_poles) {
    probes first;
    probes second;
    find_probes(&operations[op], a, b, beside_poles, &first);
    find_probes(&operations[op], b, a, beside_poles, &second);
    interval all = nothing;
    for (size_t i = 0; i < first.count; i++)
        for (size_t j = 0; j < second.count; j++)
            all = hull(all, interval_exactly(value_at(op, first.at[i], second.at[j])));
    return all;
}

// ---- What lies between the probes ----

// It runs off on each side where it grows toward the pole.
static interval with_pole(operation op, interval a, interval b, interval s) {
    const interval beside = probe_all(op, a, b, true);
    return (interval){beside.low < s.low ? -INFINITY : s.low, beside.high > s.high ? INFINITY : s.high,
                      FORMULA_HOLE | FORMULA_POLE};
}

static interval with_teeth(interval a, interval period, interval s) {
    const interval quotient = probe_all(OP_DIV, a, period, false);
    const bool is_exact = a.low == a.high && period.low == period.high;
    const bool is_on_one = floor(quotient.low - DOUBLE_NOISE * fabs(quotient.low)) ==
                           floor(quotient.high + DOUBLE_NOISE * fabs(quotient.high));
    if (is_exact || interval_is_empty(s) || (is_on_one && !holds(period, 0)))
        return s;
    return (interval){MIN(period.low, 0), MAX(period.high, 0), s.flags | FORMULA_JUMP};
}

static interval with_cut(interval y, interval x, interval s) {
    if (x.low < 0 && y.low < 0 && y.high >= 0)
        return (interval){-M_PI, M_PI, FORMULA_JUMP};
    s.flags |= holds(x, 0) && holds(y, 0) && s.low < s.high ? FORMULA_JUMP : 0;
    return s;
}

static interval with_powers(interval base, interval exponent, interval s) {
    // No probe finds the last odd exponent before an open end.
    if (base.low < 0 && interval_largest(exponent) > 1e15 && !interval_is_empty(s))
        s = (interval){-interval_largest(s), interval_largest(s), s.flags};
    if (holds(base, 0) && exponent.low < 0)
        return with_pole(OP_POW, base, exponent, s);
    s.flags |= base.low < 0 && exponent.low < exponent.high ? FORMULA_HOLE : 0;
    s.flags |= holds(base, 0) && exponent.low == 0 && exponent.high > 0 ? FORMULA_JUMP : 0;
    return s;
}

static interval with_bulge(interval argument, interval s) {
    const double width = argument.high - argument.low;
    return (interval){fmax(s.low - width * width / 8, -1), fmin(s.high + width * width / 8, 1), s.flags};
}

static interval close_gaps(operation op, interval a, interval b, interval s) {
    switch (operations[op].shape) {
    case SHAPE_WAVE:
        return a.high - a.low >= 2 ? (interval){-1, 1, 0} : s;
    case SHAPE_SAWTOOTH:
        return with_teeth(a, operations[op].arity == 2 ? b : interval_exactly(1), s);
    case SHAPE_ANGLE:
        return with_cut(a, b, s);
    case SHAPE_POWER:
        return with_powers(a, b, s);
    case SHAPE_SMOOTH:
        return with_bulge(b, s);
    default:
        return s.flags && operation_is(op, HAS_POLE) ? with_pole(op, a, b, s) : s;
    }
}

// ---- Operations ----

static interval choose(operation op, interval condition, interval chosen, interval otherwise) {
    const bool may_hold = condition.low < 0 || condition.high > 0;
    const bool may_fail = holds(condition, 0);
    interval s = hull(may_hold ? chosen : nothing, may_fail ? otherwise : nothing);
    s.flags |= condition.flags & FORMULA_HOLE;
    const bool has_two_sides =
        may_hold && may_fail && !interval_is_empty(chosen) && !interval_is_empty(otherwise);
    s.flags |= has_two_sides && !operation_is(op, IS_SEAMLESS) ? FORMULA_JUMP : 0;
    return s;
}

interval interval_apply(operation op, interval a, interval b, interval c) {
    if (operation_is(op, SEES_HOLES)) {
        const interval s = {!(a.flags & FORMULA_HOLE), !interval_is_empty(a), 0};
        return (interval){s.low, s.high, s.low < s.high ? FORMULA_JUMP : 0};
    }
    if (interval_is_empty(a))
        return interval_exactly(NAN);
    if (operation_is(op, IS_CHOICE))
        return choose(op, a, b, c);
    if (interval_is_empty(b))
        return interval_exactly(NAN);
    interval s = close_gaps(op, a, b, probe_all(op, a, b, false));
    s.flags |= a.flags | b.flags;
    if (operation_is(op, IS_STEPPED))
        s.flags = (s.flags & FORMULA_HOLE) | (s.low < s.high ? FORMULA_JUMP : 0);
    return s;
}
