#include "mesh/implicit/cells.h"

#include "mesh/implicit/face.h"
#include "mesh/implicit/polygon.h"

// More vertices or triangles than one cell can make, with a cap on every face.
enum { CELL_ROOM = 256 };

typedef struct link {
    segment path;
    unsigned face; // as a bit
} link;

// Stretches of loops, in no order.
typedef struct link_set {
    size_t count;
    link links[24];
} link_set;

static segment reversed(segment path) {
    return (segment){path.to, path.via, path.from};
}

// ---- From links to loops ----

// Takes out the link that starts at this vertex.
static bool take_link(link_set *set, uint32_t vertex, link *taken) {
    for (size_t k = 0; k < set->count; k++) {
        if (set->links[k].path.from == vertex) {
            *taken = set->links[k];
            set->links[k] = set->links[--set->count];
            return true;
        }
    }
    return false;
}

// A vertex that no link leads to, which is on a rim; or else any.
static uint32_t choose_start(const link_set *set) {
    for (size_t k = 0; k < set->count; k++) {
        size_t before = 0;
        while (before < set->count && set->links[before].path.to != set->links[k].path.from)
            before++;
        if (before == set->count)
            return set->links[k].path.from;
    }
    return set->links[0].path.from;
}

// A chain from rim to rim is closed by an edge that stays open.
static void fill_loops(brick_builder *b, link_set *set, cell_index cell, bool is_cap) {
    loop found;
    found.cell = cell;
    found.is_cap = is_cap;
    while (set->count > 0) {
        const uint32_t start = choose_start(set);
        link next = {.path.to = start};
        found.count = 0;
        for (unsigned before = 0; take_link(set, next.path.to, &next); before = next.face) {
            found.corners[found.count++] = (loop_corner){next.path.from, before | next.face, false};
            if (next.path.via != NO_VERTEX)
                found.corners[found.count++] = (loop_corner){next.path.via, next.face, !is_cap};
        }
        if (next.path.to == start) {
            found.corners[0].faces |= next.face;
        } else {
            found.corners[found.count++] = (loop_corner){next.path.to, next.face, false};
            LIST_ADD(b->mesh.open_edges, (open_edge){{next.path.to, start}});
        }
        loop_fill(b, &found);
    }
}

// ---- Walls ----

static bool is_inside(const brick_builder *b, cell_index corner) {
    const uint32_t *first = b->run.block.first.at;
    return b->run.inside[corner.at[2] - first[2]][corner.at[1] - first[1]] >> (corner.at[0] - first[0]) & 1;
}

static uint32_t corner_vertex(brick_builder *b, cell_index corner) {
    uint32_t *slot = &brick_slots(b, corner)->vertices[ON_CORNER];
    if (*slot == SLOT_UNSET) {
        const vec3 outward = lattice_wall_normal(b->probe.lattice, index_place(corner));
        const brick_vertex vertex = {.place = index_place(corner), .normal = vec3_unit(outward)};
        brick_fill_slot(b, slot, FIRST_INDEX + brick_add_shared_vertex(b, vertex, corner, ON_CORNER));
    }
    return *slot - FIRST_INDEX;
}

// The part of a face that is inside a solid is bounded by parts of its sides, and by its contour.
static void add_cap(brick_builder *b, cell_index cell, const face *face, const face_contour *contour,
                    bool is_upper) {
    link_set set = {0};
    for (int side = 0; side < 4; side++) {
        uint32_t ends[2];
        for (int k = 0; k < 2; k++) {
            const cell_index corner = face_corner(face, side + k);
            ends[k] = is_inside(b, corner) ? corner_vertex(b, corner) : face->crossings[side];
        }
        if (ends[0] != NO_VERTEX && ends[1] != NO_VERTEX)
            set.links[set.count++].path = (segment){ends[0], NO_VERTEX, ends[1]};
    }
    for (uint32_t k = 0; k < contour->count; k++)
        set.links[set.count++].path = reversed(contour->segments[k]);
    for (size_t k = 0; k < set.count && !is_upper; k++)
        set.links[k].path = reversed(set.links[k].path);
    fill_loops(b, &set, cell, true);
}

static void leave_open(brick_builder *b, const face_contour *contour) {
    for (const segment *path = contour->segments; path < contour->segments + contour->count; path++) {
        if (path->via != NO_VERTEX)
            LIST_ADD(b->mesh.open_edges, (open_edge){{path->from, path->via}});
        LIST_ADD(b->mesh.open_edges,
                 (open_edge){{path->via != NO_VERTEX ? path->via : path->from, path->to}});
    }
}

// ---- Cells ----

static uint32_t edge_vertex(const corner_slots *corner, int axis) {
    return corner->vertices[axis] >= FIRST_INDEX ? corner->vertices[axis] - FIRST_INDEX : NO_VERTEX;
}

static face load_face(brick_builder *b, cell_index corner, int axis) {
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    const corner_slots *own = brick_slots(b, corner);
    return (face){corner,
                  axis,
                  {edge_vertex(own, first), edge_vertex(brick_slots(b, index_step(corner, first)), second),
                   edge_vertex(brick_slots(b, index_step(corner, second)), first), edge_vertex(own, second)}};
}

static void add_cell(brick_builder *b, cell_index cell) {
    const cell_lattice *lattice = b->probe.lattice;
    link_set set;
    set.count = 0;
#pragma GCC unroll 6
    for (int k = 0; k < 6; k++) {
        const int axis = k / 2;
        const bool is_upper = k % 2;
        const face face = load_face(b, is_upper ? index_step(cell, axis) : cell, axis);
        const face_contour contour = face_find_contour(b, &face);
        for (uint32_t n = 0; n < contour.count; n++)
            set.links[set.count++] =
                (link){is_upper ? contour.segments[n] : reversed(contour.segments[n]), 1U << k};
        if (!lattice_is_wall(lattice, face.corner.at[axis]))
            continue;
        if (lattice->is_solid)
            add_cap(b, cell, &face, &contour, is_upper);
        else
            leave_open(b, &contour);
    }
    fill_loops(b, &set, cell, false);
}

// A bit for each cell of a row that lies against a wall with a corner inside the solid.
static uint64_t capped_cells(const brick_builder *b, uint32_t y, uint32_t z) {
    const uint32_t last = b->probe.lattice->side - 1;
    const uint32_t width = b->run.size[0];
    const cell_index first = run_index(&b->run, 0, y, z);
    const uint64_t inside =
        b->probe.lattice->is_solid ? b->run.inside[z][y] & ((UINT64_C(1) << width) - 1) : 0;
    if (first.at[1] == 0 || first.at[1] == last || first.at[2] == 0 || first.at[2] == last)
        return inside;
    return inside & ((uint64_t)(first.at[0] == 0) | (uint64_t)(first.at[0] + width > last) << (width - 1));
}

void cells_add_triangles(brick_builder *b) {
    for (uint32_t z = 0; z < b->run.size[2]; z++)
        for (uint32_t y = 0; y < b->run.size[1]; y++)
            for (uint64_t bits = run_mixed_cells(&b->run, y, z) | capped_cells(b, y, z);
                 bits && brick_reserve(b, CELL_ROOM);)
                add_cell(b, run_index(&b->run, take_bit(&bits), y, z));
}
