// One thread's tools for meshing a brick, and the part of the mesh that it has made so far.
#pragma once

#include "media/mesh_source.h"
#include "mesh/implicit/missed.h"

// What a vertex belongs to, at a corner of the lattice: one of the three edges or faces that start there, or
// the corner itself. A face has four kinds, one for each of its sides.
enum { ON_EDGE = 0, ON_CORNER = 3, ON_FACE = 4, VERTEX_KINDS = 16 };

typedef struct brick_vertex {
    vec3 place;
    vec3 normal;      // of unit length, in cells
    bool is_true;     // the normal is the formula's, and no guess
    bool is_entering; // on an edge: f is below zero just beyond it
} brick_vertex;

// A vertex that other bricks make too, with the very same bits.
typedef struct shared_vertex {
    uint64_t key;
    uint32_t vertex, bricks;
} shared_vertex;

typedef struct open_edge {
    uint32_t ends[2];
} open_edge;

#define NO_VERTEX UINT32_MAX

// A directed stretch of the surface across a face, which may turn at a sharp edge.
typedef struct segment {
    uint32_t from, via, to;
} segment;

// Seen from the side that the face's axis points to, the inside is on the right of each segment.
typedef struct face_contour {
    uint32_t count;
    segment segments[4];
} face_contour;

// Sums, in cells, that tell which way a mesh faces.
typedef struct facing_sums {
    double volume; // six times that of the cones from the lattice's first corner
    vec3 area;     // twice
    vec3 places;   // of the loops' first corners
    uint64_t loops;
} facing_sums;

// What a brick comes to.
typedef struct brick_mesh {
    LIST(piece_vertex) vertices;
    LIST(piece_triangle) triangles;
    LIST(shared_vertex) shared; // in the order of their vertices
    LIST(open_edge) open_edges; // at walls and rims; any that is listed twice is closed after all
    facing_sums facing;
    uint64_t lost_triangles;
    bool has_leaps;
    miss miss;
} brick_mesh;

// Slots hold an index plus FIRST_INDEX, or one of these.
enum { SLOT_UNSET, SLOT_EMPTY, FIRST_INDEX };

// What has been worked out for a corner of the lattice.
typedef struct corner_slots {
    uint32_t vertices[4]; // of its edges, and its own
    uint32_t contours[3]; // of its faces, where they took some work
} corner_slots;

typedef struct brick_builder {
    probe probe;
    double gap; // in cells: the least distance between vertices, which floats can still tell apart
    cell_block block;
    leaf_run run;
    corner_slots slots[BRICK + 1][BRICK + 1][BRICK + 1];
    LIST(uint32_t *) used_slots;
    LIST(brick_vertex) vertices; // in step with the mesh's
    LIST(face_contour) contours;
    brick_mesh mesh;
} brick_builder;

static inline corner_slots *brick_slots(brick_builder *b, cell_index corner) {
    const uint32_t *first = b->block.first.at;
    return &b->slots[corner.at[2] - first[2]][corner.at[1] - first[1]][corner.at[0] - first[0]];
}

static inline void brick_fill_slot(brick_builder *b, uint32_t *slot, uint32_t value) {
    *slot = value;
    LIST_ADD(b->used_slots, slot);
}

// Makes room for so many more vertices, triangles and contours. Adding them afterwards cannot fail.
bool brick_reserve(brick_builder *b, size_t count);

uint32_t brick_add_vertex(brick_builder *b, brick_vertex vertex);

// For one that neighbouring cells have too.
uint32_t brick_add_shared_vertex(brick_builder *b, brick_vertex vertex, cell_index corner, int kind);

// Empties the lists and the slots for another brick, and keeps their memory.
void brick_start(brick_builder *b, cell_index first);

bool brick_has_failed(const brick_builder *b);

// Frees what it holds, with its probe.
void brick_builder_free(brick_builder *b);

// The copy takes no more memory than it needs. False if that runs out; free it even then.
bool brick_mesh_copy(brick_mesh *copy, const brick_mesh *mesh);

// Turns each triangle and normal to face the other way.
void brick_mesh_flip(brick_mesh *mesh);

// Frees all but the vertices and triangles.
void brick_mesh_trim(brick_mesh *mesh);
void brick_mesh_free(brick_mesh *mesh);
