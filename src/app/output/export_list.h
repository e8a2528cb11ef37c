// Objects whose points are no square grid, as CSV or .npy: data, arrows, and a curve or a point that was
// asked to be one. They come from the reference in doubles.
#pragma once

#include "app/output/export_points.h"

bool shape_exports_list(const shape *shape);

// The shape must be framed.
wg_status export_list(const shape *shape, double time, points_format format, output_file *file,
                      const wg_progress *progress, const wg_notes *notes, wg_error *error);
