#include "scene/figure/legend.h"

#include "core/names.h"
#include "os/path.h"
#include "scene/figure/axes.h"
#include "scene/figure/ticks.h"

#include <ctype.h>

enum { MOST_BARS = 3, MOST_BANDS = 256 };

// In ems.
static const double column_gap = 1.2, swatch_width = 1.3, swatch_gap = 0.5, row_step = 1.45, least_bar = 6;

// ---- What it shows ----

static bool shows_phase(const shape *shape) {
    return object_shows_phase(&shape->object);
}

static bool has_bar(const shape *shape) {
    return shape->coloring.map || shows_phase(shape);
}

// At a place from 0 to 1 on the shape's bar. Colours that follow no scale are shown as grey.
static vec3 color_at(const shape *shape, double place) {
    const double phase = M_PI * (2 * place - 1);
    if (shape->coloring.map)
        return color_map_sample(shape->coloring.map, place);
    if (shows_phase(shape))
        return vec3_scale(
            vec3_of(1 + cos(phase), 1 + cos(phase - 2 * M_PI / 3), 1 + cos(phase + 2 * M_PI / 3)), 0.5);
    return shape->coloring.kind == COLOR_UNIFORM ? color_unpack(shape->coloring.rgb) : vec3_of(0.6, 0.6, 0.6);
}

// A labelled point explains itself, and so does an object that is alone, unless the legend was asked for.
static bool has_key(const layout *layout, const shape *shape) {
    const bool is_asked_for = layout->shot->look.captions.legend == TOGGLE_ON;
    return layout->model->count > 1 ? !shape->object.label : is_asked_for && !has_bar(shape);
}

// A saved scene calls an object without a name "object N", which says less than its formula.
static const char *key_text(const shape *shape) {
    const object *object = &shape->object;
    const char *source = object->formula ? object->formula
                         : object->data  ? path_name(object->data)
                                         : object->function;
    const bool is_numbered =
        strncmp(shape->name, "object ", 7) == 0 && isdigit((unsigned char)shape->name[7]);
    return is_numbered && source ? source : shape->name;
}

static const char *bar_name(const layout *layout, const shape *shape) {
    if (shows_phase(shape))
        return "arg w";
    const char *name = shape_value_name(layout->model, shape);
    const bool is_axis = name[0] >= 'x' && name[0] <= 'z' && name[1] == '\0';
    return is_axis ? axis_name(layout, (size_t)(name[0] - 'x')) : name;
}

static bool is_same_bar(const layout *layout, const shape *a, const shape *b) {
    return a->coloring.map == b->coloring.map && strcmp(bar_name(layout, a), bar_name(layout, b)) == 0 &&
           (shows_phase(a) ||
            (a->value_range[0] == b->value_range[0] && a->value_range[1] == b->value_range[1]));
}

typedef struct bar {
    const shape *shape;
    double ends[2]; // at the bottom and the top
    ticks marks;
} bar;

static bar bar_of(const shape *shape) {
    if (shows_phase(shape))
        return (bar){shape, {-2, 2}, {5, {-2, -1, 0, 1, 2}, {"-π", "-π/2", "0", "π/2", "π"}}};
    const double *ends = shape->value_range;
    return (bar){shape, {ends[0], ends[1]}, ticks_between(fmin(ends[0], ends[1]), fmax(ends[0], ends[1]))};
}

typedef struct legend {
    size_t key_count, bar_count;
    bar bars[MOST_BARS];
    double width; // without the gap
} legend;

static void make_key_label(const layout *layout, const shape *shape, label *made) {
    label_make(layout, made, key_text(shape), layout->em);
    label_squeeze(layout, made, 0.18 * (layout->page.right - layout->page.left), layout->em);
}

// A short name stands over its bar, and a long one beside it.
static void make_bar_label(const layout *layout, const bar *bar, label *made) {
    label_make(layout, made, bar_name(layout, bar->shape), round(1.1 * layout->em));
    made->is_turned = made->width > 4 * layout->em;
}

static double numbers_width(const layout *layout, const bar *bar) {
    double widest = 0;
    for (size_t k = 0; k < bar->marks.count; k++) {
        label number;
        label_make_number(layout, &number, bar->marks.labels[k]);
        widest = fmax(widest, number.width);
    }
    return (swatch_width + swatch_gap) * layout->em + widest;
}

