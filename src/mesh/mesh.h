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
    LACKS_MARKS,      // no part of a curve, no point and no arrow is defined and in the box
    LACKS_DIGITS      // floats cannot tell its points apart
} mesh_lack;

// A part of an implicit surface that its lattice does not show.
typedef enum miss_kind {
    MISSED_NOTHING,
    MISSED_THIN_PART,
    MISSED_TOUCH // f is zero there, but does not change its sign
} miss_kind;

// Where a formula's ranges go over the same surface more than once.
typedef struct mesh_overlap {
    uint32_t layers;     // 0 if they nowhere do
    bool is_whole;       // they do all over it
    double places[2][2]; // two pairs of u and v that give one point,
    vec3 point;          // which is this
    bool has_range;      // `range` for `variable` would cover it once
    int variable;
    double range[2];
} mesh_overlap;

// What was done to make an object a solid.
typedef enum mesh_form { FORM_OWN, FORM_THICK, FORM_BASED, FORM_COUNT } mesh_form;

typedef struct mesh_report {
    uint64_t open_edges;     // each belongs to one triangle alone
    uint64_t lost_triangles; // their corners fall on one line once they are floats
    mesh_lack lack;

    // As it is in the file
    mesh_form form;
    double scale;
    vec3 lower, upper;
    double volume;       // if it is closed
    double folded_share; // of a thickened sheet or curve, where it bends too tightly

    // Of a grid
    uint64_t holes;          // points that are undefined, or beyond a wall
    uint64_t infinite_cells; // left open, because the surface runs off to infinity inside them
    bool has_rough_rim;      // the edge of the domain was too long to follow all the way
    bool is_one_sided;
    mesh_overlap overlap;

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
