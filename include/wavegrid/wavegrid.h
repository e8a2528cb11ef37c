/* Wavegrid: evaluate a formula on the GPU, check it against the CPU, and draw it, alone or in a scene.
 *
 * These rules hold for every function.
 *
 * Errors     A function that can fail returns a wg_status and, unless `error` is NULL, says why in it.
 *            Beside those named for it, a call that takes a wg_progress can give WG_CANCELLED, and one
 *            that runs a kernel WG_TIMED_OUT. The library never prints and never exits.
 * Structs    A struct that starts with `struct_size` can grow in later releases. Zero it, set
 *            `struct_size` to its sizeof, then set what you need: zero always means the default.
 *            That goes for the structs that the library fills, too. Enums can gain values.
 * Ownership  What you create, you destroy; destroying NULL does nothing. A failed create leaves NULL.
 *            Strings and arrays that you pass are copied or done with when the call returns.
 * Threads    Use a context, and all that is used with it, from one thread at a time. There is no global
 *            state, so separate contexts can work in parallel.
 */
#ifndef WAVEGRID_WAVEGRID_H
#define WAVEGRID_WAVEGRID_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define WG_API __attribute__((visibility("default")))
#else
#define WG_API
#endif

#define WG_VERSION "1.1.0"
#define WG_VERSION_NUMBER 10100 /* 10,000 major + 100 minor + patch */

#define WG_MAX_RESOLUTION 1048576U
#define WG_MAX_STORED_RESOLUTION 8192U /* for whatever keeps every point on the device */
#define WG_MAX_PICTURE_SIDE 16384U
#define WG_MAX_SAMPLES 1024U
#define WG_MAX_OBJECTS 256U /* in a scene */

/* ---- Errors and messages ---- */

typedef enum wg_status {
    WG_OK = 0,
    WG_BAD_INPUT = 2,    /* an argument, formula, kernel or image is wrong, or passes a limit */
    WG_SYSTEM_ERROR = 3, /* no driver, no memory, a lost device, a failed write */
    WG_CANCELLED = 4,    /* a callback asked to stop */
    WG_TIMED_OUT = 5     /* a kernel passed its time limit; see wg_kernel_run */
} wg_status;

typedef struct wg_error {
    wg_status status;
    char message[2048]; /* UTF-8, perhaps several lines, no final newline */
} wg_error;

/* Receives remarks that are not errors. The text lasts until the callback returns. */
typedef struct wg_notes {
    void (*callback)(void *user, const char *text);
    void *user;
} wg_notes;

/* Called now and then during long work, with a fraction from 0 to 1. Return false to cancel. */
typedef struct wg_progress {
    bool (*callback)(void *user, double fraction);
    void *user;
} wg_progress;

/* The version of the library in use, as a static string. */
WG_API const char *wg_version(void);

/* ---- Devices ---- */

typedef enum wg_device_kind {
    WG_DEVICE_OTHER,
    WG_DEVICE_DISCRETE,
    WG_DEVICE_INTEGRATED,
    WG_DEVICE_VIRTUAL,
    WG_DEVICE_SOFTWARE
} wg_device_kind;

typedef struct wg_device_info {
    size_t struct_size;
    uint32_t index;
    wg_device_kind kind;
    char name[256];
    char driver[256];
    char unusable[128]; /* why Wavegrid cannot run on it; empty if it can */
    uint32_t vulkan_version[3];
    bool is_default;
    bool has_atomics64;
    uint64_t memory_bytes;
} wg_device_info;

/* Calls `visit` for each Vulkan device. WG_SYSTEM_ERROR if there is no driver. */
WG_API wg_status wg_list_devices(void (*visit)(void *user, const wg_device_info *device), void *user,
                                 wg_error *error);

typedef struct wg_context wg_context;

typedef struct wg_context_desc {
    size_t struct_size;
    const char *device; /* an index or part of a name; default: discrete, then integrated, then software */
    bool debug;         /* Vulkan validation: a message becomes a note, and all work fails from then on */
    wg_notes notes;     /* must stay callable while the context lives */
} wg_context_desc;

/* Opens a device. `desc` may be NULL. WG_BAD_INPUT if no device matches `device`; WG_SYSTEM_ERROR if there
 * is no usable driver, or `debug` is set and the validation layer cannot load. */
