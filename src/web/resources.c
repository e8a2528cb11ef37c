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
    shader_text_add(recipe->vertex, generated.data, recipe->constants, &vertex);
    shader_text_add(recipe->fragment, generated.data, recipe->constants, &fragment);
    const bool is_whole = !generated.failed && !vertex.failed && !fragment.failed;
    const uint32_t program = is_whole ? device_program(vertex.data, fragment.data, log, log_size) : 0;
    text_free(&generated);
    text_free(&vertex);
    text_free(&fragment);
    return program;
}

wg_status program_request(cache *cache, const program_recipe *recipe, uint32_t *program, wg_error *error) {
    const uint64_t code = hash64(recipe->emit ? recipe->code_id : 0) + recipe->constants;
    const uint64_t key = hash_string(hash_string(code, recipe->vertex), recipe->fragment);
    if (recall(cache, key, program))
        return WG_OK;
    char log[600] = "out of memory";
    *program = compile(recipe, log, sizeof log);
    return *program ? keep(cache, key, *program, error)
                    : fail_input(error, "this browser cannot compile the shader that draws it: %s", log);
}

wg_status indices_request(cache *cache, const pattern *pattern, uint32_t columns, uint32_t *indices,
                          wg_error *error) {
    const uint64_t key = hash_bytes(columns, pattern->indices, pattern->count);
    if (recall(cache, key, indices))
        return WG_OK;
    const size_t count = (size_t)columns * pattern->count;
    uint16_t *row = calloc(count + 1, sizeof *row);
    if (!row)
        return fail_memory(error);
    for (size_t k = 0; k < count; k++)
        row[k] = (uint16_t)(k / pattern->count * 32 + pattern->indices[k % pattern->count]);
    *indices = device_indices(row, count);
    free(row);
    return keep(cache, key, *indices, error);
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
