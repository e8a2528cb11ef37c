#include "scene/surface/glsl.h"

#include "core/number.h"
#include "shaders/shared.h"

static void emit_parts(const surface *surface, bool bounds, text *out) {
    const size_t first_double = surface_uniform_layout(surface).doubles / 2 + DOUBLE_PARTS;
    if (bounds)
        text_add(out, "#define HAS_BOUNDS\n#include \"formula/bounds.glsl\"\n");
    for (size_t k = 0; k < surface->part_count; k++) {
        const surface_part *part = &surface->parts[k];
        char name[32];
        c_snprintf(name, sizeof name, "part_point%zu", k);
        if (surface->in_doubles)
            formula_emit_doubles(part->formula, name, first_double + part->first_uniform, out);
        else
            formula_emit_glsl(part->formula, name, part->first_uniform, out);
        c_snprintf(name, sizeof name, "part_bounds%zu", k);
        if (bounds)
            formula_emit_bounds(part->formula, name, part->first_uniform, out);
    }
    text_printf(out, "#define PART_COUNT %zu\n#define EACH_PART(DO)", surface->part_count);
    for (size_t k = 0; k < surface->part_count; k++)
        text_printf(out, " DO(%zu, part_point%zu, part_bounds%zu)", k, k, k);
    text_add(out, "\n#include \"runtime/surface.glsl\"\n");
}

static void emit_precision(const surface *surface, text *out) {
    const uniform_layout layout = surface_uniform_layout(surface);
    if (layout.doubles > layout.placement)
        text_printf(out, "#define PLACEMENT_AT %zu\n", layout.placement / 4);
    if (surface_is_height_field(surface))
        text_printf(out, "#define HEIGHT_AXIS %zu\n", surface_height_axis(surface));
    if (layout.color > layout.doubles)
        text_printf(out, "#define DOUBLES_AT %zu\n#include \"runtime/doubles.glsl\"\n", layout.doubles / 2);
    text_add(out, surface->in_doubles ? "#define IN_DOUBLES\n" : "");
}

static void emit_color(const surface *surface, const formula *color, text *out) {
    const size_t first = surface_uniform_layout(surface).color;
    text_add(out, surface->colors_in_doubles ? "#define HAS_COLOR\n#define COLORS_IN_DOUBLES\n"
                                             : "#define HAS_COLOR\n");
    if (surface->colors_in_doubles)
        formula_emit_doubles(color, "color_formula", first / 2, out);
    else
        formula_emit_glsl(color, "color_formula", first, out);
}

uint64_t surface_code_id(const surface_code *code) {
    const surface *surface = code->surface;
    const bool variant[] = {code->points,
                            code->bounds,
                            code->edges != 0,
                            code->edges > FORMULA_HOLE,
                            placement_is_none(&surface->placement),
                            surface->in_doubles,
                            surface->colors_in_doubles};
    return hash_bytes(surface->code_id, variant, sizeof variant) ^ (code->color ? code->color_id : 0);
}

void emit_uniform_block(size_t floats, text *out) {
    text_printf(out, "#define FORMULA_VECTORS %zu\n#include \"runtime/uniforms.glsl\"\n", floats / 4);
}

void surface_emit(const void *described, text *out) {
    const surface_code *code = described;
    const surface *surface = code->surface;
    text_add(out, code->for_software ? "#define FOR_SOFTWARE\n" : "");
    emit_uniform_block(surface_uniform_floats(surface, code->color), out);
    emit_precision(surface, out);
    text_add(out, code->points ? "#define HAS_SURFACE\n" : "");
    if (code->edges)
        text_printf(out, "#define HAS_EDGES\n#define MAY_JUMP %s\n",
                    code->edges & (FORMULA_JUMP | FORMULA_POLE) ? "true" : "false");
    if (code->points || code->edges)
        emit_parts(surface, code->bounds, out);
    if (code->color)
        emit_color(surface, code->color, out);
}
