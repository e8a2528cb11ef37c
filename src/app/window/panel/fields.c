// The text boxes. What is typed is tried after a short pause; if it is refused, the box keeps the text and
// shows why, and the window keeps the last good scene.
#include "app/options.h"
#include "app/window/panel/state.h"
#include "core/number.h"
#include "os/clock.h"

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
static formula_kind read_formula(view *view) {
    panel *panel = view->panel;
    formula *parsed =
        view_parse_formula(view, panel->fields[FIELD_FORMULA].text, false, &(wg_notes){keep_reading, panel});
    const formula_kind kind = parsed ? formula_get_kind(parsed) : panel->first_kind;
    formula_destroy(parsed);
    return kind;
}

// The box does not wrap, so a built-in's statements get a line each.
static wg_status load_function(const char *name, text_field *field, wg_error *error) {
    settings *own = NULL;
    TRY(settings_from_scene(wg_function_scene(name), name, &own, error));
    char *out = field->text;
    for (const char *in = own->scene.formula; in && *in && out < field->text + FORMULA_MAX_BYTES; in++) {
        const bool ends_statement = *in == ';';
        *out++ = (char)(ends_statement ? '\n' : *in);
        in += ends_statement ? strspn(in + 1, " ") : 0;
    }
    *out = '\0';
    settings_destroy(own);
    return WG_OK;
}

static wg_status load_field(const scene *scene, field_id id, text_field *field, wg_error *error) {
    field->edited_at = 0;
    field->problem.status = WG_OK;
    if (id == FIELD_FORMULA && scene->function)
        return load_function(scene->function, field, error);
    text value = {0};
    bool given = option_write(option_named(field_keys[id]), scene, 0, &value);
    if (id == FIELD_COLOR)
        given = given && strchr(text_string(&value), ','); // not the name of a map
    c_snprintf(field->text, sizeof field->text, "%s", given ? text_string(&value) : field_defaults[id]);
    const wg_status status = text_check(&value, error);
    text_free(&value);
    return status;
}

// Without ends of its own, a slider runs to twice its first value.
static ui_range slider_range(const param_setting *param) {
    ui_range range = {.minimum = param->minimum, .maximum = param->maximum, .format = "%.4g"};
    if (!param->has_limits) {
        range.minimum = param->value == 0 ? -1 : fmin(0, 2 * param->value);
        range.maximum = param->value == 0 ? 1 : fmax(0, 2 * param->value);
    }
    return range;
}

wg_status fields_load(view *view, wg_error *error) {
    panel *panel = view->panel;
    const scene *scene = view_scene(view);
    for (field_id id = 0; id < FIELD_COUNT; id++)
        TRY(load_field(scene, id, &panel->fields[id], error));
    for (size_t k = 0; k < scene->param_count; k++)
        panel->param_ranges[k] = slider_range(&scene->params[k]);
    panel->reading[0] = panel->unknown_name[0] = '\0';
    panel->color_is_typed = false;
    panel->first_kind = read_formula(view);
    panel->first_up = scene->up;
    panel->revision = view->revision;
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

// The typed formula takes the place of the function or kernel, and keeps its ranges and parameters.
static void make_typed(view *view, scene *wanted) {
    const panel *panel = view->panel;
    wanted->function = wanted->kernel = wanted->entry = wanted->points_buffer = NULL;
    wanted->sets.count = 0;
    wanted->morph = WG_MORPH_OFF;
    // The torus has y up, but a height typed over it should stand upright too.
    if (read_formula(view) != panel->first_kind)
        wanted->up = WG_UP_DEFAULT;
    else if (wanted->up == WG_UP_DEFAULT)
        wanted->up = panel->first_up;
}

// Reads the text as its flag would be read.
static wg_status try_field(view *view, field_id id, wg_error *error) {
    const char *value = settings_keep(view->settings, view->panel->fields[id].text);
    if (!value)
        return fail_memory(error);
    const scene before = *view_scene(view);
    const wg_status status = option_read(option_named(field_keys[id]), value, view->settings, error);
    scene wanted = *view_scene(view);
    *view_scene(view) = before;
    TRY(status);
    if (id == FIELD_FORMULA)
        make_typed(view, &wanted);
    return id == FIELD_COLOR ? view_change_settings(view, &wanted, error)
                             : view_change_surface(view, &wanted, error);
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

static wg_status apply_field(view *view, field_id id, wg_error *error) {
    panel *panel = view->panel;
    text_field *field = &panel->fields[id];
    field->edited_at = 0;
    field->problem.status = WG_OK;
    if (id == FIELD_FORMULA)
        panel->reading[0] = panel->unknown_name[0] = '\0';
    if (field->text[strspn(field->text, " \n")] == '\0')
        return WG_OK; // cleared, to type afresh
    const wg_status status = try_field(view, id, error);
    if (status != WG_BAD_INPUT)
        return status;
    field->problem = *error;
    if (id == FIELD_FORMULA && view_scene(view)->param_count < SETTINGS_MAX_PARAMS)
        find_unknown_name(panel, error->message);
    return WG_OK;
}

wg_status fields_apply(view *view, bool at_once, wg_error *error) {
    for (field_id id = 0; id < FIELD_COUNT; id++) {
        const double edited_at = view->panel->fields[id].edited_at;
        if (edited_at != 0 && (at_once || clock_seconds() - edited_at >= typing_pause))
            TRY(apply_field(view, id, error));
    }
    return WG_OK;
}

// The formula may have more unknown names, so the parameter is first added to the surface on show.
wg_status fields_add_slider(view *view, wg_error *error) {
    panel *panel = view->panel;
    scene wanted = *view_scene(view);
    const size_t index = wanted.param_count++;
    wanted.params[index] =
        (param_setting){settings_keep(view->settings, panel->unknown_name), 1, true, -5, 5};
    if (!wanted.params[index].name)
        return fail_memory(error);
    panel->param_ranges[index] = slider_range(&wanted.params[index]);
    const wg_status status = view_change_surface(view, &wanted, error);
    return status == WG_OK ? apply_field(view, FIELD_FORMULA, error) : view_tolerate(view, status, error);
}

#endif
