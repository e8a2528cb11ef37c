// wg_render taken apart, for a window: the picture is made in short steps and stays on the device.
#pragma once

#include "api/context.h"

typedef struct live_state {
    bool has_picture; // live_picture holds something to show, if only a part or the previous picture
    uint32_t samples; // how many it has, once the work submitted so far is done
    uint32_t goal;    // how many the description asks for, with the default worked out
    bool slow;        // the formula's bounds prune badly, so each sample takes many steps
    double fraction;  // of the sample in progress, while slow
} live_state;

// Starts a new picture, dropping any unfinished one. It compiles and allocates only what has changed. After
// WG_BAD_INPUT the picture in progress is as it was. The surface must live until the next live_begin.
wg_status live_begin(wg_renderer *renderer, wg_surface *surface, const wg_picture_desc *desc,
                     wg_error *error);

// Works toward `samples` samples a pixel, or the goal if that is fewer, and returns after about `seconds` at
// most. Two submissions can be in flight. Work that is submitted later, behind a GPU_ANY barrier, sees the
// picture as `state` describes it. With nothing left to do it submits nothing.
wg_status live_advance(wg_renderer *renderer, uint32_t samples, double seconds, live_state *state,
                       wg_error *error);

// R8G8B8A8_UNORM holding sRGB values and straight alpha, in the general layout, and fit to be sampled. The
// next live_begin with another size replaces it.
const gpu_image *live_picture(const wg_renderer *renderer);

// The point of the surface under a pixel of the last sample, or under a pixel close by, in the surface's own
// coordinates. It waits for the device.
wg_status live_pick(wg_renderer *renderer, uint32_t x, uint32_t y, bool *found, double point[3],
                    wg_error *error);

// The eye and target that the description gives or leaves to their defaults, before its `turn`.
wg_status live_camera(wg_context *context, wg_surface *surface, const wg_picture_desc *desc, double eye[3],
                      double target[3], wg_error *error);
