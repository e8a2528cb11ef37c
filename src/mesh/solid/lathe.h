// Round bodies. Each is a row of rings that runs from one pole to another or in a loop, and so is closed and
// wound outward.
#pragma once

#include "media/mesh_source.h"
#include "mesh/solid/fit.h"

enum { MAX_RING_SIDES = 48 };

// Its vertices lie at scale × centre + shift + cos a × spokes[0] + sin a × spokes[1].
typedef struct ring {
    vec3 centre, shift;
    vec3 spokes[2];
    vec3 axis;   // along spokes[0] × spokes[1], and of unit length. The body advances this way
    double tilt; // the angle by which normals lean toward the axis
    bool is_pole;
    uint8_t color[3];
} ring;

typedef struct lathe_desc {
    uint32_t sides; // even
    double scale;
    bool scales_width;     // shifts and spokes are multiplied too
    bool has_hard_edges;   // the two sides of a crease have vertices of their own
    const mesh_sink *sink; // with NULL, it only counts
    mesh_reach *reach;     // if not NULL, it gets the vertices
} lathe_desc;

typedef struct lathe {
    lathe_desc desc;
    wg_status status; // of the sink so far
    wg_error *error;
    uint64_t vertices, triangles;

    double circle[MAX_RING_SIDES][2];
    piece_vertex rings[3 * MAX_RING_SIDES]; // the body's first, and its latest two
    uint32_t latest;                        // where that one starts
    bool is_begun, was_pole;
} lathe;

void lathe_start(lathe *self, const lathe_desc *desc, wg_error *error);

// What the centres are multiplied by, for every unit of a ring's spokes.
static inline double lathe_stretch(const lathe *self) {
    return self->desc.scales_width ? 1 : self->desc.scale;
}

// The axis is of unit length.
ring ring_across(vec3 centre, vec3 axis, double radius, const uint8_t color[3]);

void lathe_add(lathe *self, const ring *next);

// A ring at which the outline turns sharply, from the ring's own tilt to the next.
void lathe_add_crease(lathe *self, ring next, double next_tilt);

// These begin a body with a flat cap, and end it with one.
void lathe_begin_flat(lathe *self, ring first);
void lathe_end_flat(lathe *self, ring last);

// Ends a body by joining its latest ring to its first.
void lathe_end_loop(lathe *self);

void lathe_add_ball(lathe *self, vec3 centre, double radius, const uint8_t color[3]);

// The radius is the shaft's. An arrow that is too short for its head is made thinner.
void lathe_add_arrow(lathe *self, vec3 tail, vec3 tip, double radius, const uint8_t color[3]);
