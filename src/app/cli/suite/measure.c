#include "app/cli/suite/measure.h"

#include "app/cli/bench.h"
#include "app/cli/suite/whole_command.h"
#include "app/commands.h"
#include "app/settings_load.h"
#include "os/environment.h"
#include "os/files.h"

#include <errno.h>

static const double seconds_for_frames = 0.4;

wg_status suite_open_device(suite_rig *rig, wg_error *error) {
    if (!rig->context)
        TRY(app_open_context(rig->settings, &rig->context, error));
    rig->device.struct_size = sizeof rig->device;
    return wg_context_device(rig->context, &rig->device, error);
}

void suite_close_device(suite_rig *rig) {
    wg_context_destroy(rig->context);
    rig->context = NULL;
}

const char *case_unit(const suite_case *one) {
    return case_says(one, "measure", "frame") ? "ms" : case_says(one, "measure", "command") ? "s" : "times";
}

// ---- In this process ----

static double median_ms(const json_t *cell) {
    return json_number_value(json_object_get(json_object_get(cell, "frame_ms"), "median"));
}

static bool agree(const json_t *a, const json_t *b, const char *key) {
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

// The source that `auto` came to is left out, since two timings of the same work differ by noise alone.
static double worst_ratio(const json_t *cells) {
    double worst = 1;
    for (size_t a = 0; a < json_array_size(cells); a++) {
        const json_t *chosen = json_array_get(cells, a);
        for (size_t b = 0; json_object_get(chosen, "auto") && b < json_array_size(cells); b++) {
            const json_t *other = json_array_get(cells, b);
            if (agree(chosen, other, "resolution") && !agree(chosen, other, "source"))
                worst = fmax(worst, median_ms(chosen) / median_ms(other));
        }
    }
    return worst;
}

static wg_status time_frames(suite_rig *rig, bench *run, case_result *result, wg_error *error) {
    TRY(bench_load(run, error));
    TRY(suite_open_device(rig, error));
    TRY(bench_use_context(run, rig->context, error));
    if (run->settings->sweep) {
        TRY(bench_sweep(run, &result->details, error));
        result->figure = worst_ratio(json_object_get(result->details, "results"));
        return WG_OK;
    }
    bench_result timed = {.resolution = run->model->shapes[0].object.resolution};
    TRY(bench_measure(run, seconds_for_frames, &timed, error));
    *result = (case_result){timed.median_ms, bench_result_json(run, &timed)};
    return WG_OK;
}

static wg_status run_bench(suite_rig *rig, const command_line *line, case_result *result, wg_error *error) {
    model model = {0};
    bench run = {.model = &model, .compares_sources = true};
    TRY(settings_load((int)line->words.count - 1, line->words.items, &run.settings, error));
    const wg_status status = time_frames(rig, &run, result, error);
    model_free(&model);
    settings_destroy(run.settings);
    return status;
}

// ---- Any case ----

// A case's files, in a temporary folder.
typedef struct case_files {
    char *folder;
    text scene, picture;
} case_files;

static wg_status make_files(const suite_case *one, case_files *files, wg_error *error) {
    files->folder = folder_make_temporary();
    if (!files->folder)
        return fail_system(error, "cannot make a temporary folder: %s", strerror(errno));
    text_printf(&files->scene, "%s/scene.ini", files->folder);
    text_printf(&files->picture, "%s/picture.png", files->folder);
    TRY(text_check(&files->scene, error));
    TRY(text_check(&files->picture, error));
    const embedded_file *scene = case_scene(one);
    return scene ? file_write(files->scene.data, scene->data, scene->size, error) : WG_OK;
}

static void remove_files(case_files *files) {
    file_remove(text_string(&files->scene));
    file_remove(text_string(&files->picture));
    if (files->folder)
        folder_remove(files->folder);
    text_free(&files->scene);
    text_free(&files->picture);
    free(files->folder);
}

static wg_status write_line(const suite_rig *rig, const suite_case *one, const case_files *files,
                            command_line *line, wg_error *error) {
    char *program = path_own_program();
    if (!program)
        return fail_system(error, "cannot find the program's own file: %s", strerror(errno));
    command_line_add(line, program);
    free(program);
    const char *command = case_text(one, "command");
    command_line_add(line, command ? command : "bench");
    command_line_add(line, "--quiet");
    if (case_scene(one))
        command_line_add(line, files->scene.data);
    if (command) {
        command_line_add(line, "-o");
        command_line_add(line, files->picture.data);
    }
    case_add_flags(rig->plan, one, line);
    LIST_ADD(line->words, NULL);
    return line->words.failed ? fail_memory(error) : WG_OK;
}

static wg_status run_command(suite_rig *rig, const suite_case *one, const command_line *line,
                             case_result *result, wg_error *error) {
    // A device that another process holds is quicker to open.
    suite_close_device(rig);
    const command_trial trial = {.arguments = line->words.items,
                                 .runs = (size_t)json_integer_value(case_value(one, "runs")),
                                 .is_cold = json_is_true(case_value(one, "cold"))};
    return command_time(&trial, &result->figure, &result->details, error);
}

wg_status case_measure(suite_rig *rig, const suite_case *one, case_result *result, wg_error *error) {
    case_files files = {0};
    command_line line = {0};
    wg_status status = make_files(one, &files, error);
    if (status == WG_OK)
        status = write_line(rig, one, &files, &line, error);
    if (status == WG_OK)
        status = case_says(one, "measure", "command") ? run_command(rig, one, &line, result, error)
                                                      : run_bench(rig, &line, result, error);
    command_line_free(&line);
    remove_files(&files);
    return status;
}
