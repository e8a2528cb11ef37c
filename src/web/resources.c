#include "web/resources.h"

#include "core/number.h"
#include "web/shader_text.h"

#include <stdlib.h>

static void drop(void *handle) {
    device_drop(*(uint32_t *)handle);
    free(handle);
}

static bool recall(cache *cache, uint64_t key, uint32_t *handle) {
    const uint32_t *kept = cache_find(cache, key);
    *handle = kept ? *kept : 0;
    return kept != NULL;
}

static wg_status keep(cache *cache, uint64_t key, uint32_t handle, wg_error *error) {
    uint32_t *kept = malloc(sizeof *kept);
    if (kept)
        *kept = handle;
    return cache_add(cache, key, kept, drop, error);
}

static uint32_t compile(const program_recipe *recipe, char *log, size_t log_size) {
    text generated = {0};
    text vertex = {0};
    text fragment = {0};
    if (recipe->emit)
        recipe->emit(recipe->described, &generated);
    char defines[128] = "";
    for (size_t k = 0; k < COUNT_OF(recipe->defines); k++)
        if (recipe->defines[k])
            c_snprintf(defines + strlen(defines), sizeof defines - strlen(defines), "#define %s\n",
                       recipe->defines[k]);
    const shader_variant variant = {recipe->constants, defines, generated.data};
    shader_text_add(recipe->vertex, &variant, &vertex);
    shader_text_add(recipe->fragment, &variant, &fragment);
    const bool is_whole = !generated.failed && !vertex.failed && !fragment.failed;
    const uint32_t program = is_whole ? device_program(vertex.data, fragment.data, log, log_size) : 0;
    text_free(&generated);
    text_free(&vertex);
    text_free(&fragment);
    return program;
}

wg_status program_request(cache *cache, const program_recipe *recipe, uint32_t *program, wg_error *error) {
    const uint64_t code = hash_bytes(hash64(recipe->emit ? recipe->code_id : 0) + recipe->constants,
                                     recipe->defines, sizeof recipe->defines);
    const uint64_t key = hash_string(hash_string(code, recipe->vertex), recipe->fragment);
    if (recall(cache, key, program))
        return WG_OK;
    char log[600] = "out of memory";
    *program = compile(recipe, log, sizeof log);
    return *program ? keep(cache, key, *program, error)
                    : fail_input(error, "this browser cannot compile the shader that draws it: %s", log);
}

wg_status program_request_for_surface(cache *cache, program_recipe recipe, const surface_code *code,
                                      uint32_t *program, wg_error *error) {
    recipe.emit = code->points || code->edges || code->color ? surface_emit : NULL;
    recipe.described = code;
    recipe.code_id = surface_code_id(code);
    return program_request(cache, &recipe, program, error);
}

void indices_add(index_list *indices, const pattern *pattern, uint32_t item) {
    for (size_t k = 0; k < pattern->count; k++)
        LIST_ADD(*indices, 32 * item + pattern->indices[k]);
}

wg_status batch_repeat(batch *batch, const pattern *pattern, uint32_t times, cache *cache, wg_error *error) {
    const uint64_t key = hash_bytes(hash64(times), pattern, sizeof *pattern);
    batch->count = times * pattern->count;
    if (recall(cache, key, &batch->indices))
        return WG_OK;
    index_list indices = {0};
    for (uint32_t item = 0; item < times; item++)
        indices_add(&indices, pattern, item);
    batch->indices = device_indices(indices.items, indices.count);
    free(indices.items);
    return indices.failed ? fail_memory(error) : keep(cache, key, batch->indices, error);
}

void texture_fit(texture *texture, texture_format format, uint32_t width, uint32_t height, const void *bits) {
    if (!bits && texture->width == width && texture->height == height)
        return;
    texture_drop(texture);
    *texture = (struct texture){device_texture(format, width, height, bits), width, height};
}

void texture_drop(texture *texture) {
    device_drop(texture->handle);
    *texture = (struct texture){0};
}
