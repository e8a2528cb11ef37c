#include "kernel/transfer.h"

#include "core/number.h"
#include "kernel/texel.h"

#include <string.h>

// The images that the entry writes, or those that it only reads: how many, and the first two.
typedef struct image_list {
    size_t count;
    const shader_variable *first[2];
} image_list;

static image_list list_images(const shader_interface *interface, bool written) {
    image_list list = {0};
    for (size_t k = 0; k < interface->variable_count; k++) {
        const shader_variable *variable = &interface->variables[k];
        if (variable->kind != WG_VARIABLE_IMAGE || !variable->used || variable->written != written)
            continue;
        if (list.count < COUNT_OF(list.first))
            list.first[list.count] = variable;
        list.count++;
    }
    return list;
}

static wg_status check_size(const wg_run_desc *desc, const gpu *gpu, wg_error *error) {
    const uint32_t limit = MIN(WG_MAX_PICTURE_SIDE, gpu->limits.maxImageDimension2D);
    if (!desc->source || !desc->destination || desc->width == 0 || desc->height == 0)
        return fail_input(error, "a filter needs a source, a destination, a width and a height");
    if (desc->width > limit || desc->height > limit)
        return fail_input(error, "the image is %ux%u, past the limit of %u pixels a side", desc->width,
                          desc->height, limit);
    return WG_OK;
}

// A filter's images become 8-bit RGBA, whatever they are declared as. HLSL states no formats; its compiler
// makes them up.
static wg_status check_kind(const shader_variable *image, bool states_formats, const wg_notes *notes,
                            wg_error *error) {
    if (image->axes == 3 || image->texel != WG_FLOAT32)
        return fail_input(error,
                          "'%s' is %s, which is not supported in a filter; a simulation can have it, once "
                          "you give its size or its file",
                          image->name, image->axes == 3 ? "a 3D texture" : "a texture of integers");
    const texel_format *declared = texel_format_declared(image->format);
    if (declared && declared->vulkan != VK_FORMAT_R8G8B8A8_UNORM && states_formats)
        note(notes,
             "'%s' is declared as %s, but a filter overrules that format with rgba8, whose values are 0 to 1 "
             "in 256 steps. A simulation keeps the format, once you give its size or its file",
             image->name, declared->name);
    return WG_OK;
}

wg_status images_check(kernel_job *job, const wg_run_desc *desc, wg_error *error) {
    const shader_interface *interface = &job->kernel->interface;
    const image_list sources = list_images(interface, false), destinations = list_images(interface, true);
    if (!desc->source && !desc->destination) {
        if (sources.count + destinations.count == 0)
            return WG_OK;
        return fail_input(error,
                          "the kernel has the image '%s', which one run on buffers cannot hold: give its "
                          "size or its file, or run it as a filter",
                          (destinations.count ? destinations : sources).first[0]->name);
    }
    TRY(check_size(desc, job->gpu, error));
    for (size_t k = 0; k < interface->variable_count; k++)
        if (interface->variables[k].kind == WG_VARIABLE_IMAGE && interface->variables[k].used)
            TRY(check_kind(&interface->variables[k], job->kernel->shader.declared.count == 0, &desc->notes,
                           error));
    if (destinations.count == 0)
        return fail_input(error, "a filter must write an image (a writeonly image2D, or an RWTexture2D), and "
                                 "this kernel writes none");
    const image_list *extra = sources.count > 1 ? &sources : &destinations;
    if (extra->count > 1)
        return fail_input(
            error, "a filter has one source and one destination, but this kernel %s both '%s' and '%s'",
            extra == &sources ? "reads" : "writes", extra->first[0]->name, extra->first[1]->name);
    job->image_size[0] = desc->width;
    job->image_size[1] = desc->height;
    job->counts[destinations.first[0] - interface->variables] = (size_t)desc->width * desc->height;
    return WG_OK;
}

static wg_status bind_resource(image_transfer *transfer, kernel_job *job, size_t index, wg_error *error) {
    const shader_resource *resource = &job->kernel->interface.resources[index];
    const shader_variable *variable = &job->kernel->interface.variables[resource->first_variable];
    gpu_binding *binding = &job->bindings[resource->binding];
    if (resource->kind == RESOURCE_SAMPLER || resource->kind == RESOURCE_TEXTURE_WITH_SAMPLER) {
        const char *name = resource->kind == RESOURCE_SAMPLER ? variable->name : "";
        TRY(sampler_create(job->gpu, name, &transfer->samplers[index], error));
        binding->sampler = transfer->samplers[index];
    }
    if (variable->kind != WG_VARIABLE_IMAGE)
        return WG_OK;
    gpu_image *image = variable->written ? &transfer->destination : &transfer->source;
    binding->image = image;
    const gpu_image_desc desc = {"filter's images", job->image_size[0], job->image_size[1],
                                 VK_FORMAT_R8G8B8A8_UNORM,
                                 VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT};
    return gpu_image_create(job->gpu, &desc, image, error);
}

wg_status images_stage(image_transfer *transfer, kernel_job *job, const wg_run_desc *desc, wg_error *error) {
    for (size_t k = 0; k < job->kernel->interface.resource_count; k++)
        TRY(bind_resource(transfer, job, k, error));
    if (!transfer->destination.handle)
        return WG_OK;
    const gpu_buffer_desc staging = {"copy of the image", (size_t)desc->width * desc->height * 4, 0,
                                     GPU_MEMORY_READBACK};
    TRY(gpu_buffer_create(job->gpu, &staging, &transfer->staging, error));
    memcpy(transfer->staging.mapped, desc->source, staging.size);
    return gpu_buffer_flush(job->gpu, &transfer->staging, error);
}

// A kernel with one image changes it in place.
void images_record_upload(const image_transfer *transfer, kernel_job *job) {
    if (!transfer->destination.handle)
        return;
    gpu_image_reset(&job->commands, &transfer->destination);
    if (!transfer->source.handle) {
        gpu_copy_to_image(&job->commands, &transfer->staging, &transfer->destination);
        return;
    }
    gpu_image_reset(&job->commands, &transfer->source);
    gpu_copy_to_image(&job->commands, &transfer->staging, &transfer->source);
    gpu_clear_image(&job->commands, &transfer->destination);
}

void images_record_download(const image_transfer *transfer, kernel_job *job) {
    if (transfer->destination.handle)
        gpu_copy_from_image(&job->commands, &transfer->destination, &transfer->staging);
}

wg_status images_read_back(const image_transfer *transfer, const kernel_job *job, uint8_t *pixels,
                           wg_error *error) {
    if (!transfer->destination.handle)
        return WG_OK;
    TRY(gpu_buffer_invalidate(job->gpu, &transfer->staging, error));
    memcpy(pixels, transfer->staging.mapped, transfer->staging.size);
    return WG_OK;
}

void images_destroy(image_transfer *transfer, gpu *gpu) {
    for (size_t k = 0; k < SHADER_MAX_RESOURCES && !gpu->abandoned; k++)
        vkDestroySampler(gpu->device, transfer->samplers[k], NULL);
    gpu_image_destroy(gpu, &transfer->source);
    gpu_image_destroy(gpu, &transfer->destination);
    gpu_buffer_destroy(gpu, &transfer->staging);
}
