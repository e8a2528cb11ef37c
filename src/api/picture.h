// From a picture's description to a scene with every default worked out.
#pragma once

#include "api/surface.h"
#include "render/scene.h"

// Checks all but the colour, and fills all but the colouring, the kernel, the framing and the camera.
wg_status picture_resolve(const wg_surface *surface, const wg_picture_desc *desc, render_scene *scene,
                          wg_error *error);

// Fills the framing and the camera, before its turn.
wg_status picture_frame(wg_context *context, wg_surface *surface, const wg_picture_desc *desc,
                        render_scene *scene, wg_error *error);
