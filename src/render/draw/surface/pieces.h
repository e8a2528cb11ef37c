// Cutting the grid into pieces, where it is too much for one step.
#pragma once

#include "render/draw/surface/points.h"

// Halving 2^40 cubes down to one leaves a sibling waiting at each of 40 levels.
enum { MOST_WAITING_REGIONS = 64 };

// Regions that overflowed the queues. The next sample or picture halves them without trying them first.
typedef struct overflows {
    region regions[64];
    uint32_t count;
} overflows;

typedef struct pieces {
    const surface_points *points;
    uint64_t most_cubes;  // that one piece may visit
    bool whole_rows;      // or else it does best with squares
    overflows *overflows; // may be NULL

    region waiting[MOST_WAITING_REGIONS];
    uint32_t waiting_count;
    region last;
    uint32_t taken, failures;
    uint64_t done, total; // in cubes
} pieces;

void pieces_start(pieces *pieces, const surface_points *points, uint64_t most_cubes, bool whole_rows);

// Moves the next piece to `last`, and describes the step that draws it. Some region must be waiting.
step pieces_take(pieces *pieces, const canvas *canvas, const turn *turn);

// Takes back the last piece, so that it is drawn again in parts.
void pieces_split_last(pieces *pieces);
