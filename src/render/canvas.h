// What all the objects of a picture share: the shot, and the images and buffers that they draw into.
#pragma once

#include "grid/grid.h"
#include "scene/projection.h"

#define PICTURE_FORMAT VK_FORMAT_R8G8B8A8_UNORM

// A compute shader may keep this much for each pixel of a strip in one buffer.
enum { STRIP_PIXEL_BYTES = 8, SCRATCH_BUFFERS = 2 };

typedef struct canvas {
    gpu *gpu;
    grid grid; // with the cache of all pipelines

    shot shot;
    projection eye, light;
    size_t rasterised, computed; // how many objects draw in each way

    gpu_image picture;
    bool picture_is_new;    // so it has no layout yet
    gpu_image latest, sums; // with several samples: the last one, and their sum
    gpu_buffer shadow_map;

    // With see-through objects: see shaders/blend.glsl.
    gpu_image opaque, blended, peeled;
    gpu_buffer layer_flag, layer_report; // the last layer that light passes; and the host's copy

    // For the objects that the rasteriser draws, which come first.
    gpu_image depth, shadow_depth;
    gpu_buffer meshes; // as in meshes.h
    bool has_meshes;

    // For those that compute shaders draw. A huge picture is drawn in strips.
    uint32_t strip_rows;
    gpu_buffer depths; // of the strip, if canvas_keeps_depths
    gpu_buffer scratch[SCRATCH_BUFFERS];
} canvas;

// A failure leaves it fit to destroy.
wg_status canvas_init(canvas *canvas, gpu *gpu, wg_error *error);
void canvas_destroy(canvas *canvas);

// Takes the shot, unless its size passes the device's limit.
wg_status canvas_set_shot(canvas *canvas, const shot *shot, size_t rasterised, size_t computed,
                          wg_error *error);

// Allocates the targets that the shot needs, unless they are there.
wg_status canvas_prepare(canvas *canvas, wg_error *error);

// Makes a scratch buffer at least this large. Objects take turns with it, so it keeps nothing past a pass.
wg_status canvas_reserve_scratch(canvas *canvas, size_t which, const char *label, VkDeviceSize size,
                                 wg_error *error);

// Whether samples are drawn apart from the picture. A window may show that at any time.
static inline bool canvas_accumulates(const canvas *canvas) {
    return canvas->shot.look.samples > 1 || canvas->shot.is_layered;
}

// The image that one sample is drawn into.
static inline const gpu_image *canvas_target(const canvas *canvas) {
    return canvas_accumulates(canvas) ? &canvas->latest : &canvas->picture;
}

// Whether the depths that picking reads are in the buffer, and not in the rasteriser's image.
static inline bool canvas_has_plain_depths(const canvas *canvas) {
    return canvas->computed > 0 || canvas->shot.is_layered;
}

// An object that is alone needs no depths, unless a window may pick from them, or writing hides that nothing
// is drawn.
static inline bool canvas_keeps_depths(const canvas *canvas) {
    const shot *shot = &canvas->shot;
    return canvas_has_plain_depths(canvas) &&
           (shot->is_watched || shot->is_layered || look_has_writing(&shot->look) ||
            canvas->rasterised + canvas->computed > 1);
}

// What touching every pixel once adds to a step's load.
double canvas_pixel_load(const canvas *canvas);
