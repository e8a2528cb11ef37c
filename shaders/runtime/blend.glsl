// The surface as a weighted sum of its parts, which generated code lists in EACH_PART. Only a morph has more
// than one, and at most two of them have weight at any time.

#ifdef IN_DOUBLES
#define PART_WEIGHT(k) HEADER_DOUBLE(DOUBLE_PARTS + UNIFORM_WEIGHTS + k)
#define real2 dvec2
#define real3 dvec3
#else
#define PART_WEIGHT(k) FORMULA_UNIFORM(UNIFORM_WEIGHTS + k)
#define real2 vec2
#define real3 vec3
#endif

bool blend_point(real2 uv, out real3 point) {
#if PART_COUNT == 1
    return part_point0(uv, point);
#else
    bool defined = true;
    precise real3 sum = real3(0.0);
    real3 part;
#define ADD_POINT(k, its_point, its_bounds)               \
    if (PART_WEIGHT(k) != 0.0) {                          \
        defined = its_point(uv, part) && defined;         \
        sum += PART_WEIGHT(k) * part;                     \
    }
    EACH_PART(ADD_POINT)
    point = sum;
    return defined;
#endif
}

#ifdef HAS_BOUNDS
mat2x4 add_weighted(mat2x4 sum, float weight, mat2x4 form) {
    float rounding = 2.4e-7 * weight * dot(abs(form[0]), vec4(1.0)); // of both sums
    sum += weight * form;
    sum[0].w += rounding;
    sum[1].w += rounding;
    return sum;
}

bool blend_bounds(vec4 u, vec4 v, out mat2x4 x, out mat2x4 y, out mat2x4 z) {
#if PART_COUNT == 1
    return part_bounds0(u, v, x, y, z);
#else
    bool defined = true;
    x = y = z = mat2x4(0.0);
    mat2x4 part_x, part_y, part_z;
#define ADD_BOUNDS(k, its_point, its_bounds)                                   \
    if (PART_WEIGHT(k) != 0.0) {                                               \
        defined = its_bounds(u, v, part_x, part_y, part_z) && defined;         \
        x = add_weighted(x, PART_WEIGHT(k), part_x);                           \
        y = add_weighted(y, PART_WEIGHT(k), part_y);                           \
        z = add_weighted(z, PART_WEIGHT(k), part_z);                           \
    }
    EACH_PART(ADD_BOUNDS)
    return defined;
#endif
}
#endif
