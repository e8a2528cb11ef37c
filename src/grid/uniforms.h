// The uniform buffer that generated code reads.
#pragma once

#include "gpu/commands.h"
#include "scene/surface/glsl.h"

typedef struct formula_buffer {
    gpu_buffer buffer;
    float *values;
} formula_buffer;

// Makes room for so many floats.
wg_status formula_buffer_reserve(gpu *gpu, formula_buffer *uniforms, size_t count, wg_error *error);

// The same for a surface's uniforms and, unless it is NULL, a colour formula's.
wg_status formula_buffer_fit(gpu *gpu, formula_buffer *uniforms, const surface *surface, const formula *color,
                             wg_error *error);
void formula_buffer_destroy(gpu *gpu, formula_buffer *uniforms);

// Records a GPU_COPY of the values at `time`. `color` may be NULL.
void formula_buffer_update(formula_buffer *uniforms, gpu_commands *commands, const surface *surface,
                           formula_evaluator *color, double time);
