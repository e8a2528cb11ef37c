#include "sim/view.h"

#include "core/names.h"
#include "core/scalar.h"
#include "scene/color/maps.h"
#include "sim/threads.h"

static const char *pragma_value(const sim_program *program, recipe_key key) {
    const recipe_pair *pair = recipe_last(&program->recipe, key);
    return pair ? pair->value : NULL;
}

// ---- What is drawn ----

// A struct stands for its first vector, which is nearly always a position.
static wg_status narrow_to_vector(const sim_resource *resource, sim_field *field, wg_error *error) {
    const shader_variable *layout = resource->layout;
    for (const shader_part *part = layout->parts; part < layout->parts + layout->part_count; part++) {
        if (part->count < 2 || part->count > 4)
            continue;
        *field = (sim_field){.resource = field->resource, .count = part->count};
        for (size_t k = 0; k < part->count; k++)
            field->components[k] = part->first + k;
        return WG_OK;
    }
    return fail_input(error, "its elements are a %s with no vector in it: name a member, as in %s.%s",
                      resource->type, resource->name, layout->parts[0].name);
}

static bool is_struct(const sim_resource *resource) {
    return !resource->is_image && resource->layout->part_count > 1;
}

static wg_status find_shown(const sim_program *program, const char *name, sim_field *field, wg_error *error) {
    *field = (sim_field){.resource = resource_lookup(program, name)};
    const sim_resource *whole =
        field->resource == NO_RESOURCE ? NULL : &program->resources.items[field->resource];
    return whole && is_struct(whole) ? narrow_to_vector(whole, field, error)
                                     : field_find(program, name, field, error);
}

// Particles are the likeliest thing to be shown, then an image, and then any other buffer.
static int appeal(const sim_program *program, const sim_resource *resource) {
    sim_field field;
    if (resource->count < 2 || find_shown(program, resource->name, &field, NULL) != WG_OK || field.count > 4)
        return 0;
    return (resource->is_image ? 2 : field.count > 1 ? 3 : 1) + 4 * resource->is_written;
}

static wg_status guess_shown(const sim_program *program, const wg_notes *notes, const char **name,
                             wg_error *error) {
    int best = 0;
    FOR_EACH_IN (sim_resource, each, program->resources) {
        *name = appeal(program, each) > best ? each->name : *name;
        best = MAX(best, appeal(program, each));
    }
    if (best == 0)
        return fail_input(
            error, "the simulation has no buffer or image of more than one element that could be drawn");
    note(program->resources.count > 1 ? notes : NULL, "'%s' is drawn; you can choose what is shown", *name);
    return WG_OK;
}

static wg_status choose_kind(const sim_view *view, formula_reading asked, const char *pragma,
                             formula_reading *kind, wg_error *error) {
    static const char *const names[] = {"points", "heights", "image"};
    size_t index = 0;
    if (asked == FORMULA_AS_TYPED && pragma) {
        TRY(names_find("kind", pragma, names, COUNT_OF(names), &index, error));
        asked = (formula_reading)(FORMULA_AS_POINTS + index);
    }
    const size_t count = view->field.count;
    const formula_reading usual = view_resource(view, &view->field)->is_image ? FORMULA_AS_IMAGE
                                  : count == 1                                ? FORMULA_AS_HEIGHTS
                                                                              : FORMULA_AS_POINTS;
    *kind = asked == FORMULA_AS_TYPED ? usual : asked;
    if (*kind < FORMULA_AS_POINTS)
        return fail_input(error, "the kind of a simulation is points, heights or image");
    if (count > 4 || (*kind == FORMULA_AS_POINTS && count < 2) || (*kind == FORMULA_AS_HEIGHTS && count > 1))
        return fail_input(
            error,
            "an element has %zu number%s, but points take 2 to 4, heights 1, and an image 1 to 4. "
            "A member such as .x picks some",
            count, count == 1 ? "" : "s");
    return WG_OK;
}

static wg_status lay_out(sim_view *view, const wg_notes *notes, wg_error *error) {
    shown_state *shown = &view->shown;
    const sim_resource *resource = view_resource(view, &view->field);
    uint32_t size[3] = {(uint32_t)ceil(sqrt((double)resource->count)), 1, 1};
    size[1] = divide_up((uint32_t)resource->count, size[0]);
    shown->count = resource->count;
    shown->is_counted = shown->kind == FORMULA_AS_POINTS && resource->counter != NO_RESOURCE;
    shown->is_flat =
        shown->kind == FORMULA_AS_IMAGE || (shown->kind == FORMULA_AS_POINTS && view->field.count == 2);
    if (shown->kind != FORMULA_AS_POINTS) {
        if (!resource_grid(view->program, resource, size))
            return fail_input(error,
                              "its %zu elements are no square, so they are no grid yet: give its size as WxH",
                              resource->count);
        shown->count = (size_t)size[0] * size[1];
        view->first = shown->count * (size[2] / 2);
        note(size[2] > 1 ? notes : NULL, "'%s' has %u layers, and the middle one is drawn", resource->name,
             size[2]);
    }
    memcpy(shown->size, size, sizeof shown->size);
    if (shown_columns(shown) > WG_MAX_STORED_RESOLUTION)
        return fail_input(error, "it would be drawn as a grid of %ux%u, past the limit of 8,192 a side",
                          size[0], size[1]);
    return WG_OK;
}

