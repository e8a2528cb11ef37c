// From the camera's rays to lines through the box.
#include "implicit/line.glsl"

// Cuts a ray to the box, with its walls moved out by `margin`. If it misses, the line's end is negative.
Line line_of_sight(Ray ray, vec3 margin) {
    vec3 slowness = slowness_of(ray.direction, lattice.size.xyz);
    vec3 to_lower = (from_eye(lattice.lower.xyz) - margin - ray.start) * slowness;
    vec3 to_upper = (from_eye(lattice.upper.xyz) + margin - ray.start) * slowness;
    vec3 entries = min(to_lower, to_upper), exits = max(to_lower, to_upper);
    float enter = largest(entries), leave = least(exits);
    float depth = max(enter, view.near), pace = largest(abs(ray.direction) * lattice.per_size.xyz);

    // A surface may lie in a wall, so the line starts exactly there.
    bvec3 is_entry = equal(entries, vec3(depth));
    vec3 walls = mix(lattice.lower.xyz - margin, lattice.upper.xyz + margin, lessThan(ray.direction, vec3(0.0)));
    vec3 origin = mix(view.eye.xyz + (along_ray(ray, depth) + view.eye_rest.xyz), walls, is_entry);
    vec3 direction = ray.direction / pace;
    vec3 far_walls = mix(lattice.upper.xyz + margin, lattice.lower.xyz - margin, lessThan(ray.direction, vec3(0.0)));
    vec3 ends = (far_walls - origin) * slowness * pace;
    float end = leave >= depth ? least(ends) : -1.0;
    return Line(origin, direction, end, depth, 1.0 / pace, vec3(is_entry), vec3(equal(ends, vec3(end))));
}

// A pixel's width at t, as a length of the line.
float pixel_length(Line line, float t) {
    return view.pixel_size * divisor(line_depth(line, t)) / line.depth_per_unit;
}
