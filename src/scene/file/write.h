// Writing a scene as the text of a scene file.
#pragma once

#include "scene/scene.h"

// `path` is where the text will be stored. The file has the lowest version that can hold the scene.
wg_status scene_format(const scene *scene, const char *path, text *out, wg_error *error);
