// A mesh that has been counted and is ready to be written, and what was found on the way.
#pragma once

#include "media/mesh_source.h"

// Why a mesh has no triangles, as far as that is known.
typedef enum mesh_lack {
    LACKS_NOTHING,
    LACKS_POINTS,     // none is defined
    LACKS_NEIGHBOURS, // some are, but no three side by side
    LACKS_WIDTH,      // it is a curve
    LACKS_LENGTH,     // it is one point
    LACKS_CROSSINGS,  // f is zero on no edge of the lattice
    LACKS_DIGITS      // floats cannot tell its points apart
} mesh_lack;

// A part of an implicit surface that its lattice does not show.
typedef enum miss_kind {
    MISSED_NOTHING,
    MISSED_THIN_PART,
    MISSED_TOUCH // f is zero there, but does not change its sign
} miss_kind;

typedef struct mesh_report {
    uint64_t open_edges;     // each belongs to one triangle alone
    uint64_t lost_triangles; // their corners fall on one line once they are floats
    mesh_lack lack;

    // Of a grid
    uint64_t holes;          // undefined points
    uint64_t infinite_cells; // left open, because the surface runs off to infinity inside them
    bool has_rough_rim;      // the edge of the domain was too long to follow all the way

    // Of a lattice
    bool has_leaps; // f changes its sign at a pole or a jump
    miss_kind miss;
    vec3 missed_point;
} mesh_report;

// Start from {0}.
typedef struct mesh {
    mesh_source source;
    mesh_report report;
    void (*destroy)(void *self);
} mesh;

// What making a mesh may use.
typedef struct mesh_allowance {
    size_t *spare_bytes; // for keeping results from one walk to the next; lowered by what is taken
    const wg_progress *progress;
} mesh_allowance;

static inline void mesh_destroy(mesh *made) {
    if (made->destroy)
        made->destroy(made->source.self);
    *made = (mesh){0};
}
