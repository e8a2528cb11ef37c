#include "scene/figure/captions.h"

#include "scene/marks/shape.h"

enum { MOST_TITLE_LINES = 3, RINGS = 4 };

// Ends the line at the last space that keeps it within `width`, if there is one. Returns its length.
static size_t break_line(const layout *layout, label *line, double width) {
    const size_t whole = line->words.length;
    for (size_t end = whole; line->width > width && end-- > 1;) {
        if (line->words.bytes[end] == ' ') {
            line->words.length = end;
            label_measure(layout, line);
        }
    }
    return line->words.length;
}

static void write_on_paper(layout *layout, const label *label, spot middle) {
    const rect area = label_area(label, middle);
    layout_patch(layout, layout->paper, rect_grown(area, 0.2 * label->size, 0.05 * label->size));
    layout_write(layout, label, middle);
    layout_take(layout, area);
}

void title_lay_out(layout *layout) {
    const char *title = layout->shot->look.captions.title;
    if (!title)
        return;
    rect *room = &layout->room;
    const double width = room->right - room->left;
    label rest;
    label_make(layout, &rest, title, round(1.35 * layout->em));
    if (rest.width > width) {
        rest.size = fmax(floor(rest.size * width / rest.width), layout->em);
        label_measure(layout, &rest);
    }
    const double step = 1.3 * rest.size;
    const int lines = (int)fmin(MOST_TITLE_LINES, floor(0.4 * (room->bottom - room->top) / step));
    for (int k = 0; k < lines && rest.words.length > 0; k++) {
        label line = rest;
        const size_t used = k + 1 < lines ? break_line(layout, &line, width) : rest.words.length;
        label_squeeze(layout, &line, width, round(0.8 * layout->em));
        write_on_paper(layout, &line, (spot){rect_middle(*room).x, room->top + step / 2});
        room->top += step;
        phrase_drop_start(&rest.words, MIN(used + 1, rest.words.length));
        label_measure(layout, &rest);
    }
    room->top += 0.4 * layout->em;
}

// A label that had to go further out is tied to its point by a line.
static void write_beside(layout *layout, const label *label, spot point, double radius) {
    static const spot sides[] = {{0.8, -0.6}, {-0.8, -0.6}, {0.8, 0.6}, {-0.8, 0.6},
                                 {1, 0},      {-1, 0},      {0, -1},    {0, 1}};
    const rect half = label_area(label, (spot){0, 0});
    for (size_t k = 0; k < RINGS * COUNT_OF(sides); k++) {
        const size_t ring = k / COUNT_OF(sides);
        const spot side = sides[k % COUNT_OF(sides)];
        const spot tip = spot_moved(point, side, radius + (0.3 + 1.3 * (double)ring) * layout->em);
        const spot middle = {tip.x + round(side.x) * half.right, tip.y + round(side.y) * half.bottom};
        if (!layout_is_free(layout, label_area(label, middle)))
            continue;
        if (ring > 0)
            layout_line(layout, &layout->edge, spot_moved(point, side, radius), tip);
        write_on_paper(layout, label, middle);
        return;
    }
}

void point_labels_lay_out(layout *layout) {
    const shot *shot = layout->shot;
    layout->room = layout->page;
    FOR_EACH_SHAPE (shape, layout->model) {
        vec3 place;
        spot point;
        if (!shape->object.label || !shape_label_place(shape, shot->time, &place) ||
            !layout_find(layout, place, &point) ||
            !rect_holds((rect){0, 0, shot->look.size.width, shot->look.size.height}, rect_at(point)))
            continue;
        label label;
        label_make(layout, &label, shape->object.label, round(1.1 * layout->em));
        label_squeeze(layout, &label, 0.45 * (layout->page.right - layout->page.left),
                      round(0.85 * layout->em));
        write_beside(layout, &label, point,
                     shape_has_marks(shape) ? shape_width(shape, &shot->look.size) / 2 : 0);
    }
}
