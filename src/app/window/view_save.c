// Saving screenshots and scenes from the window, as wavegrid-001.png, wavegrid-002.png and so on.
#include "app/window/pixels.h"
#include "app/window/view.h"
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
static void publish(view *view, const file_name *draft, const char *extension) {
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
        view_say(view, "saved %s", name.text);
    else
        view_complain(view, &problem);
}

static void complain_unsaved(view *view, const char *what, wg_error *problem) {
    error_prefix(problem, "the %s was not saved in the current folder: ", what);
    view_complain(view, problem);
}

static optional_point given_point(vec3 point) {
    return (optional_point){true, {point.x, point.y, point.z}};
}

// A camera that was never moved is left out, so that it goes on framing whatever the file is edited into.
static scene scene_on_show(const view *view) {
    const view_subject *subject = &view->subject;
    scene shown = *view_scene(view);
    shown.time = subject->time;
    shown.width = MIN(view->window.width, WG_MAX_PICTURE_SIDE);
    shown.height = MIN(view->window.height, WG_MAX_PICTURE_SIDE);
    if (subject->camera_moved || subject->turned != 0) {
        shown.eye = given_point(subject->camera.eye);
        shown.target = given_point(subject->camera.target);
    }
    return shown;
}

void view_save_scene(view *view) {
    const scene shown = scene_on_show(view);
    const file_name draft = draft_name(".ini");
    wg_error problem;
    if (app_save_scene(&shown, draft.text, &problem) == WG_OK)
        publish(view, &draft, ".ini");
    else
        complain_unsaved(view, "scene", &problem);
}

wg_status view_save_screenshot(view *view, wg_error *error) {
    const file_name draft = draft_name(".png");
    view->screenshot_wanted = false;
    gpu_buffer pixels;
    const gpu_image *picture = live_picture(view->renderer);
    TRY(pixels_download(&view->window.context->commands, picture, &pixels, error));
    wg_error problem;
    if (png_save(draft.text, pixels.mapped, picture->width, picture->height, &problem) == WG_OK)
        publish(view, &draft, ".png");
    else
        complain_unsaved(view, "screenshot", &problem);
    gpu_buffer_destroy(view->window.context->gpu, &pixels);
    return WG_OK;
}

wg_status view_save_last_picture(view *view, const char *path, wg_error *error) {
    gpu_buffer pixels;
    const gpu_image *picture = live_picture(view->renderer);
    TRY(pixels_download(&view->window.context->commands, picture, &pixels, error));
    const wg_status status = png_save(path, pixels.mapped, picture->width, picture->height, error);
    gpu_buffer_destroy(view->window.context->gpu, &pixels);
    return status;
}
