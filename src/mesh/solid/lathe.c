#include "mesh/solid/lathe.h"

#include "core/number.h"

// An arrow's head, in radii of its shaft.
#define HEAD_RADIUS 2.5
#define HEAD_LENGTH 7.0

void lathe_start(lathe *self, const lathe_desc *desc, wg_error *error) {
    *self = (lathe){.desc = *desc, .error = error};
    for (uint32_t k = 0; k < desc->sides; k++) {
        self->circle[k][0] = cos(2 * M_PI * k / desc->sides);
        self->circle[k][1] = sin(2 * M_PI * k / desc->sides);
    }
}

ring ring_across(vec3 centre, vec3 axis, double radius, const uint8_t color[3]) {
    const vec3 spoke = vec3_unit(vec3_cross(axis, fabs(axis.z) < 0.9 ? vec3_of(0, 0, 1) : vec3_of(1, 0, 0)));
    return (ring){.centre = centre,
                  .spokes = {vec3_scale(spoke, radius), vec3_scale(vec3_cross(axis, spoke), radius)},
                  .axis = axis,
                  .color = {color[0], color[1], color[2]}};
}

static void place_vertices(lathe *self, const ring *at, uint32_t count, piece_vertex *out) {
    const lathe_desc *desc = &self->desc;
    const vec3 lean = vec3_scale(at->axis, sin(at->tilt));
    const double upright = at->is_pole ? 0 : cos(at->tilt);
    for (uint32_t k = 0; k < count; k++) {
        const vec3 spoke = vec3_add(vec3_scale(at->spokes[0], self->circle[k][0]),
                                    vec3_scale(at->spokes[1], self->circle[k][1]));
        const vec3 whole = at->is_pole ? at->shift : vec3_add(at->shift, spoke);
        const vec3 point = desc->scales_width ? vec3_add(at->centre, whole) : at->centre;
        const vec3 offset = desc->scales_width ? vec3_of(0, 0, 0) : whole;
        if (desc->reach)
            reach_add(desc->reach, point, offset, offset);
        store_floats(vec3_add(vec3_scale(point, desc->scale), offset), out[k].position);
        store_floats(vec3_unit(vec3_add(vec3_scale(vec3_unit(spoke), upright), lean)), out[k].normal);
        memcpy(out[k].color, at->color, sizeof at->color);
        out[k].number = (uint32_t)self->vertices + k;
    }
}

static size_t join_rings(const lathe *self, uint32_t next, bool is_pole, piece_triangle *triangles) {
    size_t count = 0;
    for (uint32_t k = 0; k < self->desc.sides; k++) {
        const uint32_t after = (k + 1) % self->desc.sides;
        const uint32_t old[2] = {self->latest + (self->was_pole ? 0 : k),
                                 self->latest + (self->was_pole ? 0 : after)};
        const uint32_t new[2] = {next + (is_pole ? 0 : k), next + (is_pole ? 0 : after)};
        if (!self->was_pole)
            triangles[count++] = (piece_triangle){{old[0], old[1], new[1]}};
        if (!is_pole)
            triangles[count++] = (piece_triangle){{old[0], new[1], new[0]}};
    }
    return count;
}

// Hands out the ring that starts at `next`, and the band that leads to it.
static void hand_out(lathe *self, uint32_t next, uint32_t fresh_count, bool is_pole, bool is_joined) {
    uint32_t fresh[MAX_RING_SIDES];
    piece_triangle triangles[2 * MAX_RING_SIDES];
    for (uint32_t k = 0; k < fresh_count; k++)
        fresh[k] = next + k;
    const mesh_piece piece = {self->rings, fresh, fresh_count, triangles,
                              is_joined ? join_rings(self, next, is_pole, triangles) : 0};
    const mesh_sink *sink = self->desc.sink;
    if (sink && self->status == WG_OK)
        self->status = sink->take(sink->user, &piece, self->error);
    self->vertices += fresh_count;
    self->triangles += piece.triangle_count;
    self->latest = next;
    self->was_pole = is_pole;
}

static void add_ring(lathe *self, const ring *at, bool is_joined) {
    const uint32_t next = !self->is_begun ? 0 : MAX_RING_SIDES * (self->latest == MAX_RING_SIDES ? 2 : 1);
    const uint32_t count = at->is_pole ? 1 : self->desc.sides;
    if (self->desc.sink || self->desc.reach)
        place_vertices(self, at, count, self->rings + next);
    hand_out(self, next, count, at->is_pole, is_joined);
    self->is_begun = !(self->is_begun && at->is_pole);
}

void lathe_add(lathe *self, const ring *next) {
    add_ring(self, next, self->is_begun);
}

void lathe_add_crease(lathe *self, ring next, double next_tilt) {
    if (self->desc.has_hard_edges)
        lathe_add(self, &next);
    next.tilt = self->desc.has_hard_edges ? next_tilt : (next.tilt + next_tilt) / 2;
    add_ring(self, &next, !self->desc.has_hard_edges);
}

static void add_pole(lathe *self, ring at, double tilt) {
    at.is_pole = true;
    at.tilt = tilt;
    lathe_add(self, &at);
}

void lathe_begin_flat(lathe *self, ring first) {
    add_pole(self, first, -M_PI_2);
    first.tilt = -M_PI_2;
    lathe_add_crease(self, first, 0);
}

void lathe_end_flat(lathe *self, ring last) {
    lathe_add_crease(self, last, M_PI_2);
    add_pole(self, last, M_PI_2);
}

void lathe_end_loop(lathe *self) {
    hand_out(self, 0, 0, false, true);
    self->is_begun = false;
}

void lathe_add_ball(lathe *self, vec3 centre, double radius, const uint8_t color[3]) {
    const uint32_t steps = self->desc.sides / 2;
    for (uint32_t k = 0; k <= steps; k++) {
        const double latitude = M_PI * k / steps - M_PI_2;
        const bool is_pole = k == 0 || k == steps;
        ring at = ring_across(centre, vec3_of(0, 0, 1), radius * (is_pole ? 1 : cos(latitude)), color);
        at.shift.z = radius * sin(latitude);
        at.tilt = latitude;
        at.is_pole = is_pole;
        lathe_add(self, &at);
    }
}

void lathe_add_arrow(lathe *self, vec3 tail, vec3 tip, double radius, const uint8_t color[3]) {
    const vec3 axis = vec3_unit(vec3_sub(tip, tail));
    radius = fmin(radius, vec3_length(vec3_sub(tip, tail)) * lathe_stretch(self) / (1.5 * HEAD_LENGTH));
    const vec3 neck = vec3_sub(tip, vec3_scale(axis, HEAD_LENGTH * radius / lathe_stretch(self)));
    lathe_begin_flat(self, ring_across(tail, axis, radius, color));
    lathe_add_crease(self, ring_across(neck, axis, radius, color), -M_PI_2);
    ring brim = ring_across(neck, axis, HEAD_RADIUS * radius, color);
    brim.tilt = -M_PI_2;
    lathe_add_crease(self, brim, atan(HEAD_RADIUS / HEAD_LENGTH));
    add_pole(self, ring_across(tip, axis, radius, color), M_PI_2);
}
