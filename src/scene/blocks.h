// The camera, the lights and one object, as shaders read them.
#pragma once

#include "scene/projection.h"

// Every device can bind a uniform buffer at a multiple of 256 bytes.
#define PADDED(type, name)                                                                                   \
    union {                                                                                                  \
        type name;                                                                                           \
        char name##_bytes[(sizeof(type) + 255) / 256 * 256];                                                 \
    }

typedef struct uniform_blocks {
    PADDED(View, eye);
    PADDED(View, light);
    Lights lights;
    Object object;
} uniform_blocks;

// The grid or lattice that an object is made of.
typedef struct cube_layout {
    uint32_t resolution;
    vec3 edges;          // in the picture's proportions
    bool jitters_shadow; // a shadow map of the gaps between tiny cubes would have moire of its own
    bool guesses_breaks; // as in View
} cube_layout;

// What all the objects of a picture share.
typedef struct staging {
    const shot *shot;
    projection eye, light;
    bool has_reversed_shadows; // the shadow map keeps the rasteriser's depths, from 1 to 0
} staging;

// In the coordinates that the placement gives the object's points.
uniform_blocks blocks_stage(const staging *staging, const shape *shape, const placement *placement,
                            const cube_layout *cubes);
