// What pictures need to know of an object's marks.
#pragma once

#include "scene/model.h"

// In pixels: across a tube, an arrow's shaft or a ball.
double shape_width(const shape *shape, const picture_size *size);

// Where a framed object's label belongs: at a point, at an arrow's tip, at a curve's end, in the middle of a
// surface, or else on top of its box. False if that place is a hole, or is cut off by a wall.
bool shape_label_place(const shape *shape, double time, vec3 *place);
