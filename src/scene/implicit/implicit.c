#include "scene/implicit/implicit.h"

implicit implicit_of(const surface *parsed) {
    const surface_part *part = parsed->parts;
    if (parsed->part_count != 1 || !formula_is_implicit(part->formula))
        return (implicit){0};
    return (implicit){.formula = part->formula,
                      .evaluator = part->evaluator,
                      .param_values = parsed->param_values,
                      .code_id = parsed->code_id,
                      .is_solid = formula_get_kind(part->formula) == FORMULA_SOLID,
                      .resolution = parsed->resolution};
}

// In this form both walls are exact, and so is the middle of a box about the origin.
double implicit_corner(const implicit *implicit, size_t axis, uint32_t index) {
    const double lower = implicit->box.lower.at[axis];
    const double upper = implicit->box.upper.at[axis];
    if (index == 0 || index == implicit->resolution)
        return index == 0 ? lower : upper;
    return (lower * (implicit->resolution - index) + upper * index) / implicit->resolution;
}
