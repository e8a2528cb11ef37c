// The layout of a binary glTF file. After its header come the vertices of each source, and then the corners
// of each source's triangles, as 32-bit numbers counted within that source.
#pragma once

#include "core/text.h"
#include "media/mesh_source.h"

// A vertex is its position and its normal as floats and then, unless its source is of one colour, linear red,
// green, blue and alpha in 16 bits each.
enum { GLB_PLAIN_VERTEX_SIZE = 24, GLB_COLORED_VERTEX_SIZE = 32, GLB_TRIANGLE_SIZE = 12 };

// Turns a vector so that the source's upward axis becomes y.
static inline vec3 glb_turn(const mesh_source *source, vec3 vector) {
    return source->is_z_up ? vec3_of(vector.x, vector.z, -vector.y) : vector;
}

// From sRGB, to between 0 and 1.
double glb_linear(uint8_t channel);

// The JSON that describes the sources, padded to whole words, and the size of the data that follows it.
wg_status glb_describe(const mesh_source *sources, size_t count, text *json, uint64_t *data_size,
                       wg_error *error);
