#include "render/draw/surface/search.h"

#include "core/number.h"
#include "render/draw/surface/coarse_shadow.h"

enum { TASK_BYTES = 16, MOST_ROOTS_ACROSS = 256, FEW_TRIPS = 32 };

// The canvas's scratch buffers, and the bindings that a search uses as it likes.
enum { SCRATCH_VISIBILITY, SCRATCH_TASKS };
enum { BINDING_CONTROL = BINDING_SHADOW_MAP, BINDING_TASKS = BINDING_PICTURE };

#define UNIFORM VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
#define STORAGE VK_DESCRIPTOR_TYPE_STORAGE_BUFFER

// Binding 7 is not used. A device need not allow a fifth storage buffer there.
static const gpu_layout layout = {BINDING_COUNT,
                                  {UNIFORM, STORAGE, UNIFORM, UNIFORM, STORAGE, STORAGE, STORAGE, UNIFORM,
                                   VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}};

// The task buffer is measured in units: one for large primitives and leaves, three for nodes and four for
// rays. Each stage of a descent writes one of its pair of queues while it reads the other. The rays' second
// is the nodes' space.
enum { TASK_UNITS = 8, LARGE_COUNTER = 0, LEAF_COUNTER = 1, FIRST_NODE_COUNTER = 2, FIRST_RAY_COUNTER = 10 };

// One piece being recorded.
typedef struct recording {
    const search *search;
    gpu_commands *commands;
    gpu_binding bindings[BINDING_COUNT];
    DrawPass pass;
    uint32_t capacity; // of one unit
} recording;

static uint4 large_queue(const recording *at, bool has_leaves) {
    return (uint4){0, at->capacity / (has_leaves ? 3 : 1), LARGE_COUNTER, 1};
}

static uint4 leaf_queue(const recording *at) {
    return (uint4){at->capacity / 3, at->capacity * 2 / 3, LEAF_COUNTER, 1};
}

static uint4 node_queue(const recording *at, uint32_t level) {
    const uint32_t capacity = at->capacity * 3 / 2;
    return (uint4){at->capacity + level % 2 * capacity, capacity, FIRST_NODE_COUNTER + level,
                   SEARCH_GROUP_SIZE / NODE_THREADS};
}

static uint4 ray_queue(const recording *at, uint32_t round) {
    const bool is_first = round % 2 == 0;
    return (uint4){(is_first ? 4 : 1) * at->capacity, (is_first ? 4 : 3) * at->capacity,
                   FIRST_RAY_COUNTER + round, SEARCH_GROUP_SIZE};
}

static void bind(recording *at, search_stage stage) {
    const gpu_pipeline *pipeline = at->search->pipelines[stage];
    gpu_bind(at->commands, pipeline, at->bindings);
    gpu_push(at->commands, pipeline, &at->pass, sizeof at->pass);
}

// The shaders that filled the queue also sized this dispatch, so the host never waits to read a count.
static void drain(recording *at, search_stage stage, uint4 queue) {
    at->pass.input_queue = queue;
    gpu_barrier(at->commands, GPU_COMPUTE | GPU_INDIRECT, GPU_COMPUTE | GPU_INDIRECT);
    bind(at, stage);
    gpu_dispatch_indirect(at->commands, &at->search->control, queue.z * sizeof(QueueCounter));
}

