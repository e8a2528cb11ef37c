// What the module asks of the page's script: web/device.js and web/overlay.js. Programs, textures and lists
// of indices are numbers, and 0 is none.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __wasm__
#define IMPORT(from, name) __attribute__((import_module(#from), import_name(#name))) from##_##name
#define EXPORT(name) __attribute__((export_name(#name))) page_##name
#else
#define IMPORT(from, name) from##_##name
#define EXPORT(name) page_##name
#endif

// ---- WebGL2 ----

typedef enum texture_format {
    TEXTURE_COLOR,
    TEXTURE_LINEAR_COLOR, // stored as sRGB, but read and blended as linear
    TEXTURE_DEPTH,
    TEXTURE_BITS // four 32-bit words
} texture_format;

// 0 if it does not compile; then `log` has the reason.
uint32_t IMPORT(device, program)(const char *vertex, const char *fragment, char *log, size_t log_size);
uint32_t IMPORT(device, indices)(const uint32_t *indices, size_t count);

// Only bits are uploaded, and they may be NULL.
uint32_t IMPORT(device, texture)(texture_format format, uint32_t width, uint32_t height, const void *bits);
void IMPORT(device, drop)(uint32_t thing);

// Draws go to these textures from now on, or with neither to the canvas. The greater depth wins.
void IMPORT(device, target)(uint32_t color, uint32_t depth);
void IMPORT(device, clear)(void);
void IMPORT(device, read)(void *bits, uint32_t width, uint32_t height);

// With a weight below 1 a draw is mixed with what is there. BLEND_BEHIND puts it behind that.
#define BLEND_BEHIND 0.0
void IMPORT(device, blend)(double weight);

// By their names in GLSL. They hold for all later draws.
void IMPORT(device, block)(const char *name, const void *bytes, size_t size);
void IMPORT(device, sampler)(const char *name, uint32_t texture);

// With no indices it draws `count` vertices.
void IMPORT(device, draw)(uint32_t program, uint32_t indices, uint32_t count, uint32_t instances);

// The script learns later whether the draws between true and false reached any pixel.
void IMPORT(device, watch)(bool starts);

// ---- The 2D canvas, in CSS pixels. Colours are R, G, B, A bytes from the lowest. ----

void IMPORT(overlay, fill)(uint32_t color, double left, double top, double right, double bottom);
void IMPORT(overlay, line)(uint32_t color, double width, double x0, double y0, double x1, double y1);
void IMPORT(overlay, text)(uint32_t color, double em, const char *utf8, double x, double y, bool is_turned);
double IMPORT(overlay, measure)(const char *utf8, size_t length); // in ems

// Takes what has been drawn so far off the canvas, and makes it the sampler "backdrop".
void IMPORT(overlay, lift)(void);
