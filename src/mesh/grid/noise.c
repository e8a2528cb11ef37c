#include "mesh/grid/noise.h"

#include <float.h>

// As shares of the surface's size: the error of a GPU, or of a range that was typed with six digits; and the
// most that rounding is believed to do.
#define LEAST_NOISE 1e-5
#define MOST_NOISE 0.1

static vec3 move_by(const point_grid *grid, const anchor *from, uv step) {
    const vec3 to = grid->point(grid->user, (uv){from->place.u + step.u, from->place.v + step.v});
    return vec3_of(fabs(to.x - from->point.x), fabs(to.y - from->point.y), fabs(to.z - from->point.z));
}

// No double is quite pi, and a root magnifies the difference: abs(sin(pi))^0.2 is 0.0007. A jump also moves
// the point, but no further after a longer step.
static void add_rounding(const point_grid *grid, const anchor *at, uv step, vec3 size, vec3 *noise) {
    const vec3 move = move_by(grid, at, step);
    for (int axis = 0; axis < 3; axis++) {
        if (!(2 * move.at[axis] > noise->at[axis] && move.at[axis] < MOST_NOISE * size.at[axis]))
            continue;
        if (move_by(grid, at, (uv){step.u * 0x1p20, step.v * 0x1p20}).at[axis] > 1.5 * move.at[axis])
            noise->at[axis] = 2 * move.at[axis];
    }
}

static double rounding_step(const double *samples, uint32_t side) {
    return 2 * DBL_EPSILON * fmax(fabs(samples[0]), fabs(samples[side - 1]));
}

noise noise_measure(const point_grid *grid, const anchor_list *anchors) {
    const vec3 size = grid_size(grid);
    noise found = {vec3_scale(size, LEAST_NOISE), grid->point ? 0 : 2 * FLT_EPSILON};
    const double du = rounding_step(grid->u, grid->side);
    const double dv = rounding_step(grid->v, grid->side);
    const uv steps[] = {{du, 0}, {-du, 0}, {0, dv}, {0, -dv}};
    for (uint32_t place = 0; grid->point && place < border_length(grid->side); place++)
        for (size_t k = 0; k < COUNT_OF(steps); k++)
            add_rounding(grid, &anchors->items[place], steps[k], size, &found.absolute);
    return found;
}

double noise_distance(const noise *noise, vec3 a, vec3 b) {
    vec3 apart = vec3_sub(a, b);
    for (int axis = 0; axis < 3; axis++)
        apart.at[axis] /= noise->absolute.at[axis] + noise->relative * fabs(a.at[axis]);
    return vec3_length(apart);
}

double noise_key(const noise *noise, vec3 point) {
    return vec3_dot(vec3_div(point, noise->absolute), vec3_unit(vec3_of(1, sqrt(2), sqrt(5))));
}

static int compare_items(const void *a, const void *b) {
    const sorted_item *first = a;
    const sorted_item *second = b;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

void sort_items(sorted_item *items, size_t count) {
    qsort(items, count, sizeof *items, compare_items);
}

size_t search_items(const sorted_item *items, size_t count, double key) {
    size_t first = 0;
    while (first < count) {
        const size_t middle = first + (count - first) / 2;
        if (items[middle].key < key)
            first = middle + 1;
        else
            count = middle;
    }
    return first;
}
