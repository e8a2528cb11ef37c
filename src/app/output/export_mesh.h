// All of a model's objects as one mesh file.
#pragma once

#include "api/model.h"
#include "media/mesh_write.h"
#include "mesh/mesh.h"

typedef struct mesh_export {
    wg_context *context; // NULL unless there is a kernel
    const model *model;  // framed
    double time;
    mesh_format format;
    const wg_progress *progress;
} mesh_export;

// Fills a report for each object. One that makes no triangle is left out; WG_BAD_INPUT, with the reason, if
// all are.
wg_status export_meshes(const mesh_export *job, output_file *file, mesh_report *reports, wg_error *error);

// Whether the user chose the object's colours.
bool shape_has_chosen_color(const shape *shape);
