// What each of the panel's text boxes shows of a scene, and what typing in it does to one.
#pragma once

#include "scene/model.h"

typedef enum box_kind {
    BOX_NONE,
    BOX_NEW_OBJECT,
    BOX_SOURCE, // of object `index`
    BOX_OPTION, // of the scene, or of object `index`
    BOX_RANGE,  // likewise; `part` is its end, 0 or 1
    BOX_SLIDER, // parameter `index`; `part` is a slider_part
    BOX_PATH    // a file's name in a dialog, which is no part of the scene
} box_kind;

typedef struct box_id {
    box_kind kind;
    const option *option;
    size_t index, part;
} box_id;

static inline bool box_equal(box_id a, box_id b) {
    return a.kind == b.kind && a.option == b.option && a.index == b.index && a.part == b.part;
}

// Formulas take several lines, and are tried while they are typed. Other boxes wait until they are left.
bool box_holds_formula(box_id id);

// Adds the box's text. False if nobody chose it: it is then what the framed model uses, or empty.
bool box_read(box_id id, const scene *scene, const model *model, text *out);

// An empty box gives the choice back to Wavegrid.
wg_status box_write(box_id id, const char *typed, scene *scene, const model *model, wg_error *error);

// Whether the object's first or second variable has a range besides those of the box.
bool shape_has_own_range(const shape *shape, size_t variable);
