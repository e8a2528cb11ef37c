// One operation on intervals, without regard to rounding. It is probed wherever its row's shape says that it
// may turn, jump or stop being defined.
#pragma once

#include "formula/formula.h"
#include "formula/graph/operations.h"

typedef formula_bounds interval;

interval interval_apply(operation op, interval a, interval b, interval c);

static inline interval interval_exactly(double value) {
    return isnan(value) ? (interval){INFINITY, -INFINITY, FORMULA_HOLE} : (interval){value, value, 0};
}

// True if there are only holes.
static inline bool interval_is_empty(interval s) {
    return s.low > s.high;
}

static inline double interval_largest(interval s) {
    return MAX(fabs(s.low), fabs(s.high));
}
