// wavegrid export: the points, or a mesh.
#include "app/commands.h"
#include "app/output/export.h"
#include "app/output/interrupt.h"
#include "app/progress.h"
#include "core/number.h"
#include "media/room.h"
#include "os/terminal.h"

#include <string.h>

#define TARGETS "NAME.csv, NAME.npy, NAME.ply, NAME.obj, NAME.stl, or - for CSV on standard output"

enum { MAX_EXPORT_RESOLUTION = 32768 };

typedef struct export_format {
    const char *extension;
    bool is_mesh;
    points_format points;
    mesh_format mesh;
} export_format;

static const export_format formats[] = {
    {".csv", .points = POINTS_CSV},   {".npy", .points = POINTS_NPY},   {".ply", true, .mesh = MESH_PLY},
    {".obj", true, .mesh = MESH_OBJ}, {".stl", true, .mesh = MESH_STL},
};

static wg_status choose_format(const char *path, export_format *format, wg_error *error) {
    if (!path)
        return fail_input(error, "export needs -o FILE: " TARGETS);
    for (size_t k = 0; k < COUNT_OF(formats); k++) {
        *format = formats[k];
        if (strcmp(path, "-") == 0 || path_has_extension(path, format->extension))
            return WG_OK;
    }
    return fail_input(error, "cannot tell what to write from the name '%s': use " TARGETS, path);
}

static wg_status check_resolution(uint32_t side, const export_format *format, wg_error *error) {
    if (side > MAX_EXPORT_RESOLUTION)
        return fail_input(error, "--resolution %u is over the limit of 32,768 for export", side);
    if (format->is_mesh && side < 2)
        return fail_input(error, "a mesh needs a --resolution of 2 or more");
    return WG_OK;
}

static bool report_progress(void *bar, double fraction) {
    progress_bar_update(bar, fraction);
    return !interrupt_requested();
}

static const object *exported(const scene *scene) {
    return &scene->objects[scene->only ? scene->only - 1 : 0];
}

static void note_gaps(const settings *settings, const export_format *format, const mesh_report *summary) {
    const wg_notes notes = app_notes(settings);
    const uint64_t side = exported(&settings->scene)->resolution;
    char count[NUMBER_TEXT_SIZE];
    char total[NUMBER_TEXT_SIZE];
    if (summary->holes > 0)
        note(&notes, "%s of %s points %s undefined or infinite: holes are %s",
             count_format(summary->holes, count), count_format(side * side, total),
             summary->holes == 1 ? "is" : "are", format->is_mesh ? "left out of the mesh" : "written as nan");
    if (summary->infinite_cells > 0)
        note(&notes, "the mesh is open where the surface runs off to infinity (%s of its cells)",
             count_format(summary->infinite_cells, count));
}

static wg_status write_file(const settings *settings, const export_format *format, model *model,
                            output_file *file, mesh_report *summary, wg_error *error) {
    const object *object = &model->shapes[0].object;
    if (!format->is_mesh)
        TRY(output_require_room(file, export_points_least_size(format->points, object->resolution), error));
    export_source source = {.model = model,
                            .shape = model->shapes,
                            .side = object->resolution,
                            .time = settings->scene.time,
                            .evaluation = object->evaluation};
    if (object->evaluation != WG_EVALUATE_CPU || object->kernel)
        TRY(app_open_context(settings, &source.context, error));
    // A bar would mix with rows that go to the same terminal.
    const bool rows_are_shown = stream_is_terminal(file->draft.stream);
    progress_bar bar = progress_bar_start("Exporting", settings->quiet || rows_are_shown);
    source.progress = (wg_progress){report_progress, &bar};
    wg_status status = format->is_mesh ? export_mesh(&source, format->mesh, file, summary, error)
                                       : export_points(&source, format->points, file, &summary->holes, error);
    if (status == WG_OK)
        status = progress_report(&source.progress, 1, error);
    progress_bar_finish(&bar);
    wg_context_destroy(source.context);
    return status;
}

static wg_status export_surface(const settings *settings, const export_format *format, model *model,
                                wg_error *error) {
    if (strcmp(settings->output, "-") != 0)
        interrupt_defer();
    output_file file;
    TRY(output_open(&file, settings->output, error));
    mesh_report summary = {0};
    TRY(output_finish(&file, write_file(settings, format, model, &file, &summary, error), error));
    note_gaps(settings, format, &summary);
    return WG_OK;
}

wg_status command_export(settings *settings, bool *passed, wg_error *error) {
    (void)passed;
    export_format format;
    TRY(choose_format(settings->output, &format, error));
    TRY(check_resolution(exported(&settings->scene)->resolution, &format, error));
    // A mesh must reach both ends of each range, or its seams would gape.
    for (size_t k = 0; format.is_mesh && k < settings->scene.object_count; k++)
        settings->scene.objects[k].sampling = WG_SAMPLING_ENDS;
    if (settings->scene.object_count > 1 && !settings->scene.only)
        return fail_input(error, "the scene has %zu objects: choose one with --object",
                          settings->scene.object_count);
    model model = {0};
    wg_status status = app_open_model(settings, NULL, &model, error);
    if (status == WG_OK)
        status = export_surface(settings, &format, &model, error);
    model_free(&model);
    interrupt_deliver();
    return status;
}
