// Writing a grid of points as a triangle mesh. The grid is read a row at a time, several times over, so the
// memory needed follows its side and not its area.
#pragma once

#include "core/file.h"

typedef enum mesh_format { MESH_PLY, MESH_OBJ, MESH_STL } mesh_format;

typedef struct mesh_grid {
    uint32_t side; // from 2 to 32,768
    // Gives side x 3 floats, which last until the next call. A hole is three NaNs.
    wg_status (*read_row)(void *user, uint32_t row, const float **points, wg_error *error);
    void *user;
    double lower[3], upper[3]; // a box round the surface: it sets the colours, and the scale of float noise
    int up_axis;               // a height field faces along this
    wg_progress progress;
} mesh_grid;

typedef struct mesh_summary {
    uint64_t vertices, triangles;
    uint64_t holes;        // undefined points
    uint64_t broken_cells; // left open, because the surface runs off to infinity inside them
} mesh_summary;

// WG_BAD_INPUT if the grid makes no triangle. WG_SYSTEM_ERROR, before writing, if the file will not fit.
wg_status mesh_write(output_file *file, mesh_format format, const mesh_grid *grid, mesh_summary *summary,
                     wg_error *error);

// The bytes that a mesh takes, without its header. For OBJ, which is text, it is an estimate.
uint64_t mesh_file_size(mesh_format format, uint64_t vertices, uint64_t triangles);
