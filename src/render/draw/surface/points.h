// A surface's points on the device, and what the two renderers know of the surface.
#pragma once

#include "grid/bands.h"
#include "grid/spot_check.h"
#include "render/draw/targets.h"
#include "sim/slot.h"

typedef struct surface_points {
    surface surface; // as pictures sample it
    wg_source source;
    wg_evaluation evaluation; // never auto
    bool is_sheet;
    unsigned edges; // what the shaders look for in a sheet, as surface_may_have gives it

    // For the stored source: a kernel fills its own buffer, and the grid's pass or the host fills the bands.
    kernel_slot kernel;
    bool awaits_check; // of the kernel's loops
    grid_bands bands;
    const gpu_pipeline *evaluate; // NULL if that is not the grid's pass

    formula_buffer formula; // for generated code in the drawing shaders
    spot_history checks;
    uint64_t color_remark_id;
} surface_points;

// Sets `surface` and `evaluation` as the last check advises.
void points_choose(surface_points *points, const drawable *self, const canvas *canvas);

// The last part of that, once the surface has its placement.
void points_choose_color_precision(surface_points *points, const shape *shape, const gpu *gpu);

// Whether the formula in a drawing shader agrees with the points, and so can find the edges between them.
bool points_match_shaders(const surface_points *points, const shape *shape);

// Checks whether floats can hold the formula.
wg_status points_check(surface_points *points, const drawable *self, canvas *canvas, wg_error *error);

wg_status points_prepare(surface_points *points, drawable *self, canvas *canvas, wg_error *error);
void points_destroy(surface_points *points, gpu *gpu);

void points_upload(surface_points *points, const drawable *self, const canvas *canvas,
                   gpu_commands *commands);

// The DRAW_EVALUATE turn.
step points_record(surface_points *points, canvas *canvas, gpu_commands *commands, const turn *turn);

// For a kernel's step that needs review: whether its loops ended.
wg_status points_review(surface_points *points, const drawable *self, const canvas *canvas, wg_error *error);

// Requests a pipeline around the generated code that `code` asks for, if any.
wg_status points_request_pipeline(const surface_points *points, const drawable *self, canvas *canvas,
                                  pipeline_recipe recipe, surface_code code, const gpu_pipeline **pipeline,
                                  wg_error *error);

// A rectangle of cubes, or of the sheet's cells.
typedef struct region {
    uint32_t first_column, first_row, columns, rows;
    bool by_force; // the descent failed here, so every cube is visited
} region;

// target_bind, with the points and the formula's uniforms for a region.
DrawPass points_bind(const surface_points *points, const drawable *self, const canvas *canvas,
                     const turn *turn, const region *region, gpu_binding bindings[BINDING_COUNT]);
