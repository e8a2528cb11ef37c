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

// Numbers that a browser cannot come by itself, which follow this header. Every member has the same place in
// WebAssembly as in a 64-bit program.
//
// A still is a kernel's result at one time, and has three floats for each point. Data has the arrays of a
// dataset, in doubles: x and y if it has those, and then the values.
typedef struct attachment {
    char name[208]; // of a still's object, or of the data's file
    uint64_t size;  // with all that follows; a multiple of 8
    uint32_t columns, rows;
    extent extent; // for data, only its box counts

    bool is_data;
    bool is_grid, has_coordinates, has_axes;
    uint32_t kind; // the formula_reading that the file was given
    uint64_t count;
} attachment;
