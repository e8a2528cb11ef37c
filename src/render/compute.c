#include "render/compute.h"

#include "core/number.h"
#include "render/compose.h"

enum { KEY_BYTES = 8, TASK_BYTES = 16, STRIP_PIXELS = 1 << 23, MOST_ROOTS_ACROSS = 256 };

// The task buffer is measured in units: one for large primitives, two for nodes, five for rays. Each stage
// of a descent writes one of its pair of queues while it reads the other.
enum { TASK_UNITS = 8, LARGE_COUNTER = 0, FIRST_NODE_COUNTER = 1, FIRST_RAY_COUNTER = 10 };

typedef struct search {
    const canvas *canvas;
    gpu_commands *commands;
    gpu_binding bindings[BINDING_COUNT];
    DrawPass pass;
    uint32_t capacity; // of one unit
} search;

static uint4 node_queue(const search *search, uint32_t level) {
    return (uint4){(1 + level % 2) * search->capacity, search->capacity, FIRST_NODE_COUNTER + level,
                   SEARCH_GROUP_SIZE / (NODE_SPLIT * NODE_SPLIT)};
}

static uint4 ray_queue(const search *search, uint32_t round) {
    const uint32_t capacity = search->capacity * 5 / 2;
    return (uint4){3 * search->capacity + round % 2 * capacity, capacity, FIRST_RAY_COUNTER + round,
                   SEARCH_GROUP_SIZE};
}

static void bind(search *search, pipeline_role role) {
    const gpu_pipeline *pipeline = search->canvas->pipelines.ready[role];
    gpu_bind(search->commands, pipeline, search->bindings);
    gpu_push(search->commands, pipeline, &search->pass, sizeof search->pass);
}

// The shaders that filled the queue also sized this dispatch, so the host never waits to read a count.
static void drain(search *search, pipeline_role role, uint4 queue) {
    search->pass.input_queue = queue;
    gpu_barrier(search->commands, GPU_COMPUTE | GPU_INDIRECT, GPU_COMPUTE | GPU_INDIRECT);
    bind(search, role);
    vkCmdDispatchIndirect(search->commands->handle, search->canvas->control.handle,
                          queue.z * sizeof(QueueCounter));
}

static void scatter(search *search) {
    DrawPass *pass = &search->pass;
    pass->span = MIN(MAX(pass->columns / 256, 1), 16);
    bind(search, PIPELINE_SCATTER);
    gpu_dispatch(search->commands, divide_up(pass->columns, SCATTER_GROUP_WIDTH),
                 divide_up(pass->rows, SCATTER_GROUP_HEIGHT * pass->span), 1);
}

// Enough that even a ray whose root node never narrows is split down to leaves.
static uint32_t ray_rounds(uint32_t root_side) {
    uint32_t rounds = 1;
    for (uint32_t longer = root_side, shorter = root_side; (uint64_t)longer * shorter > RAY_LEAF_CUBES;
         rounds++) {
        const uint32_t cut = divide_up(longer, RAY_SPLIT);
        longer = MAX(cut, shorter);
        shorter = MIN(cut, shorter);
    }
    return rounds;
}

static void descend(search *search) {
    DrawPass *pass = &search->pass;
    const uint32_t roots_across = MIN(MOST_ROOTS_ACROSS, (uint32_t)sqrt(search->capacity));
    uint32_t root_side = 1;
    uint32_t levels = 0;
    for (; divide_up(MAX(pass->columns, pass->rows), root_side) > roots_across; levels++)
        root_side *= NODE_SPLIT;

    pass->span = root_side;
    pass->next_queue = node_queue(search, 0);
    pass->ray_queue = ray_queue(search, 0);
    bind(search, PIPELINE_NODES);
    gpu_dispatch(search->commands, divide_up(pass->columns, 8 * root_side),
                 divide_up(pass->rows, 8 * root_side), 1);
    pass->span = 0;
    for (uint32_t level = 0; level < levels; level++) {
        pass->next_queue = node_queue(search, level + 1);
        drain(search, PIPELINE_NODES, node_queue(search, level));
    }
    for (uint32_t round = 0; round < ray_rounds(root_side); round++) {
        pass->next_queue = ray_queue(search, round + 1);
        drain(search, PIPELINE_RAYS, ray_queue(search, round));
    }
}

static uint32_t write_mode(const canvas *canvas, pass_kind kind) {
    if (kind == PASS_PICTURE && canvas->gpu->info.has_atomics64)
        return WRITE_KEY;
    return kind == PASS_PAYLOAD ? WRITE_PAYLOAD : WRITE_DEPTH;
}

static void reset(const canvas *canvas, gpu_commands *commands, const piece *piece,
                  const gpu_buffer *target) {
    QueueControl control;
    for (size_t k = 0; k < QUEUE_COUNTERS; k++)
        control.counters[k] = (QueueCounter){.groups_x = QUEUE_GROUPS_WIDE, .groups_z = 1};
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    gpu_update(commands, &canvas->control, control.counters, sizeof control.counters);
    if (piece->is_first && piece->kind != PASS_PAYLOAD)
        vkCmdFillBuffer(commands->handle, target->handle, 0, VK_WHOLE_SIZE, NOTHING_BITS);
    gpu_barrier(commands, GPU_COPY, GPU_COMPUTE | GPU_INDIRECT);
}

