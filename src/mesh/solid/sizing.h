// How large a mesh is to be, and how it becomes a solid.
#pragma once

// Each is 0 if it was not asked for. All but the scale are in the file's units.
typedef struct mesh_sizing {
    double thickness; // of a sheet or a curve
    double base;      // from a height field's lowest point to its floor
    double scale;
    double fit; // the longest side
} mesh_sizing;
