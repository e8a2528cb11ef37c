#include "support/compute.h"

#include "core/file.h"
#include "gpu/commands.h"
#include "shader/compile.h"
#include "support/test.h"

#include <string.h>

enum { GROUP_SIZE = 64 };

static void create_pipeline(gpu *device, const compute_run *run, gpu_pipeline *pipeline) {
    text path = {0};
    text source = {0};
    text spirv = {0};
    text_printf(&path, SOURCE_DIR "/tests/support/%s", run->file);
    assert_ok(file_read(path.data, "shader", 1 << 20, &source, &test_error));
    const shader_desc shader = {.path = run->file, .source = source.data, .generated = run->generated};
    assert_ok(shader_compile(&shader, &spirv, &test_error));
    const gpu_layout layout = {2, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};
    const gpu_compute_desc desc = {.shader = {(const uint32_t *)spirv.data, spirv.length}, .layout = &layout};
    assert_ok(gpu_compute_create(device, &desc, pipeline, &test_error));
    text_free(&path);
    text_free(&source);
    text_free(&spirv);
}

static void create_filled(gpu *device, const void *data, size_t size, gpu_buffer *buffer) {
    const gpu_buffer_desc desc = {"probes", size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_READBACK};
    assert_ok(gpu_buffer_create(device, &desc, buffer, &test_error));
    memcpy(buffer->mapped, data, size);
    assert_ok(gpu_buffer_flush(device, buffer, &test_error));
}

void run_compute(gpu *device, const compute_run *run) {
    gpu_pipeline pipeline;
    create_pipeline(device, run, &pipeline);
    gpu_buffer buffers[2];
    create_filled(device, run->probes, run->probe_bytes, &buffers[0]);
    create_filled(device, run->uniforms, run->uniform_bytes, &buffers[1]);

    gpu_commands commands;
    assert_ok(gpu_commands_create(device, &commands, &test_error));
    assert_ok(gpu_begin(&commands, &test_error));
    gpu_bind(&commands, &pipeline, (gpu_binding[]){{.buffer = &buffers[0]}, {.buffer = &buffers[1]}});
    gpu_dispatch(&commands, (uint32_t)(run->threads + GROUP_SIZE - 1) / GROUP_SIZE, 1, 1);
    gpu_barrier(&commands, GPU_COMPUTE, GPU_HOST);
    assert_ok(gpu_run(&commands, &test_error));
    assert_ok(gpu_buffer_invalidate(device, &buffers[0], &test_error));
    memcpy(run->probes, buffers[0].mapped, run->probe_bytes);

    gpu_commands_destroy(&commands);
    gpu_buffer_destroy(device, &buffers[0]);
    gpu_buffer_destroy(device, &buffers[1]);
    gpu_pipeline_destroy(device, &pipeline);
}
