// Drawing with the graphics pipeline: one instance for each cube, or for each cell of the sheet.
#pragma once

#include "render/draw/surface/pieces.h"

typedef struct raster {
    const gpu_pipeline *picture, *shadow;
    pieces pieces;
} raster;

wg_status raster_request(raster *raster, const surface_points *points, const drawable *self, canvas *canvas,
                         wg_error *error);

step raster_record(raster *raster, const surface_points *points, const drawable *self, const canvas *canvas,
                   gpu_commands *commands, const turn *turn);
