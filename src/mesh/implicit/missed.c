#include "mesh/implicit/missed.h"

#include "core/number.h"
#include "mesh/implicit/root.h"

#include <float.h>

// Bounds for one patch, and halvings of it.
enum { EFFORT = 160, DEEPEST = 26 };

// The side, in corners, of the cube round a place in which a mesh counts as showing it.
enum { NEARBY = 6 };

typedef struct miss_hunt {
    const probe *probe;
    line_end known; // a point of the patch, once a defined one has been seen
    double scale;   // the largest |f| seen
    int effort;
    miss found;
} miss_hunt;

static bool may_be_zero(const probe *probe, vec3 lower, vec3 size) {
    const formula_bounds bounds = probe_bounds(probe, lower, vec3_add(lower, size));
    return bounds.low <= 0 && bounds.high >= 0;
}

static void look_at(miss_hunt *hunt, line_end seen) {
    if (isnan(seen.value) || hunt->found.kind != MISSED_NOTHING)
        return;
    if (isnan(hunt->known.value))
        hunt->known = seen;
    hunt->scale = fmax(hunt->scale, fabs(seen.value));
    if ((seen.value < 0) == (hunt->known.value < 0))
        return;
    hunt->effort -= EFFORT / 8;
    if (root_is_surface(hunt->probe, line_find_root(hunt->probe, hunt->known, seen)))
        hunt->found = (miss){MISSED_THIN_PART, seen.place};
}

// Depth first, through the eighths that bounds cannot rule out, starting where |f| is least.
static void descend(miss_hunt *hunt, vec3 lower, vec3 size, int depth) {
    size = vec3_scale(size, 0.5);
    double places[3][BRICK + 1];
    for (int axis = 0; axis < 3; axis++)
        for (int k = 0; k < 2; k++)
            places[axis][k] = lower.at[axis] + (k + 0.5) * size.at[axis];
    double values[8];
    probe_grid(hunt->probe, (const double(*)[BRICK + 1]) places, (size_t[]){2, 2, 2}, values);
    for (int k = 0; k < 8; k++) {
        look_at(hunt,
                (line_end){vec3_of(places[0][k & 1], places[1][k >> 1 & 1], places[2][k >> 2]), values[k]});
        values[k] = fmin(fabs(values[k]), DBL_MAX);
    }
    for (int turn = 0; turn < 8 && hunt->found.kind == MISSED_NOTHING && hunt->effort-- > 0; turn++) {
        int next = 0;
        for (int k = 1; k < 8; k++)
            next = values[k] < values[next] ? k : next;
        const vec3 corner = vec3_add(lower, vec3_mul(size, vec3_of(next & 1, next >> 1 & 1, next >> 2)));
        if (depth == DEEPEST && values[next] < 1e-6 * hunt->scale && !hunt->probe->lattice->is_solid &&
            may_be_zero(hunt->probe, corner, size))
            hunt->found = (miss){MISSED_TOUCH, corner};
        else if (depth < DEEPEST && may_be_zero(hunt->probe, corner, size))
            descend(hunt, corner, size, depth + 1);
        values[next] = INFINITY;
    }
}

// Whether f has both signs at some of the lattice's corners. Beside a hole the mesh may have a rim.
static bool has_mesh_among(const probe *probe, double places[3][BRICK + 1], size_t count) {
    for (int axis = 0; axis < 3; axis++)
        for (size_t k = 0; k < count; k++)
            places[axis][k] = fmin(fmax(places[axis][k], 0), probe->lattice->side);
    double values[NEARBY * NEARBY * NEARBY];
    probe_grid(probe, (const double(*)[BRICK + 1]) places, (size_t[]){count, count, count}, values);
    for (size_t k = 1; k < count * count * count; k++)
        if ((values[k] < 0) != (values[0] < 0) || isnan(values[k]) != isnan(values[0]))
            return true;
    return false;
}

static bool is_patch_near_mesh(const probe *probe, cell_block patch, uint32_t margin) {
    double places[3][BRICK + 1];
    for (int axis = 0; axis < 3; axis++) {
        places[axis][1] = patch.first.at[axis];
        places[axis][2] = patch.end.at[axis];
        places[axis][0] = places[axis][1] - margin;
        places[axis][3] = places[axis][2] + margin;
    }
    return has_mesh_among(probe, places, 4);
}

// The mesh follows a wedge for this far beyond the last corner inside it.
static bool is_place_near_mesh(const probe *probe, vec3 place) {
    double places[3][BRICK + 1];
    for (int axis = 0; axis < 3; axis++)
        for (int k = 0; k < NEARBY; k++)
            places[axis][k] = floor(place.at[axis]) + k + 1 - NEARBY / 2.0;
    return has_mesh_among(probe, places, NEARBY);
}

static bool has_mixed_cells(const leaf_run *run, cell_block patch) {
    const uint32_t *first = run->block.first.at;
    uint64_t mixed = 0;
    for (uint32_t z = patch.first.at[2]; z < patch.end.at[2]; z++)
        for (uint32_t y = patch.first.at[1]; y < patch.end.at[1]; y++)
            mixed |= run_mixed_cells(run, y - first[1], z - first[2]);
    return mixed >> (patch.first.at[0] - first[0]) & ((1U << (patch.end.at[0] - patch.first.at[0])) - 1);
}

static miss search_patch(const probe *probe, const leaf_run *run, cell_index first, uint32_t side) {
    const cell_block patch = lattice_cube(probe->lattice, first, side);
    const vec3 size = vec3_sub(index_place(patch.end), index_place(first));
    miss_hunt hunt = {.probe = probe, .effort = EFFORT};
    if (has_mixed_cells(run, patch) || !may_be_zero(probe, index_place(first), size) ||
        is_patch_near_mesh(probe, patch, side / 2))
        return hunt.found;
    hunt.known = line_end_at(probe, index_place(first));
    descend(&hunt, index_place(first), size, 0);
    if (hunt.found.kind != MISSED_NOTHING && is_place_near_mesh(probe, hunt.found.place))
        hunt.found.kind = MISSED_NOTHING;
    return hunt.found;
}

// Patches are about a sixty-fourth of the box across, so that a fine lattice does not pay for every cell.
miss run_find_miss(const probe *probe, const leaf_run *run) {
    uint32_t side = 2;
    while (side < LEAF && 2 * side * 64 <= probe->lattice->side)
        side *= 2;
    miss found = {.kind = MISSED_NOTHING};
    for (uint32_t z = 0; z < run->size[2]; z += side)
        for (uint32_t y = 0; y < run->size[1]; y += side)
            for (uint32_t x = 0; x < run->size[0] && found.kind == MISSED_NOTHING; x += side)
                found = search_patch(probe, run, run_index(run, x, y, z), side);
    return found;
}
