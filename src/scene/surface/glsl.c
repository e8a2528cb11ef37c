#include "scene/surface/glsl.h"

#include "core/number.h"
#include "shaders/shared.h"

#include <float.h>

size_t surface_uniform_floats(const surface *surface, const formula *color) {
    return (surface->uniform_count + (color ? formula_uniform_count(color) : 0) + 3) / 4 * 4;
}

static void emit_parts(const surface *surface, bool bounds, text *out) {
    text_add(out, "#define HAS_SURFACE\n");
    if (bounds)
        text_add(out, "#define HAS_BOUNDS\n#include \"formula/bounds.glsl\"\n");
    for (size_t k = 0; k < surface->part_count; k++) {
        const surface_part *part = &surface->parts[k];
        char name[32];
        c_snprintf(name, sizeof name, "part_point%zu", k);
        formula_emit_glsl(part->formula, name, part->first_uniform, out);
        c_snprintf(name, sizeof name, "part_bounds%zu", k);
        if (bounds)
            formula_emit_bounds(part->formula, name, part->first_uniform, out);
    }
    text_printf(out, "#define PART_COUNT %zu\n#define EACH_PART(DO)", surface->part_count);
    for (size_t k = 0; k < surface->part_count; k++)
        text_printf(out, " DO(%zu)", k);
    text_add(out, "\n#include \"runtime/blend.glsl\"\n");
}

uint64_t surface_code_id(const surface_code *code) {
    return hash64(code->surface->code_id + code->points + 2U * code->bounds) ^
           (code->color ? code->color_id : 0);
}

void emit_uniform_block(size_t floats, text *out) {
    text_printf(out, "#define FORMULA_VECTORS %zu\n#include \"runtime/uniforms.glsl\"\n", floats / 4);
}

void surface_emit(const void *described, text *out) {
    const surface_code *code = described;
    const surface *surface = code->surface;
    text_add(out, code->for_software ? "#define FOR_SOFTWARE\n" : "");
    emit_uniform_block(surface_uniform_floats(surface, code->color), out);
    if (code->points)
        emit_parts(surface, code->bounds, out);
    if (code->color) {
        text_add(out, "#define HAS_COLOR\n");
        formula_emit_glsl(code->color, "color_formula", surface->uniform_count, out);
    }
}

// `value` cut toward zero to so few bits that its product with any index is exact in a float.
static double shorten(double value, uint32_t resolution) {
    if (value == 0)
        return 0;
    const int spare_bits = FLT_MANT_DIG - (int)ceil(log2(resolution + 1.0));
    const double unit = ldexp(1, ilogb(value) + 1 - spare_bits);
    return trunc(value / unit) * unit;
}

uint32_t axis_origin(double first, double step, uint32_t last) {
    return (uint32_t)fmin(fmax(step != 0 ? round(-first / step) : 0, 0), last);
}

float4 axis_uniforms(uint32_t origin, double coordinate, double step, uint32_t resolution) {
    const double short_step = shorten(step, resolution);
    return (float4){(float)origin, (float)coordinate, (float)short_step, (float)(step - short_step)};
}

void surface_uniforms(const surface_moment *moment, float *uniforms) {
    const surface *surface = moment->surface;
    for (size_t axis = 0; axis < 2; axis++) {
        const double step = surface_step(surface, axis);
        const uint32_t origin =
            axis_origin(surface_coordinate(surface, axis, 0), step, surface->resolution - 1);
        const float4 parts =
            axis_uniforms(origin, surface_coordinate(surface, axis, origin), step, surface->resolution);
        memcpy(uniforms + 4 * axis, &parts, sizeof parts);
    }
    for (size_t k = 0; k < UNIFORM_FIRST_FREE - UNIFORM_WEIGHTS; k++)
        uniforms[UNIFORM_WEIGHTS + k] = k < BASIC_FUNCTIONS ? (float)moment->weights[k] : 0;
    for (size_t k = 0; k < surface->part_count; k++)
        formula_uniforms(surface->parts[k].evaluator, uniforms + surface->parts[k].first_uniform);
}
