// The commands that go into a command buffer.
#include "gpu/commands.h"

#include "core/number.h"

typedef struct barrier_scope {
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 access;
} barrier_scope;

static barrier_scope scope_of(unsigned uses) {
    static const struct {
        gpu_use use;
        barrier_scope scope;
    } table[] = {
        {GPU_COPY,
         {VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
          VK_ACCESS_2_TRANSFER_READ_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT}},
        {GPU_COMPUTE,
         {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
          VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_SHADER_WRITE_BIT | VK_ACCESS_2_UNIFORM_READ_BIT}},
        {GPU_DRAW,
         {VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT |
              VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
          VK_ACCESS_2_INDEX_READ_BIT | VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_2_SHADER_READ_BIT |
              VK_ACCESS_2_UNIFORM_READ_BIT}},
        {GPU_ATTACHMENT,
         {VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT |
              VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
          VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT |
              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT}},
        {GPU_INDIRECT, {VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT}},
        {GPU_HOST, {VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT}},
    };
    barrier_scope all = {0};
    for (size_t k = 0; k < COUNT_OF(table); k++) {
        if (uses & table[k].use) {
            all.stages |= table[k].scope.stages;
            all.access |= table[k].scope.access;
        }
    }
    return all;
}

void gpu_barrier(gpu_commands *commands, unsigned before, unsigned after) {
    const barrier_scope source = scope_of(before);
    const barrier_scope destination = scope_of(after);
    const VkMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = source.stages,
        .srcAccessMask = source.access,
        .dstStageMask = destination.stages,
        .dstAccessMask = destination.access,
    };
    const VkDependencyInfo dependency = {
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands->handle, &dependency);
}

void gpu_transition(gpu_commands *commands, const gpu_image *image, VkImageLayout from, VkImageLayout to) {
    const barrier_scope any = scope_of(GPU_ANY);
    const VkImageMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = any.stages,
        .srcAccessMask = any.access,
        .dstStageMask = any.stages,
        .dstAccessMask = any.access,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->handle,
        .subresourceRange = {.aspectMask = gpu_image_aspect(image), .levelCount = 1, .layerCount = 1},
    };
    const VkDependencyInfo dependency = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                         .imageMemoryBarrierCount = 1,
                                         .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands->handle, &dependency);
}

