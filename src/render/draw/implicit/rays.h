// Drawing an implicit surface with a ray for each pixel, in bands of rows. Memory does not depend on the
// resolution.
//
// A dispatch has a budget of steps, which nearly always suffices. If it does not, the picture is started
// again with patience: each band is then submitted by itself, again and again until all its searches have
// ended.
#pragma once

#include "grid/lattice.h"
#include "render/draw/targets.h"

typedef struct rays {
    const lattice *lattice;
    const gpu_pipeline *beams, *search, *light;
    gpu_buffer work, report;

    // The turn so far.
    gpu_binding bindings[BINDING_COUNT];
    DrawPass pass;
    uint32_t dispatches;

    bool is_patient;
    bool is_unfinished; // the last band
    uint32_t resumed;   // bands in this picture
    bool has_finished_turn;
    uint64_t slow_code_id; // of the formula that was last called slow
} rays;

wg_status rays_request(rays *rays, const lattice *lattice, const drawable *self, canvas *canvas,
                       wg_error *error);
wg_status rays_prepare(rays *rays, canvas *canvas, wg_error *error);
void rays_destroy(rays *rays, gpu *gpu);

step rays_record(rays *rays, const drawable *self, const canvas *canvas, gpu_commands *commands,
                 const turn *turn);

// A GPU_COPY.
void rays_clear_report(const rays *rays, gpu_commands *commands);
void rays_record_report(const rays *rays, gpu_commands *commands);
wg_status rays_review(rays *rays, drawable *self, const canvas *canvas, bool *start_again, wg_error *error);
