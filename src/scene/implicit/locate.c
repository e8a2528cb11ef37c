#include "scene/implicit/locate.h"

#include "scene/implicit/roots.h"

#include <float.h>

enum { SIDE = 17, CORNERS = SIDE * SIDE * SIDE, BLOCKS_ACROSS = 4, BLUR_TRIALS = 16, DEEPEST_CUT = 3 * 24 };

// Counts of bounds, for a short formula.
enum { PROOF_EFFORT = 250, BLOCK_EFFORT = 600 };

static int effort(const implicit *implicit, int most) {
    return MAX(most / (int)(1 + formula_get_work(implicit->evaluator).cost / 2000), most / 8);
}

// ---- A coarse lattice ----

typedef struct samples {
    double axes[3][SIDE];
    double values[CORNERS];
} samples;

static void evaluate_samples(const implicit *implicit, samples *taken) {
    const double *const axes[3] = {taken->axes[0], taken->axes[1], taken->axes[2]};
    formula_evaluate_lattice(implicit->evaluator, axes, (size_t[3]){SIDE, SIDE, SIDE}, taken->values);
}

// The inner planes keep off round numbers, where formulas tend to have their poles and their nodes.
static void take_samples(const implicit *implicit, const box *within, samples *taken) {
    for (size_t axis = 0; axis < 3; axis++) {
        const double lower = within->lower.at[axis];
        for (size_t k = 0; k < SIDE; k++) {
            const double shift = k % (SIDE - 1) ? 0.0137 * (double)(axis + 1) : 0;
            taken->axes[axis][k] =
                lower + (within->upper.at[axis] - lower) * ((double)k + shift) / (SIDE - 1);
        }
    }
    evaluate_samples(implicit, taken);
}

static vec3 sample_point(const samples *taken, size_t index) {
    return vec3_of(taken->axes[0][index % SIDE], taken->axes[1][index / SIDE % SIDE],
                   taken->axes[2][index / SIDE / SIDE]);
}

// Three edges start at each corner. False if this one would leave the lattice.
static bool edge_ends(size_t edge, size_t ends[2]) {
    static const size_t strides[3] = {1, SIDE, (size_t)SIDE * SIDE};
    ends[0] = edge / 3;
    ends[1] = ends[0] + strides[edge % 3];
    return ends[0] / strides[edge % 3] % SIDE != SIDE - 1;
}

// True if f is below zero at one end of the edge, and not at the other.
static bool changes_sign(const samples *taken, size_t edge, vec3 *inside, vec3 *outside) {
    size_t ends[2];
    if (!edge_ends(edge, ends))
        return false;
    const size_t low = taken->values[ends[1]] < 0;
    if (!(taken->values[ends[low]] < 0 && taken->values[ends[!low]] >= 0))
        return false;
    *inside = sample_point(taken, ends[low]);
    *outside = sample_point(taken, ends[!low]);
    return true;
}

static sighting scan_samples(const implicit *implicit, const box *within) {
    samples taken;
    take_samples(implicit, within, &taken);
    sighting seen = {.presence = PRESENCE_NONE};
    for (size_t edge = 0; edge < (size_t)3 * CORNERS; edge++) {
        vec3 inside;
        vec3 outside;
        if (!changes_sign(&taken, edge, &inside, &outside))
            continue;
        seen.is_crossing = implicit_crossing(implicit->evaluator, inside, outside, &seen.point);
        seen.presence = seen.is_crossing || implicit->is_solid ? PRESENCE_SURFACE : PRESENCE_BREAKS;
        if (seen.presence == PRESENCE_SURFACE)
            return seen;
    }
    for (size_t k = 0; k < CORNERS && implicit->is_solid; k++)
        if (taken.values[k] < 0)
            return (sighting){PRESENCE_SURFACE, sample_point(&taken, k), false};
    return seen;
}

double implicit_reach(const implicit *implicit, const box *within) {
    samples taken;
    take_samples(implicit, within, &taken);
    double reach = 0;
    for (size_t edge = 0; edge < (size_t)3 * CORNERS; edge++) {
        vec3 ends[2];
        for (size_t k = 0; k < 2 && changes_sign(&taken, edge, &ends[0], &ends[1]); k++)
            reach = fmax(reach, vec3_length(vec3_mul(vec3_sub(ends[k], box_middle(within)), within->scale)));
    }
    return reach;
}

