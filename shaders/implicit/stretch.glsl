// One step of a search: what the bounds of f say about a stretch of a line.

struct Stretch {
    bool is_clear;  // of the surface, for certain
    float first;    // else the surface is not before this,
    float width;    // and this much from there is worth a closer look
    bool has_root;  // f is continuous and surely changes its sign, within that width
    vec2 values;    // f lies between these
    uint flags;     // the poles, jumps and holes that there may be
};

// Bounds f as c + a s, give or take r, where s runs from -1 at `near` to 1 at `far`. That can be zero only
// for s within r / |a| of -c / a. Since r falls with the square of the length, so does the stretch that is left:
// this is Newton's method with a proof. Points within `margin` of the line count too.
Stretch examine(Line line, float near, float far, vec3 margin, bool is_solid) {
    float reach = 0.5 * (far - near), middle = near + reach;
    vec3 centre = line_point(line, middle), slope = reach * line.direction;
    vec3 rest = margin + 1.3e-7 * far * abs(line.direction) + 6e-8 * abs(centre);
    Form f;
    uint flags;
    bool exists = implicit_bounds(vec4(centre.x, slope.x, 0.0, rest.x), vec4(centre.y, slope.y, 0.0, rest.y),
                                  vec4(centre.z, slope.z, 0.0, rest.z), f, flags);
    vec2 values = form_span(f);

    float c = f.plane.x, a = f.plane.y, r = f.plane.w;
    bool is_sloped = f_is_finite(abs(c) + abs(a) + r) && abs(a) > F_LEAST && abs(a) < 8e37;
    vec2 zone = is_sloped ? (vec2(-r, r) * sign(a) - c) / a : vec2(-2.0, 2.0);
    bool has_root = flags == 0u && zone.x >= -1.0 && zone.y <= 1.0;
    // A solid may also start with a jump, to values that are all below zero.
    bool may_start_inside = is_solid && (a > 0.0 || zone.y < -1.0);
    zone = may_start_inside ? vec2(-1.0, 1.0) : clamp(zone, vec2(-1.0), vec2(1.0, 3.0));
    bool is_clear = !exists || values.x > 0.0 || (values.y < 0.0 && !is_solid);
    // Bounds that have overflowed say no more than those at a pole.
    flags |= f_is_finite(values.y - values.x) ? 0u : FORM_POLE;
    return Stretch(is_clear, max(middle + reach * zone.x, near), reach * (zone.y - zone.x), has_root, values, flags);
}

#ifdef PRUNED
float tile_end; // where the line leaves the tile that it is in

// Takes the search past the tiles that are clear, and gives where its next stretch must end at the latest.
float look_ahead(Line line, float limit, bool is_solid, inout Search search) {
    vec3 slowness = slowness_of(line.direction, lattice.size.xyz) * lattice.size.xyz / TILES_ACROSS;
    while (search.near < limit) {
        vec3 point = line_point(line, search.near);
        bounded_tile = tile_at(point);
        uint shift = bounded_tile.is_coarse ? 2u : 0u;
        vec3 corner = vec3(place_at(point) >> shift << shift);
        // Going a little way into the margin makes sure that the next tile is another.
        vec3 walls = corner + mix(vec3(float(1u << shift) + OVERLAP), vec3(-OVERLAP), lessThan(slowness, vec3(0.0)));
        tile_end = search.near + max(least((walls - in_tiles(point)) * slowness), 0.5 * OVERLAP / TILES_ACROSS);
        if (bounded_tile.side == 0u || (is_solid && bounded_tile.side == ALL_INSIDE))
            break;
        search = Search(tile_end, 1.0, 0.0);
    }
    return min(tile_end, line.end);
}
#else
float look_ahead(Line line, float limit, bool is_solid, inout Search search) {
    return line.end;
}
#endif

// After a stretch that is clear, the next is twice as long. After one that is not, it is at most half as long.
void search_advance(inout Search search, Stretch stretch, float far) {
    float width = far - search.near;
    search.width = stretch.is_clear ? 2.0 * width : min(stretch.width, 0.5 * width);
    search.near = stretch.is_clear ? far : stretch.first;
#ifdef PRUNED
    search.width = stretch.is_clear && far == tile_end ? 1.0 : search.width;
#endif
}
