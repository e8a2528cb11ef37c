// What a kernel takes: its group size, its resources, and the named variables inside them.
#pragma once

#include "core/error.h"

typedef enum resource_kind {
    RESOURCE_UNIFORMS,
    RESOURCE_PUSH_CONSTANTS,
    RESOURCE_STORAGE,
    RESOURCE_TEXTURE,
    RESOURCE_TEXTURE_WITH_SAMPLER,
    RESOURCE_STORAGE_IMAGE,
    RESOURCE_SAMPLER
} resource_kind;

// A block, image or sampler that the entry uses.
typedef struct shader_resource {
    resource_kind kind;
    uint32_t id;
    uint32_t binding; // counted from 0 in one set, whatever the source says; none for push constants
    size_t size;      // of a block, up to any array of open length
    size_t first_variable, variable_count;
} shader_resource;

enum { SHADER_NAME_SIZE = 256, SHADER_ALIASES = 4, SHADER_MAX_RESOURCES = 31 };

// A member of the struct that is a buffer's element, as a run of the element's scalars.
typedef struct shader_part {
    char *name; // "position", or "light.color"
    size_t first, count;
} shader_part;

// A member of a block, a specialisation constant, an image or a sampler.
typedef struct shader_variable {
    char *name;
    char *aliases[SHADER_ALIASES]; // other names that the source gives it, or NULL
    char *type;
    wg_variable_kind kind;
    bool used, written;
    bool is_read;        // its contents, and not its size alone
    bool is_stored_to;   // it is written, and not by atomics alone
    bool is_scattered;   // it is written by atomics, or at indices that come from data
    bool is_wrapped;     // it is written at indices that come from a remainder or a mask
    bool is_handed_over; // it is coherent, and threads may take turns at it by way of atomics
    bool is_array;
    bool has_counter;  // an append or consume buffer, which is not meant to be filled
    uint32_t resource; // if it is used, and is no specialisation constant
    uint32_t member;   // its place in the block; or a specialisation constant's constant_id

    // Scalar k of element n is at offset + n * stride + offsets[k] in its block.
    size_t offset, stride;
    size_t count; // 0 if the length is open
    size_t component_count;
    wg_scalar *scalars;
    size_t *offsets;
    size_t element_size; // without padding
    shader_part *parts;
    size_t part_count;

    // Of an image.
    size_t axes;
    wg_scalar texel;
    uint32_t format; // an SpvImageFormat
} shader_variable;

typedef struct shader_interface {
    uint32_t group_size[3];
    uint64_t shared_bytes;
    bool has_loops, prints;
    bool has_untraced_image; // it reads or writes one that was handed on, so `is_read` and `written` may miss
                             // it
    bool reads_second_axis;  // it may look at the y of its thread or group
    uint32_t binding_count;
    size_t resource_count;
    shader_resource resources[SHADER_MAX_RESOURCES];
    size_t variable_count;
    shader_variable *variables;
} shader_interface;

// What an image that is bound really holds.
typedef struct image_form {
    uint32_t format; // an SpvImageFormat
    uint32_t channels;
} image_form;

// The pointer is good until the next variable is added.
wg_status shader_interface_add(shader_interface *interface, const char *name, const char *type,
                               wg_variable_kind kind, shader_variable **added, wg_error *error);
void shader_interface_free(shader_interface *interface);

// NULL unless this global variable is one of the resources.
const shader_resource *shader_resource_of(const shader_interface *interface, uint32_t id);
