// An implicit surface or a solid: its true surface by rays, and its cubes by rays or by the rasteriser.
#pragma once

#include "render/draw/drawable.h"

extern const drawable_type implicit_drawable_type;
