// Asking for a file's name, and whether to save before leaving.
#include "app/output/frame_plan.h"
#include "app/window/panel/state.h"
#include "core/file.h"
#include "os/files.h"
#include "os/path.h"
#include "scene/edit.h"

#ifdef WAVEGRID_HAS_PANEL

static const char *const export_extensions[] = {".png", ".mp4", ".stl", ".obj", ".ply", ".glb", ".html"};

static bool is_scene(const char *name) {
    return path_has_extension(name, ".ini");
}

static bool can_open(const char *name) {
    return is_scene(name) || (scene_source_for(name)->traits & OPTION_FILE);
}

static bool is_export(const char *name) {
    for (size_t k = 0; k < COUNT_OF(export_extensions); k++)
        if (path_has_extension(name, export_extensions[k]))
            return true;
    return false;
}

static const struct {
    const char *title, *verb;
    const char *extension; // for a name that has none
    bool (*lists)(const char *name);
} kinds[] = {
    [TASK_OPEN] = {"Open a scene, or add a data file or a kernel", "Open", NULL, can_open},
    [TASK_SAVE_AS] = {"Save the scene as", "Save", ".ini", is_scene},
    [TASK_EXPORT] = {"Export a picture, a video, a mesh or a page", "Export", ".png", is_export},
};

static const char *typed_path(const dialog *dialog) {
    return text_string(&dialog->path.editor.text);
}

// Takes the text over.
static void set_path(dialog *dialog, text *path) {
    editor_set(&dialog->path.editor, text_string(path));
    dialog->path.edited_at = 1;
    text_free(path);
}

