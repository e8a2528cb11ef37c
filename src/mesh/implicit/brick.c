#include "mesh/implicit/brick.h"

bool brick_reserve(brick_builder *b, size_t count) {
    return LIST_RESERVE(b->vertices, count) && LIST_RESERVE(b->mesh.vertices, count) &&
           LIST_RESERVE(b->mesh.triangles, count) && LIST_RESERVE(b->contours, count);
}

uint32_t brick_add_vertex(brick_builder *b, brick_vertex vertex) {
    piece_vertex *added = &b->mesh.vertices.items[b->mesh.vertices.count++];
    *added = (piece_vertex){.number = NO_VERTEX};
    store_floats(lattice_point(b->probe.lattice, vertex.place), added->position);
    b->vertices.items[b->vertices.count] = vertex;
    return (uint32_t)b->vertices.count++;
}

static bool lies_in_plane(int kind, int axis) {
    return kind < ON_CORNER ? axis != kind : kind == ON_CORNER || axis == (kind - ON_FACE) / 4;
}

uint32_t brick_add_shared_vertex(brick_builder *b, brick_vertex vertex, cell_index corner, int kind) {
    shared_vertex shared = {.vertex = brick_add_vertex(b, vertex), .bricks = 1};
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t plane = corner.at[axis];
        if (plane % BRICK == 0 && !lattice_is_wall(b->probe.lattice, plane) && lies_in_plane(kind, axis))
            shared.bricks *= 2;
        shared.key = shared.key * (MAX_LATTICE_SIDE + 1) + plane;
    }
    shared.key = shared.key * VERTEX_KINDS + (uint64_t)kind + 1;
    if (shared.bricks > 1)
        LIST_ADD(b->mesh.shared, shared);
    return shared.vertex;
}

void brick_start(brick_builder *b, cell_index first) {
    for (size_t k = 0; k < b->used_slots.count; k++)
        *b->used_slots.items[k] = SLOT_UNSET;
    b->block = lattice_cube(b->probe.lattice, first, BRICK);
    b->used_slots.count = b->vertices.count = b->contours.count = 0;
    brick_mesh *mesh = &b->mesh;
    mesh->vertices.count = mesh->triangles.count = mesh->shared.count = mesh->open_edges.count = 0;
    mesh->facing = (facing_sums){0};
    mesh->lost_triangles = 0;
    mesh->has_leaps = false;
    mesh->miss.kind = MISSED_NOTHING;
}

bool brick_has_failed(const brick_builder *b) {
    const brick_mesh *mesh = &b->mesh;
    return b->used_slots.failed || b->vertices.failed || b->contours.failed || mesh->vertices.failed ||
           mesh->triangles.failed || mesh->shared.failed || mesh->open_edges.failed;
}

void brick_builder_free(brick_builder *b) {
    probe_destroy(&b->probe);
    free(b->used_slots.items);
    free(b->vertices.items);
    free(b->contours.items);
    brick_mesh_free(&b->mesh);
}

bool brick_mesh_copy(brick_mesh *copy, const brick_mesh *mesh) {
    *copy = (brick_mesh){.facing = mesh->facing,
                         .lost_triangles = mesh->lost_triangles,
                         .has_leaps = mesh->has_leaps,
                         .miss = mesh->miss};
    LIST_APPEND(copy->vertices, mesh->vertices);
    LIST_APPEND(copy->triangles, mesh->triangles);
    LIST_APPEND(copy->shared, mesh->shared);
    LIST_APPEND(copy->open_edges, mesh->open_edges);
    return !copy->vertices.failed && !copy->triangles.failed && !copy->shared.failed &&
           !copy->open_edges.failed;
}

void brick_mesh_flip(brick_mesh *mesh) {
    for (size_t k = 0; k < mesh->vertices.count; k++)
        for (int axis = 0; axis < 3; axis++)
            mesh->vertices.items[k].normal[axis] *= -1;
    for (size_t k = 0; k < mesh->triangles.count; k++) {
        const uint32_t *corners = mesh->triangles.items[k].corners;
        mesh->triangles.items[k] = (piece_triangle){{corners[0], corners[2], corners[1]}};
    }
}

void brick_mesh_trim(brick_mesh *mesh) {
    free(mesh->shared.items);
    free(mesh->open_edges.items);
    *mesh = (brick_mesh){.vertices = mesh->vertices, .triangles = mesh->triangles};
}

void brick_mesh_free(brick_mesh *mesh) {
    brick_mesh_trim(mesh);
    free(mesh->vertices.items);
    free(mesh->triangles.items);
    *mesh = (brick_mesh){0};
}
