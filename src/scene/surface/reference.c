#include "scene/surface/reference.h"

#include "core/number.h"
#include "scene/surface/data.h"

#include <float.h>

enum { BLOCK = 256 };

double surface_step_count(const surface *surface, size_t axis) {
    const uint32_t side = surface_side(surface, axis);
    return surface->sampling == WG_SAMPLING_ENDS ? MAX(side - 1, 1) : side;
}

double surface_steps_done(const surface *surface, uint32_t index) {
    return index + (surface->sampling == WG_SAMPLING_CENTER ? 0.5 : 0);
}

double surface_step(const surface *surface, size_t axis) {
    return (surface->range[axis][1] - surface->range[axis][0]) / surface_step_count(surface, axis);
}

// A weighted mean of the ends, rather than A + i step, so that the ends and zero come out exactly.
double surface_coordinate(const surface *surface, size_t axis, uint32_t index) {
    const double *range = surface->range[axis];
    const double steps = surface_step_count(surface, axis);
    const double done = surface_steps_done(surface, index);
    if (done == 0 || done == steps)
        return range[done != 0];
    const double from_start = range[0] * (steps - done);
    const double sum = from_start + range[1] * done;
    return fabs(sum) <= 2 * DBL_EPSILON * fabs(from_start) ? 0 : sum / steps;
}

double surface_index_of(const surface *surface, size_t axis, double coordinate) {
    const double step = surface_step(surface, axis);
    return step != 0 ? (coordinate - surface_coordinate(surface, axis, 0)) / step : 0;
}

surface_moment surface_at(const surface *surface, double time) {
    surface_moment moment = {.surface = surface};
    morph_weights(&surface->morph, time, moment.weights);
    for (size_t k = 0; k < surface->part_count; k++)
        formula_evaluator_set(surface->parts[k].evaluator, time, surface->param_values);
    return moment;
}

static void blend_block(const surface_moment *moment, const double *u, double v, size_t count,
                        double *points) {
    for (size_t n = 0; n < 3 * count; n++)
        points[n] = 0;
    for (size_t k = 0; k < moment->surface->part_count; k++) {
        if (moment->weights[k] == 0)
            continue;
        double part[3 * BLOCK];
        formula_evaluate_row(moment->surface->parts[k].evaluator, u, v, count, part);
        for (size_t n = 0; n < 3 * count; n++)
            points[n] += moment->weights[k] * part[n];
    }
}

// Arrows stand where their tails are.
static vec3 single_point(const surface *surface, double u, double v) {
    if (surface->data)
        return surface_data_near(surface, u, v);
    double outputs[FORMULA_MAX_OUTPUTS];
    formula_evaluate(surface->parts[0].evaluator, (double[]){u, v, 0}, 1, outputs);
    return vec3_load(outputs);
}

void surface_evaluate_row(const surface_moment *moment, const double *u, double v, size_t count,
                          double *points) {
    if (moment->surface->data || surface_is_arrows(moment->surface)) {
        for (size_t k = 0; k < count; k++)
            memcpy(points + 3 * k, single_point(moment->surface, u[k], v).at, sizeof(double[3]));
        return;
    }
    if (moment->surface->part_count == 1) {
        formula_evaluate_row(moment->surface->parts[0].evaluator, u, v, count, points);
        return;
    }
    for (size_t done = 0; done < count; done += BLOCK)
        blend_block(moment, u + done, v, MIN(BLOCK, count - done), points + 3 * done);
}

formula_allowance surface_allowance(const surface_moment *moment, double u, double v) {
    formula_allowance total = {0};
    for (size_t k = 0; k < moment->surface->part_count; k++) {
        if (moment->weights[k] == 0)
            continue;
        const formula_allowance part =
            formula_allowance_at(moment->surface->parts[k].evaluator, (double[]){u, v});
        for (size_t axis = 0; axis < 3; axis++)
            total.output[axis] += moment->weights[k] * part.output[axis];
        total.may_flip |= part.may_flip;
    }
    return total;
}

box surface_rounding(const surface_moment *moment, double u, double v) {
    box total = {0};
    for (size_t k = 0; k < moment->surface->part_count; k++) {
        if (moment->weights[k] == 0)
            continue;
        formula_bounds part[3];
        formula_bound(moment->surface->parts[k].evaluator, (double[]){u, v}, (double[]){u, v}, part);
        for (size_t axis = 0; axis < 3; axis++) {
            total.lower.at[axis] += moment->weights[k] * part[axis].low;
            total.upper.at[axis] += moment->weights[k] * part[axis].high;
        }
    }
    return total;
}
