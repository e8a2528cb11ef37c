// What `export` says about the file that it has written.
#pragma once

#include "mesh/mesh.h"
#include "scene/model.h"

// The shape must be framed, unless it is a kernel's.
void note_points(const shape *shape, uint64_t holes, const wg_notes *notes);

void note_cells(const shape *shape, uint64_t count, const wg_notes *notes);

// All that the mesh leaves out, and then what note_solid says.
void note_mesh(const shape *shape, const mesh_report *report, const wg_notes *notes);

// WG_BAD_INPUT, with the reason why there are no triangles.
wg_status fail_empty_mesh(const shape *shape, const mesh_report *report, wg_error *error);
