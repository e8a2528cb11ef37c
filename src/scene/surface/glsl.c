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

void surface_emit(const void *described, text *out) {
    const surface_code *code = described;
    const surface *surface = code->surface;
    text_add(out, code->for_software ? "#define FOR_SOFTWARE\n" : "");
    text_printf(out, "#define FORMULA_VECTORS %zu\n#include \"runtime/uniforms.glsl\"\n",
                surface_uniform_floats(surface, code->color) / 4);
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

static void axis_uniforms(const surface *surface, size_t axis, float uniforms[4]) {
    const double step = surface_step(surface, axis);
    const double zero_at = step != 0 ? round(-surface_coordinate(surface, axis, 0) / step) : 0;
    const uint32_t origin = (uint32_t)fmin(fmax(zero_at, 0), surface->resolution - 1);
    const double short_step = shorten(step, surface->resolution);
    uniforms[0] = (float)origin;
    uniforms[1] = (float)surface_coordinate(surface, axis, origin);
    uniforms[2] = (float)short_step;
    uniforms[3] = (float)(step - short_step);
}

void surface_uniforms(const surface_moment *moment, float *uniforms) {
    const surface *surface = moment->surface;
    axis_uniforms(surface, 0, uniforms);
    axis_uniforms(surface, 1, uniforms + 4);
    for (size_t k = 0; k < UNIFORM_FIRST_FREE - UNIFORM_WEIGHTS; k++)
        uniforms[UNIFORM_WEIGHTS + k] = k < BASIC_FUNCTIONS ? (float)moment->weights[k] : 0;
    for (size_t k = 0; k < surface->part_count; k++)
        formula_uniforms(surface->parts[k].evaluator, uniforms + surface->parts[k].first_uniform);
}
