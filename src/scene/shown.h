// What a picture shows of a simulation, as far as a scene needs to know it.
#pragma once

#include "formula/formula.h"

// After the points, their buffer may hold a word for each: a colour, or a value for the colour map.
typedef enum own_paint { PAINT_NONE, PAINT_COLORS, PAINT_VALUES } own_paint;

typedef struct shown_state {
    formula_reading kind; // points, heights or an image
    size_t count;         // of the elements
    uint32_t size[2];     // of their grid; particles fill its rows one after another
    bool is_flat;         // it lies in the plane z = 0
    bool is_counted;      // the particles are an append buffer, so those past its count are holes
    own_paint paint;
    const char *value_name; // with PAINT_VALUES
    size_t up_axis;         // along which heights rise
    uint32_t cubes_across;  // sizes the particles against their box; 0 leaves that to their number
} shown_state;

// A grid has at least as many columns as rows, and the places that no element has are holes.
static inline uint32_t shown_columns(const shown_state *shown) {
    return shown->size[0] > shown->size[1] ? shown->size[0] : shown->size[1];
}
