#include "mesh/solid/twist.h"

#define NO_LINK UINT32_MAX

// A corner of a triangle at the seam. Its side 0 is the edge that leaves it, and side 1 the one that arrives.
typedef struct fan_corner {
    triangle_corner at;
    double facing;     // the triangle's normal times the vertex's
    uint32_t links[2]; // across each side: twice the index of the corner there, plus its side
    int sign;          // 0 until its fan is traced
} fan_corner;

static void add_corner(twist_finder *f, const mesh_piece *piece, piece_triangle triangle, uint32_t k) {
    const piece_vertex *vertex = &piece->vertices[triangle.corners[k]];
    if (!LIST_RESERVE(f->corners, 1))
        return;
    const uint32_t index = (uint32_t)f->corners.count++;
    const double facing = vec3_dot(piece_normal(piece->vertices, triangle), vec3_load_floats(vertex->normal));
    f->corners.items[index] = (fan_corner){{f->triangles, k}, facing, {NO_LINK, NO_LINK}, 0};
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t neighbour = piece->vertices[triangle.corners[(k + 1 + side) % 3]].number;
        const uint32_t own = 2 * index + side;
        const uint32_t other = key_map_share(&f->sides, (uint64_t)vertex->number << 32 | neighbour, own, 2);
        if (other == own)
            continue;
        f->corners.items[index].links[side] = other;
        f->corners.items[other / 2].links[other % 2] = own;
    }
}

wg_status twist_add(twist_finder *finder, const mesh_piece *piece, wg_error *error) {
    for (size_t n = 0; n < piece->triangle_count; n++, finder->triangles++)
        for (uint32_t k = 0; k < 3; k++)
            if (piece->vertices[piece->triangles[n].corners[k]].may_twist)
                add_corner(finder, piece, piece->triangles[n], k);
    return finder->sides.failed || finder->corners.failed ? fail_memory(error) : WG_OK;
}

// Triangles that face the same way run along their shared edge in opposite directions. `fan` must have room
// for all corners.
static void trace_fan(fan_corner *all, uint32_t first, uint32_t *fan) {
    size_t count = 1;
    double facing = 0;
    fan[0] = first;
    all[first].sign = 1;
    for (size_t k = 0; k < count; k++) {
        const fan_corner *corner = &all[fan[k]];
        facing += corner->sign * corner->facing;
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t link = corner->links[side];
            if (link == NO_LINK || all[link / 2].sign != 0)
                continue;
            all[link / 2].sign = link % 2 == side ? -corner->sign : corner->sign;
            fan[count++] = link / 2;
        }
    }
    for (size_t k = 0; k < count && facing < 0; k++)
        all[fan[k]].sign *= -1;
}

wg_status twist_list_back_corners(twist_finder *finder, corner_list *corners, wg_error *error) {
    fan_corner *all = finder->corners.items;
    uint32_t *fan = calloc(finder->corners.count + 1, sizeof *fan);
    if (!fan)
        return fail_memory(error);
    for (uint32_t k = 0; k < finder->corners.count; k++) {
        if (all[k].sign == 0)
            trace_fan(all, k, fan);
        if (all[k].sign < 0)
            LIST_ADD(*corners, all[k].at);
    }
    free(fan);
    return corners->failed ? fail_memory(error) : WG_OK;
}

void twist_free(twist_finder *finder) {
    key_map_free(&finder->sides);
    free(finder->corners.items);
}
