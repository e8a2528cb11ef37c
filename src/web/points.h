// A grid's points in a texture: from the device's floats where those suffice, else from doubles or a still.
#pragma once

#include "web/drawing.h"

// Brings the drawing's points and uniforms up to date, and sets the placement of `surface`, which is that of
// the drawing's shape.
wg_status points_prepare(drawing *drawing, surface *surface, const stage *stage, wg_error *error);

// Gives x, y and z of each point as the device holds it, with NaNs at holes. The caller frees them. NULL if
// memory runs out.
double *points_read(const drawing *drawing);
