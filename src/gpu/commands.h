// Recording GPU work, submitting it, and waiting for it.
#pragma once

#include "gpu/descriptors.h"

enum { GPU_MAX_MARKS = 128 };

// One command buffer with its fence and timers. Two of these make two frames in flight.
typedef struct gpu_commands {
    gpu *gpu;
    VkCommandPool pool;
    VkCommandBuffer handle;
    VkFence fence;
    bool pending;    // submitted, and not yet seen to finish
    uint64_t groups; // dispatched directly since gpu_begin

    gpu_descriptors descriptors;
    VkResult failure; // of a gpu_bind since gpu_begin

    VkQueryPool timestamps; // null where the device has none
    uint32_t mark_count;
    const char *mark_names[GPU_MAX_MARKS];
} gpu_commands;

wg_status gpu_commands_create(gpu *gpu, gpu_commands *commands, wg_error *error);

// Waits for pending work first. Safe on a zeroed struct.
void gpu_commands_destroy(gpu_commands *commands);

// Waits for this buffer's earlier work, then starts recording.
wg_status gpu_begin(gpu_commands *commands, wg_error *error);

// The semaphores are for swapchains; either may be null. `wait` holds back colour output and copies.
wg_status gpu_submit(gpu_commands *commands, VkSemaphore wait, VkSemaphore signal, wg_error *error);

// Waits at most `seconds`, which may be INFINITY. `pending` then says whether the work still runs.
wg_status gpu_wait(gpu_commands *commands, double seconds, wg_error *error);

// gpu_wait for a caller with nothing else to do. It polls for a moment before it sleeps, because waking can
// take longer than a whole frame.
wg_status gpu_wait_eagerly(gpu_commands *commands, double seconds, wg_error *error);

// Submits, and waits for the end.
wg_status gpu_run(gpu_commands *commands, wg_error *error);

// ---- Barriers ----

// Ways to use memory, to be combined with |.
typedef enum gpu_use {
    GPU_COPY = 1 << 0,       // copies, fills, clears and updates
    GPU_COMPUTE = 1 << 1,    // a compute shader reads or writes
    GPU_DRAW = 1 << 2,       // a draw reads indices, vertices or shader resources
    GPU_ATTACHMENT = 1 << 3, // a draw tests or writes colour or depth
    GPU_INDIRECT = 1 << 4,   // a dispatch reads its size
    GPU_HOST = 1 << 5,       // the host reads, after the fence
    GPU_ANY = GPU_COPY | GPU_COMPUTE | GPU_DRAW | GPU_ATTACHMENT | GPU_INDIRECT
} gpu_use;

// Earlier uses of the kinds in `before` finish, and their writes show, before later ones in `after` start.
void gpu_barrier(gpu_commands *commands, unsigned before, unsigned after);

// Moves an image between layouts, ordered against all other work.
void gpu_transition(gpu_commands *commands, const gpu_image *image, VkImageLayout from, VkImageLayout to);

// Drops an image's contents and readies it for any use. Our own images stay in the general layout.
void gpu_image_reset(gpu_commands *commands, const gpu_image *image);

// ---- Commands ----

// Binds the pipeline and one gpu_binding for each entry of its layout. If memory runs out, the dispatches and
// draws that follow are dropped, and gpu_submit fails.
void gpu_bind(gpu_commands *commands, const gpu_pipeline *pipeline, const gpu_binding *bindings);
void gpu_push(gpu_commands *commands, const gpu_pipeline *pipeline, const void *constants, size_t size);
void gpu_dispatch(gpu_commands *commands, uint32_t x, uint32_t y, uint32_t z);
void gpu_dispatch_indirect(gpu_commands *commands, const gpu_buffer *sizes, VkDeviceSize offset);
void gpu_draw(gpu_commands *commands, uint32_t vertices, uint32_t instances, uint32_t first_instance);
void gpu_draw_indexed(gpu_commands *commands, uint32_t indices, uint32_t instances, uint32_t first_index,
                      int32_t vertex_offset, uint32_t first_instance);
void gpu_draw_indexed_indirect(gpu_commands *commands, const gpu_buffer *draws, VkDeviceSize offset);

// Puts a little data, a multiple of 4 bytes, into a buffer by way of the command buffer. It is a GPU_COPY.
void gpu_update(gpu_commands *commands, const gpu_buffer *buffer, const void *data, size_t size);
void gpu_update_at(gpu_commands *commands, const gpu_buffer *buffer, size_t offset, const void *data,
                   size_t size);

void gpu_copy(gpu_commands *commands, const gpu_buffer *from, VkDeviceSize from_offset, const gpu_buffer *to,
              VkDeviceSize to_offset, VkDeviceSize size);

// Whole images, with packed rows in the buffer.
void gpu_copy_from_image(gpu_commands *commands, const gpu_image *from, const gpu_buffer *to);
void gpu_copy_to_image(gpu_commands *commands, const gpu_buffer *from, const gpu_image *to);
void gpu_copy_image(gpu_commands *commands, const gpu_image *from, const gpu_image *to);
void gpu_clear_image(gpu_commands *commands, const gpu_image *image);

typedef struct gpu_pass {
    const gpu_image *color;               // may be NULL; in the general layout
    const VkClearColorValue *clear_color; // NULL keeps what is there
    const gpu_image *depth;               // may be NULL; cleared to 0, the farthest
    bool keep_depth;                      // unless this is set
} gpu_pass;

// Starts drawing, with the viewport and scissor over the whole image. vkCmdEndRendering ends it.
void gpu_begin_pass(gpu_commands *commands, const gpu_pass *pass);

// ---- Timing ----

// Gives a static name to the work since the last mark, or since gpu_begin.
void gpu_mark(gpu_commands *commands, const char *name);

// Once the work is done, calls `add` with the time of each mark. Without timestamps it calls nothing.
wg_status gpu_read_marks(const gpu_commands *commands, void (*add)(void *user, const char *name, double ms),
                         void *user, wg_error *error);
