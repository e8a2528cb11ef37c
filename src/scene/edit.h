// Changing a scene, one option or one object at a time. A failure may leave the change half made, so a caller
// that goes on works on a copy.
#pragma once

#include "scene/scene.h"

// A scene with every default, and no object yet.
wg_status scene_init(scene *scene, pool *pool, wg_error *error);

// Sets an option of one object, or of the scene. With WG_ALL_OBJECTS, an object's option is set for all that
// can take it, and becomes the default for later ones. Setting a function, formula or kernel replaces the
// object's present one.
wg_status scene_set(scene *scene, size_t index, const option *option, const char *value, wg_error *error);

// Takes back whatever gave the option its value. An object's option returns to the scene's default for it.
wg_status scene_reset(scene *scene, size_t index, const option *option, wg_error *error);

// Adds an object. `source` is the option "function", "formula", "kernel" or "data".
wg_status scene_add(scene *scene, const option *source, const char *value, wg_error *error);

// Which of those a word stands for: a built-in function's name, a kernel's or a data file, or else a formula.
const option *scene_source_for(const char *word);

// Turns an object into a built-in function, without the ranges and the like that suited what it was before.
// If it is the only one, the parameters and the camera go too.
wg_status scene_switch_function(scene *scene, size_t index, const char *name, wg_error *error);

// Whether the option means anything for the object.
bool object_takes(const object *object, const option *option);

// The formula in a built-in function's scene. It lasts as long as the pool.
wg_status function_formula(size_t function, pool *pool, const char **formula, wg_error *error);

// The struct that has the option's field: the scene, its object `index`, or for WG_ALL_OBJECTS its defaults.
const void *scene_holder(const scene *scene, size_t index, const option *option);

// Who gave the option its value there.
author scene_author(const scene *scene, size_t index, const option *option);
void scene_set_author(scene *scene, size_t index, const option *option, author by);

// True unless the user or a built-in function has set this option of the object.
bool object_has_default(const object *object, const option *option);
