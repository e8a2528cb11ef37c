// What rays.comp does for cubes.

struct Hit {
    float depth;
    ivec3 cell;
    uint face;
};

// The eye from a corner along one axis, without rounding that corner to a float. See grid_coordinate.
float eye_from_corner(uint axis, int corner) {
    vec4 parts = lattice.axes[axis];
    precise float steps = float(corner) - parts.x;
    precise float offset = ((view.eye[axis] - parts.y) - steps * parts.z) + (view.eye_rest[axis] - steps * parts.w);
    return offset;
}

CellLine cell_line(Ray ray, Line line) {
    ivec3 anchor = ivec3(clamp((view.eye.xyz - lattice.lower.xyz) / lattice.cell.xyz, 0.0, lattice.cell.w));
    vec3 eye = vec3(eye_from_corner(0, anchor.x), eye_from_corner(1, anchor.y), eye_from_corner(2, anchor.z));
    return CellLine(anchor, (eye + along_ray(ray, line.depth)) / lattice.cell.xyz, line.direction / lattice.cell.xyz);
}

uint trace(Ray ray, Line line, float limit, inout Search search, out Hit hit) {
    CellLine cells = cell_line(ray, line);
    // The bounds must follow the line that is walked.
    line.origin = lattice_point(cells.anchor) + cells.origin * lattice.cell.xyz;
    CellHit found;
    uint outcome = search_cubes(line, cells, limit, search, found);
    hit = Hit(line_depth(line, max(found.at, 0.0)), found.cell, found.face);
    return outcome;
}

#ifndef SHADOW_MAP
vec4 lit_hit(ivec2 pixel, Ray ray, Line line, Search search, Hit hit) {
    uint payload = packed_color(vec2(hit.cell.xy) + 0.5, cell_centre(hit.cell)) | hit.face << 24;
    return lit_cube(pixel, along_ray(ray, hit.depth), payload);
}
#endif
