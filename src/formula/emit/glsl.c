// The formula as GLSL in floats: for one point, or for a patch of a surface.
#include "formula/emit/walk.h"

#define IN_FLOATS .scalar = "float", .wide = "vec3", .read = "FORMULA_UNIFORM", .constant = emit_float

static const back_end points = {.type = "precise float", IN_FLOATS};
static const back_end forms = {
    .type = "Form", IN_FLOATS, .is_bounds = true, .promote = "form_exact", .has_flags = true};

static const char *const grid_inputs[] = {"uv.x", "uv.y", "point.x", "point.y", "point.z"};
static const char *const space_inputs[] = {"point.x", "point.y", "point.z"};

// Other formulas are spared the time that these take to compile.
static void include_special(const formula *parsed, const program *p, const char *file, text *out) {
    if (program_has(p, &parsed->graph, FLOATS_ONLY))
        text_printf(out, "#include \"formula/%s.glsl\"\n", file);
}

static void emit_general(const formula *parsed, const char *name, glsl_body body, text *out) {
    static const char *const inputs[MAX_INPUTS] = {"inputs[0]", "inputs[1]", "inputs[2]", "inputs[3]",
                                                   "inputs[4]", "inputs[5]", "inputs[6]", "inputs[7]"};
    text results = {0};
    text_add(&results, "    bool is_finite = true;\n");
    for (size_t k = 0; k < body.program->output_count; k++)
        text_printf(&results, "    outputs[%zu] = $%zu;\n    is_finite = is_finite && f_is_finite($%zu);\n",
                    k, k, k);
    text_printf(out, "bool %s(float inputs[%zu], out float outputs[%zu]) {\n", name,
                MAX(parsed->input_count, 1), body.program->output_count);
    body.inputs = inputs;
    body.results = text_string(&results);
    body.condition = "is_finite";
    emit_body(parsed, &body, out);
    out->failed = out->failed || results.failed;
    text_free(&results);
}

void formula_emit_glsl(const formula *parsed, const char *name, size_t first_uniform, text *out) {
    glsl_body body = {&points, &parsed->lowered, first_uniform, grid_inputs, NULL, NULL};
    include_special(parsed, body.program, "special", out);
    if (parsed->kind == FORMULA_GENERAL || formula_is_arrows(parsed)) {
        emit_general(parsed, name, body, out);
        return;
    }
    if (formula_is_implicit(parsed)) {
        text_printf(out, "bool %s(vec3 point, out float value) {\n", name);
        body.inputs = space_inputs;
        body.results = "    value = $0;\n";
        body.condition = "f_is_number(value)";
    } else if (parsed->kind == FORMULA_COLOR) {
        text_printf(out, "bool %s(vec2 uv, vec3 point, out vec3 color) {\n", name);
        body.results = "    color = vec3($0, $1, $2);\n";
        body.condition = "f_is_finite(color)";
    } else {
        text_printf(out, "bool %s(vec2 uv, out vec3 point) {\n", name);
        body.results = "    point = vec3($0, $1, $2);\n";
        body.condition = parsed->kind == FORMULA_HEIGHT_Y   ? "f_is_finite(point.y)"
                         : parsed->kind == FORMULA_HEIGHT_Z ? "f_is_finite(point.z)"
                                                            : "f_is_finite(point)";
    }
    emit_body(parsed, &body, out);
}

void formula_emit_gradient(const formula *parsed, const char *name, size_t first_uniform, text *out) {
    const glsl_body body = {.back_end = &points,
                            .program = &parsed->lowered_gradient,
                            .first_uniform = first_uniform,
                            .inputs = space_inputs,
                            .results = "    gradient = vec4($0, $1, $2, $3);\n",
                            .condition = "f_is_finite(gradient.xyz) && f_is_finite(gradient.w)"};
    include_special(parsed, body.program, "special", out);
    text_printf(out, "bool %s(vec3 point, out vec4 gradient) {\n", name);
    emit_body(parsed, &body, out);
}

void formula_emit_bounds(const formula *parsed, const char *name, size_t first_uniform, text *out) {
    static const char *const inputs[] = {"form_side(u, vec2(1.0, 0.0))", "form_side(v, vec2(0.0, 1.0))"};
    back_end on_grid = forms;
    on_grid.has_axes = true;
    text results = {0};
    text_add(&results, "    form_breaks |= @0 | @1 | @2;\n");
    for (size_t k = 0; k < 3; k++) {
        const node *n = &parsed->graph.nodes[parsed->lowered.outputs[k]];
        if (n->op == OP_INPUT)
            text_printf(&results, "    %c = form_unbent(%c);\n", "xyz"[k], "uv"[(size_t)n->value]);
        else
            text_printf(&results, "    %c = form_result(form_shrink($%zu, u, v));\n", "xyz"[k], k);
    }
    include_special(parsed, &parsed->lowered, "special_bounds", out);
    text_printf(out, "bool %s(vec4 u, vec4 v, out mat2x4 x, out mat2x4 y, out mat2x4 z) {\n", name);
    emit_body(parsed,
              &(glsl_body){&on_grid, &parsed->lowered, first_uniform, inputs, text_string(&results), NULL},
              out);
    out->failed = out->failed || results.failed;
    text_free(&results);
}

void formula_emit_implicit_bounds(const formula *parsed, const char *name, size_t first_uniform, text *out) {
    static const char *const inputs[] = {"form_variable(x)", "form_variable(y)", "form_variable(z)"};
    const char *results = "    value = $0;\n    flags = @0;\n";
    include_special(parsed, &parsed->lowered, "special_bounds", out);
    text_printf(out, "bool %s(vec4 x, vec4 y, vec4 z, out Form value, out uint flags) {\n", name);
    emit_body(parsed, &(glsl_body){&forms, &parsed->lowered, first_uniform, inputs, results, NULL}, out);
}
