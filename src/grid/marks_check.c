#include "grid/marks_check.h"

#include "core/progress.h"
#include "grid/validate.h"
#include "scene/surface/deviation.h"

#include <stdlib.h>

enum { SPOTS = 400, ARROWS_A_TRIP = 1 << 16 };

static double share_off(const field_of_view *field, float4 stored, vec3 exact) {
    return vec3_length(vec3_div(vec3_sub(vec3_of(stored.x, stored.y, stored.z), exact), field->lengths));
}

// Toward a pole, what is far outside the picture may be as wrong as it likes.
static bool looks_alike(const field_of_view *field, const Mark *stored, const mark *exact) {
    const double distance = vec3_length(vec3_div(vec3_sub(exact->from, field->middle), field->lengths));
    if (mark_is_hole(exact) || isnan(stored->from.x))
        return (mark_is_hole(exact) && isnan(stored->from.x)) || distance > 10;
    return fmax(share_off(field, stored->from, exact->from), share_off(field, stored->to, exact->to)) <=
           VISIBLE_SHARE * fmax(1, distance * distance);
}

wg_status marks_spot_check(grid *grid, const marks *marks, const field_of_view *field, double time,
                           bool *floats_suffice, wg_error *error) {
    // An odd stride does not keep to one plane of a lattice whose side is a power of two.
    const uint32_t stride = divide_up((uint32_t)marks->count, SPOTS) | 1;
    const mark_run run = {0, divide_up((uint32_t)marks->count, stride), stride};
    Mark stored[SPOTS];
    TRY(marks_read(grid, marks, time, run, stored, error));
    marks_set_time(marks, time);
    size_t unlike = 0;
    for (size_t k = 0; k < run.count; k++) {
        const mark exact = marks_at(marks, k * stride);
        unlike += !looks_alike(field, &stored[k], &exact);
    }
    // Rounding may put a few on the other side of a jump or a rim.
    *floats_suffice = unlike <= run.count / 100;
    return WG_OK;
}

// ---- Validating ----

typedef struct arrow_end {
    const marks *marks;
    size_t index;
} arrow_end;

// An error in a field's vector is scaled with it.
static formula_allowance allowance_of(const void *user) {
    const arrow_end *end = user;
    const marks *marks = end->marks;
    formula_allowance allowed =
        formula_allowance_at(marks->surface.parts[0].evaluator, marks_inputs(marks, end->index).at);
    const double of_vector = vec3_length(vec3_load(allowed.output + 3));
    for (size_t axis = 0; axis < 3; axis++)
        allowed.output[axis] += marks->is_field ? marks->stretch * of_vector : allowed.output[3 + axis];
    return allowed;
}

static void compare_arrow(const marks *marks, size_t index, const Mark *stored, wg_validation *result) {
    const mark exact = marks_at(marks, index);
    const Mark rounded = {float4_of(exact.from, 0), float4_of(exact.to, 0)};
    stored = stored ? stored : &rounded;
    for (uint32_t end = 0; end < 2; end++) {
        const float4 at = end ? stored->to : stored->from;
        const point_check check = {{(uint32_t)index, end},
                                   (float[]){at.x, at.y, at.z},
                                   end ? exact.to.at : exact.from.at,
                                   allowance_of,
                                   &(arrow_end){marks, index}};
        validation_compare(result, &check);
    }
    result->points += 2;
}

// Without a place for the device's marks, the reference's floats stand in for them.
static wg_status compare_all(grid *grid, const marks *marks, const wg_validate_desc *desc, Mark *stored,
                             wg_validation *result, wg_error *error) {
    for (uint32_t first = 0; first < marks->count; first += ARROWS_A_TRIP) {
        const mark_run run = {first, MIN((uint32_t)marks->count - first, ARROWS_A_TRIP), 1};
        TRY(progress_report(&desc->progress, (double)first / (double)marks->count, error));
        if (stored)
            TRY(marks_read(grid, marks, desc->time, run, stored, error));
        marks_set_time(marks, desc->time);
        for (size_t k = 0; k < run.count; k++)
            compare_arrow(marks, first + k, stored ? &stored[k] : NULL, result);
    }
    validation_conclude(result, false, false);
    return WG_OK;
}

wg_status arrows_validate(grid *grid, const marks *marks, const wg_validate_desc *desc, wg_validation *result,
                          wg_error *error) {
    *result = (wg_validation){.tolerance = desc->tolerance};
    if (desc->evaluation == WG_EVALUATE_CPU)
        return compare_all(grid, marks, desc, NULL, result, error);
    if (!marks_suit_device(grid->gpu, marks))
        return fail_input(error, "the formula is too long for this device. Evaluate it on the CPU.");
    Mark *stored = calloc(ARROWS_A_TRIP, sizeof *stored);
    const wg_status status =
        stored ? compare_all(grid, marks, desc, stored, result, error) : fail_memory(error);
    free(stored);
    return status;
}
