#include "scene/figure/axes.h"

#include "scene/figure/ticks.h"

// In ems.
static const double tick_length = 0.35, tick_gap = 0.65, name_gap = 0.5;

// The cosine of 10 degrees.
static const double end_on = 0.985;

static vec3 with(vec3 point, size_t axis, double value) {
    point.at[axis] = value;
    return point;
}

static double wall_place(const layout *layout, size_t axis, size_t side) {
    return (side ? layout->shot->box.upper : layout->shot->box.lower).at[axis];
}

// Positive if the eye sees the wall's inner side, and 0 if it sees the wall edge on.
static double wall_facing(const layout *layout, size_t axis, size_t side) {
    const vec3 middle = with(box_middle(&layout->shot->box), axis, wall_place(layout, axis, side));
    const double along = projection_sight(&layout->eye, middle).at[axis];
    return fabs(along) < 1e-6 ? 0 : side ? along : -along;
}

static bool is_back_wall(const layout *layout, size_t axis, size_t side) {
    return wall_facing(layout, axis, side) >= 0;
}

static bool is_end_on(const layout *layout, size_t axis) {
    return fabs(layout->eye.axes.forward.at[axis]) > end_on;
}

bool view_is_flat(const layout *layout) {
    return is_end_on(layout, 0) || is_end_on(layout, 1) || is_end_on(layout, 2);
}

static ticks axis_ticks(const layout *layout, size_t axis) {
    return ticks_between(wall_place(layout, axis, 0), wall_place(layout, axis, 1));
}

const char *axis_name(const layout *layout, size_t axis) {
    static const char *const names[] = {"x", "y", "z"};
    const char *given = layout->shot->look.captions.axis_names[axis];
    const char *name = given ? given : model_axis_name(layout->model, axis);
    return name ? name : names[axis];
}

void label_make_number(const layout *layout, label *label, const char *number) {
    const char *exponent = strchr(number, 'e');
    char markup[NUMBER_TEXT_SIZE + 16];
    if (exponent)
        c_snprintf(markup, sizeof markup, "%.*s×10^{%s}", (int)(exponent - number), number, exponent + 1);
    label_make(layout, label, exponent ? markup : number, layout->em);
}

// ---- Edges ----

// One of the box's twelve. It runs along `axis`, where two walls meet.
typedef struct edge {
    size_t axis;
    vec3 middle;
    size_t back_walls; // 1 on the outline, and 2 behind the objects
    size_t open_axis;  // on the outline: that of the wall in front,
    double open_way;   // and the sign of that wall's outward direction
} edge;

static edge edge_at(const layout *layout, size_t axis, size_t index) {
    edge found = {.axis = axis, .middle = box_middle(&layout->shot->box)};
    for (size_t k = 0; k < 2; k++) {
        const size_t other = (axis + 1 + k) % 3;
        const size_t side = index >> k & 1;
        found.middle.at[other] = wall_place(layout, other, side);
        if (is_back_wall(layout, other, side)) {
            found.back_walls++;
        } else {
            found.open_axis = other;
            found.open_way = side ? 1 : -1;
        }
    }
    return found;
}

static void draw_along(layout *layout, const pen *pen, vec3 through, size_t axis) {
    layout_segment(layout, pen, with(through, axis, wall_place(layout, axis, 0)),
                   with(through, axis, wall_place(layout, axis, 1)));
}

// The lines at one axis's ticks, across the walls that it runs along.
static void draw_grid(layout *layout, size_t axis) {
    const ticks marks = axis_ticks(layout, axis);
    for (size_t wall = 0; wall < 4; wall++) {
        const size_t across = (axis + 1 + wall / 2) % 3;
        const vec3 on_wall = with(layout->shot->box.lower, across, wall_place(layout, across, wall % 2));
        for (size_t k = 0; k < marks.count && wall_facing(layout, across, wall % 2) > 0; k++)
            draw_along(layout, &layout->grid, with(on_wall, axis, marks.values[k]), 3 - axis - across);
    }
}

void walls_lay_out(layout *layout) {
    for (size_t axis = 0; axis < 3; axis++) {
        if (!is_end_on(layout, axis))
            draw_grid(layout, axis);
        for (size_t k = 0; k < 4; k++) {
            const edge each = edge_at(layout, axis, k);
            if (each.back_walls > 0)
                draw_along(layout, &layout->edge, each.middle, axis);
        }
    }
}

