// A huge box is shaved: a slice comes off any face where the bounds of f prove that it holds nothing.
#include "scene/implicit/enclose.h"

#include "scene/implicit/locate.h"
#include "scene/implicit/trace.h"

enum { MOMENTS = 16, MOST_PASSES = 100 };

static const double far_away = 0x1p40, default_reach = 5;

typedef enum outcome { IS_EMPTY, IS_BOUNDED, IS_UNBOUNDED } outcome;

typedef struct enclosure {
    const implicit *implicit;
    const optional_range *walls;
    outcome outcome;
    box hull; // if it is bounded
} enclosure;

static bool is_open(const enclosure *e, size_t face) {
    return !e->walls[face / 2].given;
}

static box within_walls(const optional_range walls[3], vec3 middle, vec3 reach) {
    box made = box_around(middle, reach);
    box_set_walls(&made, walls);
    return made;
}

static box cube_within_walls(const optional_range walls[3], double reach) {
    return within_walls(walls, vec3_of(0, 0, 0), vec3_of(reach, reach, reach));
}

// ---- Shaving ----

static bool move_face(const enclosure *e, box *kept, size_t face, double place) {
    box slice = *kept;
    *box_face(&slice, face ^ 1) = place;
    if (place == *box_face(kept, face) || !implicit_is_absent(e->implicit, &slice, box_size(kept)))
        return false;
    *box_face(kept, face) = place;
    return true;
}

// No face goes into the hull of earlier moments.
static bool shave_face(const enclosure *e, box *kept, size_t face) {
    static const double shares[] = {0.4, 0.1, 0.025};
    box hull = e->hull;
    const bool has_hull = e->outcome == IS_BOUNDED;
    if (has_hull && move_face(e, kept, face, *box_face(&hull, face)))
        return true;
    for (size_t k = 0; k < COUNT_OF(shares); k++) {
        const double place = *box_face(kept, face) * (1 - shares[k]) + *box_face(kept, face ^ 1) * shares[k];
        const double limit = *box_face(&hull, face);
        if ((!has_hull || (face % 2 ? place > limit : place < limit)) && move_face(e, kept, face, place))
            return true;
    }
    return false;
}

// A face that would not move is tried again only once the box has shrunk much.
static bool has_shrunk(vec3 size, vec3 before) {
    return vec3_largest(vec3_div(before, size)) > 1.5;
}

// A face that the first pass cannot move has the surface on it, or bounds too loose to say.
static outcome shave(const enclosure *e, box *kept) {
    vec3 stuck_at[BOX_FACES] = {0};
    bool has_moved = true;
    for (int pass = 0; pass < MOST_PASSES && has_moved; pass++) {
        if (implicit_is_absent(e->implicit, kept, box_size(kept)))
            return IS_EMPTY;
        has_moved = false;
        for (size_t face = 0; face < BOX_FACES; face++) {
            if (!is_open(e, face) || (stuck_at[face].x > 0 && !has_shrunk(box_size(kept), stuck_at[face])))
                continue;
            const bool is_shaved = shave_face(e, kept, face);
            if (pass == 0 && !is_shaved)
                return IS_UNBOUNDED;
            stuck_at[face] = is_shaved ? (vec3){0} : box_size(kept);
            has_moved |= is_shaved;
        }
    }
    return IS_BOUNDED;
}

// ---- Where the bounds are too loose ----

// A face is idle if it is open, and neither the surface nor an earlier moment's hull is what stopped it.
static bool is_idle(const enclosure *e, box kept, size_t face) {
    box hull = e->hull;
    if (!is_open(e, face) || (e->outcome == IS_BOUNDED && *box_face(&kept, face) == *box_face(&hull, face)))
        return false;
    const vec3 size = box_size(&kept);
    *box_face(&kept, face ^ 1) = 0.85 * *box_face(&kept, face) + 0.15 * *box_face(&kept, face ^ 1);
    return implicit_glance(e->implicit, &kept, size) < PRESENCE_THREADS;
}

// Terms that cancel, as those of a tilted ellipsoid or an expanded sphere do, stop the shaving far too soon.
// An idle face then moves in to the traced surface, unless more is seen in between.
static outcome tighten(const enclosure *e, outcome shaved, box *kept) {
    bool idle[BOX_FACES];
    size_t idle_count = 0;
    size_t open_count = 0;
    for (size_t face = 0; face < BOX_FACES && shaved != IS_EMPTY; face++) {
        idle[face] = is_idle(e, *kept, face);
        idle_count += idle[face];
        open_count += is_open(e, face);
    }
    box traced;
    if (idle_count == 0 || (shaved == IS_UNBOUNDED && idle_count < open_count) ||
        formula_may_have(e->implicit->formula) != 0 || !implicit_trace(e->implicit, kept, &traced))
        return shaved;
    if (e->outcome == IS_BOUNDED) {
        box_include(&traced, e->hull.lower);
        box_include(&traced, e->hull.upper);
    }
    box tight = *kept;
    for (size_t face = 0; face < BOX_FACES; face++) {
        box between = *kept;
        *box_face(&between, face ^ 1) = *box_face(&traced, face);
        if (is_open(e, face) && implicit_glance(e->implicit, &between, box_size(kept)) == PRESENCE_SURFACE)
            return shaved;
        *box_face(&tight, face) = *box_face(idle[face] ? &traced : kept, face);
    }
    *kept = tight;
    return IS_BOUNDED;
}

// ---- Moments ----

// Room for what happens between the moments. It also makes the next proofs short.
static void leave_room(const enclosure *e, box *kept) {
    box hull = e->hull;
    const vec3 room = vec3_scale(box_size(kept), 0.03);
    for (size_t face = 0; face < BOX_FACES; face++)
        if (is_open(e, face) && (e->outcome != IS_BOUNDED || *box_face(kept, face) != *box_face(&hull, face)))
            *box_face(kept, face) += face % 2 ? room.at[face / 2] : -room.at[face / 2];
}

