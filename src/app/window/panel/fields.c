// The text boxes. What is typed is tried after a short pause; if it is refused, the box keeps the text and
// shows why, and the window keeps the last good scene.
#include "app/window/panel/state.h"
#include "core/names.h"
#include "core/number.h"
#include "os/clock.h"
#include "scene/edit.h"

#include <string.h>

#ifdef WAVEGRID_HAS_PANEL

static const double typing_pause = 0.25;
enum { FORMULA_LINES = 4 };

static const char *const field_keys[FIELD_COUNT] = {"formula", "color", "u-range", "v-range"};
static const char *const field_defaults[FIELD_COUNT] = {"", "(0.5 + x/2, 0.5 + y/2, 0.8)", "-1:1", "-1:1"};

static void keep_reading(void *user, const char *text) {
    panel *panel = user;
    c_snprintf(panel->reading, sizeof panel->reading, "%s", text);
}

// Reads the formula box for its kind and its remarks. One that cannot be read counts as `first_kind`.
static formula_kind read_formula(viewer *viewer) {
    panel *panel = viewer->panel;
    const wg_notes notes = {keep_reading, panel};
    const formula_desc desc = scope_describe(&viewer->model.scope, panel->fields[FIELD_FORMULA].text, &notes);
    formula *parsed = NULL;
    (void)formula_parse(&desc, &parsed, NULL); // its error is shown when the text is tried
    const formula_kind kind = parsed ? formula_get_kind(parsed) : panel->first_kind;
    formula_destroy(parsed);
    return kind;
}

// The box does not wrap, so a built-in's statements get a line each.
static void load_function(const char *formula, text_field *field) {
    char *out = field->text;
    for (const char *in = formula; in && *in && out < field->text + FORMULA_MAX_BYTES; in++) {
        const bool ends_statement = *in == ';';
        *out++ = (char)(ends_statement ? '\n' : *in);
        in += ends_statement ? strspn(in + 1, " ") : 0;
    }
    *out = '\0';
}

static bool is_listed_color(const char *color) {
    size_t index = 0;
    while (coloring_name(index) && !names_equal(coloring_name(index), color))
        index++;
    return coloring_name(index) != NULL;
}

static wg_status load_field(const object *object, field_id id, text_field *field, wg_error *error) {
    field->edited_at = 0;
    field->problem.status = WG_OK;
    if (id == FIELD_FORMULA && object->function) {
        load_function(object->function_formula, field);
        return WG_OK;
    }
    text value = {0};
    bool given = option_write(scene_option(field_keys[id]), object, 0, &value);
    if (id == FIELD_COLOR)
        given = given && !is_listed_color(text_string(&value));
    c_snprintf(field->text, sizeof field->text, "%s", given ? text_string(&value) : field_defaults[id]);
    const wg_status status = text_check(&value, error);
    text_free(&value);
    return status;
}

// Without ends of its own, a slider runs to twice its first value.
static ui_range slider_range(const param *param) {
    ui_range range = {.minimum = param->minimum, .maximum = param->maximum, .format = "%.4g"};
    if (!param->has_limits) {
        range.minimum = param->value == 0 ? -1 : fmin(0, 2 * param->value);
        range.maximum = param->value == 0 ? 1 : fmax(0, 2 * param->value);
    }
    return range;
}

wg_status fields_load(viewer *viewer, wg_error *error) {
    panel *panel = viewer->panel;
    const scene *scene = viewer_scene(viewer);
    for (field_id id = 0; id < FIELD_COUNT; id++)
        TRY(load_field(viewer_object(viewer), id, &panel->fields[id], error));
    for (size_t k = 0; k < scene->params.count; k++)
        panel->param_ranges[k] = slider_range(&scene->params.items[k]);
    panel->reading[0] = panel->unknown_name[0] = '\0';
    panel->color_is_typed = false;
    panel->first_kind = read_formula(viewer);
    panel->first_up = scene->up;
    panel->revision = viewer->revision;
    return WG_OK;
}

