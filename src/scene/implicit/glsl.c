#include "scene/implicit/glsl.h"

#include "scene/surface/glsl.h"
#include "shaders/implicit/shared.h"

_Static_assert(sizeof(Lattice) == LATTICE_FLOATS * sizeof(float), "Lattice must be laid out as in GLSL");

static size_t first_color_uniform(const implicit *implicit) {
    return LATTICE_FLOATS + formula_uniform_count(implicit->formula);
}

static const formula *color_of(const coloring *coloring) {
    return coloring ? coloring->formula : NULL;
}

size_t implicit_uniform_floats(const implicit *implicit, const coloring *coloring) {
    const formula *color = color_of(coloring);
    return (first_color_uniform(implicit) + (color ? formula_uniform_count(color) : 0) + 3) / 4 * 4;
}

uint64_t implicit_code_id(const implicit_code *code) {
    const bool has_color = code->parts & CODE_COLOR && color_of(code->coloring);
    const uint64_t layout = hash64(implicit_uniform_floats(code->implicit, code->coloring)) + code->parts;
    // One interpreter serves many formulas.
    const uint64_t kind = 2 * formula_may_have(code->implicit->formula) + code->implicit->is_solid;
    const uint64_t own = code->tape ? tape_code_id(code->tape) + kind : code->implicit->code_id;
    return hash64(hash64(own) + layout) ^ (has_color ? code->coloring->code_id : 0);
}

static void define_if(bool condition, const char *name, text *out) {
    if (condition)
        text_printf(out, "#define %s\n", name);
}

static void emit_functions(const formula *parsed, unsigned parts, text *out) {
    if (parts & CODE_VALUE)
        formula_emit_glsl(parsed, "implicit_value", LATTICE_FLOATS, out);
    if (parts & CODE_GRADIENT)
        formula_emit_gradient(parsed, "implicit_gradient", LATTICE_FLOATS, out);
    if (parts & CODE_BOUNDS) {
        text_add(out, "#include \"formula/bounds.glsl\"\n");
        formula_emit_implicit_bounds(parsed, "implicit_bounds", LATTICE_FLOATS, out);
    }
}

void implicit_emit(const void *described, text *out) {
    const implicit_code *code = described;
    const formula *parsed = code->implicit->formula;
    const bool is_pruned = code->tape && code->parts & (CODE_VALUE | CODE_GRADIENT | CODE_BOUNDS);
    define_if(is_pruned, "PRUNED", out);
    define_if(code->for_software, "FOR_SOFTWARE", out);
    define_if(code->implicit->is_solid, "SOLID", out);
    define_if(formula_may_have(parsed) != 0, "MAY_BREAK", out);
    define_if(formula_may_have(parsed) & FORMULA_POLE, "MAY_HAVE_POLE", out);
    define_if(code->parts & CODE_ALONG_LINE, "FORM_ALONG_LINE", out);
    emit_uniform_block(implicit_uniform_floats(code->implicit, code->coloring), out);
    text_add(out, "#include \"implicit/lattice.glsl\"\n");
    if (is_pruned) {
        tape_emit_glsl(code->tape, out);
        text_add(out, "#include \"implicit/tiles.glsl\"\n");
    } else {
        emit_functions(parsed, code->parts, out);
    }
    if (code->parts & CODE_COLOR && color_of(code->coloring)) {
        text_add(out, "#define HAS_COLOR\n");
        formula_emit_glsl(code->coloring->formula, "color_formula", first_color_uniform(code->implicit), out);
    }
}

static Lattice lattice_of(const implicit *implicit, uint32_t most_steps) {
    const box *box = &implicit->box;
    const vec3 cell = implicit_cell(implicit);
    Lattice lattice = {.lower = float4_of(box->lower, 0),
                       .upper = float4_of(box->upper, 0),
                       .size = float4_of(box_size(box), most_steps),
                       .per_size = float4_of(vec3_div(vec3_of(1, 1, 1), box_size(box)), 0),
                       .cell = float4_of(cell, implicit->resolution)};
    for (size_t axis = 0; axis < 3; axis++) {
        const uint32_t origin = axis_origin(box->lower.at[axis], cell.at[axis], implicit->resolution);
        lattice.axes[axis] = axis_uniforms(origin, implicit_corner(implicit, axis, origin), cell.at[axis],
                                           implicit->resolution);
    }
    return lattice;
}

void implicit_uniforms(const implicit *implicit, const coloring *coloring, double time, uint32_t most_steps,
                       float *uniforms) {
    const Lattice lattice = lattice_of(implicit, most_steps);
    memcpy(uniforms, &lattice, sizeof lattice);
    implicit_set_time(implicit, time);
    formula_uniforms(implicit->evaluator, uniforms + LATTICE_FLOATS);
    if (color_of(coloring)) {
        formula_evaluator_set(coloring->evaluator, time, implicit->param_values);
        formula_uniforms(coloring->evaluator, uniforms + first_color_uniform(implicit));
    }
}
