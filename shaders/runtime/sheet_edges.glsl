// Where the smooth sheet ends inside a cell: at the rim of its domain, or on both sides of a jump. Bisection on the
// formula finds the place on each of the cell's five edges. Cells that share an edge find the same place, so the
// pieces that are left of them meet.

// The edges, from the lower corner to the higher: 0 1, 0 2, 0 3, 1 3 and 2 3.
const uint ALL_EDGES = 31u;

uvec2 edge_corners(uint edge) {
    return edge < 3u ? uvec2(0, edge + 1u) : uvec2(edge - 2u, 3);
}

uint edge_between(uint a, uint b) {
    return min(a, b) == 0u ? max(a, b) - 1u : min(a, b) + 2u;
}

// Of the cell that was cut last: a bit for each edge that is whole, and how far the sheet reaches along each edge
// from its lower and its higher corner, as a point and its fraction of the edge.
uint whole_edges;
vec4 edge_reach[10];

// In radii.
float gap_between(vec3 a, vec3 b) {
    return length((a - b) * view.to_radii.xyz);
}

// A smaller jump would hardly show.
float least_jump() {
    return clamp(3.0 * view.half_edge.w, 1e-4, 0.01);
}

struct Bisection {
    vec4 ends[2]; // as in edge_reach
    bvec2 defined;
};

// Keeps the half with the rim in it, or else the one that rises more. False if there is no point in going on.
bool keep_half(inout Bisection state, vec4 middle, bool defined) {
    bool has_rim = !all(state.defined);
    bool keeps_higher = has_rim ? defined == state.defined.x
                                : gap_between(middle.xyz, state.ends[1].xyz) > gap_between(middle.xyz, state.ends[0].xyz);
    if (has_rim || defined) {
        state.ends[0] = keeps_higher ? middle : state.ends[0];
        state.ends[1] = keeps_higher ? state.ends[1] : middle;
    }
    return has_rim || (defined && gap_between(state.ends[0].xyz, state.ends[1].xyz) >= least_jump());
}

// Narrows an edge down to the place where the sheet ends. False if it turns out to be whole. Floats cannot follow
// a steep power such as |x|^0.2 until it is flat, but its rise over a wider stretch is larger, and a jump's is not.
// There is one call of the formula here, because each is another copy for the driver to compile.
bool bisect_edge(uvec2 index, vec2 direction, inout Bisection state) {
    int halvings = clamp(24 - findMSB(opaque(view.resolution)), 4, 16);
    float wide = max(1.5e-5 * float(view.resolution), 3e-3);
    bool has_rim = !all(state.defined);
    vec3 around[2] = vec3[](state.ends[0].xyz, state.ends[1].xyz);
    bool goes_on = true;
    for (int n = 0; goes_on && n < halvings + (has_rim ? 0 : 2); n++) {
        // A split that is off the middle does not fall on the round number where a formula has its one hole.
        float at = mix(state.ends[0].w, state.ends[1].w, has_rim ? 0.5 : 0.47);
        at += n < halvings ? 0.0 : n == halvings ? -wide : wide;
        vec3 point;
        bool defined = surface_between(index, at * direction, point);
        if (n < halvings)
            goes_on = keep_half(state, vec4(point, at), defined);
        else if (defined)
            around[n - halvings] = point;
    }
    float gap = gap_between(state.ends[0].xyz, state.ends[1].xyz);
    return has_rim || (gap >= least_jump() && (!goes_on || gap > 0.7 * gap_between(around[0], around[1])));
}

// Toward a pole there is no end to reach.
vec4 reach_or_corner(vec4 reach, vec4 corner) {
    return gap_between(reach.xyz, corner.xyz) < 2.0 ? reach : corner;
}

