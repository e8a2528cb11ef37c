// The box around the surface, with its ticks and labels, and the colour map's legend.
#pragma once

#include "render/camera.h"
#include "render/strokes.h"

// Only the box's three far walls are drawn, so all of its lines can go behind the surface.
void axes_lay_out(const render_scene *scene, const projection *eye, stroke_list *strokes);
