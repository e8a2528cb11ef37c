// Bounds of sums and products. Rounding keeps order, so their ranges need no allowance.
#ifndef FORMULA_ARITHMETIC_GLSL
#define FORMULA_ARITHMETIC_GLSL

#include "formula/forms.glsl"

float form_neg(const float k) {
    return -k;
}

Form form_neg(const Form x) {
    return form_join(vec4(-x.plane.xyz, x.plane.w), -x.range.yx, vec4(-x.bend.xyz, x.bend.w));
}

Form form_add(const Form a, const Form b) {
    precise vec2 range = a.range + b.range;
    return form_ranged(form_pad(form_plus(a, b), 2.0 * FORM_ROUNDING), form_range(range.x, range.y));
}

Form form_add(const Form x, const float k) {
    precise float centre = x.plane.x + k;
    precise vec2 range = x.range + form_range(k, k);
    return form_ranged(form_pad(form_centred(x, centre), 2.0 * FORM_ROUNDING), form_range(range.x, range.y));
}

Form form_add(const float k, const Form x) {
    return form_add(x, k);
}

// k is a power of two.
Form form_scale(const Form x, const float k) {
    precise vec2 range = x.range * k;
    return form_ranged(form_thicken(form_times(x, k), FORM_TINY), form_sorted(range));
}

Form form_mul(const Form x, const float k) {
    return form_ranged(form_pad(form_times(x, k), 2.0 * FORM_ROUNDING), form_sorted(form_products(x.range, k)));
}

Form form_mul(const float k, const Form x) {
    return form_mul(x, k);
}

// (a - c) (b - d), where c and d are the centres. It has no slopes, and it is not padded.
Form form_swings(const vec4 a, const vec4 b) {
#ifdef FORM_QUADRATIC
    const vec2 halves = 0.5 * (a.yz * b.yz);
    const float rest = (abs(a.y) + abs(a.z)) * b.w + a.w * form_radius(b);
    return form_curved(vec3(halves.x + halves.y, 0.0, 0.0), vec4(halves, a.y * b.z + a.z * b.y, rest));
#else
    return Form(vec4(0.0, 0.0, 0.0, form_radius(a) * form_radius(b)), FORM_EVERYTHING);
#endif
}

// (x - c)^2, likewise. Unlike a product it is never negative, which halves what is left over.
Form form_swing_squared(const vec4 x) {
#ifdef FORM_QUADRATIC
    const vec3 halves = 0.5 * (x.yzw * x.yzw);
    const float rest = 2.0 * (abs(x.y) + abs(x.z)) * x.w + halves.z;
    return form_thicken(form_curved(vec3(halves.x + halves.y + halves.z, 0.0, 0.0),
                                    vec4(halves.xy, 2.0 * x.y * x.z, rest)), 0.0);
#else
    const float radius = form_radius(x), bulge = 0.5 * radius * radius;
    return Form(vec4(bulge, 0.0, 0.0, bulge), FORM_EVERYTHING);
#endif
}

// k.x + k.y (x - c) + k.z square, where the square is from above. It is not padded.
Form form_parabola(const Form x, const vec3 k, const Form square) {
    precise float centre = fma(k.z, square.plane.x, k.x);
    return form_curved(vec3(centre, k.y * x.plane.yz),
                       vec4(k.yyy, abs(k.y)) * form_bend(x) + vec4(k.zzz, abs(k.z)) * form_bend(square));
}

Form form_mul(const Form a, const Form b) {
    const vec2 centres = vec2(a.plane.x, b.plane.x), sizes = abs(centres);
    const vec2 radii = vec2(form_radius(a.plane), form_radius(b.plane));
    const Form swings = form_swings(a.plane, b.plane);
    precise float middle = centres.x * centres.y;
    precise float centre = FORM_HAS_BENDS ? middle + swings.plane.x : middle;
    const vec2 slopes = centres.x * b.plane.yz + centres.y * a.plane.yz;
    const vec4 bend = vec4(centres.xxx, sizes.x) * form_bend(b) +
                      (vec4(centres.yyy, sizes.y) * form_bend(a) + form_bend(swings));

    // What varies rounds more often than the centre does.
    const float swing = sizes.x * radii.y + radii.x * (sizes.y + radii.y);
    precise float size = abs(middle) + swing;
    const float rounding = fma(size, (FORM_HAS_BENDS ? 3.0 : 2.0) * FORM_ROUNDING,
                               fma(swing, 6.0 * FORM_ROUNDING, FORM_TINY));

    const vec2 low = form_products(a.range, b.range.x), high = form_products(a.range, b.range.y);
    const vec2 least = min(low, high), most = max(low, high);
    return form_ranged(form_thicken(form_curved(vec3(centre, slopes), bend), rounding),
                       form_range(min(least.x, least.y), max(most.x, most.y)));
}

Form form_square(const Form x) {
    precise float middle = x.plane.x * x.plane.x;
    const Form curve = form_parabola(x, vec3(middle, 2.0 * x.plane.x, 1.0), form_swing_squared(x.plane));
    const vec2 sizes = form_sizes(form_span(x));
    precise vec2 range = sizes * sizes;
    return form_thinner(form_pad(curve, 3.0 * FORM_ROUNDING), form_range(range.x, range.y));
}

#endif