WG_API wg_status wg_context_create(const wg_context_desc *desc, wg_context **context, wg_error *error);

/* Destroy the context's renderers first. */
WG_API void wg_context_destroy(wg_context *context);

/* Describes the context's device. WG_BAD_INPUT if `struct_size` is not set. */
WG_API wg_status wg_context_device(const wg_context *context, wg_device_info *device, wg_error *error);

/* ---- Surfaces ---- */

typedef enum wg_sampling {
    WG_SAMPLING_DEFAULT, /* the function's own; else start, but ends to draw a parametric sheet */
    WG_SAMPLING_START,   /* u = A + i step, with step = (B - A) / N */
    WG_SAMPLING_CENTER,  /* u = A + (i + 1/2) step */
    WG_SAMPLING_ENDS     /* N values from A to B inclusive */
} wg_sampling;

typedef enum wg_morph { WG_MORPH_OFF, WG_MORPH_CYCLE, WG_MORPH_RANDOM } wg_morph;
typedef enum wg_up { WG_UP_DEFAULT, WG_UP_Y, WG_UP_Z } wg_up;
typedef enum wg_aspect { WG_ASPECT_AUTO, WG_ASPECT_TRUE, WG_ASPECT_FIT, WG_ASPECT_GRAPH } wg_aspect;

typedef struct wg_param {
    const char *name;
    double value;
} wg_param;

/* A compute kernel that fills the points in place of a formula. See kernel.h. */
typedef struct wg_surface_kernel_desc wg_surface_kernel_desc;

typedef struct wg_surface wg_surface;

typedef struct wg_surface_desc {
    size_t struct_size;
    /* Give at most one of these three; the default is the function "wave". */
    const char *function;
    const char *formula;
    const wg_surface_kernel_desc *kernel;

    const wg_param *params;
    size_t param_count;
    uint32_t resolution;           /* N, for N x N points; default 200 */
    double u_range[2], v_range[2]; /* default: the function's own, or else -1 to 1 */
    wg_sampling sampling;

    wg_morph morph;    /* among the five basic functions, starting at `function` */
    double hold;       /* seconds; default 1, negative for none */
    double transition; /* likewise */
    uint64_t seed;

    wg_up up;
    wg_aspect aspect;
    double start_time; /* the camera frames the surface as it moves around this time */
    wg_notes notes;    /* says how an ambiguous formula was read; used during the call only */
} wg_surface_desc;

typedef struct wg_surface_info {
    size_t struct_size;
    uint32_t resolution;
    bool animated;                         /* it depends on time */
    wg_up up;                              /* never the default */
    double lower[3], upper[3];             /* the box that the camera frames */
    double color_lower[3], color_upper[3]; /* colouring by position is 0 to 1 over this box */
    double scale[3];  /* the stretch of each axis in pictures; all 1 for true proportions */
    double cube_edge; /* after that stretch */
} wg_surface_info;

/* Reads a function, formula or kernel. It needs no device. `desc` may be NULL. WG_BAD_INPUT for a formula
 * that cannot be read, an unknown name, or a value out of range. */
WG_API wg_status wg_surface_create(const wg_surface_desc *desc, wg_surface **surface, wg_error *error);

/* Safe at any time between calls: contexts and renderers keep no pointer to a surface. */
WG_API void wg_surface_destroy(wg_surface *surface);

/* Changes a parameter without compiling anything. WG_BAD_INPUT for an unknown name or a value that is not
 * finite. */
WG_API wg_status wg_surface_set_param(wg_surface *surface, const char *name, double value, wg_error *error);

/* WG_BAD_INPUT outside 1 to WG_MAX_RESOLUTION, or for a kernel WG_MAX_STORED_RESOLUTION. */
WG_API wg_status wg_surface_set_resolution(wg_surface *surface, uint32_t resolution, wg_error *error);

/* Says where the surface is. A kernel's surface is measured on `context`, so this can fail as wg_evaluate
 * does; for the others `context` may be NULL. */
WG_API wg_status wg_surface_describe(wg_context *context, wg_surface *surface, wg_surface_info *info,
                                     wg_error *error);

