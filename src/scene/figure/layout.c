#include "scene/figure/layout.h"

#include "core/utf8.h"

// In ems. The base line lies so that digits are centred.
static const double half_line = 0.56, base_line = 0.36;

uint32_t pack_color(vec3 color, double alpha) {
    return (uint32_t)lround(255 * color.x) | (uint32_t)lround(255 * color.y) << 8 |
           (uint32_t)lround(255 * color.z) << 16 | (uint32_t)lround(255 * alpha) << 24;
}

// A transparent picture may go on any page, so it gets a grey that shows on both black and white.
static void choose_inks(layout *layout) {
    const float4 background = shot_background(layout->shot);
    const bool is_light = 0.21F * background.x + 0.72F * background.y + 0.07F * background.z > 0.5F;
    const double grey = background.w == 0 ? 0.5 : is_light ? 0.1 : 0.88;
    const vec3 ink = vec3_of(grey, grey, grey);
    layout->ink = (pen){pack_color(ink, 1), fmax(layout->em / 14, 1)};
    layout->edge = (pen){pack_color(ink, 0.45), fmax(layout->em / 17, 1)};
    layout->grid = (pen){pack_color(ink, 0.16), layout->edge.width};
    layout->paper = pack_color(vec3_of(background.x, background.y, background.z), 0.8 * background.w);
}

void layout_start(layout *layout, figure *figure, const model *model, const shot *shot,
                  const text_ruler *ruler) {
    const picture_size *size = &shot->look.size;
    layout->figure = figure;
    layout->model = model;
    layout->shot = shot;
    layout->eye = eye_projection(shot);
    layout->ruler = *ruler;
    const double side = fmin(size->height, 0.8 * size->width);
    layout->em = round(fmax(6 + side / 64, side / 46));
    const double margin = 0.75 * layout->em;
    layout->room = layout->page = rect_grown((rect){0, 0, size->width, size->height}, -margin, -margin);
    layout->taken_count = 0;
    choose_inks(layout);
}

// ---- Lines and patches ----

static void add_item(layout *layout, const figure_item *item) {
    if (layout->figure && item->color >> 24 != 0)
        LIST_ADD(layout->figure->items, *item);
}

static spot to_pixels(const projection *eye, vec3 camera) {
    const double divisor = projection_divisor(eye, camera.z);
    return (spot){camera.x / divisor + eye->width / 2.0, camera.y / divisor + eye->height / 2.0};
}

bool layout_find(const layout *layout, vec3 point, spot *found) {
    vec3 pixel = {0};
    const bool is_in_front = projection_to_pixel(&layout->eye, point, &pixel);
    *found = (spot){pixel.x, pixel.y};
    return is_in_front && fabs(found->x) < 1e5 && fabs(found->y) < 1e5;
}

static double snap(double middle, double width) {
    return round(middle - width / 2) + width / 2;
}

void layout_line(layout *layout, const pen *pen, spot from, spot to) {
    double width = pen->width;
    if (fabs(from.x - to.x) < 0.01 || fabs(from.y - to.y) < 0.01) {
        width = round(width);
        from = (spot){snap(from.x, width), snap(from.y, width)};
        to = fabs(from.x - to.x) < fabs(from.y - to.y) ? (spot){from.x, snap(to.y, width)}
                                                       : (spot){snap(to.x, width), from.y};
    }
    add_item(layout, &(figure_item){FIGURE_LINE, pen->color, from.x, from.y, to.x, to.y, .size = width});
}

void layout_patch(layout *layout, uint32_t color, rect area) {
    add_item(layout, &(figure_item){FIGURE_PATCH, color, round(area.left), round(area.top),
                                    .x1 = round(area.right), .y1 = round(area.bottom)});
}

// Cuts a line to the side of a plane where the given values of its ends are positive.
static bool clip(vec3 *a, vec3 *b, double at_a, double at_b) {
    if (at_a < 0 && at_b < 0)
        return false;
    if (at_a < 0 || at_b < 0)
        *(at_a < 0 ? a : b) = vec3_add(*a, vec3_scale(vec3_sub(*b, *a), at_a / (at_a - at_b)));
    return true;
}

