// Exporting the scene on show. It is the `render` or `export` command, on a thread and a device of its own,
// so the window stays alive and the file is the one that the command line would give.
#include "app/output/frame_plan.h"
#include "app/window/viewer.h"
#include "core/number.h"
#include "os/heap.h"
#include "os/signals.h"
#include "os/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct export_job {
    settings settings; // the scene's text is still in the viewer's pool, which only grows meanwhile
    thread *thread;
    atomic_bool is_done;
    wg_status status;
    wg_error error;
    text notes;
} export_job;

static void keep_note(void *user, const char *message) {
    export_job *job = user;
    text_printf(&job->notes, "\n%s", message);
}

static void run_job(void *user) {
    export_job *job = user;
    bool passed = true;
    command_function *command = job->settings.command == COMMAND_RENDER ? command_render : command_export;
    job->status = command(&job->settings, &passed, &job->error);
    job->is_done = true;
}

static void describe_job(const viewer *viewer, const char *path, uint32_t magnification, export_job *job) {
    settings *settings = &job->settings;
    settings->command = frame_plan_takes(path) ? COMMAND_RENDER : COMMAND_EXPORT;
    settings->output = pool_keep(&settings->pool, path);
    settings->input = viewer->files.path ? pool_keep(&settings->pool, viewer->files.path) : NULL;
    settings->device = viewer->first_settings->device;
    settings->debug = viewer->first_settings->debug;
    settings->time_limit = viewer->first_settings->time_limit;
    settings->quiet = true;
    settings->listener = (wg_notes){keep_note, job};

    scene *scene = &settings->scene;
    viewer_describe_scene(viewer, true, scene);
    scene->pool = &settings->pool;
    scene->look.size = (picture_size){MIN(viewer->picture.width * magnification, WG_MAX_PICTURE_SIDE),
                                      MIN(viewer->picture.height * magnification, WG_MAX_PICTURE_SIDE)};
}

static void free_job(export_job *job) {
    pool_free(&job->settings.pool);
    text_free(&job->notes);
    free(job);
}

wg_status viewer_export(viewer *viewer, const char *path, uint32_t magnification, wg_error *error) {
    if (viewer->export)
        return fail_input(error, "'%s' is still being exported", viewer->export->settings.output);
    export_job *job = calloc(1, sizeof *job);
    if (!job)
        return fail_memory(error);
    describe_job(viewer, path, magnification, job);
    job->thread = job->settings.output ? thread_start(run_job, job) : NULL;
    if (!job->thread) {
        free_job(job);
        return fail_memory(error);
    }
    viewer->export = job;
    return WG_OK;
}

void viewer_finish_export(viewer *viewer, bool waits) {
    export_job *job = viewer->export;
    if (!job)
        interrupt_deliver(); // an export leaves Ctrl+C deferred
    if (!job || !(waits || job->is_done))
        return;
    thread_join(job->thread);
    if (job->status == WG_OK) {
        viewer_say(viewer, "exported %s%s", job->settings.output, text_string(&job->notes));
    } else {
        error_prefix(&job->error, "nothing was exported: ");
        viewer_complain(viewer, &job->error);
    }
    free_job(job);
    viewer->export = NULL;
    heap_trim(); // the job had a device and compiler threads of its own
}