/* The formula fully bracketed, then its GLSL. Release `*text` with free(). WG_BAD_INPUT for a kernel. */
WG_API wg_status wg_surface_explain(const wg_surface *surface, char **text, wg_error *error);

/* The value of a constant formula such as "2pi". WG_BAD_INPUT if it is not one, or is not finite. */
WG_API wg_status wg_constant(const char *formula, double *value, wg_error *error);

/* The names of the built-in functions and colour maps, as static strings; NULL past the last. */
WG_API const char *wg_function_name(size_t index);
WG_API const char *wg_color_map_name(size_t index);

/* A built-in function's scene file, as a static string; NULL for an unknown name. */
WG_API const char *wg_function_scene(const char *name);

/* ---- Points ---- */

typedef enum wg_evaluation {
    WG_EVALUATE_GPU,      /* in floats, with a note if they cannot hold the formula */
    WG_EVALUATE_READBACK, /* on the GPU, then to the host and back: it shows what that trip costs */
    WG_EVALUATE_CPU,      /* in doubles, rounded to floats at the end */
    WG_EVALUATE_AUTO      /* in floats where they suffice, else in doubles; wg_validate checks the floats */
} wg_evaluation;

typedef struct wg_evaluate_desc {
    size_t struct_size;
    double time;
    wg_evaluation evaluation;
    uint32_t first_row;
    uint32_t row_count; /* default: all from `first_row` on */
    uint32_t reserved;  /* must be 0 */
} wg_evaluate_desc;

/* Writes row_count x N x 3 floats to `points`: point (i, j) is element i + (j - first_row) N, and an
 * undefined point is three NaNs. `capacity` counts floats. `desc` may be NULL, and so may `context` with
 * WG_EVALUATE_CPU. WG_BAD_INPUT if the rows are outside the grid or do not fit; WG_SYSTEM_ERROR if the
 * device fails. */
WG_API wg_status wg_evaluate(wg_context *context, wg_surface *surface, const wg_evaluate_desc *desc,
                             float *points, size_t capacity, wg_error *error);

typedef struct wg_validate_desc {
    size_t struct_size;
    double time;
    double tolerance; /* on |gpu - cpu| / max(1, |cpu|) for each coordinate; default 1e-5 */
    uint64_t seed;    /* picks the tiles of a grid too large to check whole */
    wg_evaluation evaluation;
    wg_progress progress;
} wg_validate_desc;

typedef struct wg_validation {
    size_t struct_size;
    bool passed;
    double tolerance;
    uint64_t points;          /* checked: all of them up to WG_MAX_STORED_RESOLUTION */
    uint64_t wrong;           /* outside the tolerance */
    uint64_t unwritten;       /* still holding the poison */
    uint64_t overruns;        /* words changed past the end of the buffer */
    uint64_t holes;           /* undefined on both sides */
    uint64_t ill_conditioned; /* off by no more than float rounding explains; these do not fail */
    double max_error;         /* over the points that are not ill-conditioned; may be infinite */
    uint32_t worst_index[2];  /* i and j of that point */
    double worst_gpu[3], worst_cpu[3];
    bool has_worst;    /* false if no point with a value could be judged; the four fields above are then 0 */
    bool inconclusive; /* nothing is wrong, but too much is ill-conditioned to pass: over half the points */
    double visible_error; /* the largest error that a picture in floats would show, as a share of the box; or
                             0 */
} wg_validation;

/* Compares the GPU's points with a double-precision reference. A mismatch is WG_OK with `passed` false.
 * `desc` may be NULL. WG_BAD_INPUT for a kernel, which has no reference; WG_SYSTEM_ERROR if the device
 * fails. */
WG_API wg_status wg_validate(wg_context *context, wg_surface *surface, const wg_validate_desc *desc,
                             wg_validation *result, wg_error *error);

/* ---- Pictures ---- */

typedef enum wg_method {
    WG_METHOD_AUTO,      /* instanced up to resolution 256, compute above */
    WG_METHOD_INSTANCED, /* the three faces of each cube that are turned to the eye */
    WG_METHOD_COMPUTE,   /* rays against cubes in compute shaders */
    WG_METHOD_PLAIN      /* a whole cube mesh for each point */
} wg_method;

