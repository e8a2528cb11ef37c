// One object on its way into a mesh file.
#pragma once

#include "api/shown_points.h"
#include "app/output/export_points.h"
#include "app/output/mesh_job.h"
#include "mesh/gauge.h"
#include "mesh/implicit/lattice.h"
#include "mesh/sheet.h"
#include "mesh/solid/rods.h"
#include "mesh/solid/shell.h"

// What all the parts of a file share.
typedef struct mesh_file {
    const mesh_export *job;
    output_file *file;
    size_t spare_bytes; // what the meshers may still keep from one walk to the next
    double scale;
    mesh_reach *reach; // with --fit
} mesh_file;

// It points into itself, so do not copy it. Zero all but the first two.
typedef struct mesh_part {
    mesh_file *whole;
    const shape *shape;

    paint paint;
    shown_points shown; // of a simulation
    export_source rows;
    sheet sheet;
    cell_lattice lattice;
    mesh mesh; // of a surface, with the report of any part
    shell shell;
    rods rods;
    mesh_gauge gauge; // its source is what the file gets
    text name;
} mesh_part;

static inline bool part_is_empty(const mesh_part *part) {
    return part->mesh.source.triangles == 0 && part->rods.source.triangles == 0;
}

// The steps, in their order. Those after the first are for a part that is not empty.
typedef wg_status part_step(mesh_part *part, const wg_progress *progress, wg_error *error);
part_step part_make_mesh, part_make_solid, part_describe;

// Completes the report, once the gauge's source has been walked.
wg_status part_read_gauge(mesh_part *part, wg_error *error);

void part_close(mesh_part *part);

// Whether the user chose the object's colours.
bool shape_has_chosen_color(const shape *shape);
