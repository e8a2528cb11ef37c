// wavegrid export: the points, or a mesh.
#include "app/commands.h"
#include "app/flags.h"
#include "app/output/export_cells.h"
#include "app/output/export_list.h"
#include "app/output/export_mesh.h"
#include "app/output/export_notes.h"
#include "app/output/export_points.h"
#include "app/output/export_solids.h"
#include "app/output/interrupt.h"
#include "app/output/mesh_part.h"
#include "app/progress.h"
#include "core/number.h"
#include "media/room.h"
#include "os/terminal.h"

#include <string.h>

#define FILES "NAME.csv, NAME.npy, NAME.ply, NAME.obj, NAME.stl, NAME.glb, NAME.html"
#define TARGETS FILES ", or - for CSV on standard output"

enum { MAX_EXPORT_RESOLUTION = 32768 };

typedef struct export_format {
    const char *extension;
    bool is_mesh;
    points_format points;
    mesh_format mesh;
} export_format;

static const export_format formats[] = {
    {".csv", .points = POINTS_CSV},   {".npy", .points = POINTS_NPY},   {".ply", true, .mesh = MESH_PLY},
    {".obj", true, .mesh = MESH_OBJ}, {".stl", true, .mesh = MESH_STL}, {".glb", true, .mesh = MESH_GLB},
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

static wg_status check_resolution(const shape *shape, const export_format *format, wg_error *error) {
    const uint32_t side = shape->object.resolution;
    if (shape_is_implicit(shape) && side > MAX_LATTICE_SIDE)
        return fail_input(
            error, "--resolution %u is over the limit of 8,192 for exporting an implicit surface", side);
    if (side > MAX_EXPORT_RESOLUTION)
        return fail_input(error, "--resolution %u is over the limit of 32,768 for export", side);
    if (format->is_mesh && side < 2 && !shape_is_implicit(shape) && shape->marks.kind == MARKS_NONE)
        return fail_input(error, "a mesh needs a --resolution of 2 or more");
    return WG_OK;
}

// One run of the command.
typedef struct exporter {
    const settings *settings;
    export_format format;
    model model;
    wg_context *context;
    mesh_report reports[WG_MAX_OBJECTS];
    uint64_t holes, cells; // of a file of points
} exporter;

static bool report_progress(void *bar, double fraction) {
    progress_bar_update(bar, fraction);
    return !interrupt_requested();
}

static bool needs_device(const exporter *run) {
    FOR_EACH_SHAPE (shape, &run->model)
        if (shape->kernel || (!run->format.is_mesh && !shape_is_implicit(shape) &&
                              !shape_exports_list(shape) && shape->object.evaluation != WG_EVALUATE_CPU))
            return true;
    return false;
}

// A kernel's points need no measuring.
static wg_status prepare(exporter *run, wg_error *error) {
    if (!needs_device(run))
        return model_measure(NULL, &run->model, error);
    if (run->model.shapes->kernel && !run->format.is_mesh)
        return app_open_context(run->settings, &run->context, error);
    return app_open_and_measure(run->settings, &run->model, &run->context, error);
}

static wg_status write_points(exporter *run, output_file *file, const wg_progress *progress,
                              wg_error *error) {
    const shape *shape = run->model.shapes;
    if (shape_is_implicit(shape)) {
        const cell_lattice cells = lattice_of(&shape->implicit, run->settings->scene.time);
        return export_cells(&cells, run->format.points, file, progress, &run->cells, error);
    }
    if (shape_exports_list(shape)) {
        const wg_notes notes = app_notes(run->settings);
        return export_list(run->context, shape, run->settings->scene.time, run->format.points, file, progress,
                           &notes, error);
    }
    const export_source source = {.context = run->context,
                                  .shape = shape,
                                  .side = shape->object.resolution,
                                  .time = run->settings->scene.time,
                                  .evaluation = shape->object.evaluation,
                                  .progress = *progress};
    return export_points(&source, run->format.points, file, &run->holes, error);
}

static mesh_export describe_meshes(const exporter *run, const wg_progress *progress) {
    const settings *settings = run->settings;
    return (mesh_export){run->context,     &run->model,      settings->scene.time,
                         run->format.mesh, settings->sizing, &settings->scene.look,
                         progress};
}

static wg_status write_meshes(exporter *run, output_file *file, const wg_progress *progress,
                              wg_error *error) {
    const mesh_export job = describe_meshes(run, progress);
    return export_meshes(&job, file, run->reports, error);
}

static wg_status write_file(exporter *run, output_file *file, wg_error *error) {
    if (!run->format.is_mesh && !shape_is_implicit(run->model.shapes) &&
        !shape_exports_list(run->model.shapes))
        TRY(output_require_room(
            file, export_points_least_size(run->format.points, run->model.shapes->object.resolution), error));
    TRY(prepare(run, error));
    // A bar would mix with rows that go to the same terminal.
    const bool rows_are_shown = stream_is_terminal(file->draft.stream);
    progress_bar bar = progress_bar_start("Exporting", run->settings->quiet || rows_are_shown);
    const wg_progress progress = {report_progress, &bar};
    wg_status status = (run->format.is_mesh ? write_meshes : write_points)(run, file, &progress, error);
    if (status == WG_OK)
        status = progress_report(&progress, 1, error);
    progress_bar_finish(&bar);
    return status;
}

// A flag that goes into a saved scene has its use.
static bool flag_is_idle(const settings *settings, const char *name) {
    return flag_was_given(settings, name) && !settings->save_scene;
}

static void note_ignored(const exporter *run, const wg_notes *notes) {
    const settings *settings = run->settings;
    bool has_color = false;
    bool is_see_through = false;
    bool asks_for_device = false;
    FOR_EACH_SHAPE (shape, &run->model) {
        has_color |= shape_has_chosen_color(shape);
        is_see_through |= shape_is_see_through(shape);
        const wg_evaluation asked = shape->object.evaluation;
        asks_for_device |= !shape->kernel && asked != WG_EVALUATE_CPU && asked != WG_EVALUATE_AUTO;
    }
    const bool holds_colors = run->format.is_mesh && run->format.mesh != MESH_STL;
    if (!holds_colors && has_color && flag_is_idle(settings, "color"))
        note(notes, "--color is ignored: a %s file holds no colours, but .ply, .obj and .glb do",
             run->format.extension);
    if (run->format.mesh != MESH_GLB && is_see_through && flag_is_idle(settings, "opacity"))
        note(notes, "--opacity is ignored: a %s file does not hold it, but .glb does", run->format.extension);
    if (run->format.is_mesh && flag_is_idle(settings, "sampling"))
        note(notes, "--sampling is ignored: a mesh always reaches both ends of each range");
    const shape *first = run->model.shapes;
    if (!run->format.is_mesh && first->is_cut)
        note(notes, "nothing is clipped to the box: a file of points holds the whole grid");
    if ((run->format.is_mesh || shape_is_implicit(first) || shape_exports_list(first)) && asks_for_device &&
        flag_is_idle(settings, "evaluate"))
        note(notes,
             "--evaluate is ignored: meshes, cells and arrows are always computed in doubles, on the CPU");
}

static void note_results(const exporter *run) {
    const wg_notes all = app_notes(run->settings);
    note_ignored(run, &all);
    for (size_t k = 0; k < run->model.count; k++) {
        const shape *shape = &run->model.shapes[k];
        shape_notes relay;
        const wg_notes *notes = shape_notes_open(&relay, shape, &all);
        if (run->format.is_mesh)
            note_mesh(shape, &run->reports[k], notes);
        else if (shape_is_implicit(shape))
            note_cells(shape, run->cells, notes);
        else
            note_points(shape, run->holes, notes);
    }
    const mesh_export job = describe_meshes(run, NULL);
    if (run->format.is_mesh)
        note_mesh_file(&job, run->reports, &all);
}

static wg_status export_model(exporter *run, wg_error *error) {
    const settings *settings = run->settings;
    TRY(app_open_model(settings, NULL, &run->model, error));
    FOR_EACH_SHAPE (shape, &run->model)
        TRY(shape_blame(shape, check_resolution(shape, &run->format, error), error));
    if (!settings_output_is_stdout(settings))
        interrupt_defer();
    output_file file;
    TRY(output_open(&file, settings->output, error));
    TRY(output_finish(&file, write_file(run, &file, error), error));
    note_results(run);
    return WG_OK;
}

wg_status command_export(settings *settings, bool *passed, wg_error *error) {
    if (settings_ask_for_page(settings))
        return command_export_page(settings, passed, error);
    exporter run = {.settings = settings};
    const wg_status chosen = choose_format(settings->output, &run.format, error);
    if (chosen != WG_OK && settings->is_plot)
        return fail_input(error,
                          "cannot tell what to write from the name '%s': use NAME.png, NAME.mp4, NAME.webm, "
                          "NAME.gif, " FILES,
                          settings->output);
    TRY(chosen);
    TRY(check_sizing(&settings->sizing, run.format.is_mesh, error));
    scene *scene = &settings->scene;
    size_t shown = 0;
    for (size_t k = 0; k < scene->object_count; k++)
        shown += scene_shows(scene, k);
    if (!run.format.is_mesh && shown > 1)
        return fail_input(
            error, "a file of points holds one object, and the scene has %zu: choose one with --object",
            shown);
    // A mesh must reach both ends of each range, or its seams would gape.
    for (size_t k = 0; run.format.is_mesh && k < scene->object_count; k++)
        scene->objects[k].sampling = WG_SAMPLING_ENDS;
    const wg_status status = export_model(&run, error);
    wg_context_destroy(run.context);
    model_free(&run.model);
    interrupt_deliver();
    return status;
}
