// Objects whose points are no square grid, as CSV or .npy: data, arrows, and a curve or a point that was
// asked to be one. They come from the reference in doubles. A simulation is such a list too.
#pragma once

#include "app/output/export_points.h"

bool shape_exports_list(const shape *shape);

// The shape must be framed, unless it is a simulation. Only that needs the context.
wg_status export_list(wg_context *context, const shape *shape, double time, points_format format,
                      output_file *file, const wg_progress *progress, const wg_notes *notes, wg_error *error);
