// The values that colour maps and level lines show: heights, or what an object is coloured by.
#pragma once

#include "scene/model.h"

// Fills each shape's range of values, and spreads its level lines over it. The shapes have been measured and
// cut.
wg_status model_span_values(model *model, wg_error *error);
