#include "app/output/export_page.h"

#include "app/output/export_attachments.h"
#include "core/embedded.h"
#include "os/path.h"
#include "scene/file/write.h"
#include "scene/options/table.h"
#include "web/handover.h"

#include <stdlib.h>

// From cmake/page.cmake, in the form of embedded_files.
extern const embedded_file page_files[];

typedef struct page_contents {
    text scene, attachments;
} page_contents;

// `name` runs up to a '}' or its end.
static const embedded_file *find_part(const char *name) {
    const size_t length = strcspn(name, "}");
    for (const embedded_file *file = page_files; file->path; file++)
        if (strlen(file->path) == strlen("web/") + length &&
            strncmp(file->path + strlen("web/"), name, length) == 0)
            return file;
    return NULL;
}

wg_status export_page_check_build(wg_error *error) {
    if (find_part("page.html"))
        return WG_OK;
    return fail_system(error,
                       "this build cannot export a page: it was made without clang, lld and wasi-libc, "
                       "which build the page's WebAssembly, or with WAVEGRID_PAGE off. Install them, as "
                       "scripts/run does, and configure the build again.");
}

static void add_base64(const void *data, size_t count, text *out) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *bytes = data;
    for (size_t at = 0; at < count; at += 3) {
        const size_t taken = MIN(count - at, 3);
        uint32_t bits = 0;
        char group[] = "====";
        for (size_t k = 0; k < taken; k++)
            bits |= (uint32_t)bytes[at + k] << (16 - 8 * k);
        for (size_t k = 0; k <= taken; k++)
            group[k] = digits[bits >> (18 - 6 * k) & 63];
        text_add(out, group);
    }
}

// All that comes from the user goes in as Base64, which cannot be taken for markup.
static void add_part(const page_contents *contents, const char *name, text *out) {
    const embedded_file *part = find_part(name);
    const text *own =
        strncmp(name, "scene}", strlen("scene}")) == 0 ? &contents->scene : &contents->attachments;
    if (!part)
        add_base64(own->data, own->length, out);
    else if (path_has_extension(part->path, ".gz"))
        add_base64(part->data, part->size, out);
    else
        text_add(out, part->data);
}

// Each {{NAME}} in the template is a file of web/, the scene or the attachments.
static void fill_template(const page_contents *contents, text *out) {
    const char *rest = find_part("page.html")->data;
    for (const char *gap = strstr(rest, "{{"); gap; gap = strstr(rest, "{{")) {
        text_add_bytes(out, rest, (size_t)(gap - rest));
        add_part(contents, gap + 2, out);
        rest = strstr(gap, "}}") + 2;
    }
    text_add(out, rest);
}

// A page is for other people, so it tells them nothing of the author's folders. Files with one name get a
// number.
static const char *name_file(const scene *scene, size_t index, const char *path) {
    const char *name = path_name(path);
    for (size_t k = 0; k < index; k++) {
        const char *other = scene->objects[k].data;
        if (other && strcmp(other, path) != 0 && strcmp(path_name(other), name) == 0) {
            char numbered[sizeof((attachment *)NULL)->name];
            c_snprintf(numbered, sizeof numbered, "%zu-%s", index + 1, name);
            return pool_keep(scene->pool, numbered);
        }
    }
    return name;
}

// The page holds its points alone, so nothing is left that names a resource or a file.
static void settle_simulation(const shape *shape, size_t up_axis, scene *settled) {
    object *still = &settled->objects[shape->index];
    *still = shape->object;
    still->sim = (sim_options){0};
    still->kind = FORMULA_AS_TYPED;
    still->color_range.given &= shape->shown.paint == PAINT_NONE;
    still->authors[scene_option_index("resolution")] = BY_USER;
    settled->up = up_axis == 1 ? WG_UP_Y : WG_UP_Z;
}

// With the defaults that the objects turned out to have.
static void settle_scene(const scene *given, const model *model, scene *settled) {
    *settled = *given;
    model_settle_defaults(model, settled);
    FOR_EACH_SHAPE (shape, model)
        if (shape->sim)
            settle_simulation(shape, model->up_axis, settled);
    const char **axis_names = settled->look.captions.axis_names;
    for (size_t axis = 0; axis < 3; axis++)
        axis_names[axis] = axis_names[axis] ? axis_names[axis] : model_axis_name(model, axis);
    for (size_t k = 0; k < given->object_count; k++) {
        object *each = &settled->objects[k];
        each->kernel = each->kernel ? path_name(each->kernel) : NULL;
        each->data = each->data ? name_file(given, k, each->data) : NULL;
    }
}

static void note_resolution(const shape *shape, const wg_notes *notes) {
    char asked[NUMBER_TEXT_SIZE];
    char most[NUMBER_TEXT_SIZE];
    if (shape->object.resolution > page_most_resolution(shape) && !shape->surface.data)
        note(notes, "the page lowers the resolution from %s to %s, which a browser can draw",
             count_format(shape->object.resolution, asked), count_format(page_most_resolution(shape), most));
}

static wg_status gather(wg_context *context, scene *settled, const model *model, page_contents *contents,
                        const wg_notes *all, wg_error *error) {
    FOR_EACH_SHAPE (shape, model) {
        shape_notes relay;
        const wg_notes *notes = shape_notes_open(&relay, shape, all);
        note_resolution(shape, notes);
        if (shape->kernel)
            TRY(shape_blame(shape,
                            attach_still(context, shape, settled->time, &contents->attachments, notes, error),
                            error));
        if (shape->surface.data && settled->objects[shape->index].data)
            attach_data(shape, settled->objects[shape->index].data, &contents->attachments, notes);
    }
    TRY(text_check(&contents->attachments, error));
    if (settled->only) {
        settled->objects[0] = settled->objects[settled->only - 1];
        settled->objects[0].name = model->shapes->name;
        settled->objects[0].is_hidden = false;
        settled->object_count = 1;
    }
    return scene_format(settled, "scene", &contents->scene, error);
}

wg_status export_page(wg_context *context, const scene *scene, const model *model, output_file *file,
                      const wg_notes *notes, wg_error *error) {
    const shot_desc first = shot_describe(scene, 0);
    TRY(shot_compose(model, &first, &(shot){0}, error));
    struct scene *settled = malloc(sizeof *settled);
    if (!settled)
        return fail_memory(error);
    settle_scene(scene, model, settled);
    page_contents contents = {0};
    text page = {0};
    wg_status status = gather(context, settled, model, &contents, notes, error);
    if (status == WG_OK) {
        fill_template(&contents, &page);
        status = text_check(&page, error);
    }
    if (status == WG_OK)
        status = output_write(file, page.data, page.length, error);
    text_free(&page);
    text_free(&contents.scene);
    text_free(&contents.attachments);
    free(settled);
    return status;
}