static void scatter(recording *at) {
    DrawPass *pass = &at->pass;
    pass->span = at->search->has_short_threads ? 1 : MIN(MAX(pass->columns / 256, 1), 16);
    bind(at, STAGE_SCATTER);
    gpu_dispatch(at->commands, divide_up(pass->columns, SCATTER_GROUP_WIDTH),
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

static uint32_t longer_side(const surface *surface) {
    return MAX(surface->resolution, surface_side(surface, 1));
}

// The roots that some of the cubes from `first` on belong to.
static uint32_t roots_touched(uint32_t first, uint32_t count, uint32_t root_side) {
    return divide_up(first + count, root_side) - first / root_side;
}

// Gives the side of a root. It depends on the whole grid, so that all pieces descend the same tree.
static uint32_t descend_nodes(recording *at, const surface *surface, uint4 leaves) {
    DrawPass *pass = &at->pass;
    const uint32_t roots_across = MIN(MOST_ROOTS_ACROSS, (uint32_t)sqrt(at->capacity));
    uint32_t root_side = NODE_SPLIT;
    uint32_t levels = pass->tolerance > 0 ? 1 : 0; // nodes that are nearly flat are split in smaller steps
    for (; divide_up(longer_side(surface), root_side) > roots_across; levels++)
        root_side *= NODE_SPLIT;

    pass->span = root_side;
    pass->primitive_queue = leaves;
    pass->next_queue = node_queue(at, 0);
    bind(at, STAGE_NODES);
    gpu_dispatch(at->commands, divide_up(roots_touched(pass->first_column, pass->columns, root_side), 8),
                 divide_up(roots_touched(pass->first_row, pass->rows, root_side), 8), 1);
    pass->span = 0;
    for (uint32_t level = 0; level < levels; level++) {
        pass->next_queue = level + 1 < levels ? node_queue(at, level + 1) : (uint4){0};
        drain(at, STAGE_NODES, node_queue(at, level));
    }
    pass->primitive_queue = large_queue(at, true);
    drain(at, STAGE_SCATTER, leaves);
    return root_side;
}

static void descend(recording *at, const surface *surface) {
    at->pass.ray_queue = ray_queue(at, 0);
    const uint32_t root_side = descend_nodes(at, surface, leaf_queue(at));
    for (uint32_t round = 0; round < ray_rounds(root_side); round++) {
        at->pass.next_queue = ray_queue(at, round + 1);
        drain(at, STAGE_RAYS, ray_queue(at, round));
    }
}

// The flat patches must be those that the descent would have drawn, or the picture would depend on which
// queues overflowed.
static void scatter_between_flats(recording *at, const surface *surface) {
    at->pass.by_force = true;
    uint4 blocks = ray_queue(at, 0);
    blocks.w = 1;
    descend_nodes(at, surface, blocks);
}

static void reset(search *search, gpu_commands *commands, const gpu_buffer *cleared) {
    QueueControl control = {0};
    for (size_t k = 0; k < QUEUE_COUNTERS; k++)
        control.counters[k] = (QueueCounter){.groups_x = QUEUE_GROUPS_WIDE, .groups_z = 1};
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    gpu_update(commands, &search->control, &control,
               search->unreported++ ? sizeof control.counters : sizeof control);
    if (cleared)
        vkCmdFillBuffer(commands->handle, cleared->handle, 0, VK_WHOLE_SIZE, NOTHING_BITS);
    gpu_barrier(commands, GPU_ANY, GPU_COMPUTE | GPU_INDIRECT);
}

const gpu_buffer *search_visibility(const canvas *canvas) {
    return &canvas->scratch[SCRATCH_VISIBILITY];
}

static recording begin(const search *search, const canvas *canvas, gpu_commands *commands,
                       const search_piece *piece) {
    const bool is_shadow = piece->turn->kind == DRAW_SHADOW;
    recording at = {.search = search, .commands = commands, .capacity = search->capacity};
    at.pass = points_bind(piece->points, piece->drawable, canvas, piece->turn, &piece->region, at.bindings);
    at.bindings[BINDING_CONTROL].buffer = &search->control;
    at.bindings[BINDING_VISIBILITY].buffer = is_shadow ? &canvas->shadow_map : search_visibility(canvas);
    at.bindings[BINDING_TASKS].buffer = &canvas->scratch[SCRATCH_TASKS];
    at.pass.write_mode = piece->write_mode;
    at.pass.words_per_pixel = is_shadow ? 1 : 2;
    at.pass.primitive_queue = large_queue(&at, false);
    at.pass.tolerance = is_shadow ? search->shadow_tolerance : search->tolerance;
    return at;
}

void search_record(search *search, const canvas *canvas, gpu_commands *commands, const search_piece *piece) {
    recording at = begin(search, canvas, commands, piece);
    reset(search, commands, piece->clears ? search_visibility(canvas) : NULL);
    const surface *surface = &piece->points->surface;
    const bool has_tree =
        piece->points->source == WG_SOURCE_DESCENT && longer_side(surface) > MOST_ROOTS_ACROSS;
    if (has_tree && !piece->region.by_force)
        descend(&at, surface);
    else if (has_tree && at.pass.tolerance > 0)
        scatter_between_flats(&at, surface);
    else
        scatter(&at);
    drain(&at, STAGE_LARGE, at.pass.primitive_queue);
}

void search_record_resolve(const search *search, const canvas *canvas, gpu_commands *commands,
                           const search_piece *whole) {
    if (search->tolerance == 0)
        return;
    recording at = begin(search, canvas, commands, whole);
    gpu_barrier(commands, GPU_COMPUTE, GPU_COMPUTE);
    bind(&at, STAGE_RESOLVE);
    gpu_dispatch(commands, divide_up(canvas->eye.width, PIXEL_GROUP_WIDTH),
                 divide_up(at.pass.bottom - at.pass.top, PIXEL_GROUP_HEIGHT), 1);
}

void search_record_report(const search *search, gpu_commands *commands) {
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    gpu_copy(commands, &search->control, offsetof(QueueControl, report), &search->report, 0,
             sizeof(SearchReport));
    gpu_barrier(commands, GPU_COPY, GPU_HOST);
}

wg_status search_read_report(search *search, const gpu *gpu, SearchReport *report, wg_error *error) {
    search->unreported = 0;
    TRY(gpu_buffer_invalidate(gpu, &search->report, error));
    *report = *(const SearchReport *)search->report.mapped;
    return WG_OK;
}

// See-through objects have none, because neighbours overlap, which would count as another layer.
bool search_allows_flats(const shape *shape, const look *look) {
    return !look->shading.is_exact && !shape_is_see_through(shape);
}

// What is drawn of a flat patch is within twice its thickness of the true surface.
static void choose_tolerances(search *search, const surface_points *points, const drawable *self,
                              const canvas *canvas) {
    const bool has_flats = points->source == WG_SOURCE_DESCENT &&
                           search_allows_flats(&self->shape, &canvas->shot.look) &&
                           !search->has_short_threads;
    const bool shows_no_cubes = points->is_sheet || coarse_shadow_taps(self, canvas) > 0;
    search->tolerance = has_flats && points->is_sheet ? 1.0F / 32 : 0;
    search->shadow_tolerance = has_flats && shows_no_cubes ? coarse_shadow_tolerance(&self->blocks) : 0;
}

wg_status search_request(search *search, const surface_points *points, const drawable *self, canvas *canvas,
                         wg_error *error) {
    static const char *const shaders[SEARCH_STAGES] = {"runtime/scatter.comp", "runtime/large.comp",
                                                       "runtime/nodes.comp", "runtime/rays.comp",
                                                       "runtime/resolve.comp"};
    pipeline_recipe recipe = {.layout = &layout};
    const formula *color = self->shape.coloring.formula;
    const size_t trips = surface_trips(&points->surface) +
                         (color ? formula_get_work(self->shape.coloring.evaluator).trips : 0);
    const bool may_be_cut = gpu_is_software(canvas->gpu) && trips > 0 &&
                            (color || points->edges || points->source != WG_SOURCE_STORED);
    search->has_short_threads = may_be_cut && (surface_has_loops(&points->surface) || trips > FEW_TRIPS);
    choose_tolerances(search, points, self, canvas);
    const bool descends = points->source == WG_SOURCE_DESCENT;
    const bool may_have_flats = descends && (points->is_sheet || shot_has_shadows(&canvas->shot));
    c_snprintf(recipe.defines, sizeof recipe.defines, "%s %s %s %s %s %s", descends ? "DESCENT" : "",
               may_have_flats ? "FLATS" : "", points->is_sheet ? "SHEET" : "",
               canvas->gpu->info.has_atomics64 ? "ATOMICS_64" : "", may_be_cut ? "MAY_BE_CUT" : "",
               search->has_short_threads ? "SHORT_THREADS" : "");
    const size_t stages = search->tolerance > 0 ? SEARCH_STAGES : descends ? STAGE_RESOLVE : STAGE_NODES;
    for (size_t k = 0; k < stages; k++) {
        const surface_code code = {.points = points->source != WG_SOURCE_STORED,
                                   .bounds = k == STAGE_NODES || k == STAGE_RAYS,
                                   .color = color};
        recipe.shaders[0] = shaders[k];
        TRY(points_request_pipeline(points, self, canvas, recipe, code, &search->pipelines[k], error));
    }
    return WG_OK;
}

wg_status search_prepare(search *search, const surface_points *points, canvas *canvas, wg_error *error) {
    gpu *gpu = canvas->gpu;
    const bool descends = points->source == WG_SOURCE_DESCENT;
    const uint32_t pixels = canvas->eye.width * canvas->strip_rows;
    const uint32_t most_unit = MIN(gpu->info.kind == WG_DEVICE_DISCRETE ? 1U << 21 : 1U << 18,
                                   gpu->limits.maxStorageBufferRange / (TASK_UNITS * TASK_BYTES));
    const uint32_t unit = MIN(MAX(pixels / 2, 1U << 16), most_unit);
    // The queues bound one submission's work, so a costly formula gets shorter ones.
    search->capacity =
        (uint32_t)MAX(unit / (1 + (descends ? surface_cost(&points->surface) : 0) / 1000), 4096);
    search->unreported = 0;

    TRY(canvas_reserve_scratch(canvas, SCRATCH_VISIBILITY, "visibility buffer",
                               (VkDeviceSize)pixels * STRIP_PIXEL_BYTES, error));
    TRY(canvas_reserve_scratch(canvas, SCRATCH_TASKS, "work queues",
                               (VkDeviceSize)(descends ? TASK_UNITS : 1) * unit * TASK_BYTES, error));
    const gpu_buffer_desc control = {"queue counters", sizeof(QueueControl),
                                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                                     GPU_MEMORY_DEVICE};
    const gpu_buffer_desc report = {"results read back", sizeof(SearchReport), 0, GPU_MEMORY_READBACK};
    TRY(gpu_buffer_ensure(gpu, &control, &search->control, error));
    return gpu_buffer_ensure(gpu, &report, &search->report, error);
}

void search_destroy(search *search, gpu *gpu) {
    gpu_buffer_destroy(gpu, &search->control);
    gpu_buffer_destroy(gpu, &search->report);
}
