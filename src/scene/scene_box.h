// The one box around a model's objects, and where its walls cut them.
#pragma once

#include "scene/model.h"

// Fills the model's box. Every shape has its extent.
void model_choose_box(model *model);

// Then fills a shape's `cut`, `is_cut` and `is_outside`, and what colouring by position spans.
void shape_cut_at_walls(const model *model, shape *shape);
