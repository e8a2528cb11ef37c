// The first place where a line meets the true surface.

bool is_inside(vec3 point) {
#ifdef SOLID
    float value;
    bool exists = implicit_value(point, value);
    return exists && value < 0.0;
#else
    return false;
#endif
}

// In units of the resolution, the longest stretch that may count as a root without proof. Below this, bounds are
// mostly rounding, and a grazing ray would crawl. But near a pole they are loose on any longer stretch.
#ifdef MAY_HAVE_POLE
const float SHORTEST = 1.0;
#else
const float SHORTEST = 64.0;
#endif

// Judges a stretch that cannot be cut any shorter, and on which f may still be zero.
bool holds_surface(Line line, float near, float far, Stretch stretch, bool is_solid) {
#ifdef MAY_BREAK
    if (is_solid && is_inside(line_point(line, far)))
        return true;
#ifndef MAY_HAVE_POLE
    if (stretch.flags == 0u)
        return true;
#endif
    float size = form_sizes(stretch.values).y;
    float beside = size_beside(line_point(line, near), break_distance(line_resolution(line, near)) * line.direction);
    // Where f is continuous it need not dip, since it may be lost in rounding. But next to a pole its
    // bounds are so loose that they can take in zero, and there it peaks.
    return stretch.flags == 0u ? size < max(8.0 * beside, 1e-30) : !is_solid && is_dip(size, beside);
#else
    return stretch.flags == 0u;
#endif
}

// A root is FOUND, at search.near, once it is proved to lie within the tolerance, or if f may be zero on a stretch
// that is too short to cut. The second finds roots where f keeps its sign. The tolerance at t is x + y t, and
// the search gives up at `limit`.
uint search_surface(Line line, float limit, vec2 tolerances, bool is_solid, inout Search search) {
    while (search.near < limit) {
        float end = look_ahead(line, limit, is_solid, search);
        if (search.near >= limit)
            break;
        if (!may_take_step())
            return SUSPENDED;
        float finest = line_resolution(line, search.near);
        float tolerance = tolerances.x + tolerances.y * search.near;
        float far = min(search.near + max(search.width, finest), end);
        Stretch stretch = examine(line, search.near, far, vec3(0.0), is_solid);
        float shortest = stretch.flags == 0u ? min(tolerance, SHORTEST * finest) : search.stride;
        bool is_last = search.width <= max(shortest, finest);

        if (!stretch.is_clear && stretch.has_root && stretch.width <= max(tolerance, 2.0 * finest)) {
            search = Search(stretch.first + 0.5 * stretch.width, 0.0, 0.0);
            return FOUND;
        } else if (stretch.is_clear || !is_last) {
            bool has_left_break = stretch.is_clear && search.width > 4.0 * search.stride;
            search.stride = has_left_break ? 0.0 : search.stride;
            search_advance(search, stretch, far);
        } else if (holds_surface(line, search.near, far, stretch, is_solid)) {
            search.stride = stretch.flags == 0u ? search.stride : finest;
            return FOUND;
        } else {
            steps_spent += step_weight();
            // The steps grow, in case the ray runs along the break.
            float stride = max(min(2.0 * search.stride, 8.0 * tolerance), finest);
            search = Search(far, stride, stride);
        }
    }
    return MISSED;
}
