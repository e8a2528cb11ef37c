// The state of `wavegrid view`, and what the files of this folder do to it. Start with frame_loop.c.
#pragma once

#include "api/live.h"
#include "app/commands.h"
#include "app/watch.h"
#include "app/window/frame_times.h"
#include "app/window/orbit_camera.h"
#include "app/window/presenter.h"

// What is drawn. A refused change puts all of this back as it was.
typedef struct view_subject {
    wg_surface *surface;
    wg_surface_info info;
    bool animated; // the surface or its colour depends on time
    double time;
    orbit_camera camera;
    bool camera_moved; // by hand or with --eye, so it is no longer framed for them
    double turned;     // radians, by --orbit
} view_subject;

// How far the current picture has come.
typedef struct view_picture {
    uint32_t width, height;
    double time;
    orbit_camera camera;
    live_state state;
    double started; // on the clock
    bool timed;     // it has the samples of a moving frame, and its time is in the figures
    bool finished;  // it has all the samples that it will get for now, and the window has shown it
    bool slow;
} view_picture;

typedef struct view_pointer {
    double x, y;
    enum { DRAG_NONE, DRAG_ORBIT, DRAG_PAN } drag;
    int drag_button;
    double notches; // scrolled, and not yet zoomed
    double notches_since_pick;
    bool zoomed_this_frame; // so the picture is out of date for picking
    bool has_anchor;        // the last zoom found the surface, and the pointer has not moved since
    vec3 anchor;
    double anchor_time;
} view_pointer;

// The scene file and the kernel file.
typedef struct view_files {
    watch scene_watch, kernel_watch;
    scene as_loaded;   // to tell what a save has changed; only its numbers are read
    bool scene_broken; // its last save was refused
} view_files;

typedef struct view {
    settings *settings; // its scene is the one on show, but for the time and the camera
    settings *reloaded; // owns `settings` once the scene file has been read again
    view_subject subject;
    uint32_t revision;   // counts the times that a function or a file has replaced the scene
    const char *look_of; // the function that it then had, even if its formula has been edited since

    // The user's own formula or kernel, kept while they look at the built-in functions.
    struct {
        bool kept;
        scene scene;
        const char *look_of;
    } own;

    window window;
    presenter presenter;
    wg_renderer *renderer;
    struct panel *panel; // NULL until it is first shown
    uint32_t inset;      // the window's columns that the picture leaves to the panel
    view_pointer pointer;
    view_files files;

    bool changed; // the picture must start again
    view_picture picture;
    uint32_t frames; // finished so far
    frame_times frame_times;
    double last_tick; // when time last advanced

    bool paused;
    bool time_held; // by its slider
    bool refine;    // add samples while the picture is still
    bool show_panel, show_keys;
    bool screenshot_wanted;
    bool said_slow;
    wg_error problem;  // why the last change was refused; its status is WG_OK if none was
    char notice[2048]; // the latest remark
    double notice_until;
    char title[512];
} view;

static inline scene *view_scene(const view *view) {
    return &view->settings->scene;
}

// Of the window's part that shows the picture.
static inline uint32_t view_width(const view *view) {
    return view->window.width - view->inset;
}

// ---- frame_loop.c ----

// Returns when the window is closed, or --frames have been shown.
wg_status view_run(view *view, wg_error *error);

// ---- view_picture.c ----

bool view_is_playing(const view *view);
bool view_has_shadows(const view *view);
uint32_t view_moving_samples(const view *view);

// Frames the surface as the scene asks, and forgets the user's moves.
wg_status view_frame_surface(view *view, wg_error *error);

// Starts the picture of the present state.
wg_status view_begin_picture(view *view, wg_error *error);

// The same for the frame loop. If the time or the camera has gone out of range, it goes back and pauses.
wg_status view_restart_picture(view *view, double now, wg_error *error);

// ---- view_edit.c ----
// After WG_BAD_INPUT from any of these, everything is as it was. That includes a change that the device has
// no memory for.

// Takes on the surface that the command opened.
wg_status view_adopt_surface(view *view, wg_error *error);

// For changes that need no new surface: the parameters' values, the resolution, the speed and the look.
wg_status view_change_settings(view *view, const scene *wanted, wg_error *error);
wg_status view_change_surface(view *view, const scene *wanted, wg_error *error);
wg_status view_select_function(view *view, size_t index, wg_error *error);

// The list that view_select_function picks from: the built-in functions, then the user's own surface, if
// there is one. NULL past the last.
const char *view_function_name(const view *view, size_t index);

// Call this once a function or a file has replaced the whole scene.
void view_scene_replaced(view *view);

// Parses text with the scene's parameters, to learn about it. NULL if it cannot be read.
struct formula *view_parse_formula(const view *view, const char *source, bool is_color,
                                   const wg_notes *notes);

// The place in that list of the surface on show.
size_t view_function_index(const view *view);

// ---- view_input.c, view_pointer.c and view_reload.c ----

// Hands each of the window's events to the panel, the keys or the camera, and reloads saved files.
wg_status view_handle_input(view *view, wg_error *error);

void view_pointer_handle(view *view, const window_event *event);
wg_status view_pointer_zoom(view *view, wg_error *error);

wg_status view_watch_files(view *view, wg_error *error);
wg_status view_reload_saved_files(view *view, wg_error *error);

// ---- view_save.c ----

// These two pick a name that no file has, and report in the window. Only a failing device is an error.
void view_save_scene(view *view);
wg_status view_save_screenshot(view *view, wg_error *error);

// For --screenshot.
wg_status view_save_last_picture(view *view, const char *path, wg_error *error);

// ---- view_messages.c ----

// A remark, for the panel and standard error.
void view_say(view *view, const char *format, ...) PRINTF_LIKE(2);

// Shows a problem in the panel and the title, and on standard error.
void view_complain(view *view, const wg_error *problem);

// Turns a refusal into a complaint, and passes any other status on.
wg_status view_tolerate(view *view, wg_status status, const wg_error *error);

void view_update_title(view *view);
