#include "media/mesh/survey.h"

#include <stdlib.h>
#include <string.h>

// Sums over the grid's cells.
typedef struct facing {
    double volume;       // of the cones from the middle of the box, signed
    double upward, seen; // the area seen from above: signed, and not
} facing;

static void add_strip(const mesh_grid *grid, const float *below, const float *above, facing *sums) {
    const vec3 middle = vec3_scale(vec3_add(vec3_load(grid->lower), vec3_load(grid->upper)), 0.5);
    for (uint32_t i = 0; i + 1 < grid->side; i++) {
        const vec3 a = point_at(below, i);
        const vec3 b = point_at(below, i + 1);
        const vec3 c = point_at(above, i + 1);
        const vec3 d = point_at(above, i);
        const vec3 area = vec3_cross(vec3_sub(c, a), vec3_sub(d, b));
        if (is_hole(area))
            continue;
        const vec3 centre = vec3_scale(vec3_add(vec3_add(a, b), vec3_add(c, d)), 0.25);
        sums->volume += vec3_dot(area, vec3_sub(centre, middle));
        sums->upward += area.at[grid->up_axis];
        sums->seen += fabs(area.at[grid->up_axis]);
    }
}

// A surface that hardly overlaps itself when seen from above faces up. Any other faces outward.
static bool is_inside_out(const facing *sums) {
    return fabs(sums->upward) > 0.9 * sums->seen ? sums->upward < 0 : sums->volume < 0;
}

static void widen(vec3 *spread, vec3 first, vec3 point) {
    for (int axis = 0; axis < 3; axis++) {
        const double distance = fabs(point.at[axis] - first.at[axis]);
        if (distance > spread->at[axis] || isnan(distance))
            spread->at[axis] = distance;
    }
}

static void add_row(mesh_survey *survey, uint32_t side, uint32_t j, const float *row) {
    for (uint32_t i = 0; i < side; i++) {
        const vec3 point = point_at(row, i);
        survey->holes += is_hole(point);
        if (is_on_border(side, i, j))
            survey->border[border_place(side, i, j)] = point;
        widen(&survey->spreads[j], point_at(row, 0), point);
        widen(&survey->spreads[side + i], survey->border[border_place(side, i, 0)], point);
    }
}

static wg_status survey_rows(mesh_survey *survey, const mesh_grid *grid, float *below, wg_error *error) {
    if (!survey->border || !survey->spreads || !below)
        return fail_memory(error);
    facing sums = {0};
    for (uint32_t j = 0; j < grid->side; j++) {
        const float *row = NULL;
        TRY(grid->read_row(grid->user, j, &row, error));
        add_row(survey, grid->side, j, row);
        if (j > 0)
            add_strip(grid, below, row, &sums);
        memcpy(below, row, grid->side * sizeof(float[3]));
    }
    survey->inside_out = is_inside_out(&sums);
    return WG_OK;
}

wg_status mesh_survey_create(mesh_survey *survey, const mesh_grid *grid, wg_error *error) {
    const size_t side = grid->side;
    *survey =
        (mesh_survey){.border = calloc(4 * side, sizeof(vec3)), .spreads = calloc(2 * side, sizeof(vec3))};
    float *below = calloc(3 * side, sizeof *below);
    const wg_status status = survey_rows(survey, grid, below, error);
    free(below);
    return status;
}

void mesh_survey_destroy(mesh_survey *survey) {
    free(survey->border);
    free(survey->spreads);
    *survey = (mesh_survey){0};
}
