// Drawing a model: what wg_render and wg_scene_render do.
#pragma once

#include "scene/shot.h"

// Refuses all that model_render would, but for the device's own limits.
wg_status model_check_picture(const model *model, const shot_desc *desc, wg_error *error);

// `progress` and `pixels` may be NULL.
wg_status model_render(wg_renderer *renderer, model *model, const shot_desc *desc,
                       const wg_progress *progress, uint8_t *pixels, size_t capacity, wg_error *error);

// Those of its context.
const wg_notes *renderer_notes(const wg_renderer *renderer);
