// A Vulkan layer that makes a sound device misbehave, so that tests reach code which lavapipe never would.
//
// WAVEGRID_FAULTS holds the faults, separated by commas: see `fault_names` in layer.c. The layer sits below
// the validation layer, which therefore judges the program against the faked device. Only the creation and
// destruction of objects may come from several threads.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <vulkan/vulkan.h>

typedef enum fault {
    FAIL_AT,
    MAIN_CALLS,
    LOSE_AT,
    SKIP_SHADERS,
    MINIMUM_LIMITS,
    NO_TIMESTAMPS,
    NO_ATOMICS64,
    DISCRETE,
    OLD_GPU,
    NON_COHERENT,
    IGNORE_FLUSH,
    IGNORE_INVALIDATE,
    IGNORE_DESTROY,
    ACQUIRE_OUT_OF_DATE,
    ACQUIRE_SUBOPTIMAL,
    PRESENT_OUT_OF_DATE,
    PRESENT_SUBOPTIMAL,
    ZERO_EXTENT,
    UNDEFINED_EXTENT,
    SHUFFLE_IMAGES,
    ONLY_SRGB,
    ONLY_UNORM,
    FAULT_COUNT
} fault;

// Each fault's number: 1 if it is named alone, and 0 if it is off.
extern unsigned faults[FAULT_COUNT];

// Events since WAVEGRID_FAULTS last changed.
typedef struct tally {
    unsigned creations, device_uses, acquires, presents, swapchains;
} tally;

extern tally so_far;

// A line on standard error, for the test to read.
void report(const char *format, ...) __attribute__((format(printf, 1, 2)));

// A function of the layer below, or of the driver.
PFN_vkVoidFunction next_function(const char *name);
#define NEXT(name) ((PFN_vk##name)next_function("vk" #name))

// Each file lists the functions that it stands in for, and ends the list with a zeroed entry.
typedef struct hook {
    const char *name;
    PFN_vkVoidFunction function;
} hook;

#define HOOK(name)                                                                                           \
    { "vk" #name, (PFN_vkVoidFunction)(name) }

extern const hook object_hooks[], lost_device_hooks[], weak_device_hooks[], memory_hooks[], swapchain_hooks[],
    shader_hooks[];

// Counts a call that creates or allocates. True if it is the one to fail.
bool creation_fails(const char *name);

// Counts a call that may find the device lost. True from the chosen one on.
bool device_is_lost(const char *name);

// Keeps count of the living objects of a kind. `kind` must be static.
void count_object(const char *kind, int change);
void report_living_objects(void);

// False if the device is asked for a feature that it was made to lack.
bool features_are_present(const VkDeviceCreateInfo *info);

// Finds a struct in a pNext chain; NULL if there is none.
void *find_in_chain(const void *chain, VkStructureType type);
