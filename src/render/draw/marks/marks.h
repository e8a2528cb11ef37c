// Tubes, balls and arrows: a compute pass fills a buffer of marks, and the rasteriser draws an instance of
// each.
#pragma once

#include "render/draw/drawable.h"

extern const drawable_type marks_drawable_type;
