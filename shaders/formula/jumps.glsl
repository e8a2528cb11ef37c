// Bounds of what jumps: steps, remainders, comparisons and choices. A patch that a jump does not cross is as
// tight as any other.
#ifndef FORMULA_JUMPS_GLSL
#define FORMULA_JUMPS_GLSL

#include "formula/curves.glsl"

Form form_between(const float low, const float high) {
    const vec2 range = form_range(low, high);
    return form_planar(form_flat(range), range);
}

// ---- Steps ----

// A staircase with the values `ends`, which stays within `within` of x + shift.
Form form_stairs(const Form x, const vec2 ends, const float shift, const float within) {
    const Form ramp = form_planar(x.plane + vec4(shift, 0.0, 0.0, within), FORM_EVERYTHING);
    return form_thinner(form_pad(ramp, FORM_ROUNDING), form_range(ends.x, ends.y));
}

Form form_floor(const Form x) {
    return form_stairs(x, floor(form_span(x)), -0.5, 0.5);
}

Form form_ceil(const Form x) {
    return form_stairs(x, ceil(form_span(x)), 0.5, 0.5);
}

Form form_trunc(const Form x) {
    return form_stairs(x, trunc(form_span(x)), 0.0, 1.0);
}

Form form_round(const Form x) {
    const vec2 span = form_span(x);
    return form_stairs(x, vec2(f_round(span.x), f_round(span.y)), 0.0, 0.5);
}

Form form_sign(const Form x) {
    const vec2 signs = sign(form_span(x));
    return form_between(signs.x, signs.y);
}

// ---- Remainders ----

Form form_fract(const Form x) {
    const vec2 span = form_span(x), wholes = floor(span);
    return form_choose(wholes.x == wholes.y, form_add(form_ranged(x, span), -wholes.x),
                       form_between(0.0, 1.0));
}

Form form_mod(const Form x, const Form m) {
    const vec2 counts = floor(form_widen(form_span(form_div(x, m)), 2.0 * FORM_ROUNDING));
    const vec2 periods = form_span(m);
    const vec2 limits = vec2(min(periods.x, 0.0), max(periods.y, 0.0));
    const float rounding = counts.x == counts.y ? form_sizes(periods).y * (4.0 * FORM_ROUNDING) : F_INFINITY;
    const Form rest = form_within(form_thicken(form_add(x, form_mul(m, -counts.x)), rounding), limits);
    return form_thinner(rest, rest.range);
}

// ---- Comparisons: 0, 1, or either ----

vec2 form_difference(const Form a, const Form b) {
    return form_span(form_add(a, form_neg(b)));
}

Form form_less(const Form a, const Form b) {
    const vec2 difference = form_difference(a, b);
    return form_between(float(difference.y < 0.0), float(difference.x < 0.0));
}

Form form_equal(const Form a, const Form b) {
    const vec2 sizes = form_sizes(form_difference(a, b));
    return form_between(float(sizes.y == 0.0), float(sizes.x == 0.0));
}

Form form_not(const Form truth) {
    return form_between(1.0 - truth.range.y, 1.0 - truth.range.x);
}

// ---- Choices ----

// Holds whatever is a or b, and lies in `range`.
Form form_either(const Form a, const Form b, const vec2 range) {
    const vec4 apart = 0.5 * a.plane - 0.5 * b.plane;
    const vec4 plane = vec4(0.5 * a.plane.xyz + 0.5 * b.plane.xyz,
                            form_with_slopes(a.plane.w + b.plane.w + abs(apart.x), apart));
    return form_thinner(form_pad(form_planar(plane, range), FORM_ROUNDING), range);
}

Form form_min(const Form a, const Form b) {
    const vec2 difference = form_difference(a, b), range = min(form_span(a), form_span(b));
    const Form clear = form_ranged(form_choose(difference.y <= 0.0, a, b), range);
    return form_choose(difference.y <= 0.0 || difference.x >= 0.0, clear, form_either(a, b, range));
}

Form form_max(const Form a, const Form b) {
    return form_neg(form_min(form_neg(a), form_neg(b)));
}

// Whether each branch may be taken, and give a value.
bvec2 form_branches(const Form condition, const bool first_exists, const bool second_exists) {
    const vec2 sizes = form_sizes(form_span(condition));
    return bvec2(first_exists && sizes.y > 0.0, second_exists && sizes.x == 0.0);
}

Form form_if(const Form condition, const Form a, const bool a_exists, const Form b, const bool b_exists) {
    const bvec2 taken = form_branches(condition, a_exists, b_exists);
    const vec2 first = form_span(a), second = form_span(b);
    const Form both = form_either(a, b, vec2(min(first.x, second.x), max(first.y, second.y)));
    return form_choose(all(taken), both, form_choose(taken.x, a, b));
}

#endif
