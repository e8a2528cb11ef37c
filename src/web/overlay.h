// The background, the axes and all lettering, which the browser draws on a 2D canvas.
#pragma once

#include "scene/shot.h"

// What lies behind the objects becomes the backdrop, and the rest stays on the canvas.
void overlay_draw(const model *model, const shot *shot);
