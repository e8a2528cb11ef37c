#include "mesh/implicit/root.h"

enum { ENOUGH_HALVINGS = 20, MOST_HALVINGS = 40 };

typedef struct sample {
    double share, value;
} sample;

typedef struct line {
    const probe *probe;
    line_end from, to;
} line;

static sample sample_between(const line *line, sample a, sample b) {
    const double share = (a.share + b.share) / 2;
    return (sample){share, probe_value(line->probe, line_place(line->from, line->to, share))};
}

static root root_between(root_kind kind, sample inside, sample outside) {
    const double part = inside.value / (inside.value - outside.value);
    const double share =
        inside.share + (outside.share - inside.share) * (kind == ROOT && isfinite(part) ? part : 0.5);
    return (root){kind, share, outside.share < inside.share};
}

static bool is_continuous(const line *line, sample a, sample b) {
    const vec3 lower = line_place(line->from, line->to, fmin(a.share, b.share));
    const vec3 upper = line_place(line->from, line->to, fmax(a.share, b.share));
    vec3 low;
    vec3 high;
    for (int axis = 0; axis < 3; axis++) {
        low.at[axis] = fmin(lower.at[axis], upper.at[axis]);
        high.at[axis] = fmax(lower.at[axis], upper.at[axis]);
    }
    return !isnan(b.value) && (!line->probe->may_leap || probe_bounds(line->probe, low, high).flags == 0);
}

static root search_toward_hole(const line *line, sample defined, sample hole, int halvings);

// The gap between the two values closes at a root, however steep, and not at a jump or a pole.
static root close_in(const line *line, sample inside, sample outside, int halvings) {
    double gap = INFINITY;
    for (int count = 0; count < halvings; count++) {
        if (count == ENOUGH_HALVINGS && is_continuous(line, inside, outside))
            return root_between(ROOT, inside, outside);
        gap = count == halvings / 2 ? outside.value - inside.value : gap;
        const sample middle = sample_between(line, inside, outside);
        if (isnan(middle.value) && !line->probe->lattice->is_solid) {
            const root first = search_toward_hole(line, inside, middle, halvings - count - 1);
            return first.kind == ROOT ? first
                                      : search_toward_hole(line, outside, middle, halvings - count - 1);
        }
        *(middle.value < 0 ? &inside : &outside) = middle;
    }
    return root_between(outside.value - inside.value < gap / 2 ? ROOT : LEAP, inside, outside);
}

static root search_toward_hole(const line *line, sample defined, sample hole, int halvings) {
    for (; halvings > ENOUGH_HALVINGS / 2; halvings--) {
        const sample middle = sample_between(line, defined, hole);
        if (isnan(middle.value))
            hole = middle;
        else if ((middle.value < 0) == (defined.value < 0))
            defined = middle;
        else
            return middle.value < 0 ? close_in(line, middle, defined, halvings - 1)
                                    : close_in(line, defined, middle, halvings - 1);
    }
    return (root){.kind = NO_ROOT};
}

root line_find_root(const probe *probe, line_end from, line_end to) {
    const line line = {probe, from, to};
    const sample ends[2] = {{0, from.value}, {1, to.value}};
    const int hole = isnan(to.value) != 0;
    if (!probe->lattice->is_solid && isnan(ends[hole].value))
        return isnan(ends[!hole].value) ? (root){.kind = NO_ROOT}
                                        : search_toward_hole(&line, ends[!hole], ends[hole], MOST_HALVINGS);
    const int inside = to.value < 0;
    if ((from.value < 0) == inside)
        return (root){.kind = NO_ROOT};
    return close_in(&line, ends[inside], ends[!inside], MOST_HALVINGS);
}
