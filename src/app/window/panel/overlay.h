// Draws the panel's triangles into an image of their own, and only when they have changed.
#pragma once

#include "gpu/swapchain.h"

typedef struct overlay_frame {
    gpu_commands commands;
    gpu_buffer geometry; // all the vertices, then all the indices
} overlay_frame;

typedef struct overlay {
    gpu *gpu;
    gpu_pipeline pipeline;
    gpu_image atlas;
    VkSampler sampler;
    overlay_frame frames[GPU_FRAMES_IN_FLIGHT];
    uint32_t frame_index;

    gpu_image image; // premultiplied sRGB values
    uint64_t drawn;  // a hash of what it holds
} overlay;

// For the present ui context. Start from a zeroed overlay, and destroy it even on failure.
wg_status overlay_create(gpu *gpu, overlay *overlay, wg_error *error);
void overlay_destroy(overlay *overlay);

// Brings the image up to date with the ui's last frame. It sets `redrawn` if that took any work.
wg_status overlay_update(overlay *overlay, uint32_t width, uint32_t height, bool *redrawn, wg_error *error);
