#include "render/draw/implicit/instances.h"

enum { BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE };

// A surface seldom takes more than this share of the cells.
static const double usual_share = 0.125;

#define STORAGE VK_DESCRIPTOR_TYPE_STORAGE_BUFFER

// The first binding is the formula's buffer for marking, and the draws for appending. A device need not allow
// a fifth storage buffer.
static const gpu_layout list_layout = {4, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, STORAGE, STORAGE, STORAGE}};
static const gpu_layout append_layout = {4, {STORAGE, STORAGE, STORAGE, STORAGE}};

wg_status instances_request(instances *instances, const lattice *lattice, const drawable *self,
                            canvas *canvas, wg_error *error) {
    instances->lattice = lattice;
    grid *grid = &canvas->grid;
    const pipeline_recipe mark = {.shaders = {"implicit/mark_cells.comp"}, .layout = &list_layout};
    const pipeline_recipe append = {.shaders = {"implicit/append_cells.comp"}, .layout = &append_layout};
    TRY(lattice_request(lattice, grid, mark, CODE_VALUE | CODE_BOUNDS, &instances->mark, error));
    TRY(pipelines_request(&grid->pipelines, &append, &instances->append, error));
    if (shot_has_shadows(&canvas->shot) && shape_casts_shadow(&self->shape))
        TRY(lattice_request(lattice, grid, cubes_recipe(self, &canvas->shot, true), 0, &instances->shadow,
                            error));
    pipeline_recipe picture = cubes_recipe(self, &canvas->shot, false);
    target_specialise(self, &picture);
    return lattice_request(lattice, grid, picture, CODE_COLOR, &instances->picture, error);
}

static uint32_t blocks_across(const instances *instances) {
    return divide_up(instances->lattice->implicit->resolution, BLOCK_SIDE);
}

static uint32_t all_blocks(const instances *instances) {
    const uint32_t across = blocks_across(instances);
    return across * across * across;
}

// If no block is ruled out, a cell takes two values, which is about half the work of bounds.
static double most_marked_cells(const instances *instances, const gpu *gpu) {
    return 2 * lattice_most_bounds(instances->lattice, gpu);
}

static wg_status ensure(gpu *gpu, const char *label, VkDeviceSize size, VkBufferUsageFlags usage,
                        gpu_buffer *buffer, wg_error *error) {
    const gpu_buffer_desc desc = {label, size, usage | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_DEVICE};
    return gpu_buffer_ensure(gpu, &desc, buffer, error);
}

wg_status instances_prepare(instances *instances, canvas *canvas, wg_error *error) {
    gpu *gpu = canvas->gpu;
    const uint32_t all = all_blocks(instances);
    const double most_cells = fmin(2 * (double)cubes_most(gpu), most_marked_cells(instances, gpu));
    const uint32_t blocks = (uint32_t)fmin(fmax(most_cells / BLOCK_CELLS, 1), all);
    instances->slab_blocks = blocks;
    TRY(ensure(gpu, "cells' marks", blocks * sizeof(uint64_t), 0, &instances->marks, error));
    TRY(ensure(gpu, "cells' counts", divide_up(blocks, BLOCKS_PER_GROUP) * sizeof(uint32_t), 0,
               &instances->counts, error));
    TRY(ensure(gpu, "surface's cells", (VkDeviceSize)all * BLOCK_CELLS * sizeof(uint32_t), 0,
               &instances->cells, error));
    return ensure(gpu, "indirect draws", divide_up(all, blocks) * sizeof(SlabDraw),
                  VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, &instances->draws, error);
}

void instances_destroy(instances *instances, gpu *gpu) {
    if (instances->marks.handle)
        gpu_wait_idle(gpu);
    gpu_buffer *buffers[] = {&instances->marks, &instances->counts, &instances->cells, &instances->draws};
    for (size_t k = 0; k < COUNT_OF(buffers); k++)
        gpu_buffer_destroy(gpu, buffers[k]);
}

// ---- Recording ----

static void list_cells(const instances *instances, gpu_commands *commands, const SlabPass *pass) {
    const gpu_buffer *own_buffers[] = {&instances->lattice->uniforms.buffer, &instances->draws};
    const gpu_pipeline *pipelines[] = {instances->mark, instances->append};
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    vkCmdFillBuffer(commands->handle, instances->counts.handle, 0, VK_WHOLE_SIZE, 0);
    for (size_t k = 0; k < COUNT_OF(pipelines); k++) {
        const gpu_binding bindings[] = {{.buffer = own_buffers[k]},
                                        {.buffer = &instances->cells},
                                        {.buffer = &instances->marks},
                                        {.buffer = &instances->counts}};
        gpu_barrier(commands, GPU_ANY, GPU_COMPUTE);
        gpu_bind(commands, pipelines[k], bindings);
        gpu_push(commands, pipelines[k], pass, sizeof *pass);
        gpu_dispatch(commands, divide_up(pass->blocks, BLOCKS_PER_GROUP), 1, 1);
    }
    gpu_barrier(commands, GPU_COMPUTE, GPU_DRAW | GPU_INDIRECT);
}

static void draw_cells(const instances *instances, const drawable *self, const canvas *canvas,
                       gpu_commands *commands, const turn *turn, const SlabPass *slab) {
    const gpu_pipeline *pipeline = turn->kind == DRAW_SHADOW ? instances->shadow : instances->picture;
    gpu_binding bindings[BINDING_COUNT];
    const DrawPass pass = target_bind(self, canvas, turn, bindings);
    bindings[BINDING_FORMULA].buffer = &instances->lattice->uniforms.buffer;
    bindings[BINDING_POINTS] = (gpu_binding){.buffer = &instances->cells,
                                             .offset = slab->first_block * sizeof(uint32_t) * BLOCK_CELLS};
    target_begin_raster(canvas, commands, turn);
    gpu_bind(commands, pipeline, bindings);
    gpu_push(commands, pipeline, &pass, sizeof pass);
    cubes_bind_meshes(canvas, self, commands);
    gpu_draw_indexed_indirect(commands, &instances->draws, slab->slab * sizeof(SlabDraw));
    vkCmdEndRendering(commands->handle);
}

step instances_record(const instances *instances, const drawable *self, const canvas *canvas,
                      gpu_commands *commands, const turn *turn) {
    const uint32_t all = all_blocks(instances);
    const uint32_t first = turn->steps * instances->slab_blocks;
    if (first >= all)
        return (step){0};
    const cube_indices indices = cubes_indices(self);
    const SlabPass slab = {
        turn->steps,   first,        MIN(instances->slab_blocks, all - first), blocks_across(instances),
        indices.first, indices.count};
    const double cells = (double)slab.blocks * BLOCK_CELLS;
    if (turn->kind == DRAW_EVALUATE) {
        list_cells(instances, commands, &slab);
        return (step){.name = "evaluate", .load = cells / most_marked_cells(instances, canvas->gpu)};
    }
    draw_cells(instances, self, canvas, commands, turn, &slab);
    return (step){.name = turn->kind == DRAW_SHADOW ? "shadows" : "draw",
                  .load =
                      2 * usual_share * cells / (double)cubes_most(canvas->gpu) + canvas_pixel_load(canvas),
                  .fraction = (double)(first + slab.blocks) / all,
                  .pieces = turn->steps + 1};
}
