// An implicit formula on its lattice of N³ cells. Places are in cells from the box's lower corner, so that
// the meshing is the same in a box of any size and shape.
#pragma once

#include "core/list.h"
#include "scene/implicit/implicit.h"

// A brick is one thread's job, and a leaf the least that bounds rule out. Both are cubes with so many cells a
// side.
enum { BRICK = 32, LEAF = 8, MAX_LATTICE_SIDE = 8192 };

typedef struct cell_lattice {
    const formula *formula;
    double time;
    const double *params;
    bool is_solid;
    uint32_t side;
    vec3 lower, upper;
} cell_lattice;

static inline cell_lattice lattice_of(const implicit *implicit, double time) {
    return (cell_lattice){implicit->formula,      time,
                          implicit->param_values, implicit->is_solid,
                          implicit->resolution,   implicit->box.lower,
                          implicit->box.upper};
}

// A cell, or the corner at its lower end.
typedef struct cell_index {
    uint32_t at[3];
} cell_index;

// The cells from `first` up to, but not including, `end`.
typedef struct cell_block {
    cell_index first, end;
} cell_block;

static inline vec3 index_place(cell_index index) {
    return vec3_of(index.at[0], index.at[1], index.at[2]);
}

static inline cell_index index_step(cell_index index, int axis) {
    index.at[axis]++;
    return index;
}

// It stops at the walls.
cell_block lattice_cube(const cell_lattice *lattice, cell_index first, uint32_t size);

static inline bool lattice_is_wall(const cell_lattice *lattice, uint32_t plane) {
    return plane == 0 || plane == lattice->side;
}

// The sum of the outward normals of the walls that a place lies on.
static inline vec3 lattice_wall_normal(const cell_lattice *lattice, vec3 place) {
    for (int axis = 0; axis < 3; axis++)
        place.at[axis] = (place.at[axis] == lattice->side) - (place.at[axis] == 0);
    return place;
}

// At a corner it is implicit_corner, to the bit.
static inline double lattice_coordinate(const cell_lattice *lattice, int axis, double place) {
    const double lower = lattice->lower.at[axis];
    const double upper = lattice->upper.at[axis];
    if (place == 0 || place == lattice->side)
        return place == 0 ? lower : upper;
    return (lower * (lattice->side - place) + upper * place) / lattice->side;
}

static inline vec3 lattice_point(const cell_lattice *lattice, vec3 place) {
    return vec3_of(lattice_coordinate(lattice, 0, place.x), lattice_coordinate(lattice, 1, place.y),
                   lattice_coordinate(lattice, 2, place.z));
}

// ---- Evaluating ----

// Each thread has its own.
typedef struct probe {
    const cell_lattice *lattice;
    formula_evaluator *evaluator;
    vec3 cell_size;
    bool may_leap; // over zero, at a pole or a jump
} probe;

wg_status probe_create(probe *probe, const cell_lattice *lattice, wg_error *error);
void probe_destroy(probe *probe);

// NaN at a hole.
double probe_value(const probe *probe, vec3 place);

typedef struct slope {
    vec3 gradient; // for a step of one cell
    double value;
} slope;

// Turns the places into points as it goes.
void probe_slopes(const probe *probe, vec3 *places, size_t count, slope *slopes);
slope probe_slope(const probe *probe, vec3 place);

// The values at all places that three short lists make, with x changing fastest.
void probe_grid(const probe *probe, const double places[3][BRICK + 1], const size_t counts[3],
                double *values);

formula_bounds probe_bounds(const probe *probe, vec3 lower, vec3 upper);

// False if the block's bounds prove that no part of the surface is in it, nor any cap of a solid.
bool probe_may_meet(const probe *probe, cell_block block);

// The first cells of the bricks that may meet the surface, with x changing fastest.
typedef LIST(cell_index) brick_list;
wg_status probe_list_bricks(const probe *probe, brick_list *bricks, wg_error *error);
