// A document's picture on the canvas: the passes, and the targets that they share.
#pragma once

#include "web/document.h"
#include "web/drawing.h"

// Start from {0}.
typedef struct picture {
    cache cache;
    LIST(drawing) drawings; // one for each shape, and spare ones
    size_t count;

    shot shot;                   // at the size of the targets
    uint32_t layers;             // of see-through objects
    uint32_t compose, add_layer; // programs
    texture opaque, opaque_depth, layer, layer_depths[2], veil, shadow_map;
} picture;

typedef struct picture_desc {
    shot shot;         // at the canvas's size on the page
    double density;    // the targets' pixels for each of the page's
    double grid_share; // of each formula's resolution
    bool is_rough;     // it will soon be replaced
} picture_desc;

// Compiles what is new, evaluates, and draws the shadow map. The document must not change before the last
// sample.
wg_status picture_begin(picture *picture, const document *document, const picture_desc *desc,
                        const wg_notes *notes, wg_error *error);

// The canvas then shows the mean of the samples up to this one.
void picture_add_sample(const picture *picture, uint32_t sample);
