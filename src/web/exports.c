// What the page's script calls: web/core.js. A function that returns a string gives NULL for success and
// otherwise the error, unless its name says what it gives. Strings last until the next call.
#include "scene/blank.h"
#include "scene/edit.h"
#include "scene/figure/compose.h"
#include "scene/file/write.h"
#include "scene/options/table.h"
#include "scene/orbit_camera.h"
#include "web/overlay.h"
#include "web/picture.h"
#include "web/points.h"

enum { MOST_SAMPLES = 16 };

// A module serves one page.
static struct {
    document document;
    picture picture;
    viewpoint home;    // the camera that the page was written with
    picture_size size; // of the last picture, on the page
    double seconds;    // and since the scene's start
    bool is_software;
    text notes, result;
    double *points;
    wg_error error;
} page = {.size = {1, 1}};

static const char *outcome(wg_status status) {
    return status == WG_OK ? NULL : page.error.message;
}

static text *fresh_result(void) {
    text_free(&page.result);
    return &page.result;
}

static void collect(void *lines, const char *message) {
    text_printf(lines, "%s\n", message);
}

void *EXPORT(allocate)(size_t size) {
    return malloc(size);
}

void EXPORT(release)(void *bytes) {
    free(bytes);
}

// The module keeps the attachments.
const char *EXPORT(start)(const char *source, char *attached, size_t attached_size, bool is_software) {
    page.document.attachments = (attachments){attached, attached_size};
    page.document.notes = (wg_notes){collect, &page.notes};
    page.is_software = is_software;
    const wg_status status = document_open(&page.document, source, &page.error);
    page.home = page.document.scene.camera;
    return outcome(status);
}

// Those since the last call, a line each.
const char *EXPORT(notes_text)(void) {
    *fresh_result() = page.notes;
    page.notes = (text){0};
    return text_string(&page.result);
}

const char *EXPORT(description_text)(void) {
    document_describe(&page.document, fresh_result());
    return text_string(&page.result);
}

// As a scene file that starts this many seconds on.
const char *EXPORT(scene_text)(double seconds) {
    scene *saved = document_edit(&page.document);
    saved->time += seconds * saved->speed;
    return scene_format(saved, "scene", fresh_result(), NULL) == WG_OK ? page.result.data : NULL;
}

// ---- Changing the scene ----

static const char *commit(wg_status status) {
    page.picture.count = 0;
    return outcome(document_commit(&page.document, status, &page.error));
}

const char *EXPORT(open)(const char *source) {
    page.picture.count = 0;
    return outcome(document_open(&page.document, source, &page.error));
}

// A saved scene spells out defaults that suit just one kind of object, and a new formula may be of another.
static void reopen_defaults(const scene *scene, object *changed) {
    if (object_shows_phase(changed))
        changed->authors[scene_option_index("color")] = BY_DEFAULT;
    const shape *shape = model_shape(&page.document.model, (size_t)(changed - scene->objects));
    const bool is_arrows = shape && shape->marks.kind == MARKS_ARROWS;
    if (changed->resolution == (is_arrows ? DEFAULT_ARROWS_ACROSS : scene->defaults.resolution)) {
        changed->resolution = scene->defaults.resolution;
        changed->authors[scene_option_index("resolution")] = BY_DEFAULT;
    }
}

// The index counts only for an object's option. Definitions are replaced, and not added to.
const char *EXPORT(set)(size_t index, const char *key, const char *value) {
    scene *draft = document_edit(&page.document);
    const option *option = scene_option(key);
    if (!option || index >= draft->object_count)
        return "there is no such option or object";
    if (option == scene_option("define"))
        draft->definitions = NULL;
    if (option->traits & OPTION_SOURCE)
        reopen_defaults(draft, &draft->objects[index]);
    return commit(scene_set(draft, index, option, value, &page.error));
}

const char *EXPORT(add)(const char *formula) {
    return commit(scene_add(document_edit(&page.document), scene_source_for(formula), formula, &page.error));
}

const char *EXPORT(remove)(size_t index) {
    scene *draft = document_edit(&page.document);
    if (index >= draft->object_count)
        return "there is no such object";
    memmove(draft->objects + index, draft->objects + index + 1,
            (--draft->object_count - index) * sizeof(object));
    return commit(WG_OK);
}

