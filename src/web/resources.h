// Things on the device. Programs and lists of indices are kept in a cache, so a slider compiles nothing.
#pragma once

#include "core/cache.h"
#include "core/list.h"
#include "scene/surface/glsl.h"
#include "web/browser.h"

// The specialisation constants of shaders/, as bits.
enum {
    WITH_SHADOWS = 1 << 0,
    WITH_TRACED_CUBES = 1 << 1,
    WITH_ARROW_HEADS = 1 << 1,
    WITH_CUT = 1 << 3,
    WITH_GUESSES = 1 << 5,
    WITH_VEIL = 1 << 6,
};

typedef struct program_recipe {
    const char *vertex, *fragment; // paths in shaders/
    unsigned constants;
    const char *defines[4]; // the names of macros; any may be NULL

    // Generated code, if `emit` is not NULL. Equal ids mean equal text.
    void (*emit)(const void *described, text *out);
    const void *described;
    uint64_t code_id;
} program_recipe;

wg_status program_request(cache *cache, const program_recipe *recipe, uint32_t *program, wg_error *error);

// Sets the recipe's generated code, if the surface needs any.
wg_status program_request_for_surface(cache *cache, program_recipe recipe, const surface_code *code,
                                      uint32_t *program, wg_error *error);

// The triangles of one cube, cell or mark. Its vertices are numbered below 32: see shaders/web/prelude.glsl.
typedef struct pattern {
    uint8_t count;
    uint8_t indices[36];
} pattern;

typedef LIST(uint32_t) index_list;

void indices_add(index_list *indices, const pattern *pattern, uint32_t item);

// One call of device_draw.
typedef struct batch {
    uint32_t program, indices, count, instances;
} batch;

// Makes each instance draw the pattern this many times.
wg_status batch_repeat(batch *batch, const pattern *pattern, uint32_t times, cache *cache, wg_error *error);

// Start from {0}.
typedef struct texture {
    uint32_t handle, width, height;
} texture;

// Keeps a texture that has the size already, unless there are bits to upload.
void texture_fit(texture *texture, texture_format format, uint32_t width, uint32_t height, const void *bits);
void texture_drop(texture *texture);

// Draws a program whose vertex shader is cover.vert.
static inline void draw_cover(uint32_t program) {
    device_draw(program, 0, 3, 1);
}
