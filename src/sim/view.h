// Choosing what is drawn of a simulation, and what colours it.
#pragma once

#include "core/vec3.h"
#include "scene/shown.h"
#include "sim/names.h"

// NULL leaves a choice to the file's pragmas, and then to what the resources suggest.
typedef struct view_desc {
    const char *show;
    const char *color, *color_by; // either may name a resource
    formula_reading kind;
    const wg_notes *notes;
} view_desc;

typedef struct sim_view {
    sim_program *program;
    shown_state shown;
    sim_field field, paint;
    size_t first; // the element at which a volume's middle layer starts

    // What is left for the scene to read as a colour, and as the value that a map shows. Each may be NULL.
    const char *color, *color_by;
} sim_view;

// The view's text lasts as long as the program.
wg_status view_choose(sim_program *program, const view_desc *desc, sim_view *view, wg_error *error);

// The place of a grid's element: its longer side runs from -1 to 1, and its first row is the far or top one.
vec3 view_grid_point(const shown_state *shown, double column, double row, double height);

static inline const sim_resource *view_resource(const sim_view *view, const sim_field *field) {
    return &view->program->resources.items[field->resource];
}
