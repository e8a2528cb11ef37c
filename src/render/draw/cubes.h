// Drawing cubes with the rasteriser, one instance for each, wherever their centres come from.
#pragma once

#include "render/draw/targets.h"

pipeline_recipe cubes_recipe(const drawable *self, const shot *shot, bool is_shadow);

// The mesh that the drawable's method uses, in the buffer that cubes_bind_meshes binds.
typedef struct cube_indices {
    uint32_t first, count;
} cube_indices;

cube_indices cubes_indices(const drawable *self);
void cubes_bind_meshes(const canvas *canvas, const drawable *self, gpu_commands *commands);

// How many one submission may draw: a few tenths of a second's worth on a slow device of the kind, well short
// of the two seconds after which Windows resets a GPU.
uint64_t cubes_most(const gpu *gpu);
