// The background, the axes and all lettering, which the browser draws on a 2D canvas.
#pragma once

#include "scene/shot.h"

// What lies behind the objects becomes the backdrop, and the rest stays on the canvas.
wg_status overlay_draw(const model *model, const shot *shot, wg_error *error);