// ---- The camera ----

static wg_status compose(const shot_desc *asked, shot *shot) {
    shot_desc desc = *asked;
    desc.look.size = page.size;
    if (page.is_software && desc.look.shadows == TOGGLE_DEFAULT)
        desc.look.shadows = TOGGLE_OFF;
    return figure_compose_shot(&page.document.model, &desc, shot, &page.error);
}

// Angles are in radians, and the pan and the zoom's anchor in the picture's heights from its middle.
void EXPORT(move_camera)(double around, double upward, double pan_right, double pan_up, double zoom,
                         double anchor_right, double anchor_up) {
    scene *scene = &page.document.scene;
    const shot_desc desc = shot_describe(scene, page.seconds);
    shot shot;
    if (compose(&desc, &shot) != WG_OK)
        return;
    orbit_camera camera = {.eye = shot.camera.eye,
                           .target = shot.camera.target,
                           .up = shot_direction(&shot, 0, 1, 0),
                           .stretch = shot.box.scale,
                           .fov = shot.camera.fov,
                           .is_parallel = shot.camera.is_parallel};
    orbit_camera_pan(&camera, (picture_offset){pan_right, pan_up});
    orbit_camera_zoom(&camera, orbit_camera_point_at(&camera, (picture_offset){anchor_right, anchor_up}),
                      zoom, 1e-3 * shot.box.radius, 1e2 * shot.box.radius);
    // The scene keeps the camera as it was before its orbit began.
    orbit_camera_turn(&camera, around - desc.turn * M_PI / 180, upward);
    scene->camera.eye = given_point(camera.eye);
    scene->camera.target = given_point(camera.target);
}

void EXPORT(reset_camera)(void) {
    page.document.scene.camera = page.home;
}

// ---- Drawing ----

// `detail` is 1 at best. Below that rays get fewer pixels. Below a half all else does too, and grids fewer
// points.
const char *EXPORT(begin)(uint32_t width, uint32_t height, double density, double detail, double seconds,
                          bool is_rough) {
    const document *document = &page.document;
    bool has_rays = false;
    FOR_EACH_SHAPE (shape, &document->model)
        has_rays |= shape_is_implicit(shape);
    page.size = (picture_size){width, height};
    page.seconds = seconds;
    const shot_desc asked = shot_describe(&document->scene, seconds);
    picture_desc desc = {.density = density * (has_rays   ? detail
                                               : is_rough ? fmin(2 * detail, 1)
                                                          : 1),
                         .grid_share = is_rough && detail < 0.5 ? detail : 1,
                         .is_rough = is_rough};
    if (compose(&asked, &desc.shot) != WG_OK ||
        overlay_draw(&document->model, &desc.shot, &page.error) != WG_OK)
        return page.error.message;
    return outcome(picture_begin(&page.picture, document, &desc, &document->notes, &page.error));
}

// Returns whether the picture wants more.
bool EXPORT(add_sample)(uint32_t sample) {
    picture_add_sample(&page.picture, sample);
    return sample + 1 < MIN(page.picture.shot.look.samples, MOST_SAMPLES);
}

// Why the last picture has nothing in it.
const char *EXPORT(blank_text)(void) {
    note_blank_picture(&page.document.model, &page.picture.shot, &(wg_notes){collect, fresh_result()});
    return text_string(&page.result);
}

static const drawing *find_drawing(size_t index) {
    for (size_t k = 0; k < page.picture.count; k++)
        if (page.picture.drawings.items[k].shape->index == index)
            return &page.picture.drawings.items[k];
    return NULL;
}

// Of an object's grid in the last picture; 0 if it has none.
size_t EXPORT(point_count)(size_t index) {
    const drawing *found = find_drawing(index);
    return found && !shape_is_implicit(found->shape) && !shape_has_marks(found->shape)
               ? (size_t)found->points.width * found->points.height
               : 0;
}

const double *EXPORT(points)(size_t index) {
    free(page.points);
    page.points = page_point_count(index) ? points_read(find_drawing(index)) : NULL;
    return page.points;
}
