// Measuring a mesh as it goes by, so that the figures are those of the file and cost no walk of their own.
#pragma once

#include "media/mesh_source.h"

// `source` points to the struct, so do not copy it.
typedef struct mesh_gauge {
    mesh_source source; // the same mesh. Its first walk sets its `lower` and `upper`, and the volume
    double volume;

    const mesh_source *measured;
    const mesh_sink *sink;
    bool needs_volume, is_started, is_done;
    vec3 origin;
} mesh_gauge;

// The gauge keeps a pointer to `measured`.
void gauge_open(mesh_gauge *gauge, const mesh_source *measured, bool needs_volume);

// A walk for the figures alone.
wg_status gauge_measure(mesh_gauge *gauge, const wg_progress *progress, wg_error *error);
