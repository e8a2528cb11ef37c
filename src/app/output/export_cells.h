// The centres of an implicit object's cells, as CSV or .npy.
#pragma once

#include "app/output/export_points.h"
#include "mesh/implicit/lattice.h"

wg_status export_cells(const cell_lattice *lattice, points_format format, output_file *file,
                       const wg_progress *progress, uint64_t *count, wg_error *error);
