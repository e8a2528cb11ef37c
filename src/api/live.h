// model_render taken apart, for a window: the picture is made in short steps and stays on the device.
#pragma once

#include "api/context.h"
#include "scene/shot.h"

typedef struct live_state {
    bool has_picture; // live_picture holds something to show, if only a part or the previous picture
    uint32_t samples; // how many it has, once the work submitted so far is done
    uint32_t goal;    // how many the description asks for, with the default worked out
    bool slow;        // a formula's bounds prune badly, so each sample takes many steps
    double fraction;  // of the sample in progress
} live_state;

// Starts a new picture, dropping any unfinished one. It compiles and allocates only what has changed. The
// model must not be built again until the picture is done or dropped.
wg_status live_begin(wg_renderer *renderer, model *model, const shot_desc *desc, wg_error *error);

// Works toward `samples` samples a pixel, or the goal if that is fewer, and returns after about `seconds` at
// most. Two submissions can be in flight. Work that is submitted later, behind a GPU_ANY barrier, sees the
// picture as `state` describes it. With nothing left to do it submits nothing.
wg_status live_advance(wg_renderer *renderer, uint32_t samples, double seconds, live_state *state,
                       wg_error *error);

// R8G8B8A8_UNORM holding sRGB values and straight alpha, in the general layout, and fit to be sampled. The
// next live_begin with another size replaces it.
const gpu_image *live_picture(const wg_renderer *renderer);

// Gives the reason, as a note, if the last sample has nothing in it. It waits for the device.
wg_status live_note_if_blank(wg_renderer *renderer, const model *model, wg_error *error);

// Makes the simulations of the last picture start again with the next.
void live_reset_simulations(wg_renderer *renderer);

// Of all the objects in the picture that was started last.
uint64_t live_cube_count(const wg_renderer *renderer);

// The nearest point under a pixel of the last sample, or under a pixel close by, in the objects' own
// coordinates. The picture must be watched. It waits for the device.
wg_status live_pick(wg_renderer *renderer, uint32_t x, uint32_t y, bool *found, vec3 *point, wg_error *error);

// Gives a note, once, for a simulation that has blown up. It is cheap enough to call for every picture.
wg_status live_watch_simulations(wg_renderer *renderer, wg_error *error);
