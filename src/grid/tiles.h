// Pruning a formula of many mins and maxes. For each picture, compute passes cut the box into tiles and
// shorten the formula's tape for each, so that a ray works out only the few shapes that are near it.
//
// But for tiles_request, these functions serve any lattice, and do only what it needs.
#pragma once

#include "grid/lattice.h"

typedef struct tiles {
    const gpu_pipeline *prune;
    double margin; // in cells
    gpu_buffer report;
} tiles;

// Makes the lattice a pruned one, if a tape can hold its formula. This comes before any lattice_request.
// Bounds may then reach `margin` cells beyond a tile.
wg_status tiles_request(tiles *tiles, lattice *lattice, grid *grid, double time, double margin,
                        wg_error *error);

// These include lattice_prepare and lattice_upload.
wg_status tiles_prepare(tiles *tiles, lattice *lattice, gpu *gpu, wg_error *error);
void tiles_upload(const tiles *tiles, lattice *lattice, gpu_commands *commands, double time);

void tiles_destroy(tiles *tiles, gpu *gpu);

// Pruning is done in so many pieces, each short enough for a submission even if nothing is dropped.
uint32_t tiles_pieces(const lattice *lattice, const gpu *gpu);

// Records a piece after all earlier work, and gives what share of a submission it is.
double tiles_record(const tiles *tiles, const lattice *lattice, gpu_commands *commands, uint32_t piece);

// On lavapipe, work with a pruned formula cannot be trusted until the report that follows it has been
// reviewed.
bool tiles_need_review(const lattice *lattice, const gpu *gpu);
void tiles_record_report(const tiles *tiles, const lattice *lattice, gpu_commands *commands);
wg_status tiles_review(const tiles *tiles, const lattice *lattice, gpu *gpu, wg_error *error);