// The queues bound one submission's work, so a costly formula gets shorter ones.
static uint32_t queue_capacity(const canvas *canvas) {
    const size_t cost = canvas->scene.source == WG_SOURCE_DESCENT ? surface_cost(&canvas->scene.surface) : 0;
    return (uint32_t)MAX(canvas->queue_unit / (1 + cost / 1000), 4096);
}

void compute_record_search(const canvas *canvas, gpu_commands *commands, const piece *piece) {
    const bool is_shadow = piece->kind == PASS_SHADOW;
    const gpu_buffer *target = is_shadow ? &canvas->shadow_map : &canvas->visibility;
    reset(canvas, commands, piece, target);

    search search = {.canvas = canvas, .commands = commands, .capacity = queue_capacity(canvas)};
    search.pass = canvas_bind(canvas, piece, search.bindings);
    search.bindings[BINDING_CONTROL].buffer = &canvas->control;
    search.bindings[BINDING_VISIBILITY].buffer = target;
    search.bindings[BINDING_TASKS].buffer = &canvas->tasks;
    search.pass.top = is_shadow ? 0 : piece->top;
    search.pass.bottom =
        is_shadow ? canvas->light.height : MIN(piece->top + canvas->strip_rows, canvas->scene.height);
    search.pass.write_mode = write_mode(canvas, piece->kind);
    search.pass.words_per_pixel = is_shadow ? 1 : 2;
    search.pass.large_queue = (uint4){0, search.capacity, LARGE_COUNTER, 1};

    if (canvas->scene.source == WG_SOURCE_DESCENT && !piece->region.by_force)
        descend(&search);
    else
        scatter(&search);
    drain(&search, PIPELINE_LARGE, search.pass.large_queue);
}

void compute_record_shade(const canvas *canvas, gpu_commands *commands, uint32_t sample, uint32_t top,
                          const gpu_image *image) {
    if (top == 0)
        compose_backdrop(canvas, commands, image);
    const gpu_pipeline *pipeline = canvas->pipelines.ready[PIPELINE_SHADE];
    gpu_binding bindings[BINDING_COUNT];
    DrawPass pass = canvas_bind(canvas, &(piece){.kind = PASS_PICTURE, .sample = sample}, bindings);
    bindings[BINDING_VISIBILITY].buffer = &canvas->visibility;
    bindings[BINDING_PICTURE].image = image;
    pass.top = top;
    pass.bottom = MIN(top + canvas->strip_rows, canvas->scene.height);
    gpu_barrier(commands, GPU_ANY, GPU_COMPUTE);
    gpu_bind(commands, pipeline, bindings);
    gpu_push(commands, pipeline, &pass, sizeof pass);
    gpu_dispatch(commands, divide_up(canvas->scene.width, PIXEL_GROUP_WIDTH),
                 divide_up(pass.bottom - top, PIXEL_GROUP_HEIGHT), 1);
}

wg_status compute_prepare(canvas *canvas, wg_error *error) {
    gpu *gpu = canvas->gpu;
    const render_scene *scene = &canvas->scene;
    const uint32_t most_pixels = MIN(STRIP_PIXELS, gpu->limits.maxStorageBufferRange / KEY_BYTES);
    canvas->strip_rows = MIN(MAX(most_pixels / scene->width, 1), scene->height);
    const uint32_t pixels = scene->width * canvas->strip_rows;
    const uint32_t most_unit = MIN(gpu->info.kind == WG_DEVICE_DISCRETE ? 1U << 20 : 1U << 18,
                                   gpu->limits.maxStorageBufferRange / (TASK_UNITS * TASK_BYTES));
    canvas->queue_unit = MIN(MAX(pixels / 2, 1U << 16), most_unit);

    const VkDeviceSize units = scene->source == WG_SOURCE_DESCENT ? TASK_UNITS : 1;
    const VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    const gpu_buffer_desc visibility = {"visibility buffer", (VkDeviceSize)pixels * KEY_BYTES, storage,
                                        GPU_MEMORY_DEVICE};
    const gpu_buffer_desc tasks = {"work queues", units * canvas->queue_unit * TASK_BYTES, storage,
                                   GPU_MEMORY_DEVICE};
    const gpu_buffer_desc control = {"queue counters", sizeof(QueueControl),
                                     storage | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, GPU_MEMORY_DEVICE};
    TRY(gpu_buffer_ensure(gpu, &visibility, &canvas->visibility, error));
    TRY(gpu_buffer_ensure(gpu, &tasks, &canvas->tasks, error));
    return gpu_buffer_ensure(gpu, &control, &canvas->control, error);
}
