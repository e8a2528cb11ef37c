// Building a scene in layers. Each overrides those before it: the defaults, a built-in function's own scene,
// the scene file, and the caller's list, which is a command line's flags.
#pragma once

#include "scene/file/read.h"

typedef struct scene_layers {
    scene_text file;                  // its source may be NULL
    const assignment_list *overrides; // may be NULL
    bool replaces_objects; // the overrides' objects take the place of the file's, and do not join them
    const wg_notes *notes;
} scene_layers;

// The scene must come fresh from scene_init. If no layer gives an object, it gets the wave.
wg_status scene_load(scene *scene, const scene_layers *layers, wg_error *error);
