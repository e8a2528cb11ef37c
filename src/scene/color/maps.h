#pragma once

#include "core/error.h"
#include "core/vec3.h"
#include "shaders/shared.h"

typedef enum map_kind {
    MAP_SEQUENTIAL, // its lightness rises evenly
    MAP_DIVERGING,  // it is lightest in the middle, where zero belongs
    MAP_CYCLIC      // it repeats beyond its ends
} map_kind;

typedef struct color_map {
    const char *name;
    map_kind kind;
    uint32_t stops[COLOR_MAP_STOPS]; // 0xRRGGBB in sRGB, evenly spaced
} color_map;

// NULL past the last.
const color_map *color_map_at(size_t index);

// NULL if there is none of this name.
const color_map *color_map_find(const char *name);

// The sRGB colour at a place from 0 to 1.
vec3 color_map_sample(const color_map *map, double place);

// From 0xRRGGBB to three numbers from 0 to 1.
static inline vec3 color_unpack(uint32_t rgb) {
    return vec3_scale(vec3_of(rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF), 1.0 / 255);
}
