#include "scene/surface/survey.h"

#include "core/number.h"
#include "core/select.h"

#include <stdlib.h>

enum { MOST_SIDE = 33, MOST_TIMES = 24, CLIMB_STEPS = 20, NOISE_PLACES = 200 };

typedef struct surveyor {
    const surface *surface;
    const point_source *source;
    surface_moment moment;
    double from_time;
    survey *survey;
} surveyor;

typedef struct place {
    double s, t;
} place;

// Steps of an irrational ratio spread evenly from 0 to 1.
static double scatter(size_t k, double ratio) {
    return fmod((double)k * ratio, 1);
}

static wg_status go_to_time(surveyor *at, size_t k, wg_error *error) {
    const double time = at->from_time + survey_moment(k);
    if (at->source)
        return at->source->set_time(at->source->user, time, error);
    at->moment = surface_at(at->surface, time);
    return WG_OK;
}

static bool is_beyond(const optional_range *walls, vec3 point) {
    for (size_t axis = 0; axis < 3 && walls; axis++)
        if (walls[axis].given &&
            (point.at[axis] - walls[axis].ends[0]) * (point.at[axis] - walls[axis].ends[1]) > 0)
            return true;
    return false;
}

static vec3 point_at(const surveyor *at, place where) {
    vec3 point;
    if (at->source) {
        point = at->source->point(at->source->user, where.s, where.t);
    } else {
        const double(*range)[2] = at->surface->range;
        const double u = range[0][0] * (1 - where.s) + range[0][1] * where.s;
        surface_evaluate_row(&at->moment, &u, range[1][0] * (1 - where.t) + range[1][1] * where.t, 1,
                             point.at);
    }
    const bool counts = vec3_length(point) <= LARGEST_COORDINATE && !is_beyond(at->survey->walls, point);
    return counts ? point : vec3_hole();
}

static double clamp_unit(double x) {
    return fmin(fmax(x, 0), 1);
}

// Each time takes a shifted lattice, so that together they see finer detail. The first is not shifted.
static place shift_of(size_t time) {
    return (place){remainder(scatter(time, 0.7548776662466927), 1),
                   remainder(scatter(time, 0.5698402909980532), 1)};
}

static place place_of(const survey *survey, place shift, size_t element) {
    const double column = (double)(element % survey->side) + shift.s;
    const double row = (double)(element / survey->side % survey->side) + shift.t;
    return (place){clamp_unit(column / (double)(survey->side - 1)),
                   clamp_unit(row / (double)(survey->side - 1))};
}

// Moves uphill in `way` times one coordinate, halving the step each time, and gives the height reached.
static double climb(const surveyor *at, size_t axis, double way, place *where, double *step) {
    double best = way * point_at(at, *where).at[axis];
    for (int n = 0; n < CLIMB_STEPS; n++, *step /= 2) {
        const place from = *where;
        for (int row = -1; row <= 1; row++) {
            for (int column = -1; column <= 1; column++) {
                const place next = {clamp_unit(from.s + *step * column), clamp_unit(from.t + *step * row)};
                const double height = way * point_at(at, next).at[axis];
                if (height > best) {
                    best = height;
                    *where = next;
                }
            }
        }
    }
    return best;
}

// The height a thousandth of the ranges away from a peak, across whichever variable it falls faster.
static double shoulder(const surveyor *at, size_t axis, double way, place peak) {
    double lowest = INFINITY;
    for (int along_s = 0; along_s < 2; along_s++) {
        double higher = NAN;
        for (int side = -1; side <= 1; side += 2) {
            const place beside = {peak.s + 1e-3 * side * along_s, peak.t + 1e-3 * side * !along_s};
            if (beside.s == clamp_unit(beside.s) && beside.t == clamp_unit(beside.t))
                higher = fmax(higher, way * point_at(at, beside).at[axis]);
        }
        lowest = fmin(lowest, higher);
    }
    return lowest;
}

// One coordinate of all points that are not holes, in any order.
typedef struct sample {
    double *values;
    size_t count;
    size_t lowest, highest; // elements of the survey
} sample;

// The height that all but a twentieth of the points stay below, not counting those above `ceiling`.
static double height_of_most(const sample *sample, double way, double ceiling) {
    size_t above = 0;
    for (size_t k = 0; k < sample->count; k++)
        above += way * sample->values[k] > ceiling;
    above = MIN(above + (sample->count - above) / 20, sample->count - 1);
    return way * select_rank(sample->values, sample->count, way > 0 ? sample->count - 1 - above : above);
}

