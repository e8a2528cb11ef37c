// A user's kernel as the source of the grid's points.
#include "kernel/surface_kernel.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { N = 9 };

static void count_note(void *user, const char *message) {
    print_error("note: %s\n", message);
    ++*(int *)user;
}

static void read_points(gpu *gpu, surface_runner *runner, double time, float points[N * N][3]) {
    gpu_commands commands;
    gpu_buffer copy;
    const gpu_buffer_desc desc = {"copy", sizeof(float[N * N][3]), 0, GPU_MEMORY_READBACK};
    assert_ok(gpu_commands_create(gpu, &commands, &test_error));
    assert_ok(gpu_buffer_create(gpu, &desc, &copy, &test_error));
    assert_ok(gpu_begin(&commands, &test_error));
    surface_runner_record(runner, &commands, time);
    gpu_barrier(&commands, GPU_COMPUTE | GPU_COPY, GPU_COPY);
    gpu_copy(&commands, surface_runner_points(runner), 0, &copy, 0, desc.size);
    gpu_barrier(&commands, GPU_COPY, GPU_HOST);
    assert_ok(gpu_run(&commands, &test_error));
    assert_ok(gpu_buffer_invalidate(gpu, &copy, &test_error));
    memcpy(points, copy.mapped, desc.size);
    gpu_buffer_destroy(gpu, &copy);
    gpu_commands_destroy(&commands);
}

static void check_wave(gpu *gpu, const char *path) {
    int note_count = 0;
    const wg_notes notes = {count_note, &note_count};
    surface_kernel *kernel = NULL;
    surface_runner *runner = NULL;
    assert_ok(surface_kernel_load(&(wg_surface_kernel_desc){.path = path}, &notes, &kernel, &test_error));
    assert_true(surface_kernel_uses_time(kernel));
    assert_ok(surface_runner_create(gpu, kernel, N, 0, &notes, &runner, &test_error));
    surface_kernel_destroy(kernel);
    assert_int_equal(note_count, 0);
    for (int frame = 1; frame <= 2; frame++) {
        float points[N * N][3];
        read_points(gpu, runner, 0.3 * frame, points);
        for (int j = 0; j < N; j++) {
            for (int i = 0; i < N; i++) {
                const double u = i * 2.0 / N - 1, v = j * 2.0 / N - 1;
                assert_near(points[i + j * N][0], u, 1e-6);
                assert_near(points[i + j * N][1], sin(M_PI * (u + v + 0.3 * frame)),
                            5e-4); // the driver's sin
                assert_near(points[i + j * N][2], v, 1e-6);
            }
        }
    }
    surface_runner_destroy(runner);
}

static void the_glsl_wave_is_the_wave(void **state) {
    check_wave(*state, SOURCE_DIR "/assets/kernels/wave.comp");
}

static void the_hlsl_wave_is_the_wave(void **state) {
    check_wave(*state, SOURCE_DIR "/assets/kernels/wave.compute");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_glsl_wave_is_the_wave),
        cmocka_unit_test(the_hlsl_wave_is_the_wave),
    };
    return cmocka_run_group_tests(tests, test_gpu_open, test_gpu_close);
}
