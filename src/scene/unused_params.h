#pragma once

#include "scene/model.h"

// A note for each parameter that no object and no colour uses.
void model_note_unused_params(const model *model, const scene *scene, const wg_notes *notes);
