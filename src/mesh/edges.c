#include "mesh/edges.h"

#include "core/number.h"

enum { RECENT_BITS = 15 };

// The same in both directions. It is 0 in an empty slot.
static uint64_t edge_key(mesh_edge edge) {
    return (uint64_t)MIN(edge.from, edge.to) << 32 | MAX(edge.from, edge.to);
}

static void add_waiting(edge_census *census, mesh_edge edge) {
    key_map_share(&census->waiting, edge_key(edge), edge.triangle << 1 | (edge.from > edge.to), 2);
}

static void add_edge(edge_census *census, mesh_edge edge) {
    mesh_edge *slot = &census->recent[edge_key(edge) * 0x9E3779B97F4A7C15U >> (64 - RECENT_BITS)];
    if (slot->from == edge.to && slot->to == edge.from) {
        *slot = (mesh_edge){0};
        return;
    }
    if (slot->from != slot->to)
        add_waiting(census, *slot);
    *slot = edge;
}

wg_status census_add(edge_census *census, const mesh_piece *piece, wg_error *error) {
    if (!census->recent)
        census->recent = calloc(1 << RECENT_BITS, sizeof *census->recent);
    if (!census->recent)
        return fail_memory(error);
    for (size_t n = 0; n < piece->triangle_count; n++, census->triangles++) {
        uint32_t numbers[3];
        for (int k = 0; k < 3; k++)
            numbers[k] = piece->vertices[piece->triangles[n].corners[k]].number;
        for (int k = 0; k < 3; k++)
            add_edge(census, (mesh_edge){numbers[k], numbers[(k + 1) % 3], census->triangles});
    }
    return WG_OK;
}

static int compare_edges(const void *a, const void *b) {
    const mesh_edge *first = a;
    const mesh_edge *second = b;
    if (first->triangle != second->triangle)
        return first->triangle < second->triangle ? -1 : 1;
    return first->from < second->from ? -1 : 1;
}

wg_status census_finish(edge_census *census, wg_error *error) {
    for (size_t k = 0; census->recent && k < 1 << RECENT_BITS; k++)
        if (census->recent[k].from != census->recent[k].to)
            add_waiting(census, census->recent[k]);
    for (size_t k = 0; k < census->waiting.capacity; k++) {
        const key_entry *entry = &census->waiting.slots[k];
        const uint32_t ends[2] = {(uint32_t)(entry->key >> 32), (uint32_t)entry->key};
        if (entry->key != 0)
            LIST_ADD(census->open,
                     (mesh_edge){ends[entry->value & 1], ends[~entry->value & 1], entry->value >> 1});
    }
    if (census->waiting.failed || census->open.failed)
        return fail_memory(error);
    if (census->open.count > 0)
        qsort(census->open.items, census->open.count, sizeof *census->open.items, compare_edges);
    key_map_free(&census->waiting);
    free(census->recent);
    census->recent = NULL;
    return WG_OK;
}

void census_free(edge_census *census) {
    free(census->recent);
    key_map_free(&census->waiting);
    free(census->open.items);
    *census = (edge_census){0};
}
