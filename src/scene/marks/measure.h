// Where arrows are, and how long a field's vectors get, over a stretch of their motion.
#pragma once

#include "scene/marks/marks.h"

wg_status arrows_measure(const marks *marks, const extent_desc *desc, extent *extent, wg_error *error);