void cut_edge(uvec2 cell, uint edge, vec3 corners[4], uint defined, bool is_doubtful) {
    uvec2 k = edge_corners(edge);
    Bisection whole = Bisection(vec4[](vec4(corners[k.x], 0.0), vec4(corners[k.y], 1.0)), bvec2(uvec2(defined) >> k & 1u));
    Bisection found = whole;
    vec2 direction = vec2(corner_index(uvec2(0), k.y - k.x));
    bool is_cut = is_doubtful && bisect_edge(corner_index(cell, k.x), direction, found);
    whole_edges |= uint(is_doubtful && !is_cut) << edge;
    for (uint end = 0u; end < 2u; end++)
        edge_reach[2u * edge + end] = is_cut ? reach_or_corner(found.ends[end], whole.ends[end]) : whole.ends[end];
}

// `defined` has a bit for each corner. True if the cell is not whole; cell_piece then gives what is left of it.
bool cut_cell(uvec2 cell, vec3 corners[4], uint defined) {
    uint doubtful = 0u;
    whole_edges = 0u;
    for (uint edge = 0u; edge < 5u; edge++) {
        uvec2 k = edge_corners(edge);
        uint count = (defined >> k.x & 1u) + (defined >> k.y & 1u);
        bool may_jump = MAY_JUMP && gap_between(corners[k.x], corners[k.y]) >= least_jump();
        doubtful |= uint(count == 1u || (count == 2u && may_jump)) << edge;
        whole_edges |= uint(count == 2u && !may_jump) << edge;
    }
    for (uint edge = doubtful == 0u ? 5u : 0u; edge < 5u; edge++)
        cut_edge(cell, edge, corners, defined, (doubtful >> edge & 1u) != 0u);
    return whole_edges != ALL_EDGES;
}

// A quadrilateral whose corners are numbered as a cell's are. Some may be the same point.
struct Piece {
    vec3 points[4];
    vec2 places[4]; // within the cell
};

bool is_whole(uint a, uint b) {
    return (whole_edges >> edge_between(a, b) & 1u) != 0u;
}

// Each corner of each of the cell's two triangles has a piece, which may be empty. It is the whole triangle; or
// what hangs on the whole edge from this corner to the next; or what is left around the corner alone.
bool cell_piece(uint number, vec3 corners[4], uint defined, out Piece piece) {
    uvec3 triangle = uvec3(0, 1u + number / 3u, 3);
    uint a = triangle[number % 3u], b = triangle[(number + 1u) % 3u], c = triangle[(number + 2u) % 3u];
    bool is_all = is_whole(a, b) && is_whole(b, c) && is_whole(c, a);
    // Each of its corners is the reach from one of the cell's toward another, or toward itself.
    uvec4 from = is_all ? uvec4(a, b, c, c) : is_whole(a, b) ? uvec4(a, b, a, b) : uvec4(a);
    uvec4 toward = is_all ? from : is_whole(a, b) ? uvec4(a, b, c, c) : uvec4(a, a, c, b);
    for (uint k = 0u; k < 4u; k++) {
        uint lower = min(from[k], toward[k]), higher = max(from[k], toward[k]);
        vec4 reach = lower == higher ? vec4(corners[lower], 0.0)
                                     : edge_reach[2u * edge_between(lower, higher) + uint(from[k] == higher)];
        piece.points[k] = reach.xyz;
        piece.places[k] = mix(vec2(corner_index(uvec2(0), lower)), vec2(corner_index(uvec2(0), higher)), reach.w);
    }
    bool has_area = piece.points[2] != piece.points[0] || piece.points[3] != piece.points[1];
    return is_all ? a == 0u : has_area && (defined >> a & 1u) != 0u && (is_whole(a, b) || !is_whole(c, a));
}

vec3 piece_normal(Piece piece) {
    vec3 across = unit_or((piece.points[3] - piece.points[0]) * view.to_radii.xyz, vec3(0.0));
    return unit_or(cross(across, (piece.points[2] - piece.points[1]) * view.to_radii.xyz), lights.up.xyz);
}
