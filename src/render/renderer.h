// Feeds a picture's steps to the device, two submissions at a time, and keeps its figures.
#pragma once

#include "render/frame.h"

enum { SUBMISSIONS_IN_FLIGHT = 2 };

typedef struct submission {
    gpu_commands commands;
    bool is_open;     // submitted, and not yet accounted for
    uint64_t serial;  // of its picture
    const char *name; // of its last step
    uint32_t pieces;
    bool may_overflow;
    bool is_single_step;
    bool ends_request;
    double submitted_at;
    double began_at;
    wg_picture_stats about; // its picture's method, source, samples and cubes
} submission;

typedef struct renderer {
    canvas canvas;
    frame frame;
    bool is_ready; // renderer_begin has succeeded
    uint64_t serial;
    uint32_t samples_done; // by submissions that cannot turn out incomplete
    bool has_picture;
    bool has_depth;       // the canvas holds the depths of the present size and method
    projection depth_eye; // which were drawn from here

    submission submissions[SUBMISSIONS_IN_FLIGHT];
    uint32_t next;
    gpu_buffer readback; // the search's report, or the depths around a picked pixel
    gpu_buffer pixels;

    bool is_careful; // a queue has overflowed, so each piece is checked before the next
    bool had_overflow;
    bool is_slow;
    uint64_t slow_code_id; // the surface last said to be slow
    double began_at, previewed_at;

    wg_picture_stats gathered, stats;
    uint64_t gathered_serial;
} renderer;

// A failure leaves it fit to destroy.
wg_status renderer_init(renderer *renderer, gpu *gpu, wg_error *error);
void renderer_destroy(renderer *renderer);

// Starts a picture of a scene that canvas_check accepts, and drops any unfinished one.
wg_status renderer_begin(renderer *renderer, const render_scene *scene, wg_error *error);

// Submits steps until `samples` are done or `seconds` have passed.
wg_status renderer_advance(renderer *renderer, uint32_t samples, double seconds, wg_error *error);

// Waits for all that was submitted.
wg_status renderer_finish(renderer *renderer, wg_error *error);

// These wait for the device.
wg_status renderer_read_pixels(renderer *renderer, uint8_t *pixels, wg_error *error);
wg_status renderer_pick(renderer *renderer, uint32_t x, uint32_t y, bool *found, vec3 *point,
                        wg_error *error);

// renderer_pick looks this many pixels to each side, since a ray may pass between cubes.
enum { PICK_REACH = 12, PICK_SIDE = 2 * PICK_REACH + 1 };
