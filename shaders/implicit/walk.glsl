// The first cell of the surface that a line meets. Bounds take it to within a few cells, and it walks the rest.

// The same line in cells, from a corner near the eye. So a close-up has all of a float's digits for single cells.
struct CellLine {
    ivec3 anchor;
    vec3 origin, direction;
};

struct CellHit {
    ivec3 cell;
    uint face;
    float at;
};

// Visits the cells from `near` to `far` in order, until one is on the surface and is entered from `first_entry` on.
// Each shares four corners with the one before it.
bool walk_cells(CellLine line, float near, float far, float first_entry, out CellHit hit) {
    ivec3 last = ivec3(lattice_resolution() - 1);
    ivec3 cell = clamp(ivec3(floor(line.origin + near * line.direction)) + line.anchor, ivec3(0), last);
    bvec3 falling = lessThan(line.direction, vec3(0.0));
    vec3 slowness = slowness_of(line.direction, vec3(1.0));
    uvec2 signs = uvec2(0);
    uint unknown = 0xFFu;
    while (true) {
        vec3 lower = lattice_point(cell), upper = lattice_point(cell + 1);
        while (unknown != 0u) {
            uint corner = unknown & ~(unknown - 1u); // as a bit
            signs |= signs_at(mix(lower, upper, bvec3(corner & uvec3(0xAAu, 0xCCu, 0xF0u)))) * corner;
            unknown ^= corner;
        }
        vec3 enter = (vec3(cell - line.anchor + ivec3(falling)) - line.origin) * slowness;
        vec3 leave = (vec3(cell - line.anchor + ivec3(not(falling))) - line.origin) * slowness;
        float entry = largest(enter), exit = least(leave);
        if (entry >= first_entry && entry <= exit && is_surface_cell(cell, signs, FORM_JUMP)) {
            uvec3 faces = uvec3(1, 3, 5) - uvec3(falling);
            hit = CellHit(cell, entry == enter.x ? faces.x : entry == enter.y ? faces.y : faces.z, entry);
            return true;
        }

        uint axis = exit == leave.x ? 0u : exit == leave.y ? 1u : 2u;
        bool falls = axis == 0u ? falling.x : axis == 1u ? falling.y : falling.z;
        cell += corner_offset(1u << axis) * (falls ? -1 : 1);
        if (exit >= far || cell != clamp(cell, ivec3(0), last))
            return false;
        uint low = low_corners(axis);
        signs = falls ? (signs & low) << (1u << axis) : signs >> (1u << axis) & low;
        unknown = falls ? low : low ^ 0xFFu;
    }
}

// The eye from a corner along one axis, without rounding that corner to a float. See grid_coordinate.
float eye_from_corner(uint axis, int corner) {
    vec4 parts = lattice.axes[axis];
    precise float steps = float(corner) - parts.x;
    precise float offset = ((view.eye[axis] - parts.y) - steps * parts.z) + (view.eye_rest[axis] - steps * parts.w);
    return offset;
}

CellLine cell_line(Ray ray, Line line) {
    ivec3 anchor = ivec3(clamp((view.eye.xyz - lattice.lower.xyz) / lattice.cell.xyz, 0.0, lattice.cell.w));
    vec3 eye = vec3(eye_from_corner(0u, anchor.x), eye_from_corner(1u, anchor.y), eye_from_corner(2u, anchor.z));
    return CellLine(anchor, (eye + along_ray(ray, line.depth)) / lattice.cell.xyz, line.direction / lattice.cell.xyz);
}

// Rules out all that bounds can. True if the search then stands before cells that must be walked.
bool approach_cells(Line line, float limit, float walk, inout Search search, inout uint outcome) {
    // How far a corner of a cell that the line crosses can be from it.
    vec3 margin = lattice.cell.xyz + lattice_rounding();
    bool is_close = false;
    while (!is_close && outcome == MISSED && search.near < limit) {
        float end = look_ahead(line, limit, false, search);
        if (search.near >= limit)
            break;
        if (may_take_step()) {
            float far = min(search.near + max(search.width, walk), end);
            Stretch stretch = examine(line, search.near, far, margin, false);
            is_close = !stretch.is_clear && (search.width <= walk || stretch.width <= walk);
            search_advance(search, stretch, far);
        } else {
            outcome = SUSPENDED;
        }
    }
    return is_close;
}
