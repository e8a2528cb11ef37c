// A scene as a plain value: all that flags, a scene file or the panel can say. It may be copied freely, since
// its text lives in a pool. options/table.c names each field and gives its default.
#pragma once

#include "core/names.h"
#include "core/vec3.h"
#include "formula/formula.h"
#include "scene/options/lists.h"
#include "scene/options/look.h"
#include "shaders/shared.h"

enum { SCENE_MAX_OPTIONS = 128 };

// Who gave an option its value. A built-in function's own scene never overrides the user.
typedef enum __attribute__((packed)) author { BY_DEFAULT, BY_FUNCTION, BY_USER } author;

// What makes a kernel a simulation. What is left at zero, the kernel's own file may give.
typedef struct sim_options {
    const char *init, *step;
    pair_list buffers, images, fills, aliases;
    const char *show;
    double dt;
    optional_count steps;
} sim_options;

// One thing in the picture.
typedef struct object {
    const char *name; // NULL if it was given none
    bool is_hidden;

    // Exactly one of these four is set.
    const char *function;
    const char *formula;
    const char *kernel;
    const char *data;

    const char *entry, *points_buffer; // of the kernel
    pair_list sets, macros;
    sim_options sim;
    const char *function_formula; // from the function's own scene,
    pair_list function_params;    // with the names of the parameters that it takes

    formula_reading kind;
    uint32_t resolution;
    uint32_t settled_resolution; // its kind's own default, if model_settle_defaults has put that there
    optional_range ranges[2];    // of u and of v
    wg_sampling sampling;
    wg_morph morph;
    double hold, transition; // 0 means none
    wg_evaluation evaluation;

    wg_method method;
    wg_source source;
    wg_style style;
    const char *color;
    const char *color_by; // the value that a map and level lines show; NULL for the height
    optional_range color_range;
    double opacity;
    const char *contours; // as contours_parse reads it; may be NULL
    uint32_t grid_lines;
    double width;      // in pixels; 0 leaves it open
    const char *label; // NULL for none

    author authors[SCENE_MAX_OPTIONS];
} object;

// Whether it has the colours of a complex function.
static inline bool object_shows_phase(const object *object) {
    return object->color && names_equal(object->color, "phase");
}

typedef enum projection_kind { PROJECTION_PERSPECTIVE, PROJECTION_ORTHOGRAPHIC } projection_kind;

// Where the camera is asked to be.
typedef struct viewpoint {
    optional_point eye, target;
    double fov;
    double orbit;     // seconds for one turn; 0 for none
    view_angles view; // where an eye that is not given stands
    projection_kind projection;
} viewpoint;

static inline optional_point given_point(vec3 point) {
    return (optional_point){true, {point.x, point.y, point.z}};
}

// What is written on the picture. Any text may be NULL.
typedef struct captions {
    const char *title;
    const char *axis_names[3];
    toggle legend;
} captions;

// What the whole picture looks like.
typedef struct look {
    picture_size size;
    uint32_t samples; // 0 leaves it open
    toggle shadows;
    bool axes;
    captions captions;
    background background;
    Shading shading; // goes to the shaders as it is
} look;

// Where a formula or a colour stood in the scene file.
typedef struct citation {
    const char *value;
    const unsigned *lines; // the file's line for each of its own, ended by 0
    const struct citation *next;
} citation;

typedef enum preset { PRESET_CLASSIC, PRESET_PLOT } preset;

typedef struct scene {
    pool *pool;

    object defaults; // what a new object starts from
    size_t object_count;
    object objects[WG_MAX_OBJECTS];

    const char *definitions;
    param_list params;
    double time, speed;
    uint64_t seed;
    optional_range walls[3]; // of the box, along x, y and z
    wg_up up;
    wg_aspect aspect;
    preset preset; // which defaults it has

    bool vsync;
    viewpoint camera;
    look look;
    double duration; // 0 leaves it open
    double fps;

    author authors[SCENE_MAX_OPTIONS];

    // The rest is not saved.
    size_t only;      // if not 0, all objects but this one, counted from 1, are left out
    const char *path; // of the scene file
    const citation *citations;
    bool has_idle_sections; // the file looks like several objects, but its version is 1
} scene;

static inline bool scene_is_plot(const scene *scene) {
    return scene->preset == PRESET_PLOT;
}

// Whether the object is in the scene's model.
static inline bool scene_shows(const scene *scene, size_t index) {
    return scene->only ? scene->only == index + 1 : !scene->objects[index].is_hidden;
}

// Room for "object 256".
enum { OBJECT_NAME_SIZE = 32 };

// The object's own name; or else its function's, if no other object has that; or else "object N" in `spare`.
const char *scene_object_name(const scene *scene, size_t index, char spare[OBJECT_NAME_SIZE]);

wg_status scene_find_name(const scene *scene, const char *name, size_t *index, wg_error *error);

// By name, or by a number counted from 1.
wg_status scene_find_object(const scene *scene, const char *name, size_t *index, wg_error *error);

// Puts the scene file's name and line in front of an error in `value`, if the file gave that text.
void scene_cite(const scene *scene, const char *value, wg_error *error);

// Adds to an error that sections in a file of version 1 may explain.
void scene_explain_sections(const scene *scene, wg_error *error);

#define SECTIONS_ADVICE "[Sections] are separate objects only in a file that starts with 'version = 2'."
