// The state of `wavegrid view`, and what the files of this folder do to it. Start with frame_loop.c.
#pragma once

#include "api/live.h"
#include "app/commands.h"
#include "app/watch.h"
#include "app/window/edit/history.h"
#include "app/window/edit/pace.h"
#include "app/window/frame_times.h"
#include "app/window/presenter.h"
#include "scene/orbit_camera.h"

#ifdef WAVEGRID_HAS_PANEL
enum { PANEL_IS_BUILT = true };
#else
enum { PANEL_IS_BUILT = false };
#endif

// What is drawn. A refused change puts all of this back as it was.
typedef struct viewer_subject {
    wg_surface_info info; // of all the objects
    uint64_t kernel_revision;
    bool animated; // an object or its colour depends on time
    double time;
    orbit_camera camera;
    bool camera_moved; // by hand or with --eye, so it is no longer framed for them
    double turned;     // radians, by --orbit

    double dt;       // the shortest step of a simulation; 0 if there is none
    uint64_t states; // changes when a simulation loses its state
    pace pace;
} viewer_subject;

// How far the current picture has come.
typedef struct viewer_picture {
    uint32_t width, height;
    double time;
    orbit_camera camera;
    live_state state;
    double started; // on the clock
    bool timed;     // it has the samples of a moving frame, and its time is in the figures
    bool finished;  // it has all the samples that it will get for now, and the window has shown it
    bool slow;
} viewer_picture;

typedef struct viewer_pointer {
    double x, y;
    enum { DRAG_NONE, DRAG_ORBIT, DRAG_PAN } drag;
    int drag_button;
    double notches; // scrolled, and not yet zoomed
    double notches_since_pick;
    bool zoomed_this_frame; // so the picture is out of date for picking
    bool has_anchor;        // the last zoom found the surface, and the pointer has not moved since
    vec3 anchor;
    double anchor_time;
} viewer_pointer;

// The pointer as simulations get it. The buttons are the left and the right.
typedef struct fed_pointer {
    double place[2];
    bool is_down[2];
    bool was_pressed[2]; // since the last step, so that no click falls between two
} fed_pointer;

// The scene file and the kernels' files.
typedef struct viewer_files {
    char *path;        // of the scene file; NULL until there is one
    bool stands_alone; // it was opened or saved here, so the command line's flags are not laid over it
    bool is_ours;      // it was last written here
    watch scene_watch, kernel_watch;
    scene as_loaded;   // to tell what a save has changed; only its numbers are read
    bool scene_broken; // its last save was refused
} viewer_files;

// Whether to save before leaving the scene.
typedef struct viewer_question {
    bool is_asked;
    char *path; // of the scene to open next; NULL to quit
} viewer_question;

typedef enum answer { ANSWER_NONE, ANSWER_SAVE, ANSWER_DISCARD, ANSWER_STAY } answer;

// What a key or a button may ask of the panel.
typedef enum panel_task { TASK_NONE, TASK_FORMULA, TASK_OPEN, TASK_SAVE_AS, TASK_EXPORT } panel_task;

typedef struct viewer {
    const settings *first_settings; // of the command line
    settings *settings;             // its scene is the one on show, but for the time and the camera
    settings *reloaded;             // owns `settings` once the scene file has been read again
    model model;
    viewer_subject subject;
    size_t selected;       // the object that keys change
    uint32_t revision;     // counts the times that what is typed in the panel has gone out of date
    bool has_refused_text; // in the panel, which leaving would lose
    history history;
    gesture gesture; // the latest
    viewer_question question;
    struct export_job *export; // NULL unless one is running

    // The user's own formula or kernel, kept while they look at the built-in functions.
    struct {
        bool kept;
        scene scene;
    } own;

    window window;
    presenter presenter;
    wg_renderer *renderer;
    struct panel *panel; // NULL until it is first shown
    uint32_t inset;      // the window's columns that the picture leaves to the panel
    viewer_pointer pointer;
    fed_pointer fed;
    viewer_files files;

    bool changed;    // the picture must start again
    bool is_checked; // for being blank, since the scene last changed
    uint32_t frames; // finished so far
    viewer_picture picture;
    frame_times frame_times;
    double last_tick; // when time last advanced

    bool paused;
    bool time_held; // by its slider
    bool refine;    // add samples while the picture is still
    bool show_panel, show_keys;
    bool screenshot_wanted;
    bool said_slow;
    panel_task task;
    wg_error problem;  // why the last change was refused; its status is WG_OK if none was
    char notice[2048]; // the latest remarks
    double notice_until;
    char title[512];
} viewer;

