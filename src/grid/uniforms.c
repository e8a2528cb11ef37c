#include "grid/uniforms.h"

#include <stdlib.h>

wg_status formula_buffer_reserve(gpu *gpu, formula_buffer *uniforms, size_t count, wg_error *error) {
    // It only grows, since several surfaces may take turns with it.
    const gpu_buffer_desc desc = {"formula's uniforms", count * sizeof(float),
                                  VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                  GPU_MEMORY_DEVICE};
    if (uniforms->values && uniforms->buffer.size >= desc.size)
        return WG_OK;
    free(uniforms->values);
    uniforms->values = calloc(count, sizeof(float));
    if (!uniforms->values)
        return fail_memory(error);
    return gpu_buffer_ensure(gpu, &desc, &uniforms->buffer, error);
}

wg_status formula_buffer_fit(gpu *gpu, formula_buffer *uniforms, const surface *surface, const formula *color,
                             wg_error *error) {
    return formula_buffer_reserve(gpu, uniforms, surface_uniform_floats(surface, color), error);
}

void formula_buffer_destroy(gpu *gpu, formula_buffer *uniforms) {
    gpu_buffer_destroy(gpu, &uniforms->buffer);
    free(uniforms->values);
    uniforms->values = NULL;
}

void formula_buffer_update(formula_buffer *uniforms, gpu_commands *commands, const surface *surface,
                           formula_evaluator *color, double time) {
    const surface_moment moment = surface_at(surface, time);
    if (color)
        formula_evaluator_set(color, time, surface->param_values);
    surface_uniforms(&moment, color, uniforms->values);
    gpu_update(commands, &uniforms->buffer, uniforms->values, uniforms->buffer.size);
}