static void offer_bar(const layout *layout, legend *legend, const shape *shape) {
    bool is_new = has_bar(shape) && legend->bar_count < MOST_BARS;
    for (size_t k = 0; k < legend->bar_count && is_new; k++)
        is_new = !is_same_bar(layout, legend->bars[k].shape, shape);
    if (!is_new)
        return;
    const bar *added = &legend->bars[legend->bar_count];
    legend->bars[legend->bar_count++] = bar_of(shape);
    label name;
    make_bar_label(layout, added, &name);
    const double numbers = numbers_width(layout, added);
    legend->width =
        fmax(legend->width, name.is_turned ? numbers + 1.8 * name.size : fmax(numbers, name.width));
}

// A picture that is too small for it has none.
static legend plan_legend(const layout *layout) {
    legend planned = {0};
    if (!look_has_legend(&layout->shot->look))
        return planned;
    FOR_EACH_SHAPE (shape, layout->model) {
        offer_bar(layout, &planned, shape);
        if (!has_key(layout, shape))
            continue;
        label name;
        make_key_label(layout, shape, &name);
        planned.width = fmax(planned.width, (swatch_width + swatch_gap) * layout->em + name.width);
        planned.key_count++;
    }
    const bool fits = planned.width < 0.35 * (layout->page.right - layout->page.left) &&
                      layout->room.bottom - layout->room.top > least_bar * layout->em;
    return fits ? planned : (legend){0};
}

double legend_width(const layout *layout) {
    const double width = plan_legend(layout).width;
    return width > 0 ? width + column_gap * layout->em : 0;
}

// ---- Drawing ----

static void write_from(layout *layout, const label *label, double left, double y) {
    layout_write(layout, label, (spot){left + label->width / 2, y});
}

// Upward if the area is taller than wide, and otherwise to the right.
static void paint_scale(layout *layout, const shape *shape, rect area, double alpha) {
    const double width = area.right - area.left;
    const double height = area.bottom - area.top;
    const double count = has_bar(shape) ? fmin(floor(fmax(width, height)), MOST_BANDS) : 1;
    for (int k = 0; k < count; k++) {
        const double from = k / count;
        const double to = (k + 1) / count;
        const rect band =
            height > width
                ? (rect){area.left, area.bottom - to * height, area.right, area.bottom - from * height}
                : (rect){area.left + from * width, area.top, area.left + to * width, area.bottom};
        layout_patch(layout, pack_color(color_at(shape, (from + to) / 2), alpha), band);
    }
}

// The swatch of a curve or an arrow is a line, and that of a point a dot.
static void draw_key(layout *layout, const shape *shape, double left, double y) {
    const double em = layout->em;
    const spot middle = {left + swatch_width * em / 2, y};
    const bool is_thin = shape->marks.kind != MARKS_NONE;
    const double alpha = fmax(shape->object.opacity, 0.3);
    if (shape->marks.kind == MARKS_POINTS)
        layout_line(layout, &(pen){pack_color(color_at(shape, 0.5), alpha), 0.7 * em}, middle, middle);
    else
        paint_scale(layout, shape,
                    rect_grown(rect_at(middle), swatch_width * em / 2, (is_thin ? 0.13 : 0.42) * em), alpha);
    label name;
    make_key_label(layout, shape, &name);
    write_from(layout, &name, left + (swatch_width + swatch_gap) * em, y);
}

// Fills at most `rows` rows, the last of them with the number of objects that have none.
static void draw_keys(layout *layout, const legend *legend, rect area, size_t rows) {
    size_t row = 0;
    FOR_EACH_SHAPE (shape, layout->model) {
        if (!has_key(layout, shape) || row == rows)
            continue;
        const double y = area.top + ((double)row++ + 0.5) * row_step * layout->em;
        if (row < rows || rows == legend->key_count) {
            draw_key(layout, shape, area.left, y);
            continue;
        }
        char words[32];
        c_snprintf(words, sizeof words, "%zu more", legend->key_count - rows + 1);
        label rest;
        label_make(layout, &rest, words, layout->em);
        label_squeeze(layout, &rest, area.right - area.left, layout->em);
        write_from(layout, &rest, area.left, y);
    }
}

