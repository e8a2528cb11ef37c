// An object's marks as closed bodies: tubes for a curve, balls for points, and arrows.
#pragma once

#include "core/list.h"
#include "mesh/paint.h"
#include "mesh/solid/tube.h"

// Gives `count` marks, in any order that is asked for.
typedef struct mark_reader {
    wg_status (*read)(const void *user, size_t first, size_t count, mark *out, wg_error *error);
    const void *user;
} mark_reader;

typedef struct rods_desc {
    marks_kind kind;
    size_t count;
    mark_reader reader;
    box walls;
    double size; // of the scene, which sets what counts as no length
    const paint *paint;
    double width;        // across a tube, a shaft or a ball
    bool scales_width;   // it is in the scene's units, and not the file's
    const double *scale; // read at each walk
    bool has_hard_edges;
    mesh_reach *reach; // if not NULL, it gets the vertices while they are counted
} rods_desc;

// `source` points to the struct, so do not copy it.
typedef struct rods {
    mesh_source source;
    double
        folded_share; // of a curve's length, where it bends more tightly than its tube. It is set by a walk

    rods_desc desc;
    painter painter;

    // The part of a curve that has been read since it was last broken.
    LIST(tube_point) line;
    vec3 heading;  // of the first of the segments that its last one stands for
    size_t merged; // how many those are
    double length, folded_length;
} rods;

// Counts what it makes. Close it even if this fails.
wg_status rods_open(rods *made, const rods_desc *desc, const wg_progress *progress, wg_error *error);

// Safe on a zeroed one.
void rods_close(rods *made);
