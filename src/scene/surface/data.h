// Data as a surface, whose grid takes the file's points as they are.
#pragma once

#include "scene/color/maps.h"
#include "scene/surface/surface.h"

// `walls` spread a matrix that has no coordinates, unless the object has ranges of its own.
wg_status surface_of_data(surface *surface, const dataset *data, const object *object,
                          const optional_range walls[3], const wg_notes *notes, wg_error *error);

// NaN at a hole, and outside the grid.
vec3 surface_data_point(const surface *surface, uint32_t column, uint32_t row);

// The point whose u and v are nearest to these.
vec3 surface_data_near(const surface *surface, double u, double v);

// How data that is an image is coloured: by its values through a map, or without one as the picture is.
typedef struct image_paint {
    const surface *surface;
    const color_map *map;
    double range[2];
} image_paint;

// In sRGB, from 0 to 1.
vec3 image_color_at(const image_paint *paint, uint32_t column, uint32_t row);
vec3 image_color_near(const image_paint *paint, double u, double v);
