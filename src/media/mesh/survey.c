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

static void add_row(uint32_t side, uint32_t j, const float *row, vec3 *border, mesh_survey *survey) {
    for (uint32_t i = 0; i < side; i++) {
        survey->holes += is_hole(point_at(row, i));
        if (is_on_border(side, i, j))
            border[border_place(side, i, j)] = point_at(row, i);
    }
}

static wg_status survey_rows(const mesh_grid *grid, float *below, vec3 *border, mesh_survey *survey,
                             wg_error *error) {
    facing sums = {0};
    for (uint32_t j = 0; j < grid->side; j++) {
        const float *row = NULL;
        TRY(grid->read_row(grid->user, j, &row, error));
        add_row(grid->side, j, row, border, survey);
        if (j > 0)
            add_strip(grid, below, row, &sums);
        memcpy(below, row, grid->side * sizeof(float[3]));
    }
    survey->inside_out = is_inside_out(&sums);
    return WG_OK;
}

wg_status mesh_survey_grid(const mesh_grid *grid, vec3 *border, mesh_survey *survey, wg_error *error) {
    *survey = (mesh_survey){0};
    float *below = calloc((size_t)grid->side * 3, sizeof *below);
    if (!below)
        return fail_memory(error);
    const wg_status status = survey_rows(grid, below, border, survey, error);
    free(below);
    return status;
}