// A surface that has been seen is probably still near.
static void add_moment(enclosure *e, double time) {
    implicit_set_time(e->implicit, time);
    box kept = within_walls(e->walls, box_middle(&e->hull), vec3_scale(box_size(&e->hull), 2));
    outcome found = e->outcome == IS_BOUNDED ? shave(e, &kept) : IS_EMPTY;
    if (found != IS_BOUNDED) {
        kept = cube_within_walls(e->walls, far_away);
        found = shave(e, &kept);
    }
    found = tighten(e, found, &kept);
    if (found == IS_BOUNDED && formula_uses_time(e->implicit->formula))
        leave_room(e, &kept);
    e->hull = found == IS_BOUNDED ? kept : e->hull;
    e->outcome = MAX(e->outcome, found);
}

static int moment_count(const implicit *implicit) {
    return formula_uses_time(implicit->formula) ? MOMENTS : 1;
}

// The steps are uneven, so that they keep time with no motion.
static double moment_time(double start, int index) {
    return start + SURVEY_SECONDS * (index + 0.5 * fmod(index * 0.618034, 1)) / MOMENTS;
}

static enclosure enclose_from(const implicit *implicit, const optional_range walls[3], double start) {
    enclosure e = {implicit, walls, IS_EMPTY, {.radius = 0}};
    for (int k = 0; k < moment_count(implicit) && e.outcome != IS_UNBOUNDED; k++)
        add_moment(&e, moment_time(start, k));
    return e;
}

// ---- The result ----

// 1, 2 or 5 times a power of ten, and at most `size`.
static double round_step(double size) {
    const double power = pow(10, floor(log10(size)));
    return power * (size >= 5 * power ? 5 : size >= 2 * power ? 2 : 1);
}

// The nearest double to a whole number of steps, as if it were typed.
static double multiple(double count, double step) {
    return step < 1 ? count / round(1 / step) : count * step;
}

// The open sides get one length, which makes the cells cubes; unless the surface is far thinner along one.
static box round_box(const enclosure *e) {
    vec3 size = box_size(&e->hull);
    const vec3 middle = box_middle(&e->hull);
    double longest = 0;
    for (size_t axis = 0; axis < 3; axis++)
        longest = fmax(longest, is_open(e, 2 * axis) ? size.at[axis] : 0);
    // A lone point still needs some size.
    const double farthest = vec3_length(middle);
    longest = longest < 1e-15 + 1e-12 * farthest ? fmax(1, 1e-3 * farthest) : longest;
    box made = e->hull;
    for (size_t axis = 0; axis < 3; axis++) {
        const double side = size.at[axis] < longest / 10 ? longest / 10 : longest;
        const double step = round_step(side / 8);
        const double centre = round(middle.at[axis] / step);
        double reach = 0;
        for (size_t other = 0; other < 3; other++) {
            const double offset = fabs(remainder(middle.at[other], step));
            if (other == axis || (is_open(e, 2 * other) && side == longest))
                reach = fmax(reach, ceil((0.505 * fmin(size.at[other], side) + offset) / step));
        }
        reach = fmax(reach, ceil(side / 2 / step));
        made.lower.at[axis] = multiple(centre - reach, step);
        made.upper.at[axis] = multiple(centre + reach, step);
    }
    box_set_walls(&made, e->walls);
    return made;
}

// A round surface is framed more closely than the corners of its box would be.
static double measure_radius(const enclosure *e, const box *made, double start) {
    const double diagonal = vec3_length(box_shown_size(made)) / 2;
    double reach = 0;
    for (int k = 0; k < moment_count(e->implicit) && e->outcome == IS_BOUNDED; k++) {
        implicit_set_time(e->implicit, moment_time(start, k));
        reach = fmax(reach, implicit_reach(e->implicit, made));
    }
    const double radius =
        reach > 0 ? fmin(fmax(reach, vec3_largest(box_shown_size(made)) / 2), diagonal) : diagonal;
    return round_up(radius, radius);
}

// The box from time 0 stands unless the surface has left it by the start time. A periodic surface then has
// the same box whenever a run starts.
static bool holds_at(const enclosure *e, double time) {
    enclosure later = *e;
    if (e->outcome != IS_UNBOUNDED)
        add_moment(&later, time);
    if (later.outcome != IS_BOUNDED || e->outcome != IS_BOUNDED)
        return later.outcome == e->outcome;
    const box made = round_box(e);
    return box_holds(&made, later.hull.lower) && box_holds(&made, later.hull.upper);
}

void implicit_measure(const implicit *implicit, const optional_range walls[3], const extent_desc *desc,
                      extent *extent) {
    enclosure e = {implicit, walls, IS_UNBOUNDED, {.radius = 0}};
    double start = 0;
    if (!walls[0].given || !walls[1].given || !walls[2].given) {
        e = enclose_from(implicit, walls, start);
        if (formula_uses_time(implicit->formula) && !holds_at(&e, desc->start_time)) {
            start = desc->start_time;
            e = enclose_from(implicit, walls, start);
        }
    }
    box made = e.outcome == IS_BOUNDED ? round_box(&e) : cube_within_walls(walls, default_reach);
    box_choose_scale(&made, desc->up_axis, false, desc->aspect);
    made.radius = measure_radius(&e, &made, start);
    *extent = (struct extent){.box = made,
                              .is_found = e.outcome != IS_EMPTY,
                              .is_endless = e.outcome == IS_UNBOUNDED,
                              .color_lower = made.lower,
                              .color_upper = made.upper,
                              .span = vec3_largest(box_shown_size(&made))};
}