static inline scene *viewer_scene(const viewer *viewer) {
    return &viewer->settings->scene;
}

static inline object *viewer_object(const viewer *viewer) {
    return &viewer->settings->scene.objects[viewer->selected];
}

static inline bool viewer_is_unsaved(const viewer *viewer) {
    return history_is_unsaved(&viewer->history) || viewer->has_refused_text;
}

// Of the window's part that shows the picture.
static inline uint32_t viewer_width(const viewer *viewer) {
    return viewer->window.width - viewer->inset;
}

static inline picture_offset viewer_pointer_place(const viewer *viewer) {
    const double height = viewer->window.height;
    return (picture_offset){(viewer->pointer.x - viewer->inset - viewer_width(viewer) / 2.0) / height,
                            0.5 - viewer->pointer.y / height};
}

static inline bool viewer_simulates(const viewer *viewer) {
    return viewer->subject.dt > 0;
}

// That a simulation has taken.
static inline double viewer_steps(const viewer *viewer) {
    return round(viewer->subject.time / viewer->subject.dt);
}

// ---- frame_loop.c ----

// Returns when the window is closed, or --frames have been shown.
wg_status viewer_run(viewer *viewer, wg_error *error);

// ---- viewer_picture.c ----

bool viewer_is_playing(const viewer *viewer);
bool viewer_has_shadows(const viewer *viewer);
uint32_t viewer_moving_samples(const viewer *viewer);

// Frames the objects as the scene asks, and forgets the user's moves.
wg_status viewer_frame_objects(viewer *viewer, wg_error *error);

// Starts the picture of the present state.
wg_status viewer_begin_picture(viewer *viewer, wg_error *error);

// The same for the frame loop. If the time or the camera has gone out of range, it goes back and pauses.
wg_status viewer_restart_picture(viewer *viewer, double now, wg_error *error);

// The scene with the present time and size. Unless it `is_exact`, a simulation keeps its starting time, and a
// camera that was never moved is left out, so that it goes on framing whatever the scene is edited into.
void viewer_describe_scene(const viewer *viewer, bool is_exact, scene *shown);

// ---- viewer_edit.c ----
// After WG_BAD_INPUT from any of these, everything is as it was. That includes a change that the device has
// no memory for.

// Loads the scene that the command line gave. It needs no device.
wg_status viewer_open_scene(viewer *viewer, wg_error *error);

// Frames that scene, and starts its first picture.
wg_status viewer_adopt_scene(viewer *viewer, wg_error *error);

typedef enum change_kind {
    CHANGE_NOTHING,
    CHANGE_SETTINGS, // such as a slider: the camera holds still as long as the objects stay in view
    CHANGE_OBJECTS   // the camera is framed anew, unless the user placed it and it still suits
} change_kind;

wg_status viewer_change(viewer *viewer, const scene *wanted, change_kind kind, wg_error *error);

// CHANGE_OBJECTS, after reading the kernels again. It also puts `fresh` in the place of the settings, if that
// is given.
wg_status viewer_reload(viewer *viewer, settings *fresh, const scene *wanted, wg_error *error);

// ---- viewer_simulation.c ----

// After loading the model. If a simulation has a new state, time starts again.
void viewer_follow_simulations(viewer *viewer);

