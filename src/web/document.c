#include "web/document.h"

#include "scene/edit.h"
#include "scene/load.h"
#include "scene/options/table.h"

#include <stdlib.h>

// False if the object must be built again, at the resolution that it now has in `fitted`.
static bool fit_resolution(document *document, const shape *shape, const wg_notes *notes) {
    const uint32_t asked = shape->object.resolution;
    const uint32_t fitting = MIN(asked, page_most_resolution(shape));
    if (fitting == asked || shape->surface.data)
        return true;
    shape_notes relay;
    note(shape_notes_open(&relay, shape, notes), "it is drawn at resolution %u, and not %u", fitting, asked);
    document->fitted.objects[shape->index].resolution = fitting;
    document->fitted.objects[shape->index].authors[scene_option_index("resolution")] = BY_USER;
    return false;
}

// The scene gets the defaults that depend on its objects.
static wg_status build(document *document, scene *scene, const wg_notes *notes, wg_error *error) {
    model *model = &document->model;
    const param_list *params = &scene->params;
    attachments_serve(&document->attachments, model);
    TRY(model_build(model, scene, params->items, params->count, notes, error));
    model_settle_defaults(model, scene);
    document->fitted = *scene;
    bool fits = true;
    FOR_EACH_SHAPE (shape, model)
        fits &= fit_resolution(document, shape, notes);
    const wg_notes for_framing = model->notes;
    if (!fits)
        TRY(model_build(model, &document->fitted, params->items, params->count, NULL, error));
    model->notes = for_framing;
    TRY(model_frame(model, &still_measurer, error));
    const shot_desc desc = shot_describe(scene, 0);
    return shot_compose(model, &desc, &(shot){0}, error);
}

scene *document_edit(document *document) {
    document->draft = document->scene;
    return &document->draft;
}

wg_status document_commit(document *document, wg_status status, wg_error *error) {
    TRY(status);
    status = build(document, &document->draft, &document->notes, error);
    if (status == WG_OK) {
        document->scene = document->draft;
    } else if (document->scene.object_count > 0) {
        (void)build(document, &document->scene, NULL, NULL); // from the cache
    }
    model_trim(&document->model);
    return status;
}

static wg_status read_scene(scene *scene, pool *pool, const scene_layers *layers, wg_error *error) {
    TRY(pool ? scene_init(scene, pool, error) : fail_memory(error));
    TRY(scene_load(scene, layers, error));
    scene->citations = NULL; // no one sees the file's lines
    scene->defaults.style = scene->objects[0].style;
    return WG_OK;
}

wg_status document_open(document *document, const char *source, wg_error *error) {
    pool *fresh = calloc(1, sizeof *fresh);
    const scene_layers layers = {.file = {.source = source, .path = "scene"}, .notes = &document->notes};
    const wg_status status =
        document_commit(document, read_scene(&document->draft, fresh, &layers, error), error);
    pool *unused = status == WG_OK ? document->pool : fresh;
    document->pool = status == WG_OK ? fresh : document->pool;
    if (unused)
        pool_free(unused);
    free(unused);
    return status;
}

// ---- As JSON ----

static void add_string(const char *key, const char *value, text *out) {
    text_printf(out, "\"%s\":\"", key);
    for (const char *c = value ? value : ""; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '"' || *c == '\\')
            text_printf(out, "\\u%04x", (unsigned)*c);
        else
            text_add_bytes(out, c, 1);
    }
    text_add(out, "\",");
}

static void describe_object(const document *document, size_t index, text *out) {
    const scene *scene = &document->scene;
    const shape *shape = model_shape(&document->model, index);
    const object *object = &scene->objects[index];
    char spare[OBJECT_NAME_SIZE];
    text_add(out, index ? ",{" : "{");
    add_string("name", scene_object_name(scene, index, spare), out);
    add_string("formula", object->function ? object->function_formula : object->formula, out);
    add_string("file", object->kernel ? object->kernel : object->data, out);
    add_string("color", object->color, out);
    text_printf(out, "\"isHidden\":%d,\"hasFixedColor\":%d}", object->is_hidden, shape && shape->sim);
}

static void describe_param(const param *param, text *out) {
    text_add(out, "{");
    add_string("name", param->name, out);
    text_printf(out, "\"value\":%.17g,\"min\":%.17g,\"max\":%.17g,\"step\":%.17g}", param->value,
                param->minimum, param->maximum, param->step);
}

void document_describe(const document *document, text *out) {
    const scene *scene = &document->scene;
    text_add(out, "{");
    add_string("title", scene->look.captions.title, out);
    add_string("definitions", scene->definitions, out);
    text_add(out, "\"objects\":[");
    for (size_t k = 0; k < scene->object_count; k++)
        describe_object(document, k, out);
    text_add(out, "],\"params\":[");
    for (size_t k = 0; k < scene->params.count; k++) {
        text_add(out, k ? "," : "");
        describe_param(&scene->params.items[k], out);
    }
    const bool moves = (model_is_animated(&document->model) && scene->speed != 0) || scene->camera.orbit != 0;
    text_printf(out, "],\"time\":%.17g,\"speed\":%.17g,\"moves\":%d}", scene->time, scene->speed, moves);
}
