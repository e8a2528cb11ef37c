// A surface or a colour as GLSL in doubles. It is the program that floats run, and
// shaders/formula/doubles.glsl overloads the functions that it calls.
#include "formula/emit/walk.h"

static void emit_double(text *out, double value) {
    char digits[NUMBER_TEXT_SIZE];
    if (!isfinite(value)) {
        text_add(out, isnan(value) ? "0.0LF" : value > 0 ? "D_INFINITY" : "(-D_INFINITY)");
        return;
    }
    c_snprintf(digits, sizeof digits, "%.16e", value);
    text_printf(out, signbit(value) ? "(%sLF)" : "%sLF", digits);
}

static const back_end doubles = {.type = "precise double",
                                 .scalar = "double",
                                 .wide = "dvec3",
                                 .read = "FORMULA_DOUBLE",
                                 .constant = emit_double};

// Doubles swell the code about as bounds do.
bool formula_has_doubles(const formula *parsed) {
    return !program_has(&parsed->lowered, &parsed->graph, FLOATS_ONLY) &&
           formula_size(parsed) <= FORMULA_MAX_BOUNDED_SIZE;
}

void formula_emit_doubles(const formula *parsed, const char *name, size_t first_uniform, text *out) {
    static const char *const inputs[] = {"uv.x", "uv.y", "point.x", "point.y", "point.z"};
    const bool is_color = parsed->kind == FORMULA_COLOR;
    const glsl_body body = {.back_end = &doubles,
                            .program = &parsed->lowered,
                            .first_uniform = first_uniform,
                            .inputs = inputs,
                            .results = "    result = dvec3($0, $1, $2);\n",
                            .condition = "f_is_finite(result)"};
    text_printf(out, "bool %s(dvec2 uv, %sout dvec3 result) {\n", name, is_color ? "dvec3 point, " : "");
    emit_body(parsed, &body, out);
}
