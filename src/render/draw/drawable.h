// An object as the renderer sees it. Each kind of object fills in one drawable_type, and render/drawables.c
// chooses among them.
#pragma once

#include "render/draw/blocks.h"

typedef enum draw_kind {
    DRAW_EVALUATE, // once a picture: fill whatever buffers the other two read
    DRAW_SHADOW,   // depths as the light sees them
    DRAW_PICTURE   // one sample's colours and depths
} draw_kind;

// One object's turn to draw.
typedef struct turn {
    draw_kind kind;
    uint32_t sample;
    uint32_t top, bottom;            // the rows of the target that a compute shader draws
    bool is_first;                   // no other object has drawn into these rows
    uint32_t steps;                  // that this turn has recorded so far
    const struct backdrop *backdrop; // what the first object draws on; NULL for a see-through layer
} turn;

// A part of a pass that is short enough for one submission.
typedef struct step {
    const char *name;  // of the pass in the figures; NULL if there was nothing left to record
    double load;       // about 1 for as much as a submission should hold
    double fraction;   // of the turn that is done after it
    uint32_t pieces;   // that the turn's work has been cut into so far
    bool needs_review; // its result cannot be trusted until the drawable has reviewed it
    bool shows;        // it has put something worth showing into the picture
} step;

typedef struct drawable drawable;

// How an object will be drawn.
typedef struct draw_plan {
    wg_method method; // never auto; WG_METHOD_COMPUTE, or else the rasteriser draws it
    wg_source source;
    uint64_t cubes;
} draw_plan;

typedef struct drawable_type {
    size_t size; // of the kind's own struct, which starts with a drawable and starts as zeros

    // Refuses an object that cannot be drawn as its options ask. It needs no device.
    wg_status (*plan)(const shape *shape, const picture_size *size, draw_plan *plan, wg_error *error);

    // For a new picture: requests the pipelines, which are then built on threads, and fills `blocks`.
    wg_status (*request)(drawable *self, canvas *canvas, wg_error *error);
    // Allocates, and does whatever else the host must do before the passes.
    wg_status (*prepare)(drawable *self, canvas *canvas, wg_error *error);

    // Records the GPU_COPY of its own uniforms.
    void (*upload)(drawable *self, canvas *canvas, gpu_commands *commands);
    // Called until it gives a step without a name. It orders its work after all earlier work itself.
    step (*record)(drawable *self, canvas *canvas, gpu_commands *commands, const turn *turn);

    // For a submission with a step that needs review. The first is recorded at its end. The second is called
    // once it has run, before anything else is recorded. It adds the groups that were dispatched indirectly,
    // and may ask for the picture to be started again.
    void (*record_report)(drawable *self, gpu_commands *commands);
    wg_status (*review)(drawable *self, canvas *canvas, uint64_t *groups, bool *start_again, wg_error *error);

    void (*destroy)(drawable *self, gpu *gpu);
} drawable_type;

struct drawable {
    const drawable_type *type;
    shape shape;
    draw_plan plan;

    uniform_blocks blocks;
    gpu_buffer uniforms; // holds the blocks

    bool starts_afresh; // a simulation is to run its `init` again for the next picture
    bool awaits_review;
    bool has_noisy_shadow; // so the shadow map should be drawn afresh now and then
    bool is_slow;
    double host_ms; // that `prepare` spent on evaluating
};

static inline bool drawable_is_rasterised(const drawable *drawable) {
    return drawable->plan.method != WG_METHOD_COMPUTE;
}
