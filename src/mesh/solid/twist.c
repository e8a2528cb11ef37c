#include "mesh/solid/twist.h"

#define NO_LINK UINT32_MAX

// A corner of a triangle at the seam. Its side 0 is the edge that leaves it, and side 1 the one that arrives.
typedef struct fan_corner {
    triangle_corner at;
    double facing;     // the triangle's normal times the vertex's
    uint32_t links[2]; // across each side: twice the index of the corner there, plus its side
    int sign;          // 0 until its fan is traced
} fan_corner;

typedef struct fan_finder {
    key_map seam, sides;
    uint32_t triangles;
    LIST(fan_corner) corners;
    LIST(uint32_t) fan;
} fan_finder;

static void add_corner(fan_finder *f, const mesh_piece *piece, piece_triangle triangle, uint32_t k) {
    const piece_vertex *vertex = &piece->vertices[triangle.corners[k]];
    if (!key_map_has(&f->seam, (uint64_t)vertex->number + 1) || !LIST_RESERVE(f->corners, 1))
        return;
    const uint32_t index = (uint32_t)f->corners.count++;
    const double facing = vec3_dot(piece_normal(piece->vertices, triangle), load_floats(vertex->normal));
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

static wg_status take_piece(void *user, const mesh_piece *piece, wg_error *error) {
    fan_finder *f = user;
    for (size_t n = 0; n < piece->triangle_count; n++, f->triangles++)
        for (uint32_t k = 0; k < 3; k++)
            add_corner(f, piece, piece->triangles[n], k);
    return f->seam.failed || f->sides.failed || f->corners.failed ? fail_memory(error) : WG_OK;
}

// Triangles that face the same way run along their shared edge in opposite directions. `fan` must have room
// for all corners.
static void trace_fan(fan_finder *f, uint32_t first) {
    fan_corner *all = f->corners.items;
    uint32_t *fan = f->fan.items;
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

static wg_status list_back_corners(fan_finder *f, corner_list *corners, wg_error *error) {
    if (!LIST_RESERVE(f->fan, f->corners.count))
        return fail_memory(error);
    for (uint32_t k = 0; k < f->corners.count; k++) {
        if (f->corners.items[k].sign == 0)
            trace_fan(f, k);
        if (f->corners.items[k].sign < 0)
            LIST_ADD(*corners, f->corners.items[k].at);
    }
    return corners->failed ? fail_memory(error) : WG_OK;
}

wg_status twist_find_back_corners(const mesh_source *sheet, const edge_census *census,
                                  const wg_progress *progress, corner_list *corners, wg_error *error) {
    if (census->twisted.count == 0)
        return WG_OK;
    fan_finder f = {0};
    for (size_t k = 0; k < census->twisted.count; k++) {
        key_map_keep(&f.seam, (uint64_t)census->twisted.items[k].from + 1, 0);
        key_map_keep(&f.seam, (uint64_t)census->twisted.items[k].to + 1, 0);
    }
    wg_status status = sheet->walk(sheet->self, &(mesh_sink){take_piece, &f, WANTS_NORMALS, progress}, error);
    if (status == WG_OK)
        status = list_back_corners(&f, corners, error);
    key_map_free(&f.seam);
    key_map_free(&f.sides);
    free(f.corners.items);
    free(f.fan.items);
    return status;
}
