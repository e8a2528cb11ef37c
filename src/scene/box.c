#include "scene/box.h"

double round_up(double value, double size) {
    const double unit = ldexp(1, ilogb(size * 1.01) - 5);
    return ceil(value / unit - 0.01) * unit;
}

void box_set_radius(box *box, double measured) {
    box->radius = measured > 0 ? round_up(measured, measured) : fmax(1, 1e-3 * vec3_length(box->lower));
}

void box_include(box *box, vec3 point) {
    for (size_t axis = 0; axis < 3; axis++) {
        box->lower.at[axis] = fmin(box->lower.at[axis], point.at[axis]);
        box->upper.at[axis] = fmax(box->upper.at[axis], point.at[axis]);
    }
}

void box_set_walls(box *box, const optional_range walls[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        const double *ends = walls[axis].ends;
        box->lower.at[axis] = walls[axis].given ? fmin(ends[0], ends[1]) : box->lower.at[axis];
        box->upper.at[axis] = walls[axis].given ? fmax(ends[0], ends[1]) : box->upper.at[axis];
    }
}

void box_choose_scale(box *box, size_t vertical_axis, bool is_function, wg_aspect aspect) {
    const vec3 size = vec3_sub(box->upper, box->lower);
    const size_t across[2] = {vertical_axis == 0 ? 1 : 0, vertical_axis == 2 ? 1 : 2};
    const double height = size.at[vertical_axis];
    const double width = fmax(size.at[across[0]], size.at[across[1]]);
    const double narrow = fmin(size.at[across[0]], size.at[across[1]]);
    // Two planes whose heights differ by a rounding, as 0.1 + 0.2 and 0.3 do, are one.
    const bool is_flat = height <= 1e-15 * fabs(box->lower.at[vertical_axis]);
    const bool is_graph = aspect == WG_ASPECT_GRAPH;
    const bool is_tall = height > (!is_function ? 50 : is_graph ? 1.25 : 5) * width;
    const bool is_low = height < width / (is_graph ? 8 : 100) && !is_flat;
    const bool out_of_scale = is_tall || (is_function && (is_low || narrow < width / 50));
    box->scale = vec3_of(1, 1, 1);
    if (width == 0 || aspect == WG_ASPECT_TRUE || (aspect != WG_ASPECT_FIT && !out_of_scale))
        return;
    if (!is_flat)
        box->scale.at[vertical_axis] = (is_graph && is_low ? 0.4 : 0.75) * width / height;
    if (narrow > 0 && (aspect == WG_ASPECT_FIT || (is_function && narrow < width / 50)))
        box->scale.at[across[size.at[across[0]] != narrow]] = width / narrow;
}
