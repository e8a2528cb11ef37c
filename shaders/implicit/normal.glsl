// The direction in which the surface faces. Vectors here are in units of the box's sides, and need not be of
// unit length.

bool is_direction(vec3 v) {
    return f_is_finite(v) && largest(abs(v)) >= F_LEAST;
}

vec3 unit(vec3 v) {
    return normalize(v / largest(abs(v)));
}

#ifdef MAY_BREAK
// Tells apart the two sides of a surface that lies at a jump or at the edge of a domain.
int side_of(vec3 point) {
    float value;
    bool exists = implicit_value(point, value);
    return IS_SOLID ? int(exists && value < 0.0) : exists ? int(sign(value)) : 2;
}

// The gradient says nothing about such a surface. But it cuts a small ball around `point` along a great circle, and
// two points of that give its plane. Each is found by halving an arc from one side of the ball to the other.
bool normal_at_break(vec3 point, vec3 along, float radius, out vec3 normal) {
    vec3 scale = radius * lattice.size.xyz;
    vec3 pole = unit(along);
    vec3 across = unit(cross(pole, abs(pole.x) < 0.6 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
    vec3 found = vec3(0.0);
    bool has_two_sides = true;
    for (uint arc = 0u; arc < rolled(2u); arc++) {
        int first_side = 0;
        float angle = 0.0; // in half turns from the pole
        for (uint k = 0u; k < rolled(ARC_STEPS); k++) {
            float next = k < 2u ? float(k) : angle + exp2(1.0 - float(k));
            int side = side_of(point + scale * (f_cos_pi(next) * pole + sin_pi(next) * across));
            first_side = k == 0u ? side : first_side;
            has_two_sides = has_two_sides && (k != 1u || side != first_side);
            angle = k > 1u && side == first_side ? next : angle;
        }
        vec3 on_surface = f_cos_pi(angle) * pole + sin_pi(angle) * across;
        normal = cross(found, on_surface);
        found = on_surface;
        // The second arc lies square to the first point. Its pole is tilted, so as not to lie in a grazed surface.
        vec3 hinge = cross(pole, across), tangent = cross(hinge, on_surface);
        pole = 0.8 * tangent + 0.6 * hinge;
        across = 0.8 * hinge - 0.6 * tangent;
    }
    return has_two_sides && is_direction(normal);
}
#endif

// The exact gradient. Where that vanishes or does not exist, it is taken a little before the point, and then
// further before it. If all fails, the surface faces the ray.
vec3 surface_normal(Line line, Search search) {
    float aside = break_distance(line_resolution(line, search.near));
    vec3 along = line.direction * lattice.per_size.xyz;
    vec3 normal;
#ifdef MAY_BREAK
    if (search.stride > 0.0 && normal_at_break(line_point(line, search.near), along, aside, normal))
        return normal;
#endif
    for (uint k = 0u; k < rolled(GRADIENT_TRIES); k++) {
        vec4 gradient;
        bool exists = implicit_gradient(line_point(line, search.near - float(k * k * k) * aside / 8.0), gradient);
        if (exists && is_direction(gradient.xyz))
            return unit(gradient.xyz) * lattice.size.xyz;
    }
    return along;
}
