// What can be asked of a surface once it is made.
#include "scene/surface/surface.h"

bool surface_uses_input(const surface *surface, size_t input) {
    for (size_t k = 0; k < surface->part_count; k++)
        if (formula_uses_input(surface->parts[k].formula, input))
            return true;
    return false;
}

bool surface_uses_time(const surface *surface) {
    return surface->part_count > 1 ||
           (surface->part_count == 1 && formula_uses_time(surface->parts[0].formula));
}

bool surface_uses_param(const surface *surface, size_t index) {
    return surface->part_count == 1 && formula_uses_param(surface->parts[0].formula, index);
}

formula_kind surface_kind(const surface *surface) {
    if (surface->data && surface->data->x)
        return FORMULA_HEIGHT_Z;
    return surface->part_count == 1 ? formula_get_kind(surface->parts[0].formula) : FORMULA_PARAMETRIC;
}

size_t surface_height_axis(const surface *surface) {
    const formula_kind kind = surface_kind(surface);
    return kind == FORMULA_HEIGHT_X                              ? 0
           : kind == FORMULA_HEIGHT_Y                            ? 1
           : kind == FORMULA_HEIGHT_Z || kind == FORMULA_COMPLEX ? 2
                                                                 : NO_AXIS;
}

bool surface_has_default_ranges(const surface *surface) {
    return surface->range[0][0] == -1 && surface->range[0][1] == 1 && surface->range[1][0] == -1 &&
           surface->range[1][1] == 1;
}

size_t surface_cost(const surface *surface) {
    size_t cost = 0;
    for (size_t k = 0; k < surface->part_count; k++)
        cost = MAX(cost, formula_get_work(surface->parts[k].evaluator).cost);
    return surface->part_count > 1 ? 2 * cost : cost;
}

size_t surface_trips(const surface *surface) {
    return surface->part_count == 1 ? formula_get_work(surface->parts[0].evaluator).trips : 0;
}

// Bounds are tighter over parts of the ranges.
static unsigned flags_within_ranges(const surface *surface) {
    enum { PARTS = 4 };
    formula_evaluator *evaluator = surface->parts[0].evaluator;
    formula_evaluator_set(evaluator, 0, surface->param_values);
    unsigned flags = 0;
    for (size_t part = 0; part < (size_t)PARTS * PARTS; part++) {
        const size_t place[2] = {part % PARTS, part / PARTS};
        double ends[2][2];
        for (size_t axis = 0; axis < 2; axis++) {
            const double *range = surface->range[axis];
            const double step = fabs(range[1] - range[0]) / PARTS;
            ends[0][axis] = fmin(range[0], range[1]) + ((double)place[axis] - 1e-6) * step;
            ends[1][axis] = ends[0][axis] + (1 + 2e-6) * step;
        }
        formula_bounds outputs[3];
        formula_bound(evaluator, ends[0], ends[1], outputs);
        flags |= outputs[0].flags | outputs[1].flags | outputs[2].flags;
    }
    return flags;
}

// The answer must not change with time or a parameter, or that would compile other shaders. The basic
// functions are smooth everywhere, though one of them divides.
unsigned surface_may_have(const surface *surface) {
    if (surface_is_arrows(surface))
        return 0;
    const unsigned anywhere =
        surface->part_count == 1 && !surface->is_basic ? formula_may_have(surface->parts[0].formula) : 0;
    return anywhere && !surface_uses_time(surface) && !surface->uses_params ? flags_within_ranges(surface)
                                                                            : anywhere;
}

bool surface_is_curve(const surface *surface) {
    if (surface->data)
        return surface->resolution < 2 || surface->rows < 2;
    if (surface->part_count != 1 || formula_is_implicit(surface->parts[0].formula) ||
        surface_is_arrows(surface))
        return false;
    for (size_t input = 0; input < 2; input++)
        if (surface->range[input][0] == surface->range[input][1] ||
            (!surface_is_height_field(surface) && !surface_uses_input(surface, input)))
            return true;
    return false;
}

bool surface_has_loops(const surface *surface) {
    return surface->part_count == 1 && formula_has_loops(surface->parts[0].formula);
}
