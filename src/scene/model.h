// A scene made ready to use: its formulas parsed, and then its objects measured. What that costs is kept in a
// cache, so building it again after a small change is quick.
#pragma once

#include "scene/color/coloring.h"
#include "scene/implicit/implicit.h"
#include "scene/marks/marks.h"
#include "scene/shown.h"
#include "scene/surface/data.h"

// An object made ready. A copy stays good until the model is trimmed.
typedef struct shape {
    object object;
    size_t index;      // in the scene
    char name[208];    // as scene_object_name gives it
    bool is_alone;     // in its scene, so messages need not name it
    bool is_plotted;   // its scene has the defaults of `plot`
    surface surface;   // of an implicit object, only the parsed formula and the resolution count
    implicit implicit; // see shape_is_implicit
    marks marks;       // of a curve, points or arrows, also where cubes are drawn in their place
    coloring coloring;
    bool has_stored_colors;  // each point has a colour of its own, which overrides that
    contour_levels contours; // model_frame spreads those that are not listed

    // Compiling a kernel is beyond this tier. The model's owner does it, and keeps the result in the cache.
    struct shape_kernel *kernel;
    uint64_t kernel_id;
    bool kernel_uses_time;
    struct sim_program *sim; // if the kernel is a simulation,
    shown_state shown;       // and what is drawn of it

    // Set by model_frame.
    optional_range walls[3]; // the scene's, and those that a plot chooses for an implicit object
    const extent *extent;
    field_of_view field;
    vec3 color_lower, color_upper; // what colouring by position spans
    double value_range[2];         // the values at the two ends of a colour map
    bool is_cut;                   // a wall that was given may cut its points,
    bool is_outside;               // the walls leave nothing of it, which has been said
    box cut; // which are drawn only in here. Sides without walls are at -1e300 and 1e300
} shape;

static inline bool shape_is_implicit(const shape *shape) {
    return shape->implicit.formula != NULL;
}

// Whether it is drawn as a tube, balls or arrows.
static inline bool shape_has_marks(const shape *shape) {
    return shape->marks.kind == MARKS_ARROWS ||
           (shape->marks.kind != MARKS_NONE && shape->object.style == WG_STYLE_SURFACE);
}

static inline bool shape_is_see_through(const shape *shape) {
    return shape->object.opacity < 1;
}

static inline bool shape_has_lines(const shape *shape) {
    return !shape_has_marks(shape) && (shape->contours.count > 0 || shape->object.grid_lines > 0);
}

// Its surface is NULL unless the object is data with stored colours. The model must be framed.
static inline image_paint shape_image_paint(const shape *shape) {
    const bool is_image = shape->has_stored_colors && shape->surface.data;
    return (image_paint){is_image ? &shape->surface : NULL,
                         shape->coloring.map,
                         {shape->value_range[0], shape->value_range[1]}};
}

struct model;

// Sets a shape's kernel once its surface is built. For a simulation it also settles the grid and the colour.
typedef struct kernel_loader {
    wg_status (*load)(const void *user, struct model *model, const scene *scene, shape *shape,
                      const wg_notes *notes, wg_error *error);
    const void *user;
} kernel_loader;

// Start from {0}.
typedef struct model {
    kernel_loader kernels; // set by the owner for each build, if it can compile them
    data_reader reader;    // set by the owner, if it can read data files
    cache cache;
    scope scope;
    size_t count, capacity;
    shape *shapes;

    size_t up_axis;
    wg_aspect aspect;
    double start_time;
    bool is_seen_from_top;
    optional_range walls[3];
    wg_notes notes; // for what measuring finds

    bool has_fitted_sides; // model_frame has seen to that since the last build
    box box;               // set by model_frame
} model;

#define FOR_EACH_SHAPE(each, model)                                                                          \
    for (struct shape * (each) = (model)->shapes; (each) < (model)->shapes + (model)->count; (each)++)

// What the shape's colour map shows, for a legend.
static inline const char *shape_value_name(const model *model, const shape *shape) {
    if (shape->shown.paint == PAINT_VALUES)
        return shape->shown.value_name;
    return shape->object.color_by ? shape->object.color_by : model->up_axis == 1 ? "y" : "z";
}

// After a failure the model is good only for building again, but what earlier builds gave out still is.
// The parameters are passed apart because a wg_surface may have more of them than a scene holds.
wg_status model_build(model *model, const scene *scene, const param *params, size_t param_count,
                      const wg_notes *notes, wg_error *error);

// Whether its surfaces are seen from the top and coloured by their values. Shading would read as values too.
bool model_is_color_chart(const model *model);

// What the headers of its data files call an axis; NULL if they give it no name, or several.
const char *model_axis_name(const model *model, size_t axis);

// Writes into the scene the defaults that depend on what each object turned out to be. They stay defaults.
void model_settle_defaults(const model *model, scene *scene);

// The shape of the scene's object `index`; NULL if that is not shown.
const shape *model_shape(const model *model, size_t index);

// Frees what only earlier builds used.
void model_trim(model *model);

void model_free(model *model);

// An error if a formula has an order that is not whole, or too many terms, at this time.
wg_status shape_check(const shape *shape, double time, wg_error *error);

// Whether the object's points depend on time.
bool shape_moves(const shape *shape);

// Whether any object's points or colours do.
bool model_is_animated(const model *model);

// Names the object in the error, if `status` is one and the scene has several. Returns `status`.
wg_status shape_blame(const shape *shape, wg_status status, wg_error *error);

// Passes notes on with the object's name in front, likewise. `notes` points to the struct, so do not copy it.
typedef struct shape_notes {
    wg_notes notes;
    const shape *shape;
    const wg_notes *receiver;
} shape_notes;

const wg_notes *shape_notes_open(shape_notes *relay, const shape *shape, const wg_notes *receiver);
