// The kinds of value that say from where a scene is seen, and where its level lines lie.
#pragma once

#include "scene/options/option.h"
#include "shaders/shared.h"

typedef enum view_kind { VIEW_AUTO, VIEW_TOP, VIEW_FRONT, VIEW_SIDE, VIEW_BY_ANGLES } view_kind;

// In degrees. The azimuth turns anticlockwise from the x axis, as seen from above.
typedef struct view_angles {
    view_kind kind;
    double azimuth, elevation;
} view_angles;

typedef struct contour_levels {
    size_t count;
    bool are_listed; // or else they are to be spread evenly
    double values[MAX_CONTOURS];
} contour_levels;

// Digits alone are a count, and anything else is a list of levels. NULL has none.
wg_status contours_parse(const char *value, contour_levels *levels, wg_error *error);

extern const value_type value_view, value_contours;