// True if the event is a press on a simulation that reads the pointer, and so is not the camera's.
bool viewer_feed_pointer(viewer *viewer, const window_event *event);
void viewer_describe_pointer(const viewer *viewer, double pointer[4]);

// After beginning a picture, which took `seconds`.
void viewer_count_steps(viewer *viewer, double earlier_time, double seconds);

// ---- viewer_history.c ----

// viewer_change, as a step that can be undone.
wg_status viewer_edit(viewer *viewer, const scene *wanted, change_kind kind, gesture by, wg_error *error);

// With a `direction` of -1; 1 redoes.
wg_status viewer_undo(viewer *viewer, int direction, wg_error *error);

// ---- viewer_select.c ----

void viewer_select_object(viewer *viewer, size_t index);

// Of the selected object.
wg_status viewer_select_function(viewer *viewer, size_t index, wg_error *error);

// The list that viewer_select_function picks from: the built-in functions, then the object's own formula or
// file, if it has one. NULL past the last.
const char *viewer_function_name(const viewer *viewer, size_t object, size_t index);

// The object's place in that list.
size_t viewer_function_index(const viewer *viewer, size_t object);

// ---- viewer_input.c, viewer_pointer.c and viewer_reload.c ----

// Hands each of the window's events to the panel, the keys or the camera, and reloads saved files.
wg_status viewer_handle_input(viewer *viewer, wg_error *error);

void viewer_pointer_handle(viewer *viewer, const window_event *event);
wg_status viewer_pointer_zoom(viewer *viewer, wg_error *error);

// Makes `path` the scene's file, which holds `contents` now, and watches it.
wg_status viewer_follow_file(viewer *viewer, const char *path, const scene *contents, wg_error *error);
wg_status viewer_reload_saved_files(viewer *viewer, wg_error *error);

// Shows another scene file, whatever is unsaved.
wg_status viewer_open_file(viewer *viewer, const char *path, wg_error *error);

// ---- viewer_leave.c ----

// With unsaved work it asks first, unless it has just done so.
void viewer_quit(viewer *viewer);

// Adds a kernel or a data file to the scene. Any other file is opened as a scene, after asking likewise.
wg_status viewer_take_file(viewer *viewer, const char *path, wg_error *error);

wg_status viewer_answer(viewer *viewer, answer answer, wg_error *error);

// ---- viewer_export.c ----

// Starts to write a file of the kind that its name says. A picture is `magnification` times as wide as on
// show.
wg_status viewer_export(viewer *viewer, const char *path, uint32_t magnification, wg_error *error);

// Reports the export, if there is one and it is done.
void viewer_finish_export(viewer *viewer, bool waits);

// ---- viewer_save.c ----

// The file becomes the scene's own.
wg_status viewer_save_scene_as(viewer *viewer, const char *path, wg_error *error);

// The next three report in the window. This one saves to the scene's own file, and returns whether it could.
bool viewer_save_scene(viewer *viewer);

// These two pick a name that no file has. Only a failing device is an error.
void viewer_save_copy(viewer *viewer);
wg_status viewer_save_screenshot(viewer *viewer, wg_error *error);

// For --screenshot.
wg_status viewer_save_last_picture(viewer *viewer, const char *path, wg_error *error);

// ---- viewer_messages.c ----

// A remark, for the panel and standard error.
void viewer_say(viewer *viewer, const char *format, ...) PRINTF_LIKE(2);

// Passes the library's notes to viewer_say.
wg_notes viewer_notes(viewer *viewer);

// Shows a problem in the panel and the title, and on standard error.
void viewer_complain(viewer *viewer, const wg_error *problem);

// Turns a refusal into a complaint, and passes any other status on.
wg_status viewer_tolerate(viewer *viewer, wg_status status, const wg_error *error);

// ---- viewer_title.c ----

void viewer_update_title(viewer *viewer);
