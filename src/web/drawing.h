// One object on the device.
#pragma once

#include "core/list.h"
#include "scene/blocks.h"
#include "web/handover.h"
#include "web/resources.h"

// What all objects of a picture are prepared with.
typedef struct stage {
    staging staging;
    cache *cache;
    unsigned constants;
    double density; // the target's pixels for each of the page's
    const wg_notes *notes;
} stage;

// Start from {0}. It may be prepared for one object after another.
typedef struct drawing {
    const shape *shape;
    const still *still; // NULL if the page computes the object

    uint32_t program;
    uint32_t indices, index_count; // of one instance
    uint32_t columns, instances;
    uniform_blocks blocks;
    LIST(float) uniforms; // of its formulas

    texture points;
    placement placement;
    uint64_t points_id, checked_id;
    bool needs_doubles;
} drawing;

// Each kind of object has one of these. It sets the program, the counts and the uniforms.
wg_status drawing_prepare_grid(drawing *drawing, const stage *stage, wg_error *error);
wg_status drawing_prepare_implicit(drawing *drawing, const stage *stage, wg_error *error);

// Makes `uniforms` this long.
static inline wg_status drawing_fit_uniforms(drawing *drawing, size_t floats, wg_error *error) {
    drawing->uniforms.count = 0;
    if (!LIST_RESERVE(drawing->uniforms, floats))
        return fail_memory(error);
    drawing->uniforms.count = floats;
    return WG_OK;
}

static inline void drawing_bind_uniforms(const drawing *drawing) {
    if (drawing->uniforms.count > 0)
        device_block("FormulaUniforms", drawing->uniforms.items, drawing->uniforms.count * sizeof(float));
}
