// The box around the objects, with its ticks and the names of its axes.
#pragma once

#include "scene/figure/layout.h"

// The walls that face the eye from behind the objects, with their grids.
void walls_lay_out(layout *layout);

// Each axis is written along an edge of the box's outline, so that its labels never lie over the objects.
void axes_lay_out(layout *layout);

// Around the corners that the eye can see.
rect box_outline(const layout *layout);

// Whether the eye looks along one of the axes, which makes the picture a flat chart.
bool view_is_flat(const layout *layout);

const char *axis_name(const layout *layout, size_t axis);

// From a tick's label, with a power of ten in place of an exponent.
void label_make_number(const layout *layout, label *label, const char *number);
