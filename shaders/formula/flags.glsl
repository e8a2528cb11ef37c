// What may break a value over a patch. With no flag it is continuous there.
#ifndef FORMULA_FLAGS_GLSL
#define FORMULA_FLAGS_GLSL

#include "formula/jumps.glsl"
#include "formula/smooth.glsl"

// As in src/formula/formula.h.
const uint FORM_HOLE = 1u;
const uint FORM_JUMP = 2u;
const uint FORM_POLE = 4u;

float form_most(const Form x) {
    return form_sizes(form_span(x)).y;
}

uint form_hole(const bool may_be) {
    return may_be ? FORM_HOLE : 0u;
}

uint form_pole(const bool may_be) {
    return may_be ? FORM_HOLE | FORM_POLE : 0u;
}

uint form_jump(const bool may_be) {
    return may_be ? FORM_JUMP : 0u;
}

// Of a result that is constant between its jumps.
uint form_steps(const Form result) {
    return form_jump(result.range.x != result.range.y);
}

uint form_mod_flags(const Form x, const Form m) {
    const vec2 counts = floor(form_widen(form_span(form_div(x, m)), 2.0 * FORM_ROUNDING));
    const bool is_level = x.range.x == x.range.y && m.range.x == m.range.y;
    return form_jump(counts.x != counts.y && !is_level) | form_hole(form_least(m) == 0.0);
}

uint form_pow_flags(const Form x, const Form y) {
    const vec2 base = form_span(x), exponent = form_span(y);
    const bool has_zero = base.x <= 0.0 && base.y >= 0.0;
    const bool is_whole = exponent.x == exponent.y && exponent.x == floor(exponent.x);
    return form_pole(has_zero && exponent.x < 0.0) | form_hole(base.x < 0.0 && !is_whole) |
           form_jump(has_zero && exponent.x == 0.0 && exponent.y > 0.0);
}

uint form_atan2_flags(const Form y, const Form x) {
    return form_jump(form_span(x).x <= 0.0 && form_least(y) == 0.0);
}

// `seam` is what a change of branch counts as.
uint form_if_flags(const Form condition, const uint of_condition, const bool a_exists, const uint of_a,
                   const bool b_exists, const uint of_b, const uint seam) {
    const bvec2 taken = form_branches(condition, true, true);
    return (of_condition & FORM_HOLE) | (taken.x ? (a_exists ? of_a : FORM_HOLE) : 0u) |
           (taken.y ? (b_exists ? of_b : FORM_HOLE) : 0u) | (all(bvec4(taken, a_exists, b_exists)) ? seam : 0u);
}

Form form_is_defined(const bool may_exist, const uint flags) {
    return form_between(float(may_exist && (flags & FORM_HOLE) == 0u), float(may_exist));
}

#endif
