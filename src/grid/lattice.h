// An implicit surface on the device: its pipelines, its uniforms, and how much of it one dispatch may do.
#pragma once

#include "grid/grid.h"
#include "scene/implicit/glsl.h"

typedef struct lattice {
    const implicit *implicit;
    const coloring *coloring; // may be NULL
    formula_buffer uniforms;
} lattice;

// Requests a pipeline around the generated code that `parts` names.
wg_status lattice_request(const lattice *lattice, grid *grid, pipeline_recipe recipe, unsigned parts,
                          const gpu_pipeline **pipeline, wg_error *error);

wg_status lattice_prepare(lattice *lattice, gpu *gpu, wg_error *error);

// Records a GPU_COPY of the uniforms.
void lattice_upload(lattice *lattice, gpu_commands *commands, double time);

void lattice_destroy(lattice *lattice, gpu *gpu);

// How often one submission may bound the formula: a few tenths of a second's worth on a slow device of the
// kind, well short of the two seconds after which Windows resets a GPU.
double lattice_most_bounds(const lattice *lattice, const gpu *gpu);

// How many steps one ray may take in one dispatch.
uint32_t lattice_most_steps(const lattice *lattice, const gpu *gpu);

// Refuses a formula whose loops would be cut short, in a thread that must make so many evaluations on end.
wg_status lattice_check_loops(const lattice *lattice, const gpu *gpu, size_t evaluations, wg_error *error);
