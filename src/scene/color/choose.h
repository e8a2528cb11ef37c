// Which colour an object gets: its own, or else the default for what it has turned out to be.
#pragma once

#include "scene/model.h"

// Settles the text of the shape's colour, and builds its colouring. All the model's surfaces have been built.
wg_status shape_choose_coloring(model *model, shape *shape, const wg_notes *notes, wg_error *error);
