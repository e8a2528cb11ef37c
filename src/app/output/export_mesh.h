// All of a model's objects as one mesh file.
#pragma once

#include "app/output/mesh_job.h"

// Fills a report for each object. One that makes no triangle is left out; WG_BAD_INPUT, with the reason, if
// all are.
wg_status export_meshes(const mesh_export *job, output_file *file, mesh_report *reports, wg_error *error);
