// Saving scenes and screenshots from the window. What has no name yet becomes wavegrid-001.png and so on.
#include "app/window/pixels.h"
#include "app/window/viewer.h"
#include "core/file.h"
#include "core/number.h"
#include "media/png_write.h"
#include "os/files.h"
#include "os/process.h"
#include "scene/file/read.h"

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

// Gives a complete file the first free name. That is empty if it could not.
static file_name publish(viewer *viewer, const file_name *draft, const char *extension) {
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
    return named ? name : (file_name){0};
}

static void complain_unsaved(viewer *viewer, const char *what, wg_error *problem) {
    error_prefix(problem, "the %s was not saved in the current folder: ", what);
    viewer_complain(viewer, problem);
}

// The file now holds all that the command line's flags said.
static wg_status adopt_file(viewer *viewer, const char *path, const scene *contents, wg_error *error) {
    viewer->files.stands_alone = viewer->files.is_ours = true;
    history_mark_saved(&viewer->history);
    return viewer_follow_file(viewer, path, contents, error);
}

wg_status viewer_save_scene_as(viewer *viewer, const char *path, wg_error *error) {
    scene shown;
    viewer_describe_scene(viewer, false, &shown);
    TRY(scene_save(&shown, path, error));
    viewer_say(viewer, "saved %s", path);
    return adopt_file(viewer, path, &shown, error);
}

// Saving drops a file's comments and layout, so the first version of it is kept.
static wg_status back_up(viewer *viewer, wg_error *error) {
    const char *path = viewer->files.path;
    text name = {0};
    text contents = {0};
    text_printf(&name, "%s.bak", path);
    wg_status status = text_check(&name, error);
    if (status == WG_OK && !viewer->files.is_ours && file_exists(path) && !file_exists(name.data)) {
        status = file_read(path, "scene file", SCENE_MAX_BYTES, &contents, error);
        if (status == WG_OK)
            status = file_write(name.data, text_string(&contents), contents.length, error);
        if (status == WG_OK)
            viewer_say(viewer, "kept the file as it was in %s", name.data);
    }
    text_free(&name);
    text_free(&contents);
    return status;
}

static file_name save_numbered(viewer *viewer, scene *shown) {
    viewer_describe_scene(viewer, false, shown);
    const file_name draft = draft_name(".ini");
    wg_error problem;
    if (scene_save(shown, draft.text, &problem) == WG_OK)
        return publish(viewer, &draft, ".ini");
    complain_unsaved(viewer, "scene", &problem);
    return (file_name){0};
}

void viewer_save_copy(viewer *viewer) {
    scene shown;
    if (save_numbered(viewer, &shown).text[0])
        history_mark_saved(&viewer->history);
}

bool viewer_save_scene(viewer *viewer) {
    wg_error problem;
    wg_status status = WG_OK;
    // A scene that came through a pipe has no place to go back to.
    if (viewer->files.path && file_inspect(viewer->files.path).kind <= FILE_REGULAR) {
        status = back_up(viewer, &problem);
        if (status == WG_OK)
            status = viewer_save_scene_as(viewer, viewer->files.path, &problem);
    } else {
        scene shown;
        const file_name name = save_numbered(viewer, &shown);
        if (!name.text[0])
            return false;
        status = adopt_file(viewer, name.text, &shown, &problem);
    }
    if (status != WG_OK)
        viewer_complain(viewer, &problem);
    return status == WG_OK;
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