// Next to a root of high order f is tiny too, but not at both ends of an edge.
bool implicit_leaves_floats(const implicit *implicit, vec3 *place) {
    samples taken;
    take_samples(implicit, &implicit->box, &taken);
    for (size_t edge = 0; edge < (size_t)3 * CORNERS; edge++) {
        size_t ends[2];
        if (!edge_ends(edge, ends))
            continue;
        const double first = taken.values[ends[0]];
        const double second = taken.values[ends[1]];
        const double size = fabs(first) + fabs(second);
        *place = sample_point(&taken, ends[0]);
        if ((size > 0 && size < 16 * FLT_MIN) ||
            (fmin(first, second) < -FLT_MAX && fmax(first, second) > FLT_MAX))
            return true;
    }
    return false;
}

static bool is_blurred_at(const implicit *implicit, vec3 point) {
    double gradient[4];
    formula_gradients(implicit->evaluator, point.at, 1, gradient);
    const vec3 size = box_size(&implicit->box);
    const vec3 aside = vec3_mul(vec3_unit(vec3_mul(vec3_load(gradient), size)), vec3_scale(size, 1e-3));
    const double rise = fabs(implicit_value(implicit->evaluator, vec3_add(point, aside)));
    // The point's own rounding is counted apart: the allowance adds a least amount to it, too much for a tiny
    // box.
    double rounding = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        rounding += 2 * FLT_EPSILON * fabs(point.at[axis] * gradient[axis]);
        point.at[axis] = (float)point.at[axis];
    }
    rounding += formula_allowance_at(implicit->evaluator, point.at).output[0];
    return isfinite(rounding) && rise < rounding;
}

bool implicit_is_blurred(const implicit *implicit, vec3 point) {
    samples taken;
    take_samples(implicit, &implicit->box, &taken);
    size_t tried = 0;
    size_t blurred = 0;
    for (size_t k = 0; k < (size_t)3 * CORNERS && tried < BLUR_TRIALS; k++) {
        vec3 inside;
        vec3 outside;
        vec3 root;
        // A stride that shares no factor with the count visits every edge, in a scattered order.
        if (changes_sign(&taken, k * 5623 % ((size_t)3 * CORNERS), &inside, &outside) &&
            implicit_crossing(implicit->evaluator, inside, outside, &root)) {
            tried++;
            blurred += is_blurred_at(implicit, root);
        }
    }
    return 2 * blurred > tried || is_blurred_at(implicit, point);
}

bool implicit_has_cells_near(const implicit *implicit, vec3 point) {
    samples taken;
    const double count = implicit->resolution;
    for (size_t axis = 0; axis < 3; axis++) {
        const double lower = implicit->box.lower.at[axis];
        const double place = round(count * (point.at[axis] - lower) / (implicit->box.upper.at[axis] - lower));
        const double first = fmax(fmin(place - (SIDE - 1) / 2.0, count - (SIDE - 1)), 0);
        for (size_t k = 0; k < SIDE; k++)
            taken.axes[axis][k] = implicit_corner(implicit, axis, (uint32_t)fmin(first + (double)k, count));
    }
    evaluate_samples(implicit, &taken);
    bool has_inside = false;
    bool has_outside = false;
    for (size_t k = 0; k < CORNERS; k++) {
        has_inside |= taken.values[k] < 0;
        has_outside |= taken.values[k] >= 0;
    }
    return has_inside && has_outside;
}

// ---- Cutting a box in halves ----

typedef struct hunt {
    const implicit *implicit;
    vec3 proportions;
    bool wants_point;
    int effort_left;
    sighting best;
} hunt;

static void report(hunt *hunt, sighting seen) {
    if (seen.presence > hunt->best.presence)
        hunt->best = seen;
}

static void cut(const hunt *hunt, const box *whole, box halves[2]) {
    const vec3 size = vec3_div(vec3_sub(whole->upper, whole->lower), hunt->proportions);
    const size_t axis = size.x == vec3_largest(size) ? 0 : size.y == vec3_largest(size) ? 1 : 2;
    halves[0] = halves[1] = *whole;
    halves[0].upper.at[axis] = halves[1].lower.at[axis] = box_middle(whole).at[axis];
}

// The piece is as small as pieces get, and f may still be zero in it.
static sighting judge_leaf(const hunt *hunt, const box *leaf, formula_bounds bounds) {
    const vec3 aside = vec3_mul(vec3_sub(leaf->upper, leaf->lower), vec3_of(2048, 2741, 3571));
    const double size = fmax(-bounds.low, bounds.high);
    const bool is_root = size == 0 || is_dip(hunt->implicit->evaluator, size, box_middle(leaf), aside);
    return (sighting){is_root ? PRESENCE_THREADS : PRESENCE_UNKNOWN, box_middle(leaf), false};
}

