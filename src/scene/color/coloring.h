// What colours an object. This is the one place that reads the text of a colour.
#pragma once

#include "core/cache.h"
#include "scene/color/maps.h"
#include "scene/scope.h"

typedef enum coloring_kind { COLOR_BY_POSITION, COLOR_BY_MAP, COLOR_UNIFORM, COLOR_BY_FORMULA } coloring_kind;

typedef struct coloring {
    coloring_kind kind;
    const color_map *map;
    uint32_t rgb;
    formula *formula; // gives the colour, or else the value; borrowed from a cache, like its evaluator
    bool shows_value; // the formula gives the value, which is otherwise the height
    formula_evaluator *evaluator;
    uint64_t code_id; // equal for formulas with the same GLSL
} coloring;

// "position", then the maps. NULL past the last.
const char *coloring_name(size_t index);

// Parses a formula, unless the cache has it. The description has the colour's text, and that of its object.
// NULL text colours by position. `value` is the text of what a map and level lines show, or NULL. After
// a failure, `shows_value` says whether that text is at fault.
wg_status coloring_build(coloring *coloring, formula_desc desc, const char *value, cache *cache,
                         wg_error *error);