/* Where the compute method gets its points. */
typedef enum wg_source { WG_SOURCE_AUTO, WG_SOURCE_STORED, WG_SOURCE_FUSED, WG_SOURCE_DESCENT } wg_source;

typedef enum wg_style { WG_STYLE_CUBES, WG_STYLE_SURFACE } wg_style;

typedef enum wg_background {
    WG_BACKGROUND_DARK,
    WG_BACKGROUND_COLOR,
    WG_BACKGROUND_TRANSPARENT
} wg_background;

typedef struct wg_picture_desc {
    size_t struct_size;
    uint32_t width, height; /* default 1280 x 720 */
    double time;

    const double *eye;    /* x, y, z in the surface's own coordinates; default: frames the surface */
    const double *target; /* default: the middle of the surface */
    double fov;           /* vertical, in degrees; default 40 */
    double turn;          /* degrees by which the eye is then turned about the vertical through the target */

    wg_method method;
    wg_source source;
    wg_evaluation evaluation;

    wg_style style;
    const char *color; /* "position" (the default), a colour map's name, or an (r, g, b) formula */
    uint32_t samples;  /* for each pixel; 1 takes its centre; default: enough to hide moire */
    bool no_shadows;
    bool axes;
    wg_background background;
    uint32_t background_color; /* 0xRRGGBB, with WG_BACKGROUND_COLOR */
    wg_progress progress;
} wg_picture_desc;

#define WG_MAX_PASSES 16

typedef struct wg_picture_stats {
    size_t struct_size;
    wg_method method; /* what auto came to; still auto if a scene's objects differ in it */
    wg_source source; /* auto unless the method is compute */
    uint32_t samples;
    uint64_t cubes;
    uint64_t groups;              /* compute workgroups dispatched */
    uint64_t pieces;              /* above 1 if the work had to be cut up */
    uint64_t device_memory_bytes; /* all that the context holds */
    uint64_t allocations;         /* of device memory, since the context was made */
    double frame_ms;              /* wall clock, from the start of recording to the last fence */
    uint32_t pass_count;
    struct {
        const char *name; /* static */
        double ms;
    } passes[WG_MAX_PASSES];
} wg_picture_stats;

/* Keeps the images, buffers and pipelines that pictures need, so that the next one reuses them. */
typedef struct wg_renderer wg_renderer;

/* WG_SYSTEM_ERROR if memory runs out. */
WG_API wg_status wg_renderer_create(wg_context *context, wg_renderer **renderer, wg_error *error);
WG_API void wg_renderer_destroy(wg_renderer *renderer);

/* Checks a picture as wg_render does, but for the device's own limits. It needs no device, so bad input can
 * be refused at once. WG_BAD_INPUT for a value out of range, a colour that cannot be read, or a method that
 * cannot draw this surface. */
WG_API wg_status wg_check_picture(const wg_surface *surface, const wg_picture_desc *desc, wg_error *error);

/* Draws a picture and waits for it. `pixels` gets width x height x 4 bytes: rows from the top, R, G, B in
 * sRGB, and straight alpha. `capacity` counts bytes. With NULL `pixels` the picture stays on the device,
 * which suits timing. `desc` may be NULL. WG_BAD_INPUT as for wg_check_picture, or if the picture is too
 * large for the device or for `pixels`; WG_SYSTEM_ERROR if the device fails. */
WG_API wg_status wg_render(wg_renderer *renderer, wg_surface *surface, const wg_picture_desc *desc,
                           uint8_t *pixels, size_t capacity, wg_error *error);

/* Describes the last finished picture; before the first, its figures are zero. WG_BAD_INPUT if `struct_size`
 * is not set. */
WG_API wg_status wg_renderer_stats(const wg_renderer *renderer, wg_picture_stats *stats, wg_error *error);

/* ---- Scenes ---- */

/* Several objects with their look and their camera: all that a scene file can say. Objects are counted from
 * 0. */
typedef struct wg_scene wg_scene;

/* In place of an object's index: the scene itself, or all of its objects. */
#define WG_ALL_OBJECTS SIZE_MAX

