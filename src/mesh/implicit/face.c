#include "mesh/implicit/face.h"

#include "mesh/implicit/edges.h"
#include "mesh/implicit/root.h"
#include "mesh/implicit/sharp.h"

enum { RIM_HALVINGS = 16 };

cell_index face_corner(const face *face, int k) {
    cell_index corner = face->corner;
    corner.at[(face->axis + 1) % 3] += k % 4 == 1 || k % 4 == 2;
    corner.at[(face->axis + 2) % 3] += k % 4 >= 2;
    return corner;
}

static const brick_vertex *crossing(const brick_builder *b, const face *face, int side) {
    return &b->vertices.items[face->crossings[side]];
}

// Whether going round the face leads inside there. Sides 2 and 3 run against their edges.
static bool enters(const brick_builder *b, const face *face, int side) {
    return crossing(b, face, side)->is_entering == (side < 2);
}

static uint32_t add_face_vertex(brick_builder *b, const face *face, int side, brick_vertex vertex) {
    return brick_add_shared_vertex(b, vertex, face->corner, ON_FACE + 4 * face->axis + side);
}

// ---- Sharp edges ----

static uint32_t find_crease(brick_builder *b, const face *face, int from, int to) {
    const brick_vertex *const ends[2] = {crossing(b, face, from), crossing(b, face, to)};
    if (!may_be_creased(ends[0], ends[1]))
        return NO_VERTEX;
    const bool is_wall = lattice_is_wall(b->probe.lattice, face->corner.at[face->axis]);
    const sharp_search search = {ends, 2, vec3_scale(vec3_add(ends[0]->place, ends[1]->place), 0.5),
                                 is_wall ? face->axis : -1, 2};
    brick_vertex crease;
    if (!sharp_find(&b->probe, &search, &crease))
        return NO_VERTEX;
    for (int k = 0; k < 2; k++)
        if (vec3_length(vec3_sub(crease.place, ends[k]->place)) < 2 * b->gap)
            return NO_VERTEX;
    return add_face_vertex(b, face, from, crease);
}

// ---- Rims, where the surface ends at a hole, a pole or a jump ----

// The root on the line that runs beside a side, `depth` of the way across the face.
static bool find_root_beside(const brick_builder *b, const face *face, int side, double depth, vec3 *place) {
    line_end ends[2];
    for (int k = 0; k < 2; k++) {
        const vec3 near = index_place(face_corner(face, side + k));
        const vec3 far = index_place(face_corner(face, side + 3 - k));
        ends[k] = line_end_at(&b->probe, vec3_add(near, vec3_scale(vec3_sub(far, near), depth)));
    }
    const root found = line_find_root(&b->probe, ends[0], ends[1]);
    if (found.kind != ROOT || found.is_entering != enters(b, face, side))
        return false;
    *place = line_place(ends[0], ends[1], found.share);
    return true;
}

// Follows the contour from a side into the face, by bisection on how far it goes.
static uint32_t find_rim(brick_builder *b, const face *face, int side) {
    const brick_vertex *start = crossing(b, face, side);
    vec3 place = start->place;
    double depth = 0;
    for (int k = 1; k <= RIM_HALVINGS; k++)
        if (find_root_beside(b, face, side, depth + ldexp(1, -k), &place))
            depth += ldexp(1, -k);
    const vec3 gradient = probe_slope(&b->probe, place).gradient;
    for (int step = 1; step <= 2; step++) {
        const int axis = (face->axis + step) % 3;
        place.at[axis] =
            fmin(fmax(place.at[axis], face->corner.at[axis] + b->gap), face->corner.at[axis] + 1 - b->gap);
    }
    brick_vertex rim = vertex_with_normal(place, gradient, start->normal);
    rim.is_true = false;
    return add_face_vertex(b, face, side, rim);
}

// ---- Joining the crossings ----

// The next side in one direction that has a crossing, which may be the same one.
static int next_crossing(const face *face, int side, int way) {
    do
        side = (side + way + 4) % 4;
    while (face->crossings[side] == NO_VERTEX);
    return side;
}

// A segment from where one enters to where one next leaves cuts off an inside corner. If two opposite corners
// are inside and so is the middle, the outside ones are cut off instead.
static int pairing_direction(const brick_builder *b, const face *face) {
    for (int side = 0; side < 4; side++)
        if (face->crossings[side] == NO_VERTEX)
            return 1;
    const vec3 middle =
        vec3_scale(vec3_add(index_place(face->corner), index_place(face_corner(face, 2))), 0.5);
    return probe_value(&b->probe, middle) < 0 ? -1 : 1;
}

static face_contour trace_contour(brick_builder *b, const face *face) {
    const int way = pairing_direction(b, face);
    face_contour contour = {0};
    for (int side = 0; side < 4; side++) {
        const uint32_t vertex = face->crossings[side];
        if (vertex == NO_VERTEX)
            continue;
        const bool is_start = enters(b, face, side);
        const int other = next_crossing(face, side, is_start ? way : -way);
        if (enters(b, face, other) == is_start) {
            const uint32_t rim = find_rim(b, face, side);
            contour.segments[contour.count++] =
                is_start ? (segment){vertex, NO_VERTEX, rim} : (segment){rim, NO_VERTEX, vertex};
        } else if (is_start) {
            contour.segments[contour.count++] =
                (segment){vertex, find_crease(b, face, side, other), face->crossings[other]};
        }
    }
    return contour;
}

face_contour face_find_contour(brick_builder *b, const face *face) {
    int sides[2] = {-1, -1}; // where it leaves, and where it enters
    int count = 0;
    for (int side = 0; side < 4; side++) {
        if (face->crossings[side] != NO_VERTEX) {
            sides[enters(b, face, side)] = side;
            count++;
        }
    }
    if (count == 0)
        return (face_contour){0};
    if (count == 2 && sides[0] >= 0 && sides[1] >= 0 &&
        !may_be_creased(crossing(b, face, sides[0]), crossing(b, face, sides[1])))
        return (face_contour){1, {{face->crossings[sides[1]], NO_VERTEX, face->crossings[sides[0]]}}};
    uint32_t *slot = &brick_slots(b, face->corner)->contours[face->axis];
    if (*slot == SLOT_UNSET) {
        brick_fill_slot(b, slot, FIRST_INDEX + (uint32_t)b->contours.count);
        const face_contour traced = trace_contour(b, face);
        b->contours.items[b->contours.count++] = traced;
    }
    return b->contours.items[*slot - FIRST_INDEX];
}
