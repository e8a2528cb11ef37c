// The defaults of `wavegrid plot`. A scene takes them with the option "defaults".
#pragma once

#include "scene/scene.h"

// How far x and y reach from 0 when no range is given.
#define PLOT_REACH 5.0

// An option's default in this scene, as a value. NULL leaves the field zero.
const char *preset_initial(const scene *scene, const option *option);

// Whether that may differ from one scene to another, and whether the option is one that it then depends on.
bool preset_changes(const option *option);
bool preset_depends_on(const option *option);

// A colour for each object of a plot. Neighbours in the list are far apart in hue.
const char *preset_distinct_color(size_t index);

// Whether the lighting is left to depend on the objects.
bool preset_leaves_lighting_open(const scene *scene);
