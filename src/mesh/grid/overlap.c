#include "mesh/grid/overlap.h"

#include "core/number.h"

enum { PROBES = 16, COARSE = 32, MOST_LAYERS = 8, MOST_STARTS = 24, NEWTON_STEPS = 16 };

// Places are shares of the two ranges, and points are in units of the box.
#define SAME_PLACE 1e-4
#define SOLVED 1e-9
#define NUDGE 1e-7

typedef struct share {
    double at[2];
} share;

// All the places that give one point. The first is the probe's own.
typedef struct twins {
    size_t count;
    share places[MOST_LAYERS];
} twins;

static double value_at(const point_grid *grid, int variable, double share) {
    const double *values = variable ? grid->v : grid->u;
    return values[0] + (values[grid->side - 1] - values[0]) * share;
}

static vec3 point_at(const point_grid *grid, share place) {
    const uv at = {value_at(grid, 0, place.at[0]), value_at(grid, 1, place.at[1])};
    return vec3_div(grid->point(grid->user, at), grid_size(grid));
}

// False where the surface has no area, or at a hole.
static bool find_tangents(const point_grid *grid, share place, vec3 point, vec3 tangents[2]) {
    for (int k = 0; k < 2; k++) {
        const double step = place.at[k] < 0.5 ? NUDGE : -NUDGE;
        share near = place;
        near.at[k] += step;
        tangents[k] = vec3_scale(vec3_sub(point_at(grid, near), point), 1 / step);
    }
    return vec3_length(vec3_cross(tangents[0], tangents[1])) > 1e-3;
}

// By the Gauss-Newton method.
static bool solve(const point_grid *grid, vec3 target, share *place) {
    for (int step = 0; step < NEWTON_STEPS; step++) {
        const vec3 point = point_at(grid, *place);
        const vec3 miss = vec3_sub(target, point);
        vec3 tangents[2];
        if (!find_tangents(grid, *place, point, tangents))
            return false;
        if (vec3_length(miss) < SOLVED)
            return true;
        const vec3 normal = vec3_cross(tangents[0], tangents[1]);
        const vec3 duals[2] = {vec3_cross(tangents[1], normal), vec3_cross(normal, tangents[0])};
        for (int k = 0; k < 2; k++)
            place->at[k] =
                fmin(fmax(place->at[k] + vec3_dot(miss, duals[k]) / vec3_dot(normal, normal), 0), 1);
    }
    return false;
}

static share coarse_place(int index) {
    const int row = index / COARSE;
    return (share){{(index % COARSE + 0.5) / COARSE, (row + 0.5) / COARSE}};
}

static bool is_least_nearby(const double *distances, int index) {
    const int column = index % COARSE;
    const int row = index / COARSE;
    for (int j = MAX(row - 1, 0); j <= MIN(row + 1, COARSE - 1); j++)
        for (int i = MAX(column - 1, 0); i <= MIN(column + 1, COARSE - 1); i++)
            if (distances[j * COARSE + i] < distances[index])
                return false;
    return distances[index] < 0.25;
}

static void add_twin(twins *found, share place) {
    for (size_t k = 0; k < found->count; k++)
        if (hypot(place.at[0] - found->places[k].at[0], place.at[1] - found->places[k].at[1]) < SAME_PLACE)
            return;
    found->places[found->count++] = place;
}

// None, if the probe is not on the mesh.
static twins find_twins(const point_grid *grid, const vec3 *coarse, share probe) {
    const vec3 target = point_at(grid, probe);
    vec3 tangents[2];
    if (!find_tangents(grid, probe, target, tangents) ||
        walls_passed(&grid->walls, vec3_mul(target, grid_size(grid))))
        return (twins){0};
    double distances[COARSE * COARSE];
    for (int k = 0; k < COARSE * COARSE; k++)
        distances[k] = vec3_length(vec3_sub(coarse[k], target));
    twins found = {1, {probe}};
    for (int k = 0, starts = 0; k < COARSE * COARSE && starts < MOST_STARTS && found.count < MOST_LAYERS;
         k++) {
        if (!is_least_nearby(distances, k))
            continue;
        starts++;
        share place = coarse_place(k);
        if (solve(grid, target, &place))
            add_twin(&found, place);
    }
    return found;
}

static bool covers_once(const twins *all, size_t count, int variable, double start, double width) {
    for (const twins *each = all; each < all + count; each++) {
        int within = 0;
        for (const share *place = each->places; place < each->places + each->count; place++)
            within += place->at[variable] > start && place->at[variable] < start + width;
        if (within != 1)
            return false;
    }
    return true;
}

// Where one variable is mirrored and the other turns by half, as on a sphere, either could be halved. Only
// halving the mirrored one leaves a surface that faces one way, so a variable that is shifted comes last.
static void suggest_range(const point_grid *grid, const twins *all, size_t count, mesh_overlap *overlap) {
    const double width = 1.0 / overlap->layers;
    const int first = fabs(fabs(all->places[0].at[0] - all->places[1].at[0]) - width) < SAME_PLACE;
    for (int attempt = 0; attempt < 4 && !overlap->has_range; attempt++) {
        const int variable = attempt < 2 ? first : !first;
        const double start = attempt % 2 * width / 2;
        overlap->has_range = covers_once(all, count, variable, start, width);
        overlap->variable = variable;
        overlap->range[0] = value_at(grid, variable, start);
        overlap->range[1] = value_at(grid, variable, start + width);
    }
}

mesh_overlap grid_find_overlap(const point_grid *grid) {
    vec3 coarse[COARSE * COARSE];
    for (int k = 0; k < COARSE * COARSE; k++)
        coarse[k] = point_at(grid, coarse_place(k));
    mesh_overlap overlap = {0};
    twins all[PROBES];
    size_t count = 0;
    size_t doubled = 0;
    for (int k = 1; k <= PROBES; k++) {
        // Irrational steps spread the probes evenly, and off any line of symmetry.
        const twins found =
            find_twins(grid, coarse, (share){{fmod(k * 0.7548776662, 1), fmod(k * 0.5698402910, 1)}});
        if (found.count > 0)
            all[count++] = found;
        doubled += found.count > 1;
        if (found.count < 2 || found.count <= overlap.layers)
            continue;
        overlap.layers = (uint32_t)found.count;
        overlap.point = vec3_mul(point_at(grid, found.places[0]), grid_size(grid));
        for (int n = 0; n < 4; n++)
            overlap.places[n / 2][n % 2] = value_at(grid, n % 2, found.places[n / 2].at[n % 2]);
    }
    overlap.is_whole = doubled > 0 && doubled == count;
    if (overlap.is_whole)
        suggest_range(grid, all, count, &overlap);
    return overlap;
}
