#include "render/axes.h"

#include "render/ticks.h"

enum { MAX_LABELS = 3 * MAX_TICKS + 3, LEGEND_LINES = 256 };

typedef struct spot {
    double x, y;
} spot;

typedef struct layout {
    const shot *shot;
    const projection *eye;
    stroke_list *strokes;
    pen ink, edge, grid;
    vec3 far, near; // opposite corners of the box
    ticks ticks[3];
    size_t label_count;
    struct {
        spot at;
        double width;
    } labels[MAX_LABELS];
} layout;

static uint32_t pack_color(vec3 color, double alpha) {
    return (uint32_t)lround(255 * color.x) | (uint32_t)lround(255 * color.y) << 8 |
           (uint32_t)lround(255 * color.z) << 16 | (uint32_t)lround(255 * alpha) << 24;
}

// A transparent picture may go on any page, so it gets a grey that shows on both black and white.
static void choose_pens(layout *layout) {
    const float4 background = shot_background(layout->shot);
    const bool is_light = 0.21F * background.x + 0.72F * background.y + 0.07F * background.z > 0.5F;
    const double grey = background.w == 0 ? 0.5 : is_light ? 0.15 : 0.86;
    const double text_height = fmax(MIN(layout->eye->height, layout->eye->width) / 58.0, 8);
    const vec3 ink = vec3_of(grey, grey, grey);
    layout->ink = (pen){pack_color(ink, 1), fmax(text_height / 9, 1), text_height};
    layout->edge = (pen){pack_color(ink, 0.6), layout->ink.width, text_height};
    layout->grid = (pen){pack_color(ink, 0.2), fmax(text_height / 12, 1), text_height};
}

static spot to_pixels(const projection *eye, vec3 camera) {
    return (spot){camera.x / camera.z + eye->width / 2.0, camera.y / camera.z + eye->height / 2.0};
}

// Cuts a line to the side of a plane where the given values of its ends are positive.
static bool clip(vec3 *a, vec3 *b, double at_a, double at_b) {
    if (at_a < 0 && at_b < 0)
        return false;
    if (at_a < 0 || at_b < 0)
        *(at_a < 0 ? a : b) = vec3_add(*a, vec3_scale(vec3_sub(*b, *a), at_a / (at_a - at_b)));
    return true;
}

static void add_line(const layout *layout, const pen *pen, vec3 from, vec3 to) {
    const projection *eye = layout->eye;
    vec3 a = project(eye, from);
    vec3 b = project(eye, to);
    const vec3 sides[] = {vec3_of(1, 0, eye->width), vec3_of(-1, 0, eye->width), vec3_of(0, 1, eye->height),
                          vec3_of(0, -1, eye->height)};
    bool visible = clip(&a, &b, a.z - eye->near, b.z - eye->near);
    for (size_t k = 0; k < COUNT_OF(sides); k++)
        visible = visible && clip(&a, &b, vec3_dot(a, sides[k]), vec3_dot(b, sides[k]));
    if (visible)
        strokes_add_line(layout->strokes, pen, to_pixels(eye, a).x, to_pixels(eye, a).y, to_pixels(eye, b).x,
                         to_pixels(eye, b).y);
}

static vec3 with(vec3 point, size_t axis, double value) {
    point.at[axis] = value;
    return point;
}

// The lines across both far walls at one value of an axis.
static void add_ring(const layout *layout, const pen *pen, size_t axis, double value) {
    const vec3 corner = with(layout->far, axis, value);
    for (size_t other = 0; other < 3; other++)
        if (other != axis)
            add_line(layout, pen, corner, with(corner, other, layout->near.at[other]));
}

static void add_walls(const layout *layout) {
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t k = 0; k < layout->ticks[axis].count; k++)
            add_ring(layout, &layout->grid, axis, layout->ticks[axis].values[k]);
        add_ring(layout, &layout->edge, axis, layout->near.at[axis]);
        add_line(layout, &layout->edge, layout->far, with(layout->far, axis, layout->near.at[axis]));
    }
}

// Sets text `distance` beyond a spot, unless it would run into an earlier label.
static void add_label(layout *layout, spot from, spot outward, double distance, const char *label) {
    const double width = strokes_text_width(&layout->ink, label);
    const double height = layout->ink.text_height;
    const double reach = distance + (fabs(outward.x) * width + fabs(outward.y) * height) / 2;
    const spot at = {from.x + outward.x * reach, from.y + outward.y * reach};
    for (size_t k = 0; k < layout->label_count; k++)
        if (fabs(layout->labels[k].at.x - at.x) < (layout->labels[k].width + width + height) / 2 &&
            fabs(layout->labels[k].at.y - at.y) < 1.35 * height)
            return;
    layout->labels[layout->label_count].at = at;
    layout->labels[layout->label_count++].width = width;
    strokes_add_text(layout->strokes, &layout->ink, at.x, at.y, label);
}

static bool find_spot(const layout *layout, vec3 point, spot *found) {
    const vec3 camera = project(layout->eye, point);
    if (camera.z < layout->eye->near)
        return false;
    *found = to_pixels(layout->eye, camera);
    return fabs(found->x) < 1e5 && fabs(found->y) < 1e5;
}

