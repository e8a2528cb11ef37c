// What colours the surface: its position, a colour map by height, or a formula.
#pragma once

#include "grid/surface.h"
#include "shaders/shared.h"

typedef struct color_map {
    const char *name;
    uint32_t stops[COLOR_MAP_STOPS]; // 0xRRGGBB in sRGB, evenly spaced
} color_map;

// NULL past the last.
const color_map *color_map_at(size_t index);

// The sRGB colour at a place from 0 to 1.
vec3 color_map_sample(const color_map *map, double place);

typedef struct coloring {
    const color_map *map;
    formula *formula;
    formula_evaluator *evaluator;
    uint64_t id;
} coloring;

// Equal for texts that colour a surface alike. `source` may be NULL.
uint64_t coloring_id(const char *source, const surface *surface);

// A failure leaves it zeroed, which colours by position.
wg_status coloring_parse(coloring *coloring, const char *source, const surface *surface,
                         const wg_notes *notes, wg_error *error);
void coloring_release(coloring *coloring);
