// Level lines and grid lines, painted on an object. A point's distance from a line is how far its value is from the line's,
// divided by how much the value changes in a step. With steps of one pixel, lines keep their width everywhere.
#ifdef LINES

// For level lines, and for lines of constant u and of constant v.
const vec3 LINE_WIDTHS = vec3(1.5, 1.0, 1.0); // in pixels
const vec3 LINE_STRENGTHS = vec3(0.9, 0.65, 0.65);

// Small moves on the object, as changes of the index and of the position.
struct Steps {
    mat3x2 index;
    mat3 point;
    uint count;
};

// False at a hole.
bool value_place(vec2 index, vec3 point, out float place) {
    place = height_place(point);
    bool defined = true;
#ifdef HAS_COLOR
    if (opaque(object.shows_value) != 0u) {
        vec3 value;
        defined = run_color_formula(index, point, value);
        place = value.x * object.value_span.z;
    }
#endif
    return defined;
}

// How far the value is from the nearest level, and how much it changes in a step.
vec2 level_gap(vec2 index, vec3 point, Steps steps) {
    vec4 places = vec4(0.0);
    bool defined = true;
    for (uint k = 0u; k <= opaque(steps.count); k++) {
        float moved = float(k > 0u), place;
        uint along = max(k, 1u) - 1u;
        defined = value_place(index + moved * steps.index[along], point + moved * steps.point[along], place) && defined;
        places = k == 0u ? vec4(place) : mix(places, vec4(place), equal(uvec4(0, 1, 2, 3), uvec4(k)));
    }
    vec4 gaps = vec4(1e30);
    for (uint k = 0u; k < opaque(object.contour_vectors); k++)
        gaps = min(gaps, abs(object.contours[k] - places.x));
    return vec2(min(min(gaps.x, gaps.y), min(gaps.z, gaps.w)), defined ? length(places.yzw - places.x) : 0.0);
}

// In steps, to the nearest line of each kind. A plateau has none, even at a line's own level.
vec3 line_distances(vec2 index, vec3 point, Steps steps) {
    vec2 level = level_gap(index, point, steps);
    vec2 number = index * object.grid_lines.xy + object.grid_lines.zw;
    mat2x3 along = transpose(steps.index);
    vec3 gaps = vec3(level.x, abs(number - round(number)));
    vec3 slopes = vec3(level.y, vec2(length(along[0]), length(along[1])) * object.grid_lines.xy);
    float least = 1e-4 * length(steps.point[0] * view.to_radii.xyz) + 1e-20;
    return mix(vec3(1e9), min(gaps, 1e9) / max(slopes, least), greaterThan(slopes, vec3(least)));
}

vec3 inked(vec3 color, vec3 coverage) {
    vec3 amounts = coverage * LINE_STRENGTHS;
    return mix(clamp(color, 0.0, 1.0), object.ink.rgb, max(amounts.x, max(amounts.y, amounts.z)));
}

// ---- Sheets ----

// The moves in a sheet's tangent plane that go one pixel across, and one down. At its outline they would grow without end.
mat2x3 pixel_steps(vec3 offset, vec3 normal) {
    vec3 sight = normalize(sight_at(offset) * view.to_radii.xyz);
    float facing = dot(normal, sight);
    vec3 slide = sight / ((facing < 0.0 ? -1.0 : 1.0) * max(abs(facing), 0.05) * view.to_radii.xyz);
    mat2x3 across = mat2x3(view.right.xyz, view.down.xyz) * divisor(to_camera(offset).z);
    return across - outerProduct(slide, (normal * view.to_radii.xyz) * across);
}

vec3 sheet_with_lines(vec3 color, vec2 index, vec3 point, mat2 index_steps, mat2x3 point_steps) {
    Steps steps = Steps(mat3x2(index_steps[0], index_steps[1], vec2(0.0)), mat3(point_steps[0], point_steps[1], vec3(0.0)), 2u);
    return inked(color, clamp(0.5 * LINE_WIDTHS + 0.5 - line_distances(index, point, steps), 0.0, 1.0));
}

// ---- Cubes ----

#ifdef LATTICE_FLOATS
Steps cube_steps(vec2 index, vec3 centre) {
    vec3 cell = lattice.cell.xyz;
    return Steps(mat3x2(1.0), mat3(cell.x, 0.0, 0.0, 0.0, cell.y, 0.0, 0.0, 0.0, cell.z), 3u);
}
#else
// To the next cube each way, or else to the one before.
Steps cube_steps(vec2 index, vec3 centre) {
    Steps steps = Steps(mat3x2(1.0), mat3(0.0), 2u);
    for (uint k = 0u; k < opaque(4u); k++) {
        vec2 move = (k < 2u ? -1.0 : 1.0) * vec2(1u - (k & 1u), k & 1u);
        vec2 next = clamp(index + move, vec2(0.0), vec2(view.resolution, view.rows) - 1.0);
        vec3 point;
        if (grid_point(uvec2(next), point) && next != index) {
            steps.index[k & 1u] = move;
            steps.point[k & 1u] = point - centre;
        }
    }
    return steps;
}
#endif

// A cube has one colour, so a line is the cubes that it passes through, or as many as make up its width. They are judged
// from a little off their centres, so that a line halfway between two takes just one.
vec3 cube_with_lines(vec3 color, vec2 index, vec3 centre) {
    Steps steps = cube_steps(index, centre);
    vec3 distances = line_distances(index + steps.index * vec3(0.01), centre + steps.point * vec3(0.01), steps);
    float cubes_per_pixel = view.pixel_size * divisor(to_camera(from_eye(centre)).z) / view.half_edge.w;
    return inked(color, step(distances, 0.5 * max(LINE_WIDTHS * cubes_per_pixel, 1.0)));
}
#endif
