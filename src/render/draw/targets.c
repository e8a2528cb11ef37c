#include "render/draw/targets.h"

#include "render/backdrop.h"

#define UNIFORM VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
#define STORAGE VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
#define IMAGE VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
#define BINDING_TYPES UNIFORM, STORAGE, UNIFORM, UNIFORM, STORAGE, STORAGE, IMAGE, STORAGE, IMAGE

const gpu_layout raster_layout = {BINDING_COUNT, {BINDING_TYPES}};
const gpu_layout merge_layout = {BINDING_COUNT, {BINDING_TYPES}};

void target_specialise(const drawable *self, pipeline_recipe *recipe) {
    recipe->constants[CONSTANT_IS_CUT] = self->shape.is_cut;
    if (recipe->graphics.depth_test && recipe->graphics.color_format == VK_FORMAT_UNDEFINED)
        return; // it draws depths alone
    const size_t length = strlen(recipe->defines);
    c_snprintf(recipe->defines + length, sizeof recipe->defines - length, "%s%s%s%s",
               shape_is_see_through(&self->shape) ? " SEE_THROUGH" : "",
               shape_has_lines(&self->shape) ? " LINES" : "",
               self->shape.has_stored_colors ? " STORED_COLORS" : "",
               self->shape.shown.paint == PAINT_VALUES ? " STORED_VALUES" : "");
}

static gpu_binding blocks_at(const drawable *self, size_t offset, size_t size) {
    return (gpu_binding){.buffer = &self->uniforms, .offset = offset, .size = size};
}

DrawPass target_bind(const drawable *self, const canvas *canvas, const turn *turn,
                     gpu_binding bindings[BINDING_COUNT]) {
    memset(bindings, 0, BINDING_COUNT * sizeof *bindings);
    const size_t view =
        turn->kind == DRAW_SHADOW ? offsetof(uniform_blocks, light) : offsetof(uniform_blocks, eye);
    bindings[BINDING_VIEW] = blocks_at(self, view, sizeof(View));
    bindings[BINDING_LOOK] =
        blocks_at(self, offsetof(uniform_blocks, lights), sizeof(Lights) + sizeof(Object));
    bindings[BINDING_SHADOW_MAP].buffer = &canvas->shadow_map;
    bindings[BINDING_PEELED].image = shape_is_see_through(&self->shape) ? &canvas->peeled : NULL;
    return (DrawPass){.sample_index = turn->sample, .top = turn->top, .bottom = turn->bottom};
}

void target_begin_raster(const canvas *canvas, gpu_commands *commands, const turn *turn) {
    const bool is_shadow = turn->kind == DRAW_SHADOW;
    const bool is_blank = turn->is_first && turn->steps == 0;
    const VkClearColorValue background = backdrop_color(canvas);
    const gpu_pass pass = {.color = is_shadow ? NULL : canvas_target(canvas),
                           .clear_color =
                               is_blank && turn->backdrop && !canvas->shot.look.axes ? &background : NULL,
                           .depth = is_shadow ? &canvas->shadow_depth : &canvas->depth,
                           .keep_depth = !is_blank};
    if (is_blank)
        gpu_image_reset(commands, pass.depth);
    if (is_blank && pass.color && turn->backdrop)
        backdrop_record(turn->backdrop, canvas, commands, pass.color);
    gpu_barrier(commands, GPU_ANY, GPU_ATTACHMENT);
    gpu_begin_pass(commands, &pass);
}

// The backdrop is left until now because a window may still be showing what the image holds.
void target_begin_merge(const canvas *canvas, gpu_commands *commands, const turn *turn,
                        const gpu_image *image, gpu_binding bindings[BINDING_COUNT], DrawPass *pass) {
    if (turn->is_first && turn->top == 0 && turn->backdrop)
        backdrop_record(turn->backdrop, canvas, commands, image);
    bindings[BINDING_PICTURE].image = image;
    bindings[BINDING_DEPTHS].buffer = &canvas->depths;
    pass->merge = (turn->is_first ? 0 : MERGE_TEST_DEPTH) |
                  (canvas_keeps_depths(canvas) ? MERGE_KEEP_DEPTH : 0) |
                  (turn->is_first && turn->backdrop && !canvas->shot.look.axes ? MERGE_BACKGROUND : 0);
    gpu_barrier(commands, GPU_ANY, GPU_COMPUTE);
}
