// A ray's way through the box.

// The points origin + t direction, for t from 0 to `end`. The origin is where the ray enters the box, and a unit of
// t crosses the box, so floats serve as well from any distance.
struct Line {
    vec3 origin, direction;
    float end;
    float depth, depth_per_unit; // along the ray that it was cut from
    vec3 entry_wall, exit_wall;  // 1 for the wall's axis; all 0 for a line that starts at an eye inside the box
};

// For a direction that is parallel to a wall, a large number with the right sign.
vec3 slowness_of(vec3 direction, vec3 size) {
    return mix(vec3(1.0), vec3(-1.0), lessThan(direction, vec3(0.0))) / max(abs(direction), 1e-20 * size);
}

vec3 line_point(Line line, float t) {
    return line.origin + t * line.direction;
}

float line_depth(Line line, float t) {
    return line.depth + t * line.depth_per_unit;
}

// The shortest stretch at t whose ends floats can tell apart.
float line_resolution(Line line, float t) {
    return (t + (largest(abs(line.origin) * lattice.per_size.xyz) + 1.0 / 4096.0)) / 4194304.0;
}

// Where a search has got to. Taking it up again from here gives the same result as never stopping.
struct Search {
    float near;   // all before this is ruled out
    float width;  // to try next
    float stride; // of the steps over a pole or a jump; 0 away from them
};
