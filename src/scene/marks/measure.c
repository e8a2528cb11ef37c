#include "scene/marks/measure.h"

#include "core/select.h"

#include <stdlib.h>

enum { MOST_SAMPLES = 12000, MOST_TIMES = 24 };

typedef struct arrow_survey {
    box places;      // that holds the tails, or a field's centres
    vec3 *tips;      // of unscaled arrows
    double *lengths; // of the vectors that are not zero; a field's in cells
    size_t count, found;
} arrow_survey;

static void look_at(const marks *marks, size_t index, vec3 cell, arrow_survey *survey) {
    vec3 place;
    vec3 vector;
    if (!marks_vector(marks, index, &place, &vector) ||
        !(vec3_length(place) + vec3_length(vector) <= LARGEST_COORDINATE))
        return;
    if (survey->found++ == 0)
        survey->places = box_of_point(place);
    box_include(&survey->places, place);
    survey->tips[survey->count] = vec3_add(place, vector);
    survey->lengths[survey->count] = vec3_length(vec3_div(vector, cell));
    survey->count += survey->lengths[survey->count] > 0;
}

// Where there are too many arrows, the first, the last and a scattering of the others stand for them all.
static void take_survey(const marks *marks, double start_time, arrow_survey *survey) {
    const size_t times = surface_uses_time(&marks->surface) ? MOST_TIMES : 1;
    const size_t most = MOST_SAMPLES / times / (surface_cost(&marks->surface) > LONG_FORMULA_COST ? 8 : 1);
    const vec3 cell = marks->is_field ? marks_cell(marks) : vec3_of(1, 1, 1);
    for (size_t time = 0; time < times; time++) {
        marks_set_time(marks, survey_start(start_time) + survey_moment(time));
        for (size_t k = 0; k < MIN(marks->count, most); k++) {
            const size_t scattered = k < 2 ? k * (marks->count - 1) : hash64(k + time * most) % marks->count;
            look_at(marks, marks->count > most ? scattered : k, cell, survey);
        }
    }
}

// The longest, unless that is over `spread` times what nine in ten stay below, as it is near a pole.
static wg_status find_longest(const arrow_survey *survey, double spread, double *longest, wg_error *error) {
    double *lengths = calloc(survey->count + 1, sizeof *lengths);
    if (!lengths)
        return fail_memory(error);
    memcpy(lengths, survey->lengths, survey->count * sizeof *lengths);
    const size_t last = MAX(survey->count, 1) - 1;
    *longest =
        fmin(select_rank(lengths, last + 1, last), spread * select_rank(lengths, last + 1, last - last / 10));
    free(lengths);
    return WG_OK;
}

// A field fills its cells, also where it has holes.
static box field_box(const marks *marks, const arrow_survey *survey) {
    box cells = survey->places;
    for (size_t axis = 0; axis < 3; axis++) {
        const double ends[2] = {marks->first.at[axis] - marks->step.at[axis] / 2,
                                marks->first.at[axis] + marks->step.at[axis] * (marks->counts[axis] - 0.5)};
        if (formula_uses_input(marks->surface.parts[0].formula, axis)) {
            cells.lower.at[axis] = fmin(cells.lower.at[axis], fmin(ends[0], ends[1]));
            cells.upper.at[axis] = fmax(cells.upper.at[axis], fmax(ends[0], ends[1]));
        }
    }
    return cells;
}

static wg_status derive(const marks *marks, const arrow_survey *survey, const extent_desc *desc,
                        extent *extent, wg_error *error) {
    double longest = 0;
    TRY(find_longest(survey, marks->is_field ? 2 : 30, &longest, error));
    box box = marks->is_field ? field_box(marks, survey) : survey->places;
    for (size_t k = 0; k < survey->count && !marks->is_field; k++)
        if (survey->lengths[k] <= longest)
            box_include(&box, survey->tips[k]);
    box_choose_scale(&box, desc->up_axis, false, desc->aspect);
    *extent = extent_of_box(&box);
    extent->is_found = survey->found > 0;
    extent->longest_vector = longest;
    return WG_OK;
}

wg_status arrows_measure(const marks *marks, const extent_desc *desc, extent *extent, wg_error *error) {
    arrow_survey survey = {.tips = calloc(MOST_SAMPLES + 1, sizeof *survey.tips),
                           .lengths = calloc(MOST_SAMPLES + 1, sizeof *survey.lengths)};
    wg_status status = survey.tips && survey.lengths ? WG_OK : fail_memory(error);
    if (status == WG_OK) {
        take_survey(marks, desc->start_time, &survey);
        status = derive(marks, &survey, desc, extent, error);
    }
    free(survey.tips);
    free(survey.lengths);
    return status;
}
