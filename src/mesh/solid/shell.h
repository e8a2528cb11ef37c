// A sheet at the size that it has in the file, and made solid if that is asked for. A solid has two layers of
// the sheet's triangles, which a wall joins along every open edge. It is made piece by piece as the sheet is
// walked, so it keeps only those edges in memory.
#pragma once

#include "mesh/mesh.h"
#include "mesh/solid/fit.h"
#include "mesh/solid/rim.h"
#include "mesh/solid/sizing.h"
#include "mesh/solid/twist.h"

typedef struct shell_desc {
    mesh_sizing sizing;  // the scale and the fit are not read
    const double *scale; // read at each walk
    size_t up_axis;      // a base lies below the sheet along this
    bool has_hard_edges; // see `rim`
    mesh_reach *reach;   // if not NULL, shell_open adds the vertices to it
} shell_desc;

// `source` points to the struct, so do not copy it.
typedef struct shell {
    mesh_source source;
    mesh_form form;      // the sheet alone; a layer on either side; or the sheet and its shadow on the floor
    double folded_share; // of the sheet's area, where a layer has turned over. It is set by a walk

    const mesh_source *sheet;
    shell_desc desc;
    edge_census edges;
    corner_list back_corners;
    rim rim;
    double lowest, area; // of the sheet
    bool faces_up;

    // Of the walk under way
    const mesh_sink *sink;
    uint32_t triangle, piece;
    size_t next_corner;
    double folded_area;
    LIST(piece_vertex) vertices; // for each of the sheet's, one in each layer
    LIST(uint32_t) placed_in;    // the piece for which those were made
    LIST(uint32_t) fresh;
    LIST(piece_triangle) triangles;
} shell;

// A sheet takes the base if it is a height field, which no vertical line meets from both sides; or else the
// thickness. The shell keeps a pointer to `sheet`. Close it even if this fails.
wg_status shell_open(shell *made, const mesh_source *sheet, const shell_desc *desc,
                     const wg_progress *progress, wg_error *error);

// Safe on a zeroed shell.
void shell_close(shell *made);
