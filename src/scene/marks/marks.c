#include "scene/marks/marks.h"

#include "scene/surface/data.h"

#include <float.h>

// ---- Building ----

static bool varies_along(const surface *surface, size_t variable) {
    if (surface_side(surface, variable) < 2 && surface->data)
        return false;
    return surface->range[variable][0] != surface->range[variable][1] &&
           (surface_is_height_field(surface) || formula_uses_input(surface->parts[0].formula, variable));
}

static void build_curve(marks *marks) {
    surface *surface = &marks->surface;
    marks->variable = !varies_along(surface, 0);
    marks->kind = varies_along(surface, marks->variable) ? MARKS_CURVE : MARKS_POINTS;
    if (surface->data) {
        marks->count = MAX(surface_side(surface, marks->variable) - 1, 1);
        return;
    }
    marks->count = marks->kind == MARKS_CURVE ? MAX(surface->resolution, FEWEST_CURVE_SEGMENTS) : 1;
    marks->may_break = marks->kind == MARKS_CURVE && surface_may_have(surface);
    surface->resolution = (uint32_t)marks->count + 1;
    surface->sampling = WG_SAMPLING_ENDS;
}

static void set_lattice(marks *marks, size_t axis, double lower, double upper) {
    const uint32_t count = marks->counts[axis];
    const bool is_centred = marks->is_field || count == 1;
    marks->step.at[axis] = (upper - lower) / (is_centred ? count : count - 1);
    marks->first.at[axis] = lower + (is_centred ? marks->step.at[axis] / 2 : 0);
    if (axis < 2) {
        marks->surface.range[axis][0] = lower;
        marks->surface.range[axis][1] = upper;
    }
}

static wg_status build_arrows(marks *marks, wg_error *error) {
    surface *surface = &marks->surface;
    double count = 1;
    marks->kind = MARKS_ARROWS;
    marks->is_field = surface_kind(surface) == FORMULA_FIELD;
    surface->sampling = marks->is_field ? WG_SAMPLING_CENTER : WG_SAMPLING_ENDS;
    for (size_t axis = 0; axis < 3; axis++) {
        marks->counts[axis] = formula_uses_input(surface->parts[0].formula, axis) ? surface->resolution : 1;
        count *= marks->counts[axis];
    }
    if (count > MOST_ARROWS)
        return fail_input(error, "resolution %u makes more than the limit of 16,777,216 arrows",
                          surface->resolution);
    marks->count = (size_t)count;
    for (size_t axis = 0; axis < 2; axis++)
        set_lattice(marks, axis, surface->range[axis][0], surface->range[axis][1]);
    return WG_OK;
}

wg_status marks_build(marks *marks, const surface *surface, formula_reading kind, wg_error *error) {
    *marks = (struct marks){.surface = *surface};
    if (surface_is_arrows(surface))
        return build_arrows(marks, error);
    if (surface->data && !surface->data->is_grid) {
        const size_t points = surface->data->count;
        marks->kind = kind == FORMULA_AS_CURVE && points > 1 ? MARKS_CURVE : MARKS_POINTS;
        marks->count = points - (marks->kind == MARKS_CURVE);
    } else if (surface_is_curve(surface)) {
        build_curve(marks);
    }
    return WG_OK;
}

void marks_place(marks *marks, const box *room) {
    for (size_t axis = 0; axis < 3; axis++) {
        const bool is_floor = axis == 2 && !formula_uses_input(marks->surface.parts[0].formula, axis);
        set_lattice(marks, axis, room->lower.at[axis], is_floor ? room->lower.z : room->upper.at[axis]);
    }
}

vec3 marks_cell(const marks *marks) {
    double shortest = INFINITY;
    vec3 cell;
    for (size_t axis = 0; axis < 3; axis++) {
        const bool has_axis = formula_uses_input(marks->surface.parts[0].formula, axis);
        cell.at[axis] = has_axis ? fabs(marks->step.at[axis]) : 0;
        shortest = cell.at[axis] > 0 ? fmin(shortest, cell.at[axis]) : shortest;
    }
    for (size_t axis = 0; axis < 3; axis++)
        cell.at[axis] = cell.at[axis] > 0 ? cell.at[axis] : isfinite(shortest) ? shortest : 1;
    return cell;
}

void marks_fit_field(marks *marks, double longest) {
    longest = longest > 0 ? longest : 1;
    marks->gauge = vec3_div(vec3_of(1, 1, 1), vec3_scale(marks_cell(marks), longest));
    marks->stretch = FIELD_FILL / longest;
}

uint64_t marks_id(const marks *marks) {
    uint64_t id = hash64(hash64(marks->surface.shape_id + marks->count) + marks->surface.resolution);
    id = hash_bytes(id, &marks->first, sizeof marks->first);
    id = hash_bytes(id, &marks->step, sizeof marks->step);
    return hash_bytes(id, &marks->gauge, sizeof marks->gauge);
}

// ---- Curves ----

void marks_set_time(const marks *marks, double time) {
    (void)surface_at(&marks->surface, time);
}

static void curve_inputs(const marks *marks, double segments, double inputs[2]) {
    const double(*range)[2] = marks->surface.range;
    const size_t along = marks->variable;
    const double share = segments / (double)marks->count;
    inputs[along] = range[along][0] * (1 - share) + range[along][1] * share;
    inputs[!along] = range[!along][0];
}

// The points of data in order: those of a list, or of a matrix that is one row or column.
static vec3 listed_point(const surface *surface, size_t index) {
    return surface_data_point(surface, (uint32_t)(index % surface->resolution),
                              (uint32_t)(index / surface->resolution));
}

