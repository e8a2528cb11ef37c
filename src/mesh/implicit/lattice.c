#include "mesh/implicit/lattice.h"

#include "core/number.h"

// Blocks are bounded with this much to spare, so that a corner where f is zero but for rounding lies inside
// all the blocks that share it.
#define MARGIN 0.01

cell_block lattice_cube(const cell_lattice *lattice, cell_index first, uint32_t size) {
    cell_block block = {first, first};
    for (int axis = 0; axis < 3; axis++)
        block.end.at[axis] = MIN(first.at[axis] + size, lattice->side);
    return block;
}

wg_status probe_create(probe *probe, const cell_lattice *lattice, wg_error *error) {
    *probe =
        (struct probe){.lattice = lattice,
                       .cell_size = vec3_scale(vec3_sub(lattice->upper, lattice->lower), 1.0 / lattice->side),
                       .may_leap = formula_may_have(lattice->formula) & (FORMULA_JUMP | FORMULA_POLE)};
    TRY(formula_evaluator_create(lattice->formula, &probe->evaluator, error));
    formula_evaluator_set(probe->evaluator, lattice->time, lattice->params);
    return formula_evaluator_check(probe->evaluator, error);
}

void probe_destroy(probe *probe) {
    formula_evaluator_destroy(probe->evaluator);
    probe->evaluator = NULL;
}

double probe_value(const probe *probe, vec3 place) {
    const vec3 point = lattice_point(probe->lattice, place);
    double value = 0;
    formula_evaluate(probe->evaluator, point.at, 1, &value);
    return value;
}

void probe_slopes(const probe *probe, vec3 *places, size_t count, slope *slopes) {
    _Static_assert(sizeof(vec3) == sizeof(double[3]) && sizeof(slope) == sizeof(double[4]), "plain arrays");
    for (size_t k = 0; k < count; k++)
        places[k] = lattice_point(probe->lattice, places[k]);
    formula_gradients(probe->evaluator, (const double *)places, count, (double *)slopes);
    for (size_t k = 0; k < count; k++)
        slopes[k].gradient = vec3_mul(slopes[k].gradient, probe->cell_size);
}

slope probe_slope(const probe *probe, vec3 place) {
    slope found;
    probe_slopes(probe, &place, 1, &found);
    return found;
}

void probe_grid(const probe *probe, const double places[3][BRICK + 1], const size_t counts[3],
                double *values) {
    double axes[3][BRICK + 1];
    for (int axis = 0; axis < 3; axis++)
        for (size_t k = 0; k < counts[axis]; k++)
            axes[axis][k] = lattice_coordinate(probe->lattice, axis, places[axis][k]);
    formula_evaluate_lattice(probe->evaluator, (const double *[]){axes[0], axes[1], axes[2]}, counts, values);
}

formula_bounds probe_bounds(const probe *probe, vec3 lower, vec3 upper) {
    lower = lattice_point(probe->lattice, lower);
    upper = lattice_point(probe->lattice, upper);
    formula_bounds bounds;
    formula_bound(probe->evaluator, lower.at, upper.at, &bounds);
    return bounds;
}

bool probe_may_meet(const probe *probe, cell_block block) {
    const vec3 margin = vec3_of(MARGIN, MARGIN, MARGIN);
    const formula_bounds bounds = probe_bounds(probe, vec3_sub(index_place(block.first), margin),
                                               vec3_add(index_place(block.end), margin));
    if (bounds.low > bounds.high || bounds.low > 0)
        return false;
    bool is_cut = bounds.flags & FORMULA_HOLE;
    for (int axis = 0; axis < 3; axis++)
        is_cut |= block.first.at[axis] == 0 || block.end.at[axis] == probe->lattice->side;
    return !(bounds.high < 0) || (probe->lattice->is_solid && is_cut);
}

static void add_bricks(const probe *probe, cell_index first, uint32_t size, brick_list *bricks) {
    for (int axis = 0; axis < 3; axis++)
        if (first.at[axis] >= probe->lattice->side)
            return;
    if (!probe_may_meet(probe, lattice_cube(probe->lattice, first, size)))
        return;
    if (size == BRICK) {
        LIST_ADD(*bricks, first);
        return;
    }
    size /= 2;
    for (uint32_t k = 0; k < 8; k++)
        add_bricks(probe,
                   (cell_index){{first.at[0] + (k & 1) * size, first.at[1] + (k >> 1 & 1) * size,
                                 first.at[2] + (k >> 2) * size}},
                   size, bricks);
}

static int compare_bricks(const void *a, const void *b) {
    const uint32_t *first = ((const cell_index *)a)->at;
    const uint32_t *second = ((const cell_index *)b)->at;
    const int axis = first[2] != second[2] ? 2 : first[1] != second[1];
    return (first[axis] > second[axis]) - (first[axis] < second[axis]);
}

wg_status probe_list_bricks(const probe *probe, brick_list *bricks, wg_error *error) {
    uint32_t size = BRICK;
    while (size < probe->lattice->side)
        size *= 2;
    add_bricks(probe, (cell_index){{0}}, size, bricks);
    if (bricks->count > 0)
        qsort(bricks->items, bricks->count, sizeof *bricks->items, compare_bricks);
    return bricks->failed ? fail_memory(error) : WG_OK;
}
