// The passes between objects: handing the rasteriser's depths on to compute shaders, blending layers, and
// adding samples up.
#pragma once

#include "render/canvas.h"

typedef struct composer {
    const gpu_pipeline *depth, *keep, *blend, *accumulate;
} composer;

// Requests the pipelines that the canvas's shot needs.
wg_status compose_request(composer *composer, canvas *canvas, wg_error *error);

// Starts the shadow map from what the rasteriser has drawn for the light, or else from nothing.
void compose_shadow_map(const composer *composer, const canvas *canvas, gpu_commands *commands,
                        bool is_blank);

// Starts the depths of the rows from `top` to `bottom` from what the rasteriser has drawn there.
void compose_depths(const composer *composer, const canvas *canvas, gpu_commands *commands, uint32_t top,
                    uint32_t bottom);

// Starts the depths where no object draws.
void compose_no_depths(const canvas *canvas, gpu_commands *commands);

// Sets some rows of the opaque objects aside, which readies them for the first layer.
void compose_keep_opaque(const composer *composer, const canvas *canvas, gpu_commands *commands,
                         const LayerPass *pass);

// Blends some rows of the layer just drawn with those before it. The last rows also send the report.
void compose_layer(const composer *composer, const canvas *canvas, gpu_commands *commands,
                   const LayerPass *pass);

// Reads that report, once it has run: how many of the sample's layers some pixel can be seen through.
wg_status compose_read_layers(const canvas *canvas, uint32_t *open_layers, wg_error *error);

// Adds the sample just drawn to the others. If `show` is set, the picture becomes their mean.
void compose_sample(const composer *composer, const canvas *canvas, gpu_commands *commands, uint32_t sample,
                    bool show);
