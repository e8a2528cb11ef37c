// A triangle mesh that is handed over in pieces, as often as it is asked for, so that it need not fit in
// memory.
#pragma once

#include "core/error.h"
#include "core/vec3.h"

typedef struct piece_vertex {
    float position[3];
    float normal[3];  // of unit length
    uint8_t color[3]; // sRGB
    bool may_twist;   // it may be on the seam of a one-sided sheet. Its normal is then always set
    uint32_t number;  // in the whole mesh, from 0
} piece_vertex;

// Its corners run anticlockwise, seen from the front.
typedef struct piece_triangle {
    uint32_t corners[3];
} piece_triangle;

// Both lists hold indices into `vertices`.
typedef struct mesh_piece {
    const piece_vertex *vertices;
    const uint32_t *fresh; // the vertices that no earlier piece had, in the order of their numbers
    size_t fresh_count;
    const piece_triangle *triangles;
    size_t triangle_count;
} mesh_piece;

enum { WANTS_NORMALS = 1, WANTS_COLORS = 2 };

typedef struct mesh_sink {
    wg_status (*take)(void *user, const mesh_piece *piece, wg_error *error);
    void *user;
    unsigned wants; // what it does not want may be left unset
    const wg_progress *progress;
} mesh_sink;

// For a format that has materials.
typedef struct mesh_material {
    bool is_one_color; // the vertices' colours are all `color`
    uint8_t color[3];  // sRGB
    double opacity;
    bool is_unlit;
} mesh_material;

typedef struct mesh_source {
    wg_status (*walk)(void *self, const mesh_sink *sink, wg_error *error);
    void *self;
    uint64_t vertices, triangles;
    const char *name;  // in UTF-8. It may be NULL, except for GLB
    bool needs_colors; // they were asked for, so a format that can do without them holds them all the same

    // GLB alone reads these.
    bool is_z_up;
    mesh_material material;
    vec3 lower, upper; // exactly the least and greatest coordinates
} mesh_source;

static inline wg_status mesh_check_counts(uint64_t vertices, uint64_t triangles, wg_error *error) {
    if (vertices <= INT32_MAX && triangles <= UINT32_MAX)
        return WG_OK;
    return fail_input(error,
                      "the mesh has more vertices or triangles than a file can number: lower the resolution");
}

static inline vec3 piece_position(const piece_vertex *vertex) {
    return vec3_load_floats(vertex->position);
}

static inline void store_floats(vec3 vector, float out[3]) {
    for (int axis = 0; axis < 3; axis++)
        out[axis] = (float)vector.at[axis];
}

// Points out of the front, and is as long as twice the area.
static inline vec3 triangle_normal(vec3 a, vec3 b, vec3 c) {
    return vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
}

static inline vec3 piece_normal(const piece_vertex *vertices, piece_triangle triangle) {
    return triangle_normal(piece_position(&vertices[triangle.corners[0]]),
                           piece_position(&vertices[triangle.corners[1]]),
                           piece_position(&vertices[triangle.corners[2]]));
}
