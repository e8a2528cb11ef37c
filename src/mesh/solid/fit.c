#include "mesh/solid/fit.h"

#include "core/number.h"

#include <stdlib.h>

mesh_reach *reach_create(double longest_offset) {
    mesh_reach *reach = malloc(sizeof *reach);
    if (!reach)
        return NULL;
    reach->longest_offset = longest_offset > 0 ? longest_offset : 1;
    for (int way = 0; way < 6; way++)
        for (int bin = 0; bin < REACH_BINS; bin++)
            reach->farthest[way][bin] = (reach_entry){-INFINITY, 0};
    return reach;
}

static void keep_farther(reach_entry *best, reach_entry entry) {
    if (entry.point > best->point)
        *best = entry;
}

void reach_add(mesh_reach *reach, vec3 point, vec3 least, vec3 most) {
    const double per_bin = REACH_BINS / (2 * reach->longest_offset);
    for (int axis = 0; axis < 3; axis++) {
        const reach_entry entries[2] = {{-point.at[axis], -least.at[axis]}, {point.at[axis], most.at[axis]}};
        for (int end = 0; end < 2; end++) {
            const double bin = (entries[end].offset + reach->longest_offset) * per_bin;
            keep_farther(&reach->farthest[2 * axis + end][(int)MIN(MAX(bin, 0), REACH_BINS - 1)],
                         entries[end]);
        }
    }
}

void reach_merge(mesh_reach *reach, const mesh_reach *other) {
    for (int way = 0; way < 6; way++)
        for (int bin = 0; bin < REACH_BINS; bin++)
            keep_farther(&reach->farthest[way][bin], other->farthest[way][bin]);
}

// With a weight of 0 the offsets are left out.
static double longest_side(const mesh_reach *reach, double scale, double weight) {
    double sides[3] = {0};
    for (int way = 0; way < 6; way++) {
        double most = -INFINITY;
        for (const reach_entry *each = reach->farthest[way]; each < reach->farthest[way] + REACH_BINS; each++)
            if (each->point > -INFINITY)
                most = MAX(most, scale * each->point + weight * each->offset);
        sides[way / 2] += most;
    }
    return vec3_largest(vec3_load(sides));
}

// The side is convex in the scale, so the secant method closes in from above, and ends on a straight piece.
double reach_find_scale(const mesh_reach *reach, double length) {
    const double bare = longest_side(reach, 1, 0);
    if (!(bare > 0) || longest_side(reach, 0, 1) >= length)
        return 0;
    double scales[2] = {4 * length / bare, 2 * length / bare};
    double excess[2] = {longest_side(reach, scales[0], 1) - length,
                        longest_side(reach, scales[1], 1) - length};
    for (int step = 0; step < 64 && excess[1] > 1e-9 * length && excess[0] > excess[1]; step++) {
        const double next = scales[1] - excess[1] * (scales[0] - scales[1]) / (excess[0] - excess[1]);
        scales[0] = scales[1];
        excess[0] = excess[1];
        scales[1] = next;
        excess[1] = longest_side(reach, next, 1) - length;
    }
    return scales[1];
}
