// Adding, retyping, hiding and removing a scene's objects. A failure may leave the change half made.
#pragma once

#include "scene/scene.h"

// Its kernel or its data; NULL if it has neither.
static inline const char *object_file(const object *object) {
    return object->kernel ? object->kernel : object->data;
}

// What an object's box shows: its formula, with a built-in one's statements on a line each, or its file.
void object_add_source(const object *object, text *out);

// The keys of a file without sections are defaults too, but are meant for its one object. This keeps them
// from new formulas.
wg_status objects_forget_defaults(scene *scene, wg_error *error);

// Makes the object what `typed` says: a formula, a built-in function's name or a file. A variation on a
// built-in function keeps that function's ranges, colours and sliders. Anything else starts without them.
wg_status objects_retype(scene *scene, size_t index, const char *typed, wg_error *error);

// The new object is the last. It gets a colour that no other has, unless it has or needs one of its own.
wg_status objects_add(scene *scene, const char *typed, wg_error *error);

// The sliders that came with a built-in function go with it.
wg_status objects_remove(scene *scene, size_t index, wg_error *error);

void objects_show(scene *scene, size_t index, bool shown);
