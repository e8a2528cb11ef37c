// The parts of the program, a file to each. main.c puts them together.
#ifndef LESSON_H
#define LESSON_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

#include <GLFW/glfw3.h> // after vulkan.h, so that it declares its Vulkan functions

// ---- gpu.c: the device, and the memory, shaders and commands that every Vulkan program needs ----

// Most Vulkan calls return a VkResult, which is negative for an error. This program then stops with status 3.
#define CHECK(call) check(call, #call)
void check(VkResult result, const char *call);
_Noreturn void fail(const char *message);

typedef struct gpu {
    VkInstance instance;       // our connection to Vulkan
    VkSurfaceKHR surface;      // the window as Vulkan knows it, if there is one
    VkPhysicalDevice physical; // the hardware, which we can ask about
    VkDevice device;           // our handle on that hardware, through which we create all else
    uint32_t queue_family;
    VkQueue queue; // where commands go to be run
    VkCommandPool pool;
    VkCommandBuffer commands; // a list of commands, recorded anew for each frame
    VkFence finished;         // tells the CPU that the GPU has run that list
} gpu;

gpu gpu_create(GLFWwindow *window); // which may be NULL: computing needs no display
void gpu_destroy(const gpu *gpu);

// Between these two calls, the vkCmd functions add to `gpu->commands`. Nothing runs until gpu_run, which
// returns when all has run. The GPU draws only after `wait`, and then sets `signal`; both may be null.
void gpu_begin(const gpu *gpu);
void gpu_run(const gpu *gpu, VkSemaphore wait, VkSemaphore signal);

// A GPU may overlap commands. A barrier makes the `later` stage of the commands after it wait for the
// `earlier` stage of those before it, and lets it see what that stage wrote.
void gpu_barrier(VkCommandBuffer commands, VkPipelineStageFlags2 earlier, VkPipelineStageFlags2 later);

typedef struct buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size;
} buffer;

VkDeviceMemory gpu_allocate(const gpu *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags kind);
buffer buffer_create(const gpu *gpu, VkDeviceSize size, VkBufferUsageFlags usage, VkMemoryPropertyFlags kind);
void buffer_destroy(const gpu *gpu, const buffer *buffer);

// Wraps SPIR-V as one stage of a pipeline. Destroy its `module` once the pipeline is made.
VkPipelineShaderStageCreateInfo gpu_shader(const gpu *gpu, VkShaderStageFlagBits stage, const uint32_t *code,
                                           size_t size);

// ---- wave.c: a storage buffer of N x N points, and the compute pass that fills it ----

// At 16 bytes a point this takes 64 MiB, and every device lets a shader use a buffer of twice that.
enum { MAX_RESOLUTION = 2048 };

typedef struct wave {
    uint32_t resolution; // N
    float step;          // from one point to the next: 2 / N
    buffer points;
    VkDescriptorSetLayout set_layout; // says that binding 0 is a storage buffer
    VkDescriptorPool set_pool;
    VkDescriptorSet set;     // says which one
    VkPipelineLayout layout; // all that a shader can be given; the cubes use it too
    VkPipeline pipeline;
} wave;

wave wave_create(const gpu *gpu, uint32_t resolution);
void wave_destroy(const gpu *gpu, const wave *wave);

// Records the commands that fill `points` with the wave as it is at this time.
void wave_dispatch(VkCommandBuffer commands, const wave *wave, double seconds);

// ---- screen.c: the images that we draw into: a swapchain, whose images take turns, and one for depth ----

#define DEPTH_FORMAT VK_FORMAT_D16_UNORM // the one that every device has

enum { MAX_IMAGES = 16 };

typedef struct image {
    VkImage handle;
    VkImageAspectFlags aspect; // colour or depth
    VkImageView view;
} image;

typedef struct screen {
    GLFWwindow *window;
    VkSurfaceFormatKHR format;
    VkSemaphore acquired; // set when the window has finished with the current image

    // The rest depends on the window's size. While `swapchain` is null, none of it exists.
    VkSwapchainKHR swapchain;
    VkExtent2D size;
    uint32_t image_count, current;
    image images[MAX_IMAGES], depth;
    VkDeviceMemory depth_memory;
    VkSemaphore drawn[MAX_IMAGES]; // each is set when its image is ready to be shown
} screen;

screen screen_create(const gpu *gpu, GLFWwindow *window);
void screen_destroy(const gpu *gpu, screen *screen);

// Borrows an image from the window. False if there is none to be had this time.
bool screen_acquire(const gpu *gpu, screen *screen);

// Draws that are recorded between these two go into that image.
void screen_begin_drawing(VkCommandBuffer commands, const screen *screen);
void screen_end_drawing(VkCommandBuffer commands, const screen *screen);

// Hands the image back, to be shown.
void screen_present(const gpu *gpu, screen *screen);

// ---- cubes.c: one instanced draw that puts a cube at each point ----

VkPipeline cubes_pipeline(const gpu *gpu, const wave *wave, VkFormat color_format);
void cubes_draw(VkCommandBuffer commands, VkPipeline pipeline, const wave *wave, VkExtent2D size);

// ---- validate.c: the GPU's points against the same wave worked out on the CPU ----

// Prints a verdict on that many frames, and returns true if every point of each was right.
bool validate(uint32_t resolution, uint32_t frames);

#endif