void field_show(panel *panel, field_id id, const char *label) {
    text_field *field = &panel->fields[id];
    // A box with the caret in it keeps its own copy of the text, so a new scene needs new boxes.
    ui_begin_group((int)panel->revision);
    if (ui_text_box(label, field->text, sizeof field->text, id == FIELD_FORMULA ? FORMULA_LINES : 1))
        field->edited_at = clock_seconds();
    ui_end_group();
    if (field->problem.status != WG_OK)
        problem_show(field->problem.message);
}

static void keep_upright(viewer *viewer, scene *wanted) {
    const panel *panel = viewer->panel;
    // The torus has y up, but a height typed over it should stand upright too.
    if (read_formula(viewer) != panel->first_kind)
        wanted->up = WG_UP_DEFAULT;
    else if (wanted->up == WG_UP_DEFAULT)
        wanted->up = panel->first_up;
}

// Reads the text as its flag would be read. A typed formula takes the place of the function or kernel, and
// keeps its ranges and parameters.
static wg_status try_field(viewer *viewer, field_id id, wg_error *error) {
    scene wanted = *viewer_scene(viewer);
    TRY(scene_set(&wanted, viewer->selected, scene_option(field_keys[id]), viewer->panel->fields[id].text,
                  error));
    if (id == FIELD_FORMULA && wanted.object_count == 1)
        keep_upright(viewer, &wanted);
    return id == FIELD_COLOR ? viewer_change_settings(viewer, &wanted, error)
                             : viewer_change_objects(viewer, &wanted, error);
}

// Takes the name from the parser's "unknown name 'a'".
static void find_unknown_name(panel *panel, const char *message) {
    static const char lead[] = "unknown name '";
    const char *name = strstr(message, lead);
    if (!name)
        return;
    name += strlen(lead);
    const size_t length = strcspn(name, "'");
    if (length < sizeof panel->unknown_name)
        c_snprintf(panel->unknown_name, sizeof panel->unknown_name, "%.*s", (int)length, name);
}

static wg_status apply_field(viewer *viewer, field_id id, wg_error *error) {
    panel *panel = viewer->panel;
    text_field *field = &panel->fields[id];
    field->edited_at = 0;
    field->problem.status = WG_OK;
    if (id == FIELD_FORMULA)
        panel->reading[0] = panel->unknown_name[0] = '\0';
    if (field->text[strspn(field->text, " \n")] == '\0')
        return WG_OK; // cleared, to type afresh
    const wg_status status = try_field(viewer, id, error);
    if (status != WG_BAD_INPUT)
        return status;
    field->problem = *error;
    if (id == FIELD_FORMULA && viewer_scene(viewer)->params.count < MAX_PARAMS)
        find_unknown_name(panel, error->message);
    return WG_OK;
}

wg_status fields_apply(viewer *viewer, bool at_once, wg_error *error) {
    for (field_id id = 0; id < FIELD_COUNT; id++) {
        const double edited_at = viewer->panel->fields[id].edited_at;
        if (edited_at != 0 && (at_once || clock_seconds() - edited_at >= typing_pause))
            TRY(apply_field(viewer, id, error));
    }
    return WG_OK;
}

// The formula may have more unknown names, so the parameter is first added to the scene on show.
wg_status fields_add_slider(viewer *viewer, wg_error *error) {
    panel *panel = viewer->panel;
    scene wanted = *viewer_scene(viewer);
    const size_t index = wanted.params.count++;
    wanted.params.items[index] = (param){pool_keep(wanted.pool, panel->unknown_name), 1, true, -5, 5, 0};
    if (!wanted.params.items[index].name)
        return fail_memory(error);
    panel->param_ranges[index] = slider_range(&wanted.params.items[index]);
    const wg_status status = viewer_change_objects(viewer, &wanted, error);
    return status == WG_OK ? apply_field(viewer, FIELD_FORMULA, error)
                           : viewer_tolerate(viewer, status, error);
}

#endif
