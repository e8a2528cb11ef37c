#include "scene/figure/compose.h"

#include "core/utf8.h"
#include "scene/figure/axes.h"
#include "scene/figure/captions.h"
#include "scene/figure/legend.h"

enum { ORBIT_STOPS = 12, MOST_MOVES = 6 };

// As shares of the distance that frames the objects. In a tiny picture they matter more than their labels.
static const double nearest = 0.7, farthest = 1.8;

// The title and the legend take their room first.
static void reserve_margins(layout *layout) {
    title_lay_out(layout);
    layout->room.right -= legend_width(layout);
}

wg_status figure_lay_out(figure *figure, const model *model, const shot *shot, const text_ruler *ruler,
                         wg_error *error) {
    figure->items.count = figure->letters.count = figure->behind = 0;
    figure->items.failed = figure->letters.failed = false;
    layout layout;
    layout_start(&layout, figure, model, shot, ruler);
    if (shot->look.axes)
        walls_lay_out(&layout);
    figure->behind = figure->items.count;
    reserve_margins(&layout);
    if (shot->look.axes)
        axes_lay_out(&layout);
    legend_lay_out(&layout);
    point_labels_lay_out(&layout);
    return figure->items.failed || figure->letters.failed ? fail_memory(error) : WG_OK;
}

// ---- Framing ----

// The camera must not depend on the font. Digits are 0.64 em wide in a wide one, and most letters less.
static double guess_width(void *user, const char *utf8, size_t length) {
    (void)user;
    double width = 0;
    for (size_t k = 0; k < length; k++)
        width += utf8_continues(utf8[k]) ? 0 : strchr(" .,()iljt", utf8[k]) ? 0.38 : 0.66;
    return width;
}

static const text_ruler guess = {guess_width, NULL};

// The box's reach to one side, as a share of what it may have. The labels around it keep their size.
static double excess(double middle, double box, double labels, double room) {
    return fabs(box - middle) / fmax(fabs(room - middle) - fabs(labels - box), 1);
}

static double crowding(const model *model, const shot *shot, rect room) {
    layout trial;
    layout_start(&trial, NULL, model, shot, &guess);
    const rect picture = trial.room;
    trial.room = rect_grown(picture, 1e6, 1e6);
    rect box = box_outline(&trial);
    if (shot->look.axes)
        axes_lay_out(&trial);
    else
        box = rect_shared(box, picture); // the objects were framed, and not their box
    rect all = box;
    for (size_t k = 0; k < trial.taken_count; k++)
        all = rect_joined(all, trial.taken[k]);
    const spot middle = rect_middle(picture);
    return fmax(fmax(excess(middle.x, box.left, all.left, room.left),
                     excess(middle.x, box.right, all.right, room.right)),
                fmax(excess(middle.y, box.top, all.top, room.top),
                     excess(middle.y, box.bottom, all.bottom, room.bottom)));
}

static void move_eye(shot *shot, double degrees, double factor) {
    camera *camera = &shot->camera;
    const vec3 away = vec3_mul(vec3_sub(camera->eye, camera->target), shot->box.scale);
    const vec3 turned = vec3_rotate(away, shot_direction(shot, 0, 1, 0), degrees * (M_PI / 180));
    camera->eye = vec3_add(camera->target, vec3_div(vec3_scale(turned, factor), shot->box.scale));
}

// One distance serves the whole of an orbit.
static double worst_crowding(const model *model, const shot_desc *desc, const shot *shot, rect room) {
    double worst = 0;
    for (int k = 0; k < (desc->camera.orbit != 0 ? ORBIT_STOPS : 1); k++) {
        struct shot turned = *shot;
        move_eye(&turned, 360.0 * k / ORBIT_STOPS - desc->turn, 1);
        worst = fmax(worst, crowding(model, &turned, room));
    }
    return worst;
}

// A plot also closes in, since its box need not fit from any other side.
wg_status figure_compose_shot(const model *model, const shot_desc *desc, shot *shot, wg_error *error) {
    TRY(shot_compose(model, desc, shot, error));
    if (!shot->is_framed || desc->camera.target.given || !look_has_writing(&shot->look))
        return WG_OK;
    layout margins;
    layout_start(&margins, NULL, model, shot, &guess);
    reserve_margins(&margins);
    const bool may_close_in = shot->look.axes && model->shapes->is_plotted && shot->largest_cube == 0 &&
                              vec3_largest(box_size(&shot->box)) > 0;
    double distance = 1;
    for (int k = 0; k < (shot->look.axes ? MOST_MOVES : 1); k++) {
        const double worst = worst_crowding(model, desc, shot, margins.room);
        const double wanted = fmin(fmax(distance * worst / 0.992, may_close_in ? nearest : 1), farthest);
        if (wanted == distance || (worst > 0.984 && worst <= 1))
            break;
        move_eye(shot, 0, wanted / distance);
        distance = wanted;
    }
    return WG_OK;
}
