// The thin layer over Vulkan, and proof that validation is really watching.
#include "gpu/commands.h"
#include "shader/compile.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

enum { COUNT = 37 };

static const char squares_source[] = "#version 450\n"
                                     "layout(local_size_x = 1) in;\n"
                                     "layout(binding = 0) buffer Out { uint values[]; };\n"
                                     "void main() { uint k = gl_WorkGroupID.x; values[k] = k * k; }\n";

typedef struct fixture {
    gpu *gpu;
    gpu_commands commands;
    gpu_buffer buffer;
    gpu_pipeline pipeline;
    char last_note[2048];
} fixture;

static void keep_note(void *user, const char *message) {
    fixture *f = user;
    (void)snprintf(f->last_note, sizeof f->last_note, "%s", message);
}

static void create_pipeline(fixture *f) {
    text spirv = {0};
    assert_ok(shader_compile(&(shader_desc){.path = "squares.comp", .source = squares_source}, &spirv,
                             &test_error));
    const gpu_layout layout = {1, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};
    const gpu_compute_desc pipeline = {.shader = {(const uint32_t *)spirv.data, spirv.length},
                                       .layout = &layout};
    assert_ok(gpu_compute_create(f->gpu, &pipeline, &f->pipeline, &test_error));
    text_free(&spirv);
}

static void open_fixture(fixture *f) {
    *f = (fixture){0};
    const gpu_desc desc = {.device = test_context_desc().device, .debug = true, .notes = {keep_note, f}};
    assert_ok(gpu_create(&desc, &f->gpu, &test_error));
    assert_ok(gpu_commands_create(f->gpu, &f->commands, &test_error));
    const gpu_buffer_desc buffer = {"squares", COUNT * sizeof(uint32_t), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                    GPU_MEMORY_READBACK};
    assert_ok(gpu_buffer_create(f->gpu, &buffer, &f->buffer, &test_error));
    create_pipeline(f);
    assert_ok(gpu_begin(&f->commands, &test_error));
    gpu_bind(&f->commands, &f->pipeline, &(gpu_binding){.buffer = &f->buffer});
    gpu_dispatch(&f->commands, COUNT, 1, 1);
}

static void close_fixture(fixture *f) {
    gpu_commands_destroy(&f->commands);
    gpu_pipeline_destroy(f->gpu, &f->pipeline);
    gpu_buffer_destroy(f->gpu, &f->buffer);
    gpu_destroy(f->gpu);
}

static void assert_squares(const fixture *f, size_t offset) {
    assert_ok(gpu_buffer_invalidate(f->gpu, &f->buffer, &test_error));
    const uint32_t *values = (const uint32_t *)f->buffer.mapped + offset / sizeof(uint32_t);
    for (uint32_t k = 0; k < COUNT; k++)
        assert_int_equal(values[k], k * k);
}

static void a_dispatch_reaches_the_host(void **state) {
    (void)state;
    fixture f;
    open_fixture(&f);
    gpu_barrier(&f.commands, GPU_COMPUTE, GPU_HOST);
    assert_ok(gpu_run(&f.commands, &test_error));
    assert_squares(&f, 0);
    close_fixture(&f);
}

// Each round has a new buffer, which a driver tends to give the last one's handle, and more sets than fit one
// pool. Together they are more than are kept.
static void sets_follow_their_buffers(void **state) {
    (void)state;
    enum { ROUNDS = 8, PLACES = 300, STRIDE = 256 };
    const gpu_buffer_desc desc = {"squares", (VkDeviceSize)PLACES * STRIDE,
                                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_READBACK};
    fixture f;
    open_fixture(&f);
    assert_ok(gpu_run(&f.commands, &test_error));
    for (int round = 0; round < ROUNDS; round++) {
        gpu_buffer_destroy(f.gpu, &f.buffer);
        assert_ok(gpu_buffer_create(f.gpu, &desc, &f.buffer, &test_error));
        assert_ok(gpu_begin(&f.commands, &test_error));
        vkCmdFillBuffer(f.commands.handle, f.buffer.handle, 0, VK_WHOLE_SIZE, 0);
        gpu_barrier(&f.commands, GPU_COPY, GPU_COMPUTE);
        for (size_t place = 0; place < PLACES; place++) {
            gpu_bind(&f.commands, &f.pipeline,
                     &(gpu_binding){.buffer = &f.buffer, .offset = place * STRIDE, .size = STRIDE});
            gpu_dispatch(&f.commands, COUNT, 1, 1);
        }
        gpu_barrier(&f.commands, GPU_COMPUTE, GPU_HOST);
        assert_ok(gpu_run(&f.commands, &test_error));
        for (size_t place = 0; place < PLACES; place++)
            assert_squares(&f, place * STRIDE);
    }
    assert_true(f.commands.descriptors.kept < (size_t)ROUNDS * PLACES);
    close_fixture(&f);
}

// As when a window's formula changes: the set was made for the layout of a pipeline that is gone.
static void a_set_outlives_its_pipeline(void **state) {
    (void)state;
    fixture f;
    open_fixture(&f);
    assert_ok(gpu_run(&f.commands, &test_error));
    gpu_pipeline_destroy(f.gpu, &f.pipeline);
    create_pipeline(&f);
    assert_ok(gpu_begin(&f.commands, &test_error));
    vkCmdFillBuffer(f.commands.handle, f.buffer.handle, 0, VK_WHOLE_SIZE, 0);
    gpu_barrier(&f.commands, GPU_COPY, GPU_COMPUTE);
    gpu_bind(&f.commands, &f.pipeline, &(gpu_binding){.buffer = &f.buffer});
    gpu_dispatch(&f.commands, COUNT, 1, 1);
    gpu_barrier(&f.commands, GPU_COMPUTE, GPU_HOST);
    assert_ok(gpu_run(&f.commands, &test_error));
    assert_squares(&f, 0);
    assert_int_equal(f.commands.descriptors.kept, 1);
    close_fixture(&f);
}

static void a_missing_barrier_is_reported(void **state) {
    (void)state;
    fixture f;
    open_fixture(&f);
    vkCmdFillBuffer(f.commands.handle, f.buffer.handle, 0, VK_WHOLE_SIZE, 0);
    assert_fails(gpu_run(&f.commands, &test_error), WG_SYSTEM_ERROR, "validation layer");
    assert_non_null(strstr(f.last_note, "WRITE_AFTER_WRITE"));
    close_fixture(&f);
}

static void an_unknown_device_lists_the_real_ones(void **state) {
    (void)state;
    gpu *opened = NULL;
    assert_fails(gpu_create(&(gpu_desc){.device = "abacus"}, &opened, &test_error), WG_BAD_INPUT, "\n  0: ");
    assert_null(opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dispatch_reaches_the_host),
        cmocka_unit_test(sets_follow_their_buffers),
        cmocka_unit_test(a_set_outlives_its_pipeline),
        cmocka_unit_test(a_missing_barrier_is_reported),
        cmocka_unit_test(an_unknown_device_lists_the_real_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
