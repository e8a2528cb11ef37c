// A pattern search finds a point inside the surface. The box around it then grows, face by face, for as long
// as the same search finds the inside beyond a face.
#include "scene/implicit/trace.h"

#include "scene/implicit/roots.h"

enum { SIDE = 7, POINTS = SIDE * SIDE * SIDE, MOST_MOVES = 200, MOST_PUSHES = 60, MOST_ROUNDS = 8 };

// What is this many times longer than it is thick counts as endless.
static const double most_slender = 1000;

typedef struct tracer {
    const implicit *implicit;
    box limits;
    double sign; // of f far away; the inside has the other
    box hull;
    vec3 extremes[BOX_FACES]; // the point that touches each face of the hull
} tracer;

static box clipped(box made, const box *limits) {
    for (size_t axis = 0; axis < 3; axis++) {
        const double least = limits->lower.at[axis];
        const double most = limits->upper.at[axis];
        made.lower.at[axis] = fmin(fmax(made.lower.at[axis], least), most);
        made.upper.at[axis] = fmin(fmax(made.upper.at[axis], least), most);
    }
    return made;
}

// Moves `point` to the lowest sample of a small lattice around it, and returns the value there.
static double move_to_lowest(const tracer *t, const box *within, double reach, vec3 *point) {
    const box near = clipped(box_around(*point, vec3_of(reach, reach, reach)), within);
    double axes[3][SIDE];
    double values[POINTS];
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t k = 0; k < SIDE; k++)
            axes[axis][k] = near.lower.at[axis] + box_size(&near).at[axis] * (double)k / (SIDE - 1);
    formula_evaluate_lattice(t->implicit->evaluator, (const double *const[3]){axes[0], axes[1], axes[2]},
                             (size_t[3]){SIDE, SIDE, SIDE}, values);
    double lowest = INFINITY;
    for (size_t k = 0; k < POINTS; k++) {
        if (t->sign * values[k] < lowest) {
            lowest = t->sign * values[k];
            *point = vec3_of(axes[0][k % SIDE], axes[1][k / SIDE % SIDE], axes[2][k / SIDE / SIDE]);
        }
    }
    return lowest;
}

// Walks downhill from `point` until it is inside. The lattice shrinks unless a move went to its rim.
static bool seek_inside(const tracer *t, const box *within, double reach, double finest, vec3 *point) {
    double lowest = INFINITY;
    for (int k = 0; k < MOST_MOVES && reach > finest; k++) {
        const vec3 before = *point;
        const double value = move_to_lowest(t, within, reach, point);
        if (value < 0)
            return true;
        if (!(value < lowest) || vec3_length(vec3_sub(*point, before)) < reach)
            reach /= 2;
        lowest = fmin(lowest, value);
    }
    return false;
}

static void include(tracer *t, vec3 point) {
    box_include(&t->hull, point);
    for (size_t face = 0; face < BOX_FACES; face++)
        if (*box_face(&t->hull, face) == point.at[face / 2])
            t->extremes[face] = point;
}

// The longest way from an inside point to the surface along an axis, to a factor of two.
static double thickness_at(const tracer *t, vec3 point) {
    double longest = 0;
    for (size_t face = 0; face < BOX_FACES; face++) {
        vec3 end = point;
        double way = 1e-18 + 1e-14 * vec3_length(point);
        while (box_holds(&t->limits, end) && t->sign * implicit_value(t->implicit->evaluator, end) < 0) {
            way *= 2;
            end.at[face / 2] = point.at[face / 2] + (face % 2 ? way : -way);
        }
        longest = box_holds(&t->limits, end) ? fmax(longest, way) : longest;
    }
    return longest;
}

// Looks for the inside at least `gap` beyond a face, starting `reach` around the point that touches it.
static bool push(tracer *t, size_t face, double gap, double reach) {
    box beyond = t->limits;
    *box_face(&beyond, face ^ 1) = *box_face(&t->hull, face) + (face % 2 ? gap : -gap);
    vec3 point = t->extremes[face];
    if (box_size(&beyond).at[face / 2] < 0 || !seek_inside(t, &beyond, reach, gap / 16, &point))
        return false;
    include(t, point);
    return true;
}

// The gap doubles while the inside goes on, and halves once it does not. Wide searches then look for other
// lobes.
static bool push_face(tracer *t, size_t face, double thickness) {
    bool has_moved = false;
    double gap = thickness / 4;
    double size = thickness;
    for (int k = 0; k < MOST_PUSHES && gap > size / 200 && size <= most_slender * thickness; k++) {
        const bool is_pushed = push(t, face, gap, 4 * gap);
        gap *= is_pushed ? 2 : 0.5;
        has_moved |= is_pushed;
        size = fmax(vec3_largest(box_size(&t->hull)), thickness);
    }
    return push(t, face, size / 100, size) || push(t, face, size / 2, 4 * size) ||
           push(t, face, 2 * size, 32 * size) || has_moved;
}

bool implicit_trace(const implicit *implicit, const box *limits, box *hull) {
    tracer t = {.implicit = implicit, .limits = *limits};
    t.sign = implicit_value(implicit->evaluator, limits->upper) < 0 ? -1 : 1;
    vec3 seed = box_middle(limits);
    if (!seek_inside(&t, limits, vec3_largest(box_size(limits)) / 2, 1e-18, &seed))
        return false;
    t.hull = box_of_point(seed);
    include(&t, seed);
    const double thickness = thickness_at(&t, seed);
    for (int round = 0; round < MOST_ROUNDS && thickness > 0; round++) {
        bool has_moved = false;
        for (size_t face = 0; face < BOX_FACES; face++)
            has_moved |= push_face(&t, face, thickness);
        const double size = vec3_largest(box_size(&t.hull));
        if (size > most_slender * thickness)
            return false;
        if (!has_moved) {
            const vec3 reach =
                vec3_add(vec3_scale(box_size(&t.hull), 0.5), vec3_scale(vec3_of(1, 1, 1), size / 50));
            *hull = clipped(box_around(box_middle(&t.hull), reach), limits);
            return true;
        }
    }
    return false;
}
