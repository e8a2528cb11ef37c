// Drawing with the graphics pipeline: one instance for each cube, or for a few cells of the sheet.
#pragma once

#include "render/draw/surface/pieces.h"
#include "scene/surface/tiles.h"

typedef struct raster {
    const gpu_pipeline *picture, *shadow;
    pieces pieces;

    // For a sheet with edges. Its shadow is drawn only once, so that is not worth another pipeline.
    tiling tiles;
    const gpu_pipeline *smooth_picture;
} raster;

wg_status raster_request(raster *raster, const surface_points *points, const drawable *self, canvas *canvas,
                         wg_error *error);

step raster_record(raster *raster, const surface_points *points, const drawable *self, const canvas *canvas,
                   gpu_commands *commands, const turn *turn);

void raster_destroy(raster *raster);