// The floor's two near edges carry the horizontal axes, and the wall's edge farthest left the vertical one.
static vec3 labelled_edge(const layout *layout, size_t axis) {
    const size_t up = layout->shot->up_axis;
    if (axis != up)
        return with(layout->near, up, layout->far.at[up]);
    const vec3 one = with(layout->far, 0, layout->near.x);
    const vec3 other = with(layout->far, 3 - up, layout->near.at[3 - up]);
    return project(layout->eye, one).x < project(layout->eye, other).x ? one : other;
}

// At right angles to the edge in the picture, and away from the box.
static bool find_outward(const layout *layout, size_t axis, spot *middle, spot *outward) {
    const vec3 centre = box_middle(&layout->shot->box);
    const vec3 on_edge = with(labelled_edge(layout, axis), axis, centre.at[axis]);
    const double nudge = 1e-3 / layout->eye->to_radii.at[axis];
    spot inside;
    spot along;
    if (!find_spot(layout, on_edge, middle) || !find_spot(layout, centre, &inside) ||
        !find_spot(layout, with(on_edge, axis, centre.at[axis] + nudge), &along))
        return false;
    const spot across = {along.y - middle->y, middle->x - along.x};
    const double length = hypot(across.x, across.y);
    const double way = across.x * (middle->x - inside.x) + across.y * (middle->y - inside.y) < 0 ? -1 : 1;
    if (length < 1e-9)
        return false;
    *outward = (spot){way * across.x / length, way * across.y / length};
    return true;
}

static void add_axis_labels(layout *layout, size_t axis) {
    static const char *const names[] = {"x", "y", "z"};
    const ticks *ticks = &layout->ticks[axis];
    const double size = layout->ink.text_height;
    spot middle;
    spot outward;
    if (!find_outward(layout, axis, &middle, &outward))
        return;
    double widest = 0;
    for (size_t k = 0; k < ticks->count; k++) {
        spot at;
        if (!find_spot(layout, with(labelled_edge(layout, axis), axis, ticks->values[k]), &at))
            continue;
        strokes_add_line(layout->strokes, &layout->ink, at.x, at.y, at.x + 0.45 * size * outward.x,
                         at.y + 0.45 * size * outward.y);
        add_label(layout, at, outward, 0.9 * size, ticks->labels[k]);
        widest = fmax(widest, strokes_text_width(&layout->ink, ticks->labels[k]));
    }
    add_label(layout, middle, outward, 2.1 * size + fabs(outward.x) * widest + fabs(outward.y) * size,
              names[axis]);
}

static void add_legend(const layout *layout, const shape *mapped) {
    const size_t axis = layout->shot->up_axis;
    const double lower = mapped->value_range[0];
    const double span = mapped->value_range[1] - lower;
    const ticks marks = ticks_between(fmin(lower, lower + span), fmax(lower, lower + span));
    const double size = layout->ink.text_height;
    const double right = layout->eye->width - 2.5 * size;
    const double left = right - 1.3 * size;
    const double bottom = 0.75 * layout->eye->height;
    const double length = 0.5 * layout->eye->height;
    for (int k = 0; k <= LEGEND_LINES; k++) {
        const double place = (double)k / LEGEND_LINES;
        const pen pen = {pack_color(color_map_sample(mapped->coloring.map, place), 1),
                         length / LEGEND_LINES + 1, 0};
        strokes_add_line(layout->strokes, &pen, left, bottom - place * length, right,
                         bottom - place * length);
    }
    for (size_t k = 0; k < marks.count; k++) {
        const double y = bottom - length * (span != 0 ? (marks.values[k] - lower) / span : 0.5);
        const double width = strokes_text_width(&layout->ink, marks.labels[k]);
        strokes_add_line(layout->strokes, &layout->ink, left - 0.55 * size, y, left - 0.15 * size, y);
        strokes_add_text(layout->strokes, &layout->ink, left - size - width / 2, y, marks.labels[k]);
    }
    strokes_add_text(layout->strokes, &layout->ink, (left + right) / 2, bottom - length - 1.5 * size,
                     axis == 1 ? "y" : "z");
}

void axes_lay_out(const shot *shot, const projection *eye, const shape *mapped, stroke_list *strokes) {
    layout layout = {.shot = shot, .eye = eye, .strokes = strokes};
    choose_pens(&layout);
    const box *box = &shot->box;
    for (size_t axis = 0; axis < 3; axis++) {
        const bool eye_is_above = eye->eye.at[axis] >= box_middle(box).at[axis];
        layout.far.at[axis] = eye_is_above ? box->lower.at[axis] : box->upper.at[axis];
        layout.near.at[axis] = eye_is_above ? box->upper.at[axis] : box->lower.at[axis];
        layout.ticks[axis] = ticks_between(box->lower.at[axis], box->upper.at[axis]);
    }
    add_walls(&layout);
    strokes->behind = strokes->count;
    for (size_t axis = 0; axis < 3; axis++)
        add_axis_labels(&layout, axis);
    if (mapped)
        add_legend(&layout, mapped);
}
