// The colours, lights and shadow map of a scene, as shaders read them.
#pragma once

#include "render/camera.h"

Look look_of(const render_scene *scene, const projection *eye, const projection *light);

// The axis that a colour map runs along.
size_t height_axis(const render_scene *scene);
