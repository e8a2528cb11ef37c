// One object on the device.
#pragma once

#include "core/list.h"
#include "scene/blocks.h"
#include "web/attachments.h"
#include "web/resources.h"

// What all objects of a picture are prepared with.
typedef struct stage {
    staging staging;
    cache *cache;
    picture_size size_on_page;
    double density;    // the target's pixels for each of the page's
    double grid_share; // of each formula's resolution
    const wg_notes *notes;
} stage;

// Start from {0}. It may be prepared for one object after another.
typedef struct drawing {
    const shape *shape;

    batch batches[2];
    uint32_t columns;       // of cubes or cells; or the number of marks
    uint32_t instance_size; // how many of those an instance draws
    uniform_blocks blocks;
    LIST(float) uniforms; // of its formulas

    texture points;
    placement placement;
    uint64_t points_id, checked_id;
    bool needs_doubles, failed_check;

    // Of a sheet that may have a rim or a jump
    texture cuts;
    batch listed[2]; // its whole cells, and its cut ones
    uint64_t cuts_id;
} drawing;

// Each kind of object has one of these. It sets the batches and the uniforms.
wg_status drawing_prepare_grid(drawing *drawing, const stage *stage, wg_error *error);
wg_status drawing_prepare_marks(drawing *drawing, const stage *stage, wg_error *error);
wg_status drawing_prepare_implicit(drawing *drawing, const stage *stage, wg_error *error);

// With what the object and the picture ask of any shader that draws them.
program_recipe drawing_recipe(const drawing *drawing, const stage *stage, const char *vertex,
                              const char *fragment);

// Makes `uniforms` this long.
wg_status drawing_fit_uniforms(drawing *drawing, size_t floats, wg_error *error);

// To those of the shape's surface, as it has been placed, and its colour.
wg_status drawing_set_uniforms(drawing *drawing, const surface *surface, double time, wg_error *error);

// Binds its uniform blocks. A pass that writes depths alone is the light's.
void drawing_bind(const drawing *drawing, DrawPass pass);
void drawing_draw(const drawing *drawing, DrawPass pass);
