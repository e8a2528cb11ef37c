#include "mesh/grid/bisect.h"

#include <float.h>

// As shares of the box: a move too small to matter, one after which only rounding makes a larger one, and one
// that no bounded wiggle makes.
#define SETTLED 2e-7
#define NEARLY_SETTLED 1e-4
#define FAR_AWAY 2

enum { MOST_STEPS = 32 };

static vec3 point_at(const grid_line *line, double share) {
    return line->grid->point(line->grid->user, uv_between(line->from, line->to, share));
}

static double distance(const grid_line *line, vec3 a, vec3 b) {
    return vec3_length(vec3_div(vec3_sub(a, b), line->size));
}

// The least share of the line by which doubles can move along it.
static double finest_share(const grid_line *line) {
    const bool is_along_u = line->from.u != line->to.u;
    const double from = is_along_u ? line->from.u : line->from.v;
    const double to = is_along_u ? line->to.u : line->to.v;
    return from == to ? 1 : DBL_EPSILON * fmax(fmax(fabs(from), fabs(to)) / fabs(to - from), 1);
}

static limit finite_limit(const grid_line *line, double share, vec3 point) {
    const bool has_overflowed = !(vec3_length(point) < FLT_MAX / 2);
    return (limit){has_overflowed ? LIMIT_INFINITE : LIMIT_FINITE, point,
                   uv_between(line->from, line->to, share)};
}

// Closes in on `target`, which is defined and within `doubt` of where the surface ends, by quartering the way
// that is left. It stops once the point has settled: nearer to a hole such as that of (1 - cos x) / x^2,
// rounding is all that remains.
static limit approach(const grid_line *line, double start, double target, double doubt) {
    const vec3 first = point_at(line, start);
    const vec3 last = point_at(line, target);
    double moves[MOST_STEPS];
    int count = 0;
    vec3 point = first;
    double share = start;
    for (double left = (start - target) / 4; fabs(left) > 16 * doubt && count < MOST_STEPS; left /= 4) {
        const vec3 next = point_at(line, target + left);
        if (is_hole(next))
            continue;
        moves[count++] = distance(line, point, next);
        const double before = count > 1 ? moves[count - 2] : INFINITY;
        if (before < NEARLY_SETTLED && moves[count - 1] > before)
            return finite_limit(line, target, point);
        point = next;
        share = target + left;
        if (before + moves[count - 1] < SETTLED)
            return finite_limit(line, target, distance(line, point, last) < 4 * SETTLED ? last : point);
    }
    if (count < 4 || moves[count - 1] < moves[count / 2 - 1] / 2)
        return finite_limit(line, target, last);
    return (limit){distance(line, first, point) > FAR_AWAY ? LIMIT_INFINITE : LIMIT_NONE, point,
                   uv_between(line->from, line->to, share)};
}

limit line_find_rim(const grid_line *line, double defined, double hole) {
    const double start = defined;
    const double finest = finest_share(line);
    while (fabs(hole - defined) > finest) {
        const double middle = (defined + hole) / 2;
        *(is_hole(point_at(line, middle)) ? &hole : &defined) = middle;
    }
    return approach(line, start, defined, finest);
}

// Halves a stretch that crosses a wall until it is short. False if it stays long, because it holds a jump.
static bool close_in_on_wall(const grid_line *line, int wall, vec3 ends[2], double shares[2]) {
    while (distance(line, ends[0], ends[1]) > NEARLY_SETTLED) {
        if (shares[1] - shares[0] <= DBL_EPSILON)
            return distance(line, ends[0], ends[1]) < LEAST_BEND;
        const double middle = (shares[0] + shares[1]) / 2;
        const vec3 point = point_at(line, middle);
        if (is_hole(point))
            break;
        const bool is_beyond = wall_excess(&line->grid->walls, wall, point) > 0;
        ends[is_beyond] = point;
        shares[is_beyond] = middle;
    }
    return true;
}

vec3 line_find_wall(const grid_line *line, int wall, vec3 inner, vec3 outer, double *share) {
    const wall_set *walls = &line->grid->walls;
    vec3 ends[2] = {inner, outer};
    double shares[2] = {0, 1};
    const bool is_traced = line->grid->point && close_in_on_wall(line, wall, ends, shares);
    const vec3 from = is_traced ? ends[0] : inner;
    const vec3 to = is_traced ? ends[1] : outer;
    const double short_by = fmax(-wall_excess(walls, wall, from), 0);
    const double rest = short_by / (short_by + wall_excess(walls, wall, to));
    *share = is_traced ? shares[0] + (shares[1] - shares[0]) * rest : rest;
    vec3 found = vec3_add(from, vec3_scale(vec3_sub(to, from), rest));
    found.at[wall / 2] = walls->at[wall];
    return found;
}

// Five evenly spaced points.
typedef struct stretch {
    double start, step;
    vec3 points[5];
} stretch;

// The middle of the three points that bend most; 0 if none bend enough to matter.
static int sharpest_bend(const grid_line *line, const stretch *at) {
    int sharpest = 0;
    double most = LEAST_BEND / 4;
    for (int k = 1; k <= 3; k++) {
        const double bend =
            distance(line, vec3_add(at->points[k - 1], at->points[k + 1]), vec3_scale(at->points[k], 2));
        if (bend > most) {
            most = bend;
            sharpest = k;
        }
    }
    return sharpest;
}

static bool break_at_hole(const grid_line *line, double hole, limit ends[2]) {
    ends[0] = line_find_rim(line, 0, hole);
    ends[1] = line_find_rim(line, 1, hole);
    return true;
}

// Where a surface is continuous, its bends die away as one looks closer, however steep it is.
bool line_find_break(const grid_line *line, vec3 first, vec3 last, limit ends[2]) {
    const double finest = finest_share(line);
    stretch at = {0, 0.25, {first, first, point_at(line, 0.5), last, last}};
    while (at.step > finest) {
        at.points[1] = point_at(line, at.start + at.step);
        at.points[3] = point_at(line, at.start + 3 * at.step);
        for (int k = 1; k <= 3; k++)
            if (is_hole(at.points[k]))
                return break_at_hole(line, at.start + k * at.step, ends);
        const int k = sharpest_bend(line, &at);
        if (k == 0)
            return false;
        const vec3 *kept = &at.points[k - 1];
        at = (stretch){
            at.start + (k - 1) * at.step, at.step / 2, {kept[0], kept[0], kept[1], kept[2], kept[2]}};
    }
    ends[0] = approach(line, 0, at.start, 4 * at.step);
    ends[1] = approach(line, 1, at.start + 4 * at.step, 4 * at.step);
    return ends[0].kind == LIMIT_INFINITE || ends[1].kind == LIMIT_INFINITE;
}
