// Drawing with the graphics pipeline: one instance for each cube, or for each cell of the sheet.
#pragma once

#include "render/canvas.h"

wg_status raster_prepare(canvas *canvas, wg_error *error);

// The piece must be whole rows of one band.
void raster_record(const canvas *canvas, gpu_commands *commands, const piece *piece);
