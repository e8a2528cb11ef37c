#include "app/window/pixels.h"

#include "core/file.h"

#include <string.h>

wg_status pixels_check_screenshot(const char *path, wg_error *error) {
    if (!path)
        return WG_OK;
    if (!path_has_extension(path, ".png"))
        return fail_input(error, "--screenshot writes a PNG, so '%s' must end in .png", path);
    output_file trial;
    TRY(output_open(&trial, path, error));
    output_discard(&trial);
    return WG_OK;
}

static wg_status send(gpu_commands *commands, const gpu_buffer *staging, const gpu_image *image,
                      wg_error *error) {
    TRY(gpu_buffer_flush(commands->gpu, staging, error));
    TRY(gpu_begin(commands, error));
    gpu_image_reset(commands, image);
    gpu_copy_to_image(commands, staging, image);
    gpu_barrier(commands, GPU_COPY, GPU_DRAW);
    return gpu_run(commands, error);
}

wg_status pixels_upload(gpu_commands *commands, const gpu_image_desc *desc, const void *bytes, size_t size,
                        gpu_image *image, wg_error *error) {
    gpu_buffer staging;
    TRY(gpu_image_create(commands->gpu, desc, image, error));
    TRY(gpu_buffer_create(commands->gpu,
                          &(gpu_buffer_desc){.label = desc->label, .size = size, .memory = GPU_MEMORY_UPLOAD},
                          &staging, error));
    memcpy(staging.mapped, bytes, size);
    const wg_status status = send(commands, &staging, image, error);
    gpu_wait_idle(commands->gpu);
    gpu_buffer_destroy(commands->gpu, &staging);
    return status;
}

static wg_status read_back(gpu_commands *commands, const gpu_image *picture, const gpu_buffer *pixels,
                           wg_error *error) {
    TRY(gpu_begin(commands, error));
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    gpu_copy_from_image(commands, picture, pixels);
    gpu_barrier(commands, GPU_COPY, GPU_HOST | GPU_ANY);
    TRY(gpu_run(commands, error));
    return gpu_buffer_invalidate(commands->gpu, pixels, error);
}

wg_status pixels_download(gpu_commands *commands, const gpu_image *picture, gpu_buffer *pixels,
                          wg_error *error) {
    const gpu_buffer_desc desc = {.label = "screenshot",
                                  .size = (VkDeviceSize)picture->width * picture->height * 4,
                                  .memory = GPU_MEMORY_READBACK};
    TRY(gpu_buffer_create(commands->gpu, &desc, pixels, error));
    const wg_status status = read_back(commands, picture, pixels, error);
    if (status != WG_OK) {
        gpu_wait_idle(commands->gpu);
        gpu_buffer_destroy(commands->gpu, pixels);
    }
    return status;
}