vec3 marks_curve_point(const marks *marks, double segments) {
    if (marks->surface.data) {
        const vec3 before = listed_point(&marks->surface, (size_t)segments);
        const vec3 after = listed_point(&marks->surface, (size_t)ceil(segments));
        return vec3_add(before, vec3_scale(vec3_sub(after, before), segments - floor(segments)));
    }
    double inputs[2];
    vec3 point;
    curve_inputs(marks, segments, inputs);
    formula_evaluate(marks->surface.parts[0].evaluator, inputs, 1, point.at);
    return point;
}

static double distance(vec3 a, vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

// Halves the segment toward the rim of a hole, or else toward where it runs fastest. If that part does not
// shrink, the curve jumps there.
static void mend_segment(const marks *marks, size_t index, mark *segment) {
    vec3 ends[2] = {segment->from, segment->to};
    double places[2] = {(double)index, (double)index + 1};
    const bool is_hole[2] = {isnan(ends[0].x), isnan(ends[1].x)};
    const bool has_rim = is_hole[0] != is_hole[1];
    for (int k = 0; k < CURVE_BISECTIONS && !isnan(has_rim ? 0 : ends[0].x + ends[1].x); k++) {
        const double place = (places[0] + places[1]) / 2;
        const vec3 middle = marks_curve_point(marks, place);
        const size_t moved = has_rim ? (bool)isnan(middle.x) == is_hole[1]
                                     : distance(ends[0], middle) > distance(middle, ends[1]);
        ends[moved] = middle;
        places[moved] = place;
    }
    if (has_rim)
        *(is_hole[0] ? &segment->from : &segment->to) = ends[is_hole[0]];
    else if (!(distance(ends[0], ends[1]) <= 0.5 * distance(segment->from, segment->to)))
        segment->from.x = NAN;
}

static mark curve_mark(const marks *marks, size_t index) {
    const double length = marks->kind == MARKS_CURVE;
    double inputs[2];
    curve_inputs(marks, (double)index + length / 2, inputs);
    mark found = {marks_curve_point(marks, (double)index), marks_curve_point(marks, (double)index + length),
                  inputs[0], inputs[1]};
    if (marks->may_break)
        mend_segment(marks, index, &found);
    return found;
}

// ---- Arrows ----

// Zero comes out exactly, so that a field that is singular there has its hole.
double marks_input(const marks *marks, size_t axis, size_t steps) {
    const double value = marks->first.at[axis] + (double)steps * marks->step.at[axis];
    return fabs(value) < 1e-9 * fabs(marks->step.at[axis]) ? 0 : value;
}

vec3 marks_inputs(const marks *marks, size_t index) {
    vec3 inputs;
    for (size_t axis = 0; axis < 3; index /= marks->counts[axis++])
        inputs.at[axis] = marks_input(marks, axis, index % marks->counts[axis]);
    return inputs;
}

bool marks_vector(const marks *marks, size_t index, vec3 *place, vec3 *vector) {
    double outputs[6];
    formula_evaluate(marks->surface.parts[0].evaluator, marks_inputs(marks, index).at, 1, outputs);
    *place = vec3_load(outputs);
    *vector = vec3_load(outputs + 3);
    return !isnan(place->x);
}

static mark arrow_mark(const marks *marks, size_t index) {
    vec3 tail;
    vec3 vector;
    (void)marks_vector(marks, index, &tail, &vector);
    if (marks->is_field) {
        vector = vec3_scale(vector, marks->stretch / fmax(vec3_length(vec3_mul(vector, marks->gauge)), 1));
        tail = vec3_sub(tail, vec3_scale(vector, 0.5));
    }
    const vec3 inputs = marks_inputs(marks, index);
    return (mark){tail, vec3_add(tail, vector), inputs.x, inputs.y};
}

// ---- All kinds ----

mark marks_at(const marks *marks, size_t index) {
    mark found = marks->kind == MARKS_ARROWS ? arrow_mark(marks, index) : curve_mark(marks, index);
    if (!isfinite(distance(found.from, found.to)))
        found.from = found.to = vec3_hole();
    return found;
}

void marks_get(const marks *marks, double time, size_t first, size_t count, mark *out) {
    marks_set_time(marks, time);
    for (size_t k = 0; k < count; k++)
        out[k] = marks_at(marks, first + k);
}

bool mark_cut(mark *mark, const box *walls) {
    const vec3 from = mark->from;
    const vec3 along = vec3_sub(mark->to, from);
    double kept[2] = {0, 1};
    for (size_t axis = 0; axis < 3; axis++) {
        const double lower = walls->lower.at[axis] - from.at[axis];
        const double upper = walls->upper.at[axis] - from.at[axis];
        if (along.at[axis] == 0 && (lower > 0 || upper < 0))
            return false;
        if (along.at[axis] != 0) {
            kept[0] = fmax(kept[0], fmin(lower / along.at[axis], upper / along.at[axis]));
            kept[1] = fmin(kept[1], fmax(lower / along.at[axis], upper / along.at[axis]));
        }
    }
    mark->from = vec3_add(from, vec3_scale(along, kept[0]));
    mark->to = kept[1] < 1 ? vec3_add(from, vec3_scale(along, kept[1])) : mark->to;
    return !mark_is_hole(mark) && kept[0] <= kept[1];
}

Mark marks_placed(const marks *marks, const placement *placement, size_t index) {
    const mark exact = marks_at(marks, index);
    const vec3 from = place_point(placement, exact.from);
    const vec3 to = place_point(placement, exact.to);
    if (!(vec3_length(from) + vec3_length(to) <= FLT_MAX))
        return (Mark){.from.x = NAN};
    const surface *surface = &marks->surface;
    return (Mark){float4_of(from, surface_index_of(surface, 0, exact.u)),
                  float4_of(to, surface_index_of(surface, 1, exact.v))};
}
