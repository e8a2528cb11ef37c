// Writing meshes as binary PLY, OBJ, binary STL or binary glTF.
#pragma once

#include "core/file.h"
#include "media/mesh_source.h"

typedef enum mesh_format { MESH_PLY, MESH_OBJ, MESH_STL, MESH_GLB } mesh_format;

// Puts all the sources in one file. WG_SYSTEM_ERROR, before writing, if it will not fit on the disk.
wg_status mesh_write(output_file *file, mesh_format format, const mesh_source *sources, size_t count,
                     const wg_progress *progress, wg_error *error);

// The bytes that a mesh takes, without its header. For OBJ, which is text, it is an estimate.
uint64_t mesh_file_size(mesh_format format, uint64_t vertices, uint64_t triangles);
