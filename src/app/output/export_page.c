#include "app/output/export_page.h"

#include "app/output/export_still.h"
#include "core/embedded.h"
#include "scene/file/write.h"
#include "web/handover.h"

#include <stdlib.h>

// From cmake/page.cmake, in the form of embedded_files.
extern const embedded_file page_files[];

typedef struct page_contents {
    text scene, stills;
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
    const text *own = strncmp(name, "scene}", strlen("scene}")) == 0 ? &contents->scene : &contents->stills;
    if (!part)
        add_base64(own->data, own->length, out);
    else if (path_has_extension(part->path, ".gz"))
        add_base64(part->data, part->size, out);
    else
        text_add(out, part->data);
}

// Each {{NAME}} in the template is a file of web/, the scene or the stills.
static void fill_template(const page_contents *contents, text *out) {
    const char *rest = find_part("page.html")->data;
    for (const char *gap = strstr(rest, "{{"); gap; gap = strstr(rest, "{{")) {
        text_add_bytes(out, rest, (size_t)(gap - rest));
        add_part(contents, gap + 2, out);
        rest = strstr(gap, "}}") + 2;
    }
    text_add(out, rest);
}

// With the defaults that the objects turned out to have. The page holds only the object that was asked for.
static wg_status format_scene(const scene *given, const model *model, const char *path, text *out,
                              wg_error *error) {
    scene *settled = malloc(sizeof *settled);
    if (!settled)
        return fail_memory(error);
    *settled = *given;
    model_settle_defaults(model, settled);
    if (given->only) {
        settled->objects[0] = settled->objects[given->only - 1];
        settled->objects[0].name = model->shapes->name;
        settled->object_count = 1;
    }
    const wg_status status = scene_format(settled, path, out, error);
    free(settled);
    return status;
}

static void note_limits(const shape *shape, double time, const wg_notes *notes) {
    char asked[NUMBER_TEXT_SIZE];
    char most[NUMBER_TEXT_SIZE];
    if (shape->surface.resolution > page_most_resolution(shape))
        note(notes, "the page lowers the resolution from %s to %s, which a browser can draw",
             count_format(shape->surface.resolution, asked), count_format(page_most_resolution(shape), most));
    if (shape->kernel)
        note(notes, "a page cannot run kernels, so it holds this one's result at time %g as a still", time);
}

wg_status export_page(wg_context *context, const scene *scene, const model *model, output_file *file,
                      const wg_notes *notes, wg_error *error) {
    const shot_desc first = shot_describe(scene, 0);
    TRY(shot_compose(model, &first, &(shot){0}, error));
    page_contents contents = {0};
    wg_status status = format_scene(scene, model, file->path, &contents.scene, error);
    FOR_EACH_SHAPE (shape, model) {
        shape_notes relay;
        if (status == WG_OK && shape->kernel)
            status =
                shape_blame(shape, export_still(context, shape, scene->time, &contents.stills, error), error);
        if (status == WG_OK)
            note_limits(shape, scene->time, shape_notes_open(&relay, shape, notes));
    }
    text page = {0};
    if (status == WG_OK) {
        fill_template(&contents, &page);
        status = text_check(&page, error);
    }
    if (status == WG_OK)
        status = output_write(file, page.data, page.length, error);
    text_free(&page);
    text_free(&contents.scene);
    text_free(&contents.stills);
    return status;
}
