// One picture of a framed model, with every default worked out. A picture is a function of this value and the
// model's shapes.
#pragma once

#include "scene/camera.h"
#include "scene/framing.h"

typedef struct shot {
    box box;
    size_t up_axis;
    double largest_cube;  // edge, in the picture's proportions; 0 if all are sheets
    double smallest_step; // the same for any grid, of cubes or not

    look look;
    camera camera;
    bool is_framed;        // the camera's eye was not given
    bool is_layered;       // some object is see-through
    bool has_marks_on_top; // tubes, balls and arrows are drawn over all sheets, as on a map
    double time;
    double start_time; // of the scene
    bool is_watched;   // a window shows it while it is being made
    double pointer[4];
} shot;

// What varies from one picture of a scene to the next.
typedef struct shot_desc {
    look look;
    viewpoint camera;
    double time;
    double turn; // degrees by which the eye is turned about the vertical through the target
    bool is_watched;
    double pointer[4];      // for simulations: x and y from 0 to 1, and two buttons
    bool has_open_lighting; // the objects decide it, and not the look
} shot_desc;

// The scene's own picture, `seconds` after its start: time has run at its speed, and the camera has orbited.
shot_desc shot_describe(const scene *scene, double seconds);

// Refuses what no model could make right.
wg_status shot_check(const shot_desc *desc, wg_error *error);

wg_status shot_compose(const model *model, const shot_desc *desc, shot *shot, wg_error *error);

// A direction given with y up, for the shot's own vertical.
vec3 shot_direction(const shot *shot, double x, double up, double z);

// Red, green and blue in sRGB, and alpha.
float4 shot_background(const shot *shot);

static inline bool look_has_shadows(const look *look) {
    return look->shadows != TOGGLE_OFF && look->shading.is_lit;
}

static inline bool look_has_legend(const look *look) {
    return look->captions.legend == TOGGLE_DEFAULT ? look->axes : look->captions.legend == TOGGLE_ON;
}

// Whether a picture of no object would still show something.
static inline bool look_has_writing(const look *look) {
    return look->axes || look->captions.title || look_has_legend(look);
}

static inline bool shot_has_shadows(const shot *shot) {
    return look_has_shadows(&shot->look);
}

static inline bool shape_casts_shadow(const shape *shape) {
    return !shape_is_see_through(shape);
}

// A sheet through the points of a curve would have no area, so a curve is a tube.
static inline bool shape_is_sheet(const shape *shape) {
    return shape->object.style == WG_STYLE_SURFACE && shape->marks.kind == MARKS_NONE;
}

// The surface as pictures sample it.
surface shape_drawn_surface(const shape *shape);
