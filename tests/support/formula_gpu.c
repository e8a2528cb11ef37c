#include "support/formula_gpu.h"

#include "core/file.h"
#include "gpu/commands.h"
#include "shader/compile.h"
#include "support/test.h"

#include <string.h>

enum { MOST_UNIFORMS = 4096, GROUP_SIZE = 64 };

uint32_t batch_add(batch *b, formula *parsed, const char *source, double time) {
    require(b->count < BATCH_SIZE);
    b->formulas[b->count] = parsed;
    assert_ok(formula_evaluator_create(parsed, &b->evaluators[b->count], &test_error));
    formula_evaluator_set(b->evaluators[b->count], time, sample_params);
    text_printf(&b->sources[b->count], "%s at t = %.10g", source, time);
    return b->count++;
}

void batch_clear(batch *b) {
    for (uint32_t k = 0; k < b->count; k++) {
        formula_evaluator_destroy(b->evaluators[k]);
        formula_destroy(b->formulas[k]);
        text_free(&b->sources[k]);
    }
    b->count = 0;
}

static void generate(const batch *b, bool with_bounds, float *uniforms, text *glsl) {
    text calls = {0};
    size_t first = 0;
    for (uint32_t k = 0; k < b->count; k++) {
        const formula *f = b->formulas[k];
        require(first + formula_uniform_count(f) <= MOST_UNIFORMS);
        formula_uniforms(b->evaluators[k], uniforms + first);
        text name = {0};
        text_printf(&name, "point_%u", k);
        formula_emit_glsl(f, name.data, first, glsl);
        text_printf(&calls, "    %s(%u, %s)\n", formula_get_kind(f) == FORMULA_COLOR ? "COLOR" : "POINT", k,
                    name.data);
        text_add(&name, "_bounds");
        if (with_bounds) {
            formula_emit_bounds(f, name.data, first, glsl);
            text_printf(&calls, "    BOUNDS(%u, %s)\n", k, name.data);
        }
        text_free(&name);
        first += formula_uniform_count(f);
    }
    text_printf(glsl, "void run(inout Probe p) {\n%s}\n", text_string(&calls));
    text_free(&calls);
}

static void create_pipeline(gpu *device, const text *glsl, gpu_pipeline *pipeline) {
    text source = {0};
    text spirv = {0};
    assert_ok(
        file_read(SOURCE_DIR "/tests/support/formula_probe.comp", "shader", 1 << 20, &source, &test_error));
    const shader_desc shader = {.path = "formula_probe.comp", .source = source.data, .generated = glsl->data};
    assert_ok(shader_compile(&shader, &spirv, &test_error));
    const gpu_layout layout = {2, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};
    const gpu_compute_desc desc = {.shader = {(const uint32_t *)spirv.data, spirv.length}, .layout = &layout};
    assert_ok(gpu_compute_create(device, &desc, pipeline, &test_error));
    text_free(&source);
    text_free(&spirv);
}

static void create_filled(gpu *device, const void *data, size_t size, gpu_buffer *buffer) {
    const gpu_buffer_desc desc = {"probes", size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_READBACK};
    assert_ok(gpu_buffer_create(device, &desc, buffer, &test_error));
    memcpy(buffer->mapped, data, size);
    assert_ok(gpu_buffer_flush(device, buffer, &test_error));
}

void batch_run(gpu *device, const batch *b, bool with_bounds, probe *probes, size_t count) {
    float uniforms[MOST_UNIFORMS] = {0};
    text glsl = {0};
    generate(b, with_bounds, uniforms, &glsl);
    gpu_pipeline pipeline;
    create_pipeline(device, &glsl, &pipeline);
    text_free(&glsl);
    gpu_buffer buffers[2];
    create_filled(device, probes, count * sizeof *probes, &buffers[0]);
    create_filled(device, uniforms, sizeof uniforms, &buffers[1]);

    gpu_commands commands;
    assert_ok(gpu_commands_create(device, &commands, &test_error));
    assert_ok(gpu_begin(&commands, &test_error));
    gpu_bind(&commands, &pipeline, (gpu_binding[]){{.buffer = &buffers[0]}, {.buffer = &buffers[1]}});
    gpu_dispatch(&commands, (uint32_t)(count + GROUP_SIZE - 1) / GROUP_SIZE, 1, 1);
    gpu_barrier(&commands, GPU_COMPUTE, GPU_HOST);
    assert_ok(gpu_run(&commands, &test_error));
    assert_ok(gpu_buffer_invalidate(device, &buffers[0], &test_error));
    memcpy(probes, buffers[0].mapped, count * sizeof *probes);

    gpu_commands_destroy(&commands);
    gpu_buffer_destroy(device, &buffers[0]);
    gpu_buffer_destroy(device, &buffers[1]);
    gpu_pipeline_destroy(device, &pipeline);
}