// Positive for a point less than a picture's size from its middle, on one of four sides.
static double inside(const projection *eye, vec3 camera, size_t side) {
    const double reach = projection_divisor(eye, camera.z) * (side < 2 ? eye->width : eye->height);
    return reach + (side % 2 ? -1 : 1) * camera.at[side / 2];
}

void layout_segment(layout *layout, const pen *pen, vec3 from, vec3 to) {
    const projection *eye = &layout->eye;
    vec3 a = project(eye, from);
    vec3 b = project(eye, to);
    bool visible = eye->is_parallel || clip(&a, &b, a.z - eye->near, b.z - eye->near);
    for (size_t side = 0; side < 4; side++)
        visible = visible && clip(&a, &b, inside(eye, a, side), inside(eye, b, side));
    if (visible)
        layout_line(layout, pen, to_pixels(eye, a), to_pixels(eye, b));
}

// ---- Labels ----

static double run_width(const layout *layout, const label *label, size_t from, size_t end) {
    const double ems = layout->ruler.width(layout->ruler.user, label->words.bytes + from, end - from);
    return ems * label->size * label->words.styles[from].size / 100;
}

void label_measure(const layout *layout, label *label) {
    label->width = 0;
    for (size_t from = 0, end = 0; from < label->words.length; from = end) {
        end = phrase_run_end(&label->words, from);
        label->width += run_width(layout, label, from, end);
    }
}

void label_make(const layout *layout, label *label, const char *markup, double size) {
    phrase_read(&label->words, markup);
    label->size = size;
    label->is_turned = false;
    label_measure(layout, label);
}

void label_squeeze(const layout *layout, label *label, double width, double least_size) {
    if (label->width <= width)
        return;
    label->size = fmax(floor(label->size * width / label->width), least_size);
    label_measure(layout, label);
    for (size_t kept = label->words.length; label->width > width && kept > 0;) {
        kept = MIN(kept - 1, (size_t)((double)kept * (fmax(width, 0) + label->size) / label->width));
        kept = utf8_start(label->words.bytes, kept);
        phrase_shorten(&label->words, kept);
        label_measure(layout, label);
    }
}

rect label_area(const label *label, spot middle) {
    const double along = label->width / 2;
    const double across = half_line * label->size;
    return rect_grown(rect_at(middle), label->is_turned ? across : along, label->is_turned ? along : across);
}

double label_reach(const label *label, spot direction) {
    const rect area = label_area(label, (spot){0, 0});
    return fabs(direction.x) * area.right + fabs(direction.y) * area.bottom;
}

bool layout_is_too_close(const layout *layout, rect a, rect b) {
    return rects_overlap(rect_grown(a, 0.9 * layout->em, 0.02 * layout->em), b);
}

bool layout_is_free(const layout *layout, rect area) {
    for (size_t k = 0; k < layout->taken_count; k++)
        if (layout_is_too_close(layout, area, layout->taken[k]))
            return false;
    return rect_holds(layout->room, area) && layout->taken_count < MAX_LABELS;
}

void layout_take(layout *layout, rect area) {
    if (layout->taken_count < MAX_LABELS)
        layout->taken[layout->taken_count++] = area;
}

// Each base line lies between two rows of pixels, which keeps small letters sharp.
void layout_write(layout *layout, const label *label, spot middle) {
    figure *figure = layout->figure;
    const phrase *words = &label->words;
    double along = -label->width / 2;
    for (size_t from = 0, end = 0; figure && from < words->length; from = end) {
        end = phrase_run_end(words, from);
        const double down = label->size * (base_line - words->styles[from].rise / 100.0);
        add_item(layout, &(figure_item){FIGURE_TEXT, layout->ink.color,
                                        label->is_turned ? round(middle.x + down) : middle.x + along,
                                        label->is_turned ? middle.y - along : round(middle.y + down),
                                        .size = label->size * words->styles[from].size / 100,
                                        .is_turned = label->is_turned, .text = figure->letters.count});
        for (size_t k = from; k <= end; k++)
            LIST_ADD(figure->letters, k < end ? words->bytes[k] : '\0');
        along += run_width(layout, label, from, end);
    }
}

bool layout_try(layout *layout, const label *label, spot middle) {
    if (!layout_is_free(layout, label_area(label, middle)))
        return false;
    layout_take(layout, label_area(label, middle));
    layout_write(layout, label, middle);
    return true;
}
