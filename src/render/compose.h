// The passes between objects: handing the rasteriser's depths on to compute shaders, and adding samples up.
#pragma once

#include "render/canvas.h"

typedef struct composer {
    const gpu_pipeline *depth, *accumulate;
} composer;

// Requests the pipelines that the canvas's shot needs.
wg_status compose_request(composer *composer, canvas *canvas, wg_error *error);

// Starts the shadow map from what the rasteriser has drawn for the light, or else from nothing.
void compose_shadow_map(const composer *composer, const canvas *canvas, gpu_commands *commands);

// Starts the depths of the rows from `top` to `bottom` from what the rasteriser has drawn there.
void compose_depths(const composer *composer, const canvas *canvas, gpu_commands *commands, uint32_t top,
                    uint32_t bottom);

// Adds the sample just drawn to the others. If `show` is set, the picture becomes their mean.
void compose_sample(const composer *composer, const canvas *canvas, gpu_commands *commands, uint32_t sample,
                    bool show);
