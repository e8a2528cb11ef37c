// An implicit surface on the device: its pipelines, its uniforms, and how much of it one dispatch may do.
#pragma once

#include "grid/grid.h"
#include "scene/implicit/glsl.h"

typedef struct lattice {
    const implicit *implicit;
    const coloring *coloring; // may be NULL
    formula_buffer uniforms;
    tape tape; // empty unless it is pruned
} lattice;

static inline bool lattice_is_pruned(const lattice *lattice) {
    return !tape_is_empty(&lattice->tape);
}

// Requests a pipeline around the generated code that `parts` names.
wg_status lattice_request(const lattice *lattice, grid *grid, pipeline_recipe recipe, unsigned parts,
                          const gpu_pipeline **pipeline, wg_error *error);

// The buffer of the uniforms has room for `extra_bytes` after them.
wg_status lattice_prepare(lattice *lattice, gpu *gpu, size_t extra_bytes, wg_error *error);

size_t lattice_uniform_bytes(const lattice *lattice);

// Records a GPU_COPY of the uniforms.
void lattice_upload(lattice *lattice, gpu_commands *commands, double time);

void lattice_destroy(lattice *lattice, gpu *gpu);

// How often one submission may bound the formula: a few tenths of a second's worth on a slow device of the
// kind, well short of the two seconds after which Windows resets a GPU.
double lattice_most_bounds(const lattice *lattice, const gpu *gpu);

// A ray's step bounds the formula once; or, if that is pruned, this many of its instructions.
uint32_t lattice_step_length(const lattice *lattice);

// How many steps all the rays of one submission may take.
double lattice_most_ray_steps(const lattice *lattice, const gpu *gpu);

// How many steps one ray may take in one dispatch.
uint32_t lattice_most_steps(const lattice *lattice, const gpu *gpu);

// Refuses a formula whose loops would be cut short, in a thread that must make so many evaluations on end.
wg_status lattice_check_loops(const lattice *lattice, const gpu *gpu, size_t evaluations, wg_error *error);