// Depth first, and the half with the smaller |f| first. It ends at the first root.
static void descend(hunt *hunt, const box *piece, int depth) {
    const implicit *implicit = hunt->implicit;
    if (hunt->best.presence >= PRESENCE_THREADS)
        return;
    if (hunt->effort_left-- <= 0) {
        report(hunt, (sighting){.presence = PRESENCE_UNKNOWN});
        return;
    }
    const formula_bounds bounds = implicit_bounds(implicit->evaluator, piece);
    if (bounds_are_clear(bounds, implicit->is_solid))
        return;
    if (depth == DEEPEST_CUT) {
        report(hunt, judge_leaf(hunt, piece, bounds));
        return;
    }
    box halves[2];
    cut(hunt, piece, halves);
    const vec3 points[2] = {box_middle(&halves[0]), box_middle(&halves[1])};
    const double values[2] = {implicit_value(implicit->evaluator, points[0]),
                              implicit_value(implicit->evaluator, points[1])};
    const size_t low = values[1] < values[0] || isnan(values[0]);
    sighting seen = {PRESENCE_SURFACE, points[low], false};
    if (values[low] < 0 && values[!low] >= 0 && bounds.flags == 0)
        seen.is_crossing = !hunt->wants_point ||
                           implicit_crossing(implicit->evaluator, points[low], points[!low], &seen.point);
    if (seen.is_crossing || (values[low] < 0 && implicit->is_solid))
        report(hunt, seen);
    const size_t first = fabs(values[1]) < fabs(values[0]) || isnan(values[0]);
    descend(hunt, &halves[first], depth + 1);
    descend(hunt, &halves[!first], depth + 1);
}

presence implicit_glance(const implicit *implicit, const box *within, vec3 proportions) {
    hunt hunt = {implicit, proportions, false, effort(implicit, PROOF_EFFORT), {.presence = PRESENCE_NONE}};
    descend(&hunt, within, 0);
    return hunt.best.presence;
}

// ---- Both together ----

// Lines that pass close by a point of a surface meet that surface. They miss a curve, or a lone point.
static bool is_on_sheet(const implicit *implicit, vec3 point, vec3 size) {
    const vec3 miss = vec3_mul(size, vec3_of(1.1e-5, 1.7e-5, 2.3e-5));
    for (size_t k = 0; k < 6; k++) {
        vec3 way = {0};
        way.at[k % 3] = size.at[k % 3] / 256;
        const vec3 middle = vec3_add(point, vec3_scale(miss, k < 3 ? 1 : -1));
        double share = 0;
        if (implicit_first_root(implicit->evaluator, implicit->is_solid,
                                vec3_sub(middle, vec3_scale(way, 0.5)), way, &share) == ROOT_FOUND)
            return true;
    }
    return false;
}

static box block_of(const box *whole, int index) {
    box block = *whole;
    for (size_t axis = 0; axis < 3; axis++, index /= BLOCKS_ACROSS) {
        const double side = (whole->upper.at[axis] - whole->lower.at[axis]) / BLOCKS_ACROSS;
        block.lower.at[axis] += side * (index % BLOCKS_ACROSS);
        block.upper.at[axis] = block.lower.at[axis] + side;
    }
    return block;
}

// Each block has an effort of its own, so that a pole in one cannot keep the search from the rest.
sighting implicit_locate(const implicit *implicit, const box *within) {
    const vec3 size = vec3_sub(within->upper, within->lower);
    sighting best = scan_samples(implicit, within);
    for (int k = 0; k < BLOCKS_ACROSS * BLOCKS_ACROSS * BLOCKS_ACROSS && best.presence != PRESENCE_SURFACE;
         k++) {
        hunt hunt = {implicit, size, true, effort(implicit, BLOCK_EFFORT), {.presence = PRESENCE_NONE}};
        const box block = block_of(within, k);
        descend(&hunt, &block, 0);
        if (hunt.best.presence == PRESENCE_THREADS && is_on_sheet(implicit, hunt.best.point, size))
            hunt.best.presence = PRESENCE_SURFACE;
        best = hunt.best.presence > best.presence ? hunt.best : best;
    }
    return best;
}
