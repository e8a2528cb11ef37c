// An implicit surface's cubes by the rasteriser. Compute passes append the surface's cells to a buffer and
// write the draw, so the host never learns how many there are. The lattice is taken in slabs, which bounds
// each submission.
#pragma once

#include "grid/lattice.h"
#include "render/draw/cubes.h"
#include "shaders/implicit/shared.h"

typedef struct instances {
    const lattice *lattice;
    const gpu_pipeline *mark, *append, *picture, *shadow;
    uint32_t slab_blocks;
    gpu_buffer marks, counts; // of one slab
    gpu_buffer cells, draws;
} instances;

wg_status instances_request(instances *instances, const lattice *lattice, const drawable *self,
                            canvas *canvas, wg_error *error);
wg_status instances_prepare(instances *instances, canvas *canvas, wg_error *error);
void instances_destroy(instances *instances, gpu *gpu);

step instances_record(const instances *instances, const drawable *self, const canvas *canvas,
                      gpu_commands *commands, const turn *turn);
