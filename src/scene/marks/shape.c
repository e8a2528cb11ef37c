#include "scene/marks/shape.h"

// The defaults are for a picture whose shorter side is this long, and grow with a larger one.
enum { USUAL_SIDE = 720 };

double shape_width(const shape *shape, const picture_size *size) {
    const marks *marks = &shape->marks;
    if (shape->object.width > 0)
        return shape->object.width;
    const double crowded_ball = fmax(14 / pow((double)marks->count, 0.17), 2);
    const double usual = marks->kind == MARKS_POINTS                       ? crowded_ball
                         : marks->count > 1 && marks->kind == MARKS_ARROWS ? 3
                                                                           : 4.5;
    return usual * fmax((double)MIN(size->width, size->height) / USUAL_SIDE, 0.7);
}

// The end of the last mark that shows.
static bool find_end(const shape *shape, double time, vec3 *place) {
    marks_set_time(&shape->marks, time);
    for (size_t k = shape->marks.count; k-- > 0;) {
        mark last = marks_at(&shape->marks, k);
        if (mark_cut(&last, &shape->cut)) {
            *place = last.to;
            return true;
        }
    }
    return false;
}

bool shape_label_place(const shape *shape, double time, vec3 *place) {
    const surface *surface = &shape->surface;
    if (shape->marks.kind != MARKS_NONE && !shape->marks.is_field)
        return find_end(shape, time, place);
    const box *own = &shape->extent->box;
    *place = vec3_hole();
    if ((surface->part_count > 0 || surface->data) && !shape_is_implicit(shape) && !shape->marks.is_field) {
        const surface_moment moment = surface_at(surface, time);
        const double u = (surface->range[0][0] + surface->range[0][1]) / 2;
        surface_evaluate_row(&moment, &u, (surface->range[1][0] + surface->range[1][1]) / 2, 1, place->at);
    }
    if (isnan(place->x) || !box_holds(&shape->cut, *place)) {
        *place = box_middle(own);
        place->z = fmin(own->upper.z, shape->cut.upper.z);
    }
    return shape->extent->is_found && box_holds(&shape->cut, *place);
}