static void set_extension(dialog *dialog, const char *path, const char *extension) {
    const char *dot = strrchr(path_name(path), '.');
    text changed = {0};
    text_printf(&changed, "%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, extension);
    set_path(dialog, &changed);
}

void dialog_close(dialog *dialog) {
    editor_free(&dialog->path.editor);
    listing_free(&dialog->listing);
    *dialog = (struct dialog){.size_choice = dialog->size_choice};
}

// It starts beside the scene's file, with the name selected.
void dialog_open(viewer *viewer, panel_task task) {
    dialog *dialog = &viewer->panel->dialog;
    dialog_close(dialog);
    dialog->task = task;
    dialog->path.id.kind = BOX_PATH;
    const char *scene_path = viewer->files.path ? viewer->files.path : "scene";
    set_extension(dialog, scene_path, task == TASK_OPEN ? "" : kinds[task].extension);
    dialog->path.editor.anchor = (size_t)(path_name(scene_path) - scene_path);
    if (task == TASK_OPEN)
        editor_erase(&dialog->path.editor, MOVE_LEFT);
}

static void follow_path(dialog *dialog) {
    if (dialog->path.edited_at != 0) {
        dialog->has_warned = false;
        dialog->path.problem.status = WG_OK;
        dialog->path.edited_at = 0;
    }
    listing_follow(&dialog->listing, typed_path(dialog), kinds[dialog->task].lists);
}

// ---- Showing ----

static void show_listing(panel *panel) {
    dialog *dialog = &panel->dialog;
    const listing *listing = &dialog->listing;
    ui_begin_list(9);
    for (size_t k = 0; k < listing->names.count; k++) {
        const char *name = listing->names.items[k];
        bool is_double = false;
        ui_begin_group((int)k);
        const bool clicked = ui_list_item(name, strcmp(name, path_name(typed_path(dialog))) == 0, &is_double);
        ui_end_group();
        if (clicked && is_double) { // its first click has chosen the file, or entered the folder
            panel->request.accepts_dialog = strcmp(name, path_name(typed_path(dialog))) == 0;
        } else if (clicked) {
            text path = {0};
            listing_choose(listing, k, typed_path(dialog), &path);
            set_path(dialog, &path);
        }
    }
    if (!listing->is_readable)
        ui_text(UI_WARNING, "This folder cannot be read.");
    ui_end_list();
}

static const char *listed_size(const void *unused, size_t index) {
    static const char *const sizes[] = {"as in the window", "twice that", "four times that", NULL};
    (void)unused;
    return sizes[index];
}

static void show_export_choices(dialog *dialog) {
    for (size_t k = 0; k < COUNT_OF(export_extensions); k++)
        if (ui_button(export_extensions[k], (int)k, (int)COUNT_OF(export_extensions)))
            set_extension(dialog, typed_path(dialog), export_extensions[k]);
    ui_begin_disabled(!frame_plan_takes(typed_path(dialog)));
    ui_choice("Size", &dialog->size_choice, listed_size, NULL);
    ui_end_disabled();
}

void dialog_show(viewer *viewer) {
    panel *panel = viewer->panel;
    dialog *dialog = &panel->dialog;
    follow_path(dialog);
    ui_begin_window(UI_DIALOG);
    ui_text(UI_PLAIN, kinds[dialog->task].title);
    box_show_draft(&dialog->path, "a file's name");
    show_listing(panel);
    if (dialog->task == TASK_EXPORT)
        show_export_choices(dialog);
    if (dialog->path.problem.status != WG_OK)
        message_show(UI_ERROR, dialog->path.problem.message);
    if (dialog->has_warned)
        ui_text(UI_WARNING, "That file exists. Replace it?");
    panel->request.accepts_dialog |=
        ui_button(dialog->has_warned ? "Replace" : kinds[dialog->task].verb, 0, 2);
    if (ui_button("Cancel", 1, 2))
        dialog_close(dialog);
    ui_end_window();
}

void question_show(viewer *viewer) {
    static const char *const labels[] = {
        [ANSWER_SAVE] = "Save (Enter)", [ANSWER_DISCARD] = "Discard (D)", [ANSWER_STAY] = "Go back (Esc)"};
    ui_begin_window(UI_DIALOG);
    ui_text(UI_PLAIN, viewer->question.path ? "Save your changes before opening another scene?"
                                            : "Save your changes before closing?");
    if (viewer->has_refused_text)
        ui_text(UI_WARNING, "A formula that has an error cannot be saved.");
    ui_gap();
    for (answer each = ANSWER_SAVE; each <= ANSWER_STAY; each++)
        if (ui_button(labels[each], (int)(each - ANSWER_SAVE), 3))
            viewer->panel->request.answer = each;
    ui_end_window();
}

// ---- Accepting ----

static wg_status carry_out(viewer *viewer, const dialog *dialog, wg_error *error) {
    const char *path = typed_path(dialog);
    if (dialog->task == TASK_OPEN)
        return viewer_take_file(viewer, path, error);
    if (dialog->task == TASK_EXPORT && !is_export(path) && !frame_plan_takes(path))
        return fail_input(error, "the name's ending says what to write: choose one with the buttons above");
    if (dialog->task == TASK_EXPORT)
        return viewer_export(viewer, path, 1U << dialog->size_choice, error);
    if (!is_scene(path))
        return fail_input(error, "a scene's name ends in .ini. Export makes the other kinds of file.");
    return viewer_save_scene_as(viewer, path, error);
}

wg_status dialog_accept(viewer *viewer, wg_error *error) {
    dialog *dialog = &viewer->panel->dialog;
    const char *name = path_name(typed_path(dialog));
    if (!name[0])
        return WG_OK;
    if (file_inspect(typed_path(dialog)).kind == FILE_FOLDER) {
        editor_move(&dialog->path.editor, MOVE_END, false);
        dialog->path.edited_at = 1;
        return viewer_tolerate(viewer, editor_insert(&dialog->path.editor, "/", false, error), error);
    }
    if (dialog->task != TASK_OPEN && !strchr(name, '.'))
        set_extension(dialog, typed_path(dialog), kinds[dialog->task].extension);
    follow_path(dialog);
    if (dialog->task != TASK_OPEN && !dialog->has_warned && file_exists(typed_path(dialog))) {
        dialog->has_warned = true;
        return WG_OK;
    }
    const wg_status status = carry_out(viewer, dialog, error);
    if (status == WG_OK)
        dialog_close(dialog);
    else
        dialog->path.problem = *error;
    // A file that cannot be written is no reason to close the window, but a failing device is.
    return status == WG_BAD_INPUT || dialog->task != TASK_OPEN ? WG_OK : status;
}

#endif