static wg_status choose_shown(sim_view *view, const char *name, const view_desc *desc, bool is_usual,
                              wg_error *error) {
    TRY(find_shown(view->program, name, &view->field, error));
    TRY(choose_kind(view, desc->kind, is_usual ? pragma_value(view->program, RECIPE_KIND) : NULL,
                    &view->shown.kind, error));
    if (view->shown.kind == FORMULA_AS_POINTS)
        view->field.count = MIN(view->field.count, 3);
    return lay_out(view, desc->notes, error);
}

// ---- What colours it ----

// No colour has a dot in its name, and no formula of three parts lacks a comma.
static bool names_field(const sim_program *program, const char *text) {
    if (!text || strpbrk(text, ",=()+-*/^ "))
        return false;
    return field_is_named(program, text) || (strchr(text, '.') && !strchr("0123456789.", *text));
}

static wg_status paint_with(sim_view *view, const char *name, bool wants_value, wg_error *error) {
    TRY(field_find(view->program, name, &view->paint, error));
    const sim_resource *paint = view_resource(view, &view->paint), *shown = view_resource(view, &view->field);
    if (view->paint.is_struct || view->paint.count > (wants_value ? 1 : 4))
        return fail_input(error,
                          "an element has %zu numbers, but a colour map takes 1, and a colour up to 4 of one "
                          "member: name a member",
                          view->paint.count);
    if (paint->count != shown->count)
        return fail_input(error, "it has %zu elements, but '%s', which is shown, has %zu", paint->count,
                          shown->name, shown->count);
    view->shown.paint = view->paint.count == 1 ? PAINT_VALUES : PAINT_COLORS;
    view->shown.value_name = name;
    return WG_OK;
}

// An image is its own paint, unless it is given a colour that has no use for its values.
static void paint_image(sim_view *view, const char *name, const wg_notes *notes) {
    if (view->color_by || (view->color && !color_map_find(view->color)))
        return;
    view->paint = view->field;
    view->shown.paint = view->paint.count == 1 ? PAINT_VALUES : PAINT_COLORS;
    view->shown.value_name = name;
    if (view->color && view->paint.count > 1)
        note(notes,
             "'%s' has colours of its own, so the map is not used; a map can show one channel, such as %s.r",
             name, name);
}

static wg_status choose_paint(sim_view *view, const char *shown_name, const wg_notes *notes,
                              wg_error *error) {
    const bool by_value = names_field(view->program, view->color_by);
    const char **named = by_value ? &view->color_by : &view->color;
    if (by_value || names_field(view->program, view->color)) {
        const char *name = *named;
        *named = NULL;
        const wg_status status =
            view->color && !color_map_find(view->color)
                ? fail_input(error, "a value needs a colour map, and '%.100s' is none", view->color)
                : paint_with(view, name, by_value, error);
        if (status != WG_OK)
            error_prefix(error, "cannot colour by '%s': ", name);
        return status;
    }
    if (view->shown.kind == FORMULA_AS_IMAGE)
        paint_image(view, shown_name, notes);
    return WG_OK;
}

static wg_status keep_text(sim_program *program, const char *given, const char *otherwise, const char **kept,
                           wg_error *error) {
    *kept = given ? pool_keep(&program->recipe.pool, given) : otherwise;
    return given && !*kept ? fail_memory(error) : WG_OK;
}

// The file's kind and colour were meant for what the file shows.
wg_status view_choose(sim_program *program, const view_desc *desc, sim_view *view, wg_error *error) {
    *view = (sim_view){.program = program};
    const char *usual = pragma_value(program, RECIPE_SHOW), *name = NULL;
    const bool is_usual = !desc->show || !usual || strcmp(desc->show, usual) == 0;
    TRY(keep_text(program, desc->show, usual, &name, error));
    TRY(keep_text(program, desc->color, is_usual ? pragma_value(program, RECIPE_COLOR) : NULL, &view->color,
                  error));
    TRY(keep_text(program, desc->color_by, NULL, &view->color_by, error));
    if (!name)
        TRY(guess_shown(program, desc->notes, &name, error));
    if (desc->color_by && !desc->color && names_field(program, view->color))
        view->color = NULL;
    const wg_status status = choose_shown(view, name, desc, is_usual, error);
    if (status != WG_OK) {
        error_prefix(error, "cannot show '%s': ", name);
        return status;
    }
    return choose_paint(view, name, desc->notes, error);
}

vec3 view_grid_point(const shown_state *shown, double column, double row, double height) {
    const double step = 2.0 / shown_columns(shown);
    const double x = (column + 0.5 - shown->size[0] / 2.0) * step,
                 y = (shown->size[1] / 2.0 - row - 0.5) * step;
    return shown->kind == FORMULA_AS_HEIGHTS && shown->up_axis == 1 ? vec3_of(x, height, -y)
                                                                    : vec3_of(x, y, height);
}
