// Drawing with compute shaders: a search, then a pass that lights what it found. A search whose queues
// overflow is taken back, and done again in smaller pieces.
#pragma once

#include "render/draw/surface/pieces.h"
#include "render/draw/surface/search.h"

typedef struct compute {
    search search;
    const gpu_pipeline *shade;

    // Of the turn in progress. Without 64-bit atomics, a second search finds the colours.
    enum { PHASE_SEARCH, PHASE_PAYLOAD, PHASE_SHADE, PHASE_DONE } phase;
    pieces pieces;
    bool piece_is_last_step;

    bool is_careful; // a queue has overflowed, so each piece is reviewed before the next is recorded
    bool had_overflow, has_finished_turn; // in this picture
    uint64_t slow_code_id;                // the surface last said to be slow
    double previewed_at;

    overflows shadow_overflows, picture_overflows; // of the last few pictures of one surface
    uint32_t overflows_age;
    uint64_t overflows_code_id;
} compute;

wg_status compute_request(compute *compute, const surface_points *points, const drawable *self,
                          canvas *canvas, wg_error *error);
wg_status compute_prepare(compute *compute, const surface_points *points, canvas *canvas, wg_error *error);

step compute_record(compute *compute, const surface_points *points, const drawable *self,
                    const canvas *canvas, gpu_commands *commands, const turn *turn);
wg_status compute_review(compute *compute, drawable *self, const canvas *canvas, uint64_t *groups,
                         bool *start_again, wg_error *error);
