// The public functions that need neither a device nor a scene.
#include "api/structs.h"
#include "formula/formula.h"
#include "scene/color/maps.h"
#include "scene/functions.h"

wg_status wg_constant(const char *formula, double *value, wg_error *error) {
    REQUIRE_ARGUMENTS(formula && value);
    return formula_constant(formula, value, error);
}

const char *wg_function_name(size_t index) {
    return function_name(index);
}

const char *wg_function_scene(const char *name) {
    size_t index = 0;
    return name && function_find(name, &index, NULL) == WG_OK ? function_scene(index) : NULL;
}

const char *wg_color_map_name(size_t index) {
    const color_map *map = color_map_at(index);
    return map ? map->name : NULL;
}