rect box_outline(const layout *layout) {
    rect outline = rect_at(rect_middle(layout->page));
    for (size_t k = 0; k < 8; k++) {
        const vec3 corner = vec3_of(wall_place(layout, 0, k & 1), wall_place(layout, 1, k >> 1 & 1),
                                    wall_place(layout, 2, k >> 2));
        spot at;
        if (layout_find(layout, corner, &at))
            outline = rect_joined(outline, rect_at(at));
    }
    return outline;
}

// ---- The edge that carries an axis ----

typedef struct scale {
    edge edge;
    spot middle;
    spot outward; // at right angles to the edge in the picture, and away from the box
    spot lean;    // of its ticks
} scale;

// Where in the picture a step along an axis goes.
static spot heading(const layout *layout, const scale *scale, size_t axis, double way) {
    const vec3 from = scale->edge.middle;
    spot to;
    const bool is_seen = layout_find(
        layout, with(from, axis, from.at[axis] + way * 1e-3 / layout->eye.to_radii.at[axis]), &to);
    return is_seen ? spot_direction(scale->middle, to) : (spot){0, 0};
}

// Ticks on the floor continue its grid lines, unless those run too near the edge's own direction.
static bool scale_on(const layout *layout, const edge *edge, scale *made) {
    made->edge = *edge;
    spot centre;
    if (edge->back_walls != 1 || !layout_find(layout, edge->middle, &made->middle) ||
        !layout_find(layout, box_middle(&layout->shot->box), &centre))
        return false;
    const spot along = heading(layout, made, edge->axis, 1);
    const spot across = {along.y, -along.x};
    const double away = spot_dot(across, spot_direction(centre, made->middle));
    const double way = (fabs(away) > 1e-6 ? away : across.y - across.x) < 0 ? -1 : 1;
    made->outward = (spot){way * across.x, way * across.y};
    const spot lean = heading(layout, made, edge->open_axis, edge->open_way);
    const bool leans =
        edge->axis != layout->shot->up_axis && !view_is_flat(layout) && spot_dot(lean, made->outward) > 0.6;
    made->lean = leans ? lean : made->outward;
    return spot_dot(along, along) > 0;
}

// The floor's edges come first for a level axis, and then those at the bottom and the left.
static double merit(const layout *layout, const scale *scale) {
    const size_t up = layout->shot->up_axis;
    const bool is_on_floor = scale->edge.axis != up && scale->edge.middle.at[up] == wall_place(layout, up, 0);
    const bool is_upright = scale->edge.axis == up || fabs(scale->outward.y) < 0.02 || view_is_flat(layout);
    return 4 * (is_on_floor && !view_is_flat(layout)) + scale->outward.y -
           (is_upright ? 1 : 0.01) * scale->outward.x;
}

static bool choose_scale(const layout *layout, size_t axis, scale *best) {
    bool is_found = false;
    for (size_t k = 0; k < 4 && !is_end_on(layout, axis); k++) {
        const edge each = edge_at(layout, axis, k);
        scale offered;
        if (scale_on(layout, &each, &offered) &&
            (!is_found || merit(layout, &offered) > merit(layout, best))) {
            *best = offered;
            is_found = true;
        }
    }
    return is_found;
}

// ---- Writing along it ----

typedef struct tick {
    bool is_seen;
    spot foot, middle; // on the edge, and of the label
    label label;
} tick;

static void place_tick(const layout *layout, const scale *scale, double value, const char *number,
                       tick *placed) {
    placed->is_seen = layout_find(layout, with(scale->edge.middle, scale->edge.axis, value), &placed->foot);
    label_make_number(layout, &placed->label, number);
    const double clearance = tick_gap * layout->em + label_reach(&placed->label, scale->outward);
    placed->middle = spot_moved(placed->foot, scale->lean, clearance / spot_dot(scale->lean, scale->outward));
}

static bool stride_has_room(const layout *layout, const tick *placed, size_t count, size_t first,
                            size_t stride) {
    for (size_t k = first; k + stride < count; k += stride) {
        const tick *next = &placed[k + stride];
        if (placed[k].is_seen && next->is_seen &&
            layout_is_too_close(layout, label_area(&placed[k].label, placed[k].middle),
                                label_area(&next->label, next->middle)))
            return false;
    }
    return true;
}