// A peak stops rising as one closes in on it, and a pole does not. A pole that is guarded, as 1/(x + 1e-9)
// is, stops only in a spike too thin to see. At a pole the box ends where all but a twentieth of the points
// are inside it.
static wg_status find_limit(surveyor *at, const sample *sample, size_t axis, double way, double *limit,
                            wg_error *error) {
    const survey *survey = at->survey;
    const size_t extreme = way > 0 ? sample->highest : sample->lowest;
    const double median = way * select_rank(sample->values, sample->count, sample->count / 2);
    const double most = height_of_most(sample, way, INFINITY);
    TRY(go_to_time(at, extreme / (survey->side * survey->side), error));
    place where = place_of(survey, shift_of(extreme / (survey->side * survey->side)), extreme);
    double step = 1 / (double)survey->side;
    const double close = climb(at, axis, way, &where, &step);
    const double closer = climb(at, axis, way, &where, &step);
    // A kernel's points cannot be approached, so only their spread tells.
    const bool is_pole = at->source
                             ? most > median && closer - median > 30 * (most - median)
                             : closer - median > 1.3 * (close - median) || closer > 1e-8 * LARGEST_COORDINATE;
    const double beside = at->source ? INFINITY : shoulder(at, axis, way, where);
    const bool is_spike = closer - median > 3 * (beside - median) && most > median;
    at->survey->is_trimmed |= is_spike || is_pole;
    *limit = way * (is_spike ? height_of_most(sample, way, fmax(beside, most)) : is_pole ? most : closer);
    return WG_OK;
}

// Noise leaps between places and times that are a millionth apart, and a shape does not.
static bool is_noise(const surveyor *at, size_t axis, double size) {
    surveyor near = *at;
    for (size_t k = 0; k < NOISE_PLACES; k++) {
        const place where = {scatter(k + 1, 0.7548776662466927), scatter(k + 1, 0.5698402909980532)};
        double values[2];
        for (size_t n = 0; n < 2; n++) {
            const double nudge = 1e-6 * (double)n;
            near.moment = surface_at(at->surface, at->from_time + SURVEY_SECONDS * where.s + nudge);
            values[n] = point_at(&near, (place){where.s + nudge, where.t + nudge}).at[axis];
        }
        if (fabs(values[1] - values[0]) > size / 8)
            return true;
    }
    return false;
}

// A minute size may be rounding, as in sin^2 x + cos^2 x - 1, or a shape, as in 1e-19 x y.
static void find_flat_axes(const surveyor *at) {
    survey *survey = at->survey;
    const vec3 size = vec3_sub(survey->upper, survey->lower);
    for (size_t axis = 0; axis < 3; axis++) {
        const double minute = 1e-12 * fmax(fabs(survey->lower.at[axis]), fmin(vec3_largest(size), 1));
        survey->is_flat[axis] = size.at[axis] < 1e-90 || (size.at[axis] <= minute &&
                                                          (at->source || is_noise(at, axis, size.at[axis])));
    }
}

static sample take_sample(const survey *survey, size_t axis, double *values) {
    sample taken = {.values = values};
    const vec3 *points = survey->points;
    for (size_t element = 0; element < survey->side * survey->side * survey->times; element++) {
        const double value = points[element].at[axis];
        if (isnan(value))
            continue;
        if (taken.count == 0 || value < points[taken.lowest].at[axis])
            taken.lowest = element;
        if (taken.count == 0 || value >= points[taken.highest].at[axis])
            taken.highest = element;
        values[taken.count++] = value;
    }
    return taken;
}

static wg_status find_box(surveyor *at, double *values, wg_error *error) {
    survey *survey = at->survey;
    for (size_t axis = 0; axis < 3; axis++) {
        const sample sample = take_sample(survey, axis, values);
        survey->found = sample.count > 0;
        if (!survey->found)
            return WG_OK;
        TRY(find_limit(at, &sample, axis, -1, &survey->lower.at[axis], error));
        TRY(find_limit(at, &sample, axis, 1, &survey->upper.at[axis], error));
    }
    find_flat_axes(at);
    return WG_OK;
}

wg_status survey_take(const surface *surface, const point_source *source, double from_time, survey *survey,
                      wg_error *error) {
    // A very long formula or a kernel gets fewer samples, to keep loading quick.
    const bool is_long = surface_cost(surface) > LONG_FORMULA_COST;
    const size_t times = source ? (source->animated ? 6 : 1) : is_long ? 6 : MOST_TIMES;
    *survey = (struct survey){.walls = survey->walls, .side = is_long ? 13 : MOST_SIDE, .times = times};
    const size_t each = survey->side * survey->side;
    survey->points = calloc(each * times, sizeof *survey->points);
    if (!survey->points)
        return fail_memory(error);
    surveyor at = {.surface = surface, .source = source, .from_time = from_time, .survey = survey};
    for (size_t k = 0; k < times; k++) {
        TRY(go_to_time(&at, k, error));
        const place shift = shift_of(k);
        for (size_t element = k * each; element < (k + 1) * each; element++)
            survey->points[element] = point_at(&at, place_of(survey, shift, element));
    }
    double *values = calloc(each * times, sizeof *values);
    const wg_status status = values ? find_box(&at, values, error) : fail_memory(error);
    free(values);
    return status;
}
