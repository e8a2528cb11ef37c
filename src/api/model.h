// Loading and measuring a scene's model, kernels included. The program and the public functions share these.
#pragma once

#include "api/load_desc.h"
#include "os/thread.h"
#include "scene/shot.h"

// model_build, with the kernels. The caller trims the model once it is content.
wg_status model_load(model *model, const scene *scene, const load_desc *desc, wg_error *error);

// model_frame. Only a kernel needs the context.
wg_status model_measure(wg_context *context, model *model, wg_error *error);

// Starts the shader compiler if that may save time, while the caller opens a context. Join it unless it is
// NULL.
thread *model_warm_compiler(const model *model);

// Of a measured model. With a NULL shape it describes them all.
wg_surface_info model_describe(const model *model, const shape *shape);

// Adds each formula fully bracketed, and its GLSL. WG_BAD_INPUT if there are only kernels.
wg_status model_explain(const model *model, text *out, wg_error *error);

// Writes the scene to a file, whole or not at all.
wg_status scene_save(const scene *scene, const char *path, wg_error *error);