static void write_bar_numbers(layout *layout, const bar *bar, rect strip) {
    const double span = bar->ends[1] - bar->ends[0];
    double last = INFINITY;
    for (size_t k = 0; k < bar->marks.count; k++) {
        const double place = span != 0 ? (bar->marks.values[k] - bar->ends[0]) / span : 0.5;
        const double y = strip.bottom - place * (strip.bottom - strip.top);
        layout_line(layout, &layout->ink, (spot){strip.right, y}, (spot){strip.right + 0.25 * layout->em, y});
        if (fabs(y - last) < 1.2 * layout->em)
            continue;
        label number;
        label_make_number(layout, &number, bar->marks.labels[k]);
        write_from(layout, &number, strip.right + swatch_gap * layout->em, y);
        last = y;
    }
}

static void draw_bar(layout *layout, const bar *bar, rect area) {
    label name;
    make_bar_label(layout, bar, &name);
    const rect strip = {round(area.left), area.top + (name.is_turned ? 0 : 1.9 * name.size),
                        round(area.left + swatch_width * layout->em), area.bottom};
    paint_scale(layout, bar->shape, strip, 1);
    const spot corners[] = {{strip.left, strip.top},
                            {strip.right, strip.top},
                            {strip.right, strip.bottom},
                            {strip.left, strip.bottom}};
    for (size_t k = 0; k < 4; k++)
        layout_line(layout, &layout->ink, corners[k], corners[(k + 1) % 4]);
    write_bar_numbers(layout, bar, strip);
    if (name.is_turned) {
        label_squeeze(layout, &name, area.bottom - area.top, round(0.85 * layout->em));
        layout_write(layout, &name,
                     (spot){area.left + numbers_width(layout, bar) + 1.1 * name.size, rect_middle(area).y});
    } else {
        layout_write(
            layout, &name,
            (spot){fmax(rect_middle(strip).x, area.left + name.width / 2), area.top + 0.6 * name.size});
    }
}

// Beside a flat chart it stands close by, and as tall. Otherwise it keeps still while the camera moves.
static rect choose_column(const layout *layout, const legend *legend, double wanted) {
    const double em = layout->em;
    rect column = {layout->page.right - legend->width, layout->room.top + 0.6 * em, 0,
                   layout->room.bottom - 0.6 * em};
    const rect chart =
        rect_shared(box_outline(layout), (rect){0, column.top, layout->room.right, column.bottom});
    const double height = column.bottom - column.top;
    if (layout->shot->look.axes && view_is_flat(layout) &&
        chart.bottom - chart.top >= fmin(wanted, height) * 0.7) {
        double right = chart.right;
        for (size_t k = 0; k < layout->taken_count; k++)
            right = layout->taken[k].bottom > layout->room.top ? fmax(right, layout->taken[k].right) : right;
        column = (rect){fmin(column.left, right + column_gap * em), chart.top, 0, chart.bottom};
    } else {
        column = rect_grown(column, 0, -fmax(height - wanted, 0) / 2);
    }
    column.right = column.left + legend->width;
    return column;
}

void legend_lay_out(layout *layout) {
    const legend legend = plan_legend(layout);
    if (legend.width == 0)
        return;
    const double em = layout->em;
    const double bar_length = (legend.bar_count == 1 ? 0.55 : 0.4) * layout->eye.height;
    rect rest = choose_column(
        layout, &legend, (double)legend.key_count * row_step * em + (double)legend.bar_count * bar_length);
    layout_patch(layout, layout->paper, rect_grown(rest, 0.4 * em, 0.6 * em));
    layout_take(layout, rect_grown(rest, 0, 0.6 * em));

    const double height = rest.bottom - rest.top;
    const double for_bars = fmin((double)legend.bar_count * (least_bar + 2) * em, 0.6 * height);
    const size_t rows = MIN(legend.key_count, (size_t)((height - for_bars) / (row_step * em) + 0.01));
    draw_keys(layout, &legend, rest, rows);
    rest.top += rows > 0 ? ((double)rows * row_step + 1) * em : 0;
    const double gap = 1.5 * em;
    const size_t bars =
        MIN(legend.bar_count, (size_t)fmax((rest.bottom - rest.top + gap) / (least_bar * em), 0));
    for (size_t k = 0; k < bars && k < legend.bar_count; k++) {
        const double step = (rest.bottom - rest.top + gap) / (double)bars;
        const double top = rest.top + (double)k * step;
        draw_bar(layout, &legend.bars[k], (rect){rest.left, top, rest.right, top + step - gap});
    }
}