void gpu_image_reset(gpu_commands *commands, const gpu_image *image) {
    gpu_transition(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
}

void gpu_bind(gpu_commands *commands, const gpu_pipeline *pipeline, const gpu_binding *bindings) {
    VkDescriptorSet set = VK_NULL_HANDLE;
    if (!commands->failure)
        commands->failure = descriptors_find(&commands->descriptors, commands->gpu, pipeline, bindings, &set);
    if (commands->failure)
        return;
    vkCmdBindPipeline(commands->handle, pipeline->bind_point, pipeline->handle);
    vkCmdBindDescriptorSets(commands->handle, pipeline->bind_point, pipeline->layout, 0, 1, &set, 0, NULL);
}

void gpu_push(gpu_commands *commands, const gpu_pipeline *pipeline, const void *constants, size_t size) {
    vkCmdPushConstants(commands->handle, pipeline->layout, pipeline->stages, 0, (uint32_t)size, constants);
}

void gpu_dispatch(gpu_commands *commands, uint32_t x, uint32_t y, uint32_t z) {
    if (!commands->failure)
        vkCmdDispatch(commands->handle, x, y, z);
    commands->groups += (uint64_t)x * y * z;
}

void gpu_dispatch_indirect(gpu_commands *commands, const gpu_buffer *sizes, VkDeviceSize offset) {
    if (!commands->failure)
        vkCmdDispatchIndirect(commands->handle, sizes->handle, offset);
}

void gpu_draw(gpu_commands *commands, uint32_t vertices, uint32_t instances, uint32_t first_instance) {
    if (!commands->failure)
        vkCmdDraw(commands->handle, vertices, instances, 0, first_instance);
}

void gpu_draw_indexed(gpu_commands *commands, uint32_t indices, uint32_t instances, uint32_t first_index,
                      int32_t vertex_offset, uint32_t first_instance) {
    if (!commands->failure)
        vkCmdDrawIndexed(commands->handle, indices, instances, first_index, vertex_offset, first_instance);
}

void gpu_draw_indexed_indirect(gpu_commands *commands, const gpu_buffer *draws, VkDeviceSize offset) {
    if (!commands->failure)
        vkCmdDrawIndexedIndirect(commands->handle, draws->handle, offset, 1, 0);
}

void gpu_update(gpu_commands *commands, const gpu_buffer *buffer, const void *data, size_t size) {
    gpu_update_at(commands, buffer, 0, data, size);
}

void gpu_update_at(gpu_commands *commands, const gpu_buffer *buffer, size_t offset, const void *data,
                   size_t size) {
    const size_t most = 65536; // for one vkCmdUpdateBuffer
    for (size_t done = 0; done < size; done += most)
        vkCmdUpdateBuffer(commands->handle, buffer->handle, offset + done, MIN(most, size - done),
                          (const char *)data + done);
}

void gpu_copy(gpu_commands *commands, const gpu_buffer *from, VkDeviceSize from_offset, const gpu_buffer *to,
              VkDeviceSize to_offset, VkDeviceSize size) {
    vkCmdCopyBuffer(commands->handle, from->handle, to->handle, 1,
                    &(VkBufferCopy){from_offset, to_offset, size});
}

static VkBufferImageCopy whole_image(const gpu_image *image) {
    return (VkBufferImageCopy){.imageSubresource = {.aspectMask = gpu_image_aspect(image), .layerCount = 1},
                               .imageExtent = {image->width, image->height, MAX(image->layers, 1)}};
}

void gpu_copy_from_image(gpu_commands *commands, const gpu_image *from, const gpu_buffer *to) {
    const VkBufferImageCopy region = whole_image(from);
    vkCmdCopyImageToBuffer(commands->handle, from->handle, VK_IMAGE_LAYOUT_GENERAL, to->handle, 1, &region);
}

void gpu_copy_to_image(gpu_commands *commands, const gpu_buffer *from, const gpu_image *to) {
    const VkBufferImageCopy region = whole_image(to);
    vkCmdCopyBufferToImage(commands->handle, from->handle, to->handle, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
}

void gpu_copy_image(gpu_commands *commands, const gpu_image *from, const gpu_image *to) {
    const VkBufferImageCopy whole = whole_image(from);
    const VkImageCopy region = {.srcSubresource = whole.imageSubresource,
                                .dstSubresource = whole.imageSubresource,
                                .extent = whole.imageExtent};
    vkCmdCopyImage(commands->handle, from->handle, VK_IMAGE_LAYOUT_GENERAL, to->handle,
                   VK_IMAGE_LAYOUT_GENERAL, 1, &region);
}

void gpu_clear_image(gpu_commands *commands, const gpu_image *image) {
    const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    vkCmdClearColorImage(commands->handle, image->handle, VK_IMAGE_LAYOUT_GENERAL, &(VkClearColorValue){0}, 1,
                         &whole);
}

static VkRenderingAttachmentInfo attachment_of(const gpu_image *image, bool clear) {
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = image ? image->view : VK_NULL_HANDLE,
        .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
        .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
    };
}

void gpu_begin_pass(gpu_commands *commands, const gpu_pass *pass) {
    const gpu_image *sized = pass->color ? pass->color : pass->depth;
    const VkRect2D area = {.extent = {sized->width, sized->height}};
    VkRenderingAttachmentInfo color = attachment_of(pass->color, pass->clear_color != NULL);
    if (pass->clear_color)
        color.clearValue.color = *pass->clear_color;
    const VkRenderingAttachmentInfo depth = attachment_of(pass->depth, !pass->keep_depth);
    const VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = area,
        .layerCount = 1,
        .colorAttachmentCount = pass->color ? 1 : 0,
        .pColorAttachments = &color,
        .pDepthAttachment = pass->depth ? &depth : NULL,
    };
    vkCmdBeginRendering(commands->handle, &info);
    const VkViewport viewport = {0, 0, (float)sized->width, (float)sized->height, 0, 1};
    vkCmdSetViewport(commands->handle, 0, 1, &viewport);
    vkCmdSetScissor(commands->handle, 0, 1, &area);
}
