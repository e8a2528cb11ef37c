// The paths in a scene file's values, which are relative to that file.
#pragma once

#include "scene/options/option.h"

// Where the path starts in a value of this option, and it goes on to the end; NULL if the value has none.
const char *path_in_value(const option *option, const char *value);
