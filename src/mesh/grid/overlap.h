// Finding out whether a formula's ranges go over the same surface more than once.
#pragma once

#include "mesh/grid/grid.h"
#include "mesh/mesh.h"

// Takes a few points of the surface, and searches the ranges for other places that give them. The lines where
// a surface only passes through itself are too thin for any of those points to lie on.
mesh_overlap grid_find_overlap(const point_grid *grid);
