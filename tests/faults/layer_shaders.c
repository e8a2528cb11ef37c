// Dropping draws and dispatches. Lavapipe compiles a shader when it first runs, which is nearly all the cost
// of a short run; a test of how a run fails has no use for the picture.
#include "layer.h"

static void CmdDispatch(VkCommandBuffer buffer, uint32_t x, uint32_t y, uint32_t z) {
    if (!faults[SKIP_SHADERS])
        NEXT(CmdDispatch)(buffer, x, y, z);
}

static void CmdDispatchIndirect(VkCommandBuffer buffer, VkBuffer sizes, VkDeviceSize offset) {
    if (!faults[SKIP_SHADERS])
        NEXT(CmdDispatchIndirect)(buffer, sizes, offset);
}

static void CmdDraw(VkCommandBuffer buffer, uint32_t vertices, uint32_t instances, uint32_t first_vertex,
                    uint32_t first_instance) {
    if (!faults[SKIP_SHADERS])
        NEXT(CmdDraw)(buffer, vertices, instances, first_vertex, first_instance);
}

static void CmdDrawIndexed(VkCommandBuffer buffer, uint32_t indices, uint32_t instances, uint32_t first_index,
                           int32_t vertex_offset, uint32_t first_instance) {
    if (!faults[SKIP_SHADERS])
        NEXT(CmdDrawIndexed)(buffer, indices, instances, first_index, vertex_offset, first_instance);
}

static void CmdDrawIndexedIndirect(VkCommandBuffer buffer, VkBuffer draws, VkDeviceSize offset,
                                   uint32_t count, uint32_t stride) {
    if (!faults[SKIP_SHADERS])
        NEXT(CmdDrawIndexedIndirect)(buffer, draws, offset, count, stride);
}

const hook shader_hooks[] = {HOOK(CmdDispatch),    HOOK(CmdDispatchIndirect),    HOOK(CmdDraw),
                             HOOK(CmdDrawIndexed), HOOK(CmdDrawIndexedIndirect), {0}};
