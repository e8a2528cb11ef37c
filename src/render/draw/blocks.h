// An object's uniform blocks, for a canvas.
#pragma once

#include "render/canvas.h"
#include "scene/blocks.h"

_Static_assert(sizeof(DrawPass) <= GPU_PUSH_BYTES, "DrawPass must fit the push constants");

static inline uniform_blocks blocks_of(const canvas *canvas, const shape *shape, const placement *placement,
                                       const cube_layout *cubes) {
    const staging staging = {&canvas->shot, canvas->eye, canvas->light, canvas->computed == 0};
    return blocks_stage(&staging, shape, placement, cubes);
}
