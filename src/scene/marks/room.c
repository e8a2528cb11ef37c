#include "scene/marks/room.h"

// A lone point or arrow is too small to say where a field is wanted.
static bool gives_room(const shape *shape) {
    const marks *marks = &shape->marks;
    return shape->extent && shape->extent->is_found && marks->kind != MARKS_ARROWS &&
           (marks->kind != MARKS_POINTS || marks->count > 1);
}

// All zeros if there are no such objects.
static void enclose_others(const model *model, box *others) {
    size_t found = 0;
    FOR_EACH_SHAPE (shape, model) {
        if (!gives_room(shape))
            continue;
        if (found++ == 0)
            *others = shape->extent->box;
        box_include_box(others, &shape->extent->box);
    }
}

// Each side is the first there is of: the object's own range, the walls, the other objects, and the default.
static box room_of(const model *model, const shape *shape) {
    box room = {0};
    enclose_others(model, &room);
    const bool has_depth = formula_uses_input(shape->surface.parts[0].formula, 2);
    const double longest = vec3_largest(box_size(&room));
    for (size_t axis = 0; axis < 2U + has_depth; axis++) {
        const double *usual = shape->surface.range[axis % 2];
        if (box_size(&room).at[axis] > 0)
            continue;
        const double flat = room.lower.at[axis];
        room.lower.at[axis] = longest > 0 ? flat - longest / 2 : usual[0];
        room.upper.at[axis] = longest > 0 ? flat + longest / 2 : usual[1];
    }
    box_set_walls(&room, model->walls);
    box_set_walls(&room, (optional_range[3]){shape->object.ranges[0], shape->object.ranges[1]});
    // From straight above, surfaces would hide a field on the floor.
    if (!has_depth && model->is_seen_from_top)
        room.lower.z = room.upper.z;
    return room;
}

void model_place_fields(model *model) {
    FOR_EACH_SHAPE (shape, model) {
        if (marks_fill_box(&shape->marks)) {
            const box room = room_of(model, shape);
            marks_place(&shape->marks, &room);
        }
    }
}