typedef struct wg_scene_desc {
    size_t struct_size;
    const char *path;  /* a scene file to load; default: a scene with no object yet */
    const char *text;  /* that file's contents in UTF-8, if they are at hand; `path` may then be NULL */
    double time_limit; /* seconds, for the first run of each kernel; default WG_DEFAULT_TIME_LIMIT */
    wg_notes notes;    /* says how ambiguous formulas were read; must stay callable while the scene lives */
} wg_scene_desc;

/* Makes a scene, or loads one. It needs no device. `desc` may be NULL. WG_BAD_INPUT, with the file's line,
 * for a key, a value, a formula or a kernel that cannot be read. */
WG_API wg_status wg_scene_create(const wg_scene_desc *desc, wg_scene **scene, wg_error *error);

/* Safe at any time between calls. The text that a scene is given stays in memory until then. */
WG_API void wg_scene_destroy(wg_scene *scene);

/* Adds an object: a built-in function's name, a kernel's file, or else a formula. `index` may be NULL.
 * WG_BAD_INPUT past WG_MAX_OBJECTS. */
WG_API wg_status wg_scene_add(wg_scene *scene, const char *source, size_t *index, wg_error *error);

/* Sets a key of scene files to a value as it would be written there, without quotes: "resolution" to "500",
 * or "param" to "a=2". With WG_ALL_OBJECTS, an object's key is set for all objects, later ones included. The
 * scene's own keys take any `object`. WG_BAD_INPUT for an unknown key or a bad value, which changes nothing.
 */
WG_API wg_status wg_scene_set(wg_scene *scene, size_t object, const char *key, const char *value,
                              wg_error *error);

/* A key's value as wg_scene_set takes it, a line for each value of a key that can be repeated; empty if it
 * has none. WG_ALL_OBJECTS gives what a new object would get. Release `*value` with free(). */
WG_API wg_status wg_scene_get(const wg_scene *scene, size_t object, const char *key, char **value,
                              wg_error *error);

/* Changes a parameter without compiling anything. WG_BAD_INPUT for an unknown name or a value that is not
 * finite. */
WG_API wg_status wg_scene_set_param(wg_scene *scene, const char *name, double value, wg_error *error);

WG_API size_t wg_scene_count(const wg_scene *scene);

/* Finds an object by its name. WG_BAD_INPUT if there is none. */
WG_API wg_status wg_scene_find(const wg_scene *scene, const char *name, size_t *index, wg_error *error);

/* Formulas and kernels are read when they are first needed, so that objects, helpers and parameters can be
 * given in any order. This reads them now, and checks the picture as wg_check_picture does. The functions
 * below can fail in the same ways. */
WG_API wg_status wg_scene_check(wg_scene *scene, wg_error *error);

/* Writes a scene file, whole or not at all, in the lowest version that can hold the scene. WG_SYSTEM_ERROR if
 * the write fails. */
WG_API wg_status wg_scene_save(wg_scene *scene, const char *path, wg_error *error);

/* As wg_surface_describe. With WG_ALL_OBJECTS the box holds all objects, and the resolution, the colours' box
 * and the cube's edge are the first one's. */
WG_API wg_status wg_scene_describe(wg_context *context, wg_scene *scene, size_t object, wg_surface_info *info,
                                   wg_error *error);

/* As wg_evaluate and wg_validate, for one object. */
WG_API wg_status wg_scene_evaluate(wg_context *context, wg_scene *scene, size_t object,
                                   const wg_evaluate_desc *desc, float *points, size_t capacity,
                                   wg_error *error);
WG_API wg_status wg_scene_validate(wg_context *context, wg_scene *scene, size_t object,
                                   const wg_validate_desc *desc, wg_validation *result, wg_error *error);

/* The size of the scene's pictures, which is its key "size". */
WG_API void wg_scene_size(const wg_scene *scene, uint32_t *width, uint32_t *height);

typedef struct wg_frame_desc {
    size_t struct_size;
    double seconds; /* since the scene's start: time has run at its speed, and the camera has orbited */
    wg_progress progress;
} wg_frame_desc;

/* As wg_render, with the scene's own camera and look. */
WG_API wg_status wg_scene_render(wg_renderer *renderer, wg_scene *scene, const wg_frame_desc *desc,
                                 uint8_t *pixels, size_t capacity, wg_error *error);

#ifdef __cplusplus
}
#endif

#include "kernel.h"
#include "sim.h"

#endif
