// Where the program keeps compiled shaders between runs.
#pragma once

#include "api/context.h"

// By WAVEGRID_CACHE, which is a folder or "off". The default is in the user's folder for caches.
void app_use_shader_cache(wg_context *context);
