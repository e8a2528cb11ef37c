// The one parser of scene files, for users' files and for the built-in functions.
#pragma once

#include "scene/file/lines.h"
#include "scene/scene.h"

typedef struct scene_keys {
    // A section's first key is its name. A formula's lines are joined into one value, and a kernel's path is
    // made to hold from the current folder.
    assignment_list list;
    const citation *citations;
    bool has_idle_sections;
} scene_keys;

// The values last as long as the pool. Free the list, also after a failure.
wg_status scene_parse(const scene_text *file, pool *pool, scene_keys *keys, wg_error *error);
