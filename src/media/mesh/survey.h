// A first look over the whole grid: its border, and which way it should face.
#pragma once

#include "core/vec3.h"
#include "media/mesh/mesh.h"

// The border is a loop of 4 (side - 1) points, anticlockwise from (0, 0). Each quarter is one side.
static inline uint32_t border_length(uint32_t side) {
    return 4 * (side - 1);
}

static inline bool is_on_border(uint32_t side, uint32_t i, uint32_t j) {
    return i == 0 || j == 0 || i == side - 1 || j == side - 1;
}

// The place in that loop of a point on the border.
static inline uint32_t border_place(uint32_t side, uint32_t i, uint32_t j) {
    const uint32_t last = side - 1;
    return j == 0 || i == last ? i + j : 4 * last - i - j;
}

static inline vec3 point_at(const float *row, uint32_t i) {
    const float *point = row + (size_t)3 * i;
    return vec3_of(point[0], point[1], point[2]);
}

static inline bool is_hole(vec3 point) {
    return isnan(point.x);
}

typedef struct mesh_survey {
    vec3 *border; // by place
    // For each row, then each column: how far it strays from its first point on each axis. NaN with a hole.
    vec3 *spreads;
    uint64_t holes;
    bool inside_out; // triangles that run anticlockwise in (i, j) would face inward, or down
} mesh_survey;

// Destroy it even if this fails.
wg_status mesh_survey_create(mesh_survey *survey, const mesh_grid *grid, wg_error *error);
void mesh_survey_destroy(mesh_survey *survey);
