// What the program that writes a page and the module inside it agree on.
#pragma once

#include "scene/shot.h"

enum { PAGE_GRID_SIDE = 512 };

// The greatest resolution that a phone still draws at a fair rate.
static inline uint32_t page_most_resolution(const shape *shape) {
    const marks *marks = &shape->marks;
    if (shape_is_implicit(shape))
        return shape_is_sheet(shape) ? WG_MAX_RESOLUTION : 1024;
    if (marks->kind == MARKS_ARROWS) {
        const int axes = (marks->counts[0] > 1) + (marks->counts[1] > 1) + (marks->counts[2] > 1);
        return axes == 3 ? 32 : axes == 2 ? 181 : 32768;
    }
    return shape_has_marks(shape) ? 32768 : PAGE_GRID_SIDE;
}

// Numbers that a browser cannot come by itself follow one of these. In all three, every member has the same
// place in WebAssembly as in a 64-bit program.
typedef struct attachment {
    char name[208]; // of a still's object, or of the data's file
    uint64_t size;  // with all that follows; a multiple of 8
    uint32_t columns, rows;
    bool is_data;
} attachment;

// A kernel's result at one time. Three floats follow for each point; then a word for each, if they have
// paint; and then three strings: a simulation's colour, its expression for that, and the name of its values.
typedef struct still {
    attachment head;
    extent extent;

    // As in shown_state, for a simulation
    bool is_simulation, is_flat, is_sheet;
    formula_reading kind;
    own_paint paint;
} still;

// The arrays of a dataset follow: x and y if it has axes, the values, and the colours if it has those.
typedef struct attached_data {
    attachment head;
    box bounds;
    double value_range[2];
    formula_reading kind; // that the file was asked to be
    uint32_t count;
    bool is_grid, is_image, has_coordinates, has_axes, has_colors;
} attached_data;
