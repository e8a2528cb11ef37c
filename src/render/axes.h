// The box around the objects, with its ticks and labels, and the colour map's legend.
#pragma once

#include "render/strokes.h"
#include "scene/projection.h"

// Only the box's three far walls are drawn, so all of its lines can go behind the objects.
// The legend is that of `mapped`, which may be NULL.
void axes_lay_out(const shot *shot, const projection *eye, const shape *mapped, stroke_list *strokes);
