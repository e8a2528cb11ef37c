// The part of space that a field fills.
#pragma once

#include "scene/model.h"

// Gives each object whose arrows are in x, y and z its lattice, from the extents that the others have so far.
void model_place_fields(model *model);
