// What is to go into a mesh file.
#pragma once

#include "api/model.h"
#include "media/mesh_write.h"
#include "mesh/mesh.h"
#include "mesh/solid/sizing.h"

typedef struct mesh_export {
    wg_context *context; // NULL unless there is a kernel
    const model *model;  // framed
    double time;
    mesh_format format;
    mesh_sizing sizing;
    const look *look;
    const wg_progress *progress;
} mesh_export;