// Two numbers side by side at a corner, as in "1 -1", do not show which axis is whose.
static bool meets_other_axis(const layout *layout, const tick *tick, size_t earlier_labels) {
    const rect around = rect_grown(label_area(&tick->label, tick->middle), 2.5 * layout->em, 0);
    for (size_t k = 0; k < earlier_labels; k++)
        if (rects_overlap(around, layout->taken[k]))
            return true;
    return false;
}

// Crowded labels are thinned evenly, keeping zero. Returns how far from the edge they reach.
static double write_ticks(layout *layout, const scale *scale) {
    const ticks marks = axis_ticks(layout, scale->edge.axis);
    tick placed[MAX_TICKS];
    size_t zero = 0;
    for (size_t k = 0; k < marks.count; k++) {
        place_tick(layout, scale, marks.values[k], marks.labels[k], &placed[k]);
        zero = marks.values[k] == 0 ? k : zero;
    }
    size_t stride = 1;
    while (!stride_has_room(layout, placed, marks.count, zero % stride, stride))
        stride++;
    const size_t earlier = layout->taken_count;
    double reach = tick_length * layout->em;
    for (size_t k = 0; k < marks.count; k++) {
        const tick *each = &placed[k];
        if (!each->is_seen)
            continue;
        layout_line(layout, &layout->ink, each->foot,
                    spot_moved(each->foot, scale->lean, tick_length * layout->em));
        if (k % stride == zero % stride && !meets_other_axis(layout, each, earlier) &&
            layout_try(layout, &each->label, each->middle))
            reach = fmax(reach, tick_gap * layout->em + 2 * label_reach(&each->label, scale->outward));
    }
    return reach;
}

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

// Beside a slanting edge, a long name has its nearer end at the edge's middle.
static spot name_middle(const scale *scale, const label *name, double distance) {
    const rect half = label_area(name, (spot){0, 0});
    const spot shift = {clamp(1.5 * scale->outward.x, -1, 1) * fmax(half.right - name->size, 0), 0};
    const spot start = {scale->middle.x + shift.x, scale->middle.y};
    return spot_moved(start, scale->outward,
                      distance + label_reach(name, scale->outward) - spot_dot(shift, scale->outward));
}

static void write_name(layout *layout, const scale *scale, double reach) {
    const rect page = layout->page;
    label name;
    label_make(layout, &name, axis_name(layout, scale->edge.axis), round(1.1 * layout->em));
    name.is_turned = fabs(scale->outward.x) > 0.94 && name.width > 2.5 * layout->em;
    const double share = fabs(scale->outward.x * scale->outward.y) > 0.15 ? 0.4 : 0.8;
    label_squeeze(layout, &name, share * (name.is_turned ? page.bottom - page.top : page.right - page.left),
                  round(0.85 * layout->em));
    for (int tries = 0; tries < 8; tries++) {
        const spot middle = name_middle(scale, &name, reach + (name_gap + 0.25 * tries) * layout->em);
        const rect range = rect_grown(layout->room, -label_reach(&name, (spot){1, 0}) - 0.01,
                                      -label_reach(&name, (spot){0, 1}) - 0.01);
        const spot inside = {clamp(middle.x, range.left, range.right),
                             clamp(middle.y, range.top, range.bottom)};
        // It may slide in a little from the picture's edge, but an axis that is out of view has no name.
        if (hypot(inside.x - middle.x, inside.y - middle.y) < layout->em + name.width / 4 &&
            layout_try(layout, &name, inside))
            return;
    }
}

// A flat chart's frame lies over the objects, which reach right up to it.
static void draw_frame(layout *layout, size_t axis) {
    for (size_t k = 0; k < 4 && !is_end_on(layout, axis); k++) {
        const edge each = edge_at(layout, axis, k);
        if (each.back_walls == 1)
            draw_along(layout, &layout->ink, each.middle, axis);
    }
}

void axes_lay_out(layout *layout) {
    scale scales[3];
    bool is_shown[3];
    double reach[3];
    for (size_t axis = 0; axis < 3; axis++) {
        is_shown[axis] = choose_scale(layout, axis, &scales[axis]);
        if (view_is_flat(layout))
            draw_frame(layout, axis);
        else if (is_shown[axis])
            draw_along(layout, &layout->ink, scales[axis].edge.middle, axis);
        reach[axis] = is_shown[axis] ? write_ticks(layout, &scales[axis]) : 0;
    }
    for (size_t axis = 0; axis < 3; axis++)
        if (is_shown[axis])
            write_name(layout, &scales[axis], reach[axis]);
}
