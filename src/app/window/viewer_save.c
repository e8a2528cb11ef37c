// Saving screenshots and scenes from the window, as wavegrid-001.png, wavegrid-002.png and so on.
#include "app/window/pixels.h"
#include "app/window/viewer.h"
#include "core/number.h"
#include "media/png_write.h"
#include "os/files.h"
#include "os/process.h"

#include <errno.h>
#include <string.h>

typedef struct file_name {
    char text[64];
} file_name;

static file_name draft_name(const char *extension) {
    file_name name;
    c_snprintf(name.text, sizeof name.text, ".wavegrid-%ld%s", process_own_id(), extension);
    return name;
}

// Gives a complete file the first free name.
static void publish(viewer *viewer, const file_name *draft, const char *extension) {
    file_name name;
    bool named = false;
    errno = EEXIST;
    for (unsigned number = 1; !named && errno == EEXIST; number++) {
        c_snprintf(name.text, sizeof name.text, "wavegrid-%03u%s", number, extension);
        named = file_rename_if_free(draft->text, name.text);
    }
    wg_error problem;
    error_set(&problem, WG_SYSTEM_ERROR, "cannot write '%s': %s", name.text, strerror(errno));
    file_remove(draft->text);
    if (named)
        viewer_say(viewer, "saved %s", name.text);
    else
        viewer_complain(viewer, &problem);
}

static void complain_unsaved(viewer *viewer, const char *what, wg_error *problem) {
    error_prefix(problem, "the %s was not saved in the current folder: ", what);
    viewer_complain(viewer, problem);
}

// A camera that was never moved is left out, so that it goes on framing whatever the file is edited into.
static scene scene_on_show(const viewer *viewer) {
    const viewer_subject *subject = &viewer->subject;
    scene shown = *viewer_scene(viewer);
    shown.time = subject->time;
    shown.look.size.width = MIN(viewer->window.width, WG_MAX_PICTURE_SIDE);
    shown.look.size.height = MIN(viewer->window.height, WG_MAX_PICTURE_SIDE);
    if (subject->camera_moved || subject->turned != 0) {
        shown.camera.eye = given_point(subject->camera.eye);
        shown.camera.target = given_point(subject->camera.target);
    }
    return shown;
}

void viewer_save_scene(viewer *viewer) {
    const scene shown = scene_on_show(viewer);
    const file_name draft = draft_name(".ini");
    wg_error problem;
    if (scene_save(&shown, draft.text, &problem) == WG_OK)
        publish(viewer, &draft, ".ini");
    else
        complain_unsaved(viewer, "scene", &problem);
}

wg_status viewer_save_screenshot(viewer *viewer, wg_error *error) {
    const file_name draft = draft_name(".png");
    viewer->screenshot_wanted = false;
    gpu_buffer pixels;
    const gpu_image *picture = live_picture(viewer->renderer);
    TRY(pixels_download(&viewer->window.context->commands, picture, &pixels, error));
    wg_error problem;
    if (png_save(draft.text, pixels.mapped, picture->width, picture->height, &problem) == WG_OK)
        publish(viewer, &draft, ".png");
    else
        complain_unsaved(viewer, "screenshot", &problem);
    gpu_buffer_destroy(viewer->window.context->gpu, &pixels);
    return WG_OK;
}

wg_status viewer_save_last_picture(viewer *viewer, const char *path, wg_error *error) {
    gpu_buffer pixels;
    const gpu_image *picture = live_picture(viewer->renderer);
    TRY(pixels_download(&viewer->window.context->commands, picture, &pixels, error));
    const wg_status status = png_save(path, pixels.mapped, picture->width, picture->height, error);
    gpu_buffer_destroy(viewer->window.context->gpu, &pixels);
    return status;
}
