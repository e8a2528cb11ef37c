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

// Visits the cells from `near` to `far` in order. Each shares four corners with the one before it.
bool walk_cells(CellLine line, float near, float far, float first_entry, uint flags, out CellHit hit) {
    ivec3 last = ivec3(lattice_resolution() - 1);
    ivec3 cell = clamp(ivec3(floor(line.origin + near * line.direction)) + line.anchor, ivec3(0), last);
    bvec3 falling = lessThan(line.direction, vec3(0.0));
    vec3 slowness = slowness_of(line.direction, vec3(1.0));
    uvec2 signs = uvec2(0);
    uint unknown = 0xFFu;
    while (true) {
        for (; unknown != 0; unknown &= unknown - 1) {
            uint corner = uint(findLSB(unknown));
            signs |= corner_signs(cell + corner_offset(corner)) << corner;
        }
        vec3 enter = (vec3(cell - line.anchor + ivec3(falling)) - line.origin) * slowness;
        float entry = largest(enter);
        if (entry >= first_entry && is_surface_cell(cell, signs, flags)) {
            uvec3 faces = uvec3(1, 3, 5) - uvec3(falling);
            hit = CellHit(cell, entry == enter.x ? faces.x : entry == enter.y ? faces.y : faces.z, entry);
            return true;
        }

        vec3 leave = (vec3(cell - line.anchor + ivec3(not(falling))) - line.origin) * slowness;
        float exit = least(leave);
        uint axis = exit == leave.x ? 0 : exit == leave.y ? 1 : 2;
        bool falls = axis == 0 ? falling.x : axis == 1 ? falling.y : falling.z;
        cell += corner_offset(1u << axis) * (falls ? -1 : 1);
        if (exit >= far || cell != clamp(cell, ivec3(0), last))
            return false;
        uint low = low_corners(axis);
        signs = falls ? (signs & low) << (1u << axis) : signs >> (1u << axis) & low;
        unknown = falls ? low : low ^ 0xFFu;
    }
}

uint search_cubes(Line line, CellLine cells, float limit, inout Search search, out CellHit hit) {
    float walk = float(WALK_CELLS) / lattice.cell.w;
    // How far a corner of a cell that the line crosses can be from it.
    vec3 margin = lattice.cell.xyz + lattice_rounding();
    // A cube that holds the eye is not drawn.
    float first_entry = line.entry_wall != vec3(0.0) ? -F_MOST : 0.0;
    while (search.near < limit) {
        // Threads finish this loop together, so that they also walk together.
        Stretch stretch;
        float far;
        bool is_close = false;
        while (!is_close && search.near < limit) {
            if (!may_take_step())
                return SUSPENDED;
            far = min(search.near + max(search.width, walk), line.end);
            stretch = examine(line, search.near, far, margin, false);
            is_close = !stretch.is_clear && (search.width <= walk || stretch.width <= walk);
            search_advance(search, stretch, far);
        }
        if (!is_close)
            break;
        far = min(search.near + walk, far);
        if (walk_cells(cells, search.near, far, first_entry, stretch.flags, hit))
            return FOUND;
        search = Search(far, walk, 0.0);
    }
    return MISSED;
}
