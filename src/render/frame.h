// A picture as a sequence of steps, each short enough for one submission:
//
//     evaluate, then for each sample: [shadows], draw, [payload], [shade], compose
//
// The grid is cut into pieces where it is too much for one step.
#pragma once

#include "render/canvas.h"

typedef enum stage {
    STAGE_EVALUATE,
    STAGE_SHADOWS,
    STAGE_DRAW,
    STAGE_PAYLOAD,
    STAGE_SHADE,
    STAGE_COMPOSE
} stage;

// Halving 2^40 cubes down to one leaves a sibling waiting at each of 40 levels.
enum { MOST_WAITING_REGIONS = 64 };

typedef struct frame {
    stage stage;
    uint32_t band;   // the next to evaluate
    uint32_t sample; // in progress, and so the number that are finished
    uint32_t top;
    bool has_shown; // a step has written the picture

    // Of the pass in progress.
    region waiting[MOST_WAITING_REGIONS];
    uint32_t waiting_count;
    uint32_t pieces, failures;
    uint64_t drawn;
    region last;
} frame;

typedef struct step {
    const char *name;
    double load; // about 1 for as much as a submission should hold
    bool is_piece;
    bool may_overflow;
} step;

// Records the next step. The picture is written at the latest when `samples_wanted` are finished.
step frame_record_step(frame *frame, canvas *canvas, gpu_commands *commands, uint32_t samples_wanted);

// Takes back the last step, a piece that overflowed, so that it is drawn again in parts.
void frame_split_last_piece(frame *frame, const canvas *canvas);

// Shows what the first sample has found so far. False if there is nothing to show.
bool frame_record_preview(frame *frame, const canvas *canvas, gpu_commands *commands);

// How much of the sample in progress is done.
double frame_sample_fraction(const frame *frame, const canvas *canvas);
