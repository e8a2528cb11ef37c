// Finding the box of an implicit surface, over a stretch of its motion.
#pragma once

#include "scene/implicit/implicit.h"
#include "scene/surface/extent.h"

// The sides that `walls` leaves open get round numbers that hold the surface; or -5:5, if it has no bounds.
void implicit_measure(const implicit *implicit, const optional_range walls[3], const extent_desc *desc,
                      extent *extent);
