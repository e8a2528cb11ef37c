#include "mesh/solid/tube.h"

#include "core/number.h"

typedef struct tube {
    const tube_point *points;
    size_t last;
    bool is_loop;
    double radius;
} tube;

// The directions in which the line reaches a point and leaves it.
typedef struct bend {
    vec3 in, out;
    vec3 axis; // halfway between them
} bend;

static vec3 segment(const tube *line, size_t index) {
    return vec3_sub(line->points[index + 1].at, line->points[index].at);
}

static bend find_bend(const tube *line, size_t index) {
    const size_t final = line->last - 1;
    const vec3 in = vec3_unit(segment(line, index > 0 ? index - 1 : line->is_loop ? final : 0));
    const vec3 out = vec3_unit(segment(line, index <= final ? index : line->is_loop ? 0 : final));
    return (bend){in, out, vec3_unit(vec3_add(in, out))};
}

// Turns a vector that lies across one unit axis by the least that puts it across another.
static vec3 carry(vec3 across, vec3 from, vec3 to) {
    return vec3_sub(across, vec3_scale(vec3_add(from, to), vec3_dot(across, to) / (1 + vec3_dot(from, to))));
}

// From across one bend's axis to across the next, by way of the segment between them.
static vec3 carry_on(vec3 spoke, const bend *from, const bend *to) {
    return carry(carry(spoke, from->axis, from->out), from->out, to->axis);
}

// A spoke that is carried round a loop comes back turned. Each ring must undo its share of that.
static double find_twist(const tube *line, vec3 first) {
    bend at = find_bend(line, 0);
    vec3 spoke = first;
    for (size_t k = 1; k <= line->last; k++) {
        const bend next = find_bend(line, k);
        spoke = carry_on(spoke, &at, &next);
        at = next;
    }
    return atan2(vec3_dot(vec3_cross(spoke, first), at.axis), vec3_dot(spoke, first)) / (double)line->last;
}

// At a corner the ring is a mitre: an ellipse that is longer toward the inside of the bend.
static ring make_ring(const tube *line, size_t index, const bend *at, vec3 spoke) {
    ring made = ring_across(line->points[index].at, at->axis, line->radius, line->points[index].color);
    const vec3 inward = vec3_sub(at->out, at->in);
    const double half_cosine = vec3_dot(at->axis, at->out);
    made.spokes[0] = spoke;
    made.spokes[1] = vec3_cross(at->axis, spoke);
    for (int k = 0; k < 2; k++) {
        const double more = vec3_dot(made.spokes[k], inward) / (4 * half_cosine * (1 + half_cosine));
        made.spokes[k] = vec3_add(made.spokes[k], vec3_scale(inward, more));
    }
    return made;
}

double tube_add(lathe *out, const tube_point *points, size_t count, bool is_loop, double radius) {
    const tube line = {points, count - 1, is_loop, radius};
    bend at = find_bend(&line, 0);
    vec3 spoke = ring_across(points->at, at.axis, radius, points->color).spokes[0];
    const double twist = is_loop ? find_twist(&line, spoke) : 0;
    const ring first = make_ring(&line, 0, &at, spoke);
    if (is_loop)
        lathe_add(out, &first);
    else
        lathe_begin_flat(out, first);
    double folded = 0;
    for (size_t k = 1; k <= line.last; k++) {
        const bend next = find_bend(&line, k);
        const double length = vec3_length(segment(&line, k - 1));
        if (radius * vec3_length(vec3_sub(next.axis, at.axis)) > length * lathe_stretch(out))
            folded += length;
        spoke = vec3_rotate(carry_on(spoke, &at, &next), next.axis, twist);
        at = next;
        const ring here = make_ring(&line, k, &at, spoke);
        if (k < line.last)
            lathe_add(out, &here);
        else if (is_loop)
            lathe_end_loop(out);
        else
            lathe_end_flat(out, here);
    }
    return folded;
}
