// Failing a creation, and counting the objects that are left alive.
#include "layer.h"

#include <pthread.h>
#include <string.h>

enum { MAX_KINDS = 32 };

static struct {
    const char *kind;
    int alive;
} counts[MAX_KINDS];

// The program builds pipelines on several threads at once.
static pthread_mutex_t counting = PTHREAD_MUTEX_INITIALIZER;

// src/gpu undoes a half-made object itself, so its callers cannot tell which of the calls failed.
static bool is_main_call(const char *name) {
    static const char *const names[] = {
        "vkAllocateMemory", "vkCreateComputePipelines", "vkCreateGraphicsPipelines", "vkCreateSampler",
        "vkCreateFence",    "vkCreateDescriptorPool",   "vkEndCommandBuffer"};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (strcmp(name, names[k]) == 0)
            return true;
    return false;
}

bool creation_fails(const char *name) {
    if (faults[MAIN_CALLS] && !is_main_call(name))
        return false;
    pthread_mutex_lock(&counting);
    const unsigned number = ++so_far.creations;
    pthread_mutex_unlock(&counting);
    if (number != faults[FAIL_AT])
        return false;
    report("injected a failure of %s", name);
    return true;
}

void count_object(const char *kind, int change) {
    pthread_mutex_lock(&counting);
    size_t k = 0;
    while (k + 1 < MAX_KINDS && counts[k].kind && strcmp(counts[k].kind, kind) != 0)
        k++;
    counts[k].kind = kind;
    if (change > 0 || !faults[IGNORE_DESTROY])
        counts[k].alive += change;
    pthread_mutex_unlock(&counting);
}

void report_living_objects(void) {
    for (size_t k = 0; k < MAX_KINDS; k++)
        if (counts[k].alive != 0)
            report("error: %d of %s left alive", counts[k].alive, counts[k].kind);
    memset(counts, 0, sizeof counts);
}

#define DEFINE_DESTROY(Kind)                                                                                 \
    static void Destroy##Kind(VkDevice device, Vk##Kind object, const VkAllocationCallbacks *allocator) {    \
        count_object(#Kind, object ? -1 : 0);                                                                \
        NEXT(Destroy##Kind)(device, object, allocator);                                                      \
    }

// What a failed call leaves in its output is undefined, so a program that trusts it gets rubbish.
#define DEFINE_OBJECT(Kind)                                                                                  \
    static VkResult Create##Kind(VkDevice device, const Vk##Kind##CreateInfo *info,                          \
                                 const VkAllocationCallbacks *allocator, Vk##Kind *object) {                 \
        memset(object, 0xBD, sizeof *object);                                                                \
        if (creation_fails("vkCreate" #Kind))                                                                \
            return VK_ERROR_OUT_OF_DEVICE_MEMORY;                                                            \
        const VkResult result = NEXT(Create##Kind)(device, info, allocator, object);                         \
        count_object(#Kind, result == VK_SUCCESS);                                                           \
        return result;                                                                                       \
    }                                                                                                        \
    DEFINE_DESTROY(Kind)

#define DEFINE_PIPELINES(Kind)                                                                               \
    static VkResult Create##Kind##Pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,          \
                                            const Vk##Kind##PipelineCreateInfo *infos,                       \
                                            const VkAllocationCallbacks *allocator, VkPipeline *pipelines) { \
        memset(pipelines, 0, count * sizeof *pipelines);                                                     \
        if (creation_fails("vkCreate" #Kind "Pipelines"))                                                    \
            return VK_ERROR_OUT_OF_HOST_MEMORY;                                                              \
        const VkResult result =                                                                              \
            NEXT(Create##Kind##Pipelines)(device, cache, count, infos, allocator, pipelines);                \
        count_object("Pipeline", result == VK_SUCCESS ? (int)count : 0);                                     \
        return result;                                                                                       \
    }

#define PLAIN_OBJECTS(X)                                                                                     \
    X(Buffer)                                                                                                \
    X(Image)                                                                                                 \
    X(ImageView)                                                                                             \
    X(Sampler)                                                                                               \
    X(ShaderModule)                                                                                          \
    X(DescriptorSetLayout)                                                                                   \
    X(DescriptorPool)                                                                                        \
    X(PipelineLayout)                                                                                        \
    X(PipelineCache)                                                                                         \
    X(CommandPool)                                                                                           \
    X(QueryPool)                                                                                             \
    X(Fence)                                                                                                 \
    X(Semaphore)

PLAIN_OBJECTS(DEFINE_OBJECT)
DEFINE_PIPELINES(Compute)
DEFINE_PIPELINES(Graphics)
DEFINE_DESTROY(Pipeline)

static VkResult AllocateCommandBuffers(VkDevice device, const VkCommandBufferAllocateInfo *info,
                                       VkCommandBuffer *buffers) {
    memset(buffers, 0, info->commandBufferCount * sizeof *buffers);
    if (creation_fails("vkAllocateCommandBuffers"))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    return NEXT(AllocateCommandBuffers)(device, info, buffers);
}

static VkResult AllocateDescriptorSets(VkDevice device, const VkDescriptorSetAllocateInfo *info,
                                       VkDescriptorSet *sets) {
    memset(sets, 0, info->descriptorSetCount * sizeof *sets);
    if (creation_fails("vkAllocateDescriptorSets"))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return NEXT(AllocateDescriptorSets)(device, info, sets);
}

// Recording allocates too, and this is where a driver says that it could not.
static VkResult EndCommandBuffer(VkCommandBuffer buffer) {
    return creation_fails("vkEndCommandBuffer") ? VK_ERROR_OUT_OF_HOST_MEMORY
                                                : NEXT(EndCommandBuffer)(buffer);
}

#define OBJECT_HOOKS(Kind) HOOK(Create##Kind), HOOK(Destroy##Kind),

const hook object_hooks[] = {PLAIN_OBJECTS(OBJECT_HOOKS) HOOK(CreateComputePipelines),
                             HOOK(CreateGraphicsPipelines),
                             HOOK(DestroyPipeline),
                             HOOK(AllocateCommandBuffers),
                             HOOK(AllocateDescriptorSets),
                             HOOK(EndCommandBuffer),
                             {0}};
