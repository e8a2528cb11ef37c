// A wave of cubes, computed and drawn on the GPU. Start reading at main(), at the end of this file.
#include "lesson.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// One frame. The points are written and read on the GPU, and never visit the CPU.
static void draw_frame(const gpu *gpu, screen *screen, const wave *wave, VkPipeline cubes, double seconds) {
    gpu_begin(gpu);

    wave_dispatch(gpu->commands, wave, seconds);

    // Without this, the vertex shader could read a point before the compute shader has written it.
    gpu_barrier(gpu->commands, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT);

    screen_begin_drawing(gpu->commands, screen);
    cubes_draw(gpu->commands, cubes, wave, screen->size);
    screen_end_drawing(gpu->commands, screen);

    gpu_run(gpu, screen->acquired, screen->drawn[screen->current]);
    screen_present(gpu, screen);
}

static GLFWwindow *open_window(void) {
    if (!glfwInit())
        fail("cannot open the display; --validate needs none");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API); // or GLFW would set up OpenGL
    GLFWwindow *window = glfwCreateWindow(960, 600, "Wavegrid lesson", NULL, NULL);
    if (!window)
        fail("cannot open a window");
    return window;
}

// Runs until the window is closed, or for `frames` frames if that is not 0.
static void show(uint32_t resolution, uint32_t frames) {
    GLFWwindow *window = open_window();
    const gpu gpu = gpu_create(window);
    const wave wave = wave_create(&gpu, resolution);
    screen screen = screen_create(&gpu, window);
    VkPipeline cubes = cubes_pipeline(&gpu, &wave, screen.format.format);

    uint32_t drawn = 0;
    while (!glfwWindowShouldClose(window) && (frames == 0 || drawn < frames)) {
        glfwPollEvents();
        if (screen_acquire(&gpu, &screen)) {
            draw_frame(&gpu, &screen, &wave, cubes, glfwGetTime());
            drawn++;
        } else {
            glfwWaitEventsTimeout(0.05); // rest while there is nothing to draw into
        }
    }

    vkDestroyPipeline(gpu.device, cubes, NULL);
    screen_destroy(&gpu, &screen);
    wave_destroy(&gpu, &wave);
    gpu_destroy(&gpu);
    glfwTerminate();
}

// Reads the number that follows a flag.
static uint32_t read_count(const char *flag, const char *text, uint32_t limit) {
    char *end = NULL;
    const long long count = text ? strtoll(text, &end, 10) : 0;
    if (count < 1 || count > limit || *end != '\0') {
        fprintf(stderr, "lesson: %s takes a whole number from 1 to %u\n", flag, limit);
        exit(2);
    }
    return (uint32_t)count;
}

int main(int argc, char **argv) {
    uint32_t resolution = 50;
    uint32_t frames = 0;
    bool validating = false;
    for (int k = 1; k < argc; k++) {
        if (strcmp(argv[k], "-r") == 0) {
            resolution = read_count("-r", argv[++k], MAX_RESOLUTION);
        } else if (strcmp(argv[k], "--frames") == 0) {
            frames = read_count("--frames", argv[++k], UINT32_MAX);
        } else if (strcmp(argv[k], "--validate") == 0) {
            validating = true;
        } else {
            fprintf(stderr, "usage: %s [-r N] [--frames N] [--validate]\n", argv[0]);
            return 2;
        }
    }

    if (validating)
        return validate(resolution, frames ? frames : 4) ? 0 : 1;
    show(resolution, frames);
    return 0;
}
