// Turning the grid into numbered vertices and triangles, a strip at a time.
#pragma once

#include "media/mesh/mesh.h"

#include "core/vec3.h"

typedef struct mesh_vertex {
    vec3 position;
    vec3 normal; // of any length
    uint32_t index;
    bool used, numbered;
} mesh_vertex;

// Its corners run anticlockwise, seen from the front.
typedef struct mesh_triangle {
    mesh_vertex *corners[3];
} mesh_triangle;

// Vertices come in the order of their numbers, each before any triangle that uses it. Either may be NULL.
typedef struct mesh_visitor {
    void (*vertex)(void *user, const mesh_vertex *vertex);
    void (*triangle)(void *user, const mesh_triangle *triangle);
    void *user;
} mesh_visitor;

typedef struct mesh_walker mesh_walker;

// Reads the grid twice, to weld it and to count what it makes. It keeps a pointer to `grid`.
wg_status mesh_walker_create(const mesh_grid *grid, mesh_walker **walker, mesh_summary *summary,
                             wg_error *error);
void mesh_walker_destroy(mesh_walker *walker);

// Reads the grid once more.
wg_status mesh_walk(mesh_walker *walker, const mesh_visitor *visitor, wg_error *error);

// Points out of the front, and is as long as twice the area.
static inline vec3 mesh_triangle_normal(const mesh_triangle *triangle) {
    const vec3 origin = triangle->corners[0]->position;
    return vec3_cross(vec3_sub(triangle->corners[1]->position, origin),
                      vec3_sub(triangle->corners[2]->position, origin));
}
