// How a drawable reaches the canvas: the bindings that all drawing shaders share, and the two ways to draw.
#pragma once

#include "render/draw/drawable.h"

// 0 and 1 are the drawable's own. A pass that does not light may use 4 and up as it likes.
enum {
    BINDING_FORMULA,
    BINDING_POINTS,
    BINDING_VIEW,
    BINDING_LOOK, // the lights and the object
    BINDING_SHADOW_MAP,
    BINDING_VISIBILITY,
    BINDING_PICTURE,
    BINDING_DEPTHS,
    BINDING_PEELED, // for layers.glsl
    BINDING_COUNT
};

// The specialisation constant of draw.glsl.
enum { CONSTANT_IS_CUT = 3 };

// For the rasteriser; and for a compute shader that includes merge.glsl.
extern const gpu_layout raster_layout, merge_layout;

// Fits a pipeline to the object: it sets IS_CUT, and defines SEE_THROUGH, LINES and STORED_COLORS where they
// are needed.
void target_specialise(const drawable *self, pipeline_recipe *recipe);

// Fills the bindings from the view to the shadow map and that of the layers, and zeroes the rest.
DrawPass target_bind(const drawable *self, const canvas *canvas, const turn *turn,
                     gpu_binding bindings[BINDING_COUNT]);

// Starts a render pass on the turn's attachments. vkCmdEndRendering ends it.
void target_begin_raster(const canvas *canvas, gpu_commands *commands, const turn *turn);

// Readies `image` for a compute shader that includes merge.glsl, and completes its bindings and constants.
// Such a shader draws shadows by atomicMin of the depth's bits on the shadow map.
void target_begin_merge(const canvas *canvas, gpu_commands *commands, const turn *turn,
                        const gpu_image *image, gpu_binding bindings[BINDING_COUNT], DrawPass *pass);
