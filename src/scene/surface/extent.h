// Where a surface is and how large, over a stretch of its motion, so that the camera need not move with it.
#pragma once

#include "scene/box.h"
#include "scene/surface/survey.h"

typedef struct extent {
    box box;         // holds the surface, but for its poles, with the scale that it would have alone
    bool is_found;   // some point of it is not a hole
    bool has_poles;  // that reach beyond the box
    bool is_endless; // an implicit surface whose bounds were not found
    box domain;      // holds a sheet's points that are not holes, however wide its ranges are
    vec3 color_lower, color_upper; // what colouring by position spans
    double span;                   // a cube's edge times the steps across the grid, in that scale
    double longest_vector;         // of a field, in its cells
    double own_values[2];          // the least and the greatest that colour a simulation
} extent;

// What the scene has to say about it.
typedef struct extent_desc {
    size_t up_axis;
    wg_aspect aspect;
    double start_time;
    const optional_range *walls; // if not NULL, three of them, and points beyond them do not count
} extent_desc;

// With a NULL source it measures the surface's formulas.
wg_status extent_measure(const surface *surface, const point_source *source, const extent_desc *desc,
                         extent *extent, wg_error *error);

// For an object that may reach all of a box, whose scale is set.
extent extent_of_box(const box *box);

// The edge of the surface's cubes in a picture that has this scale.
double extent_cube_edge(const extent *extent, const surface *surface, vec3 scale);
