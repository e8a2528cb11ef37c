/* Simulations: kernels with state. Include wavegrid.h, whose rules hold here too.
 *
 * To draw one, give a kernel object of a wg_scene the keys "init", "step", "show" and so on. */
#include "wavegrid.h"

#ifndef WAVEGRID_SIM_H
#define WAVEGRID_SIM_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wg_sim wg_sim;

/* Text means what it does after the flag of the same name. What is left at zero, a `#pragma wavegrid` in the
 * file may give. All of it is copied. */
typedef struct wg_sim_desc {
    size_t struct_size;
    const char *path;   /* as in wg_kernel_desc; or the name of a built-in simulation */
    const char *source; /* likewise */
    const char *entry;  /* the one pass of each step, in place of `step` */
    const char *init;   /* passes that run once: "Seed over now" */
    const char *step;   /* passes that run each step: "repeat 8 { Diffuse over next; swap now next }" */

    const wg_setting *buffers; /* {"cells", "4096"}, {"cells", "64x64"} */
    size_t buffer_count;
    const wg_setting *images; /* {"now", "512x512"}, {"volume", "64x64x64:r16f"} */
    size_t image_count;
    const wg_buffer *data; /* start values, as wg_sim_write takes them; they also give a buffer its length */
    size_t data_count;
    const wg_setting *fills; /* {"bodies.mass", "1 + random()"} */
    size_t fill_count;
    const wg_setting *aliases; /* {"source", "now"} */
    size_t alias_count;
    const wg_setting *settings; /* for every pass that has such a uniform or constant */
    size_t setting_count;
    const wg_setting *macros;
    size_t macro_count;

    double dt;         /* default 1/60 */
    uint64_t seed;     /* of random() */
    double time_limit; /* seconds, for any one pass and for its loops; defaults as in wg_run_desc */
    wg_notes notes;    /* mistakes that the first run of each pass shows; used until it is destroyed */
    wg_notes files;    /* as in wg_kernel_desc */
    bool finds_races;  /* first run `init` and one step apart, and note their races */
    wg_notes printed;  /* as in wg_run_desc; used until it is destroyed */
} wg_sim_desc;

/* The built-in simulations' names, NULL past the last; and their source, NULL for an unknown name. All are
 * static. */
WG_API const char *wg_sim_name(size_t index);
WG_API const char *wg_sim_source(const char *name);

/* Compiles the passes, gives the resources their start values, and runs `init`. The context must outlast the
 * simulation. WG_BAD_INPUT names the pass and the resource; WG_TIMED_OUT is as for wg_kernel_run. */
WG_API wg_status wg_sim_create(wg_context *context, const wg_sim_desc *desc, wg_sim **sim, wg_error *error);
WG_API void wg_sim_destroy(wg_sim *sim);

/* Runs `count` steps and waits for them. After a failure, only wg_sim_reset makes the state good again. */
WG_API wg_status wg_sim_step(wg_sim *sim, uint64_t count, wg_error *error);

/* Goes back to the start values, and runs `init` again. */
WG_API wg_status wg_sim_reset(wg_sim *sim, wg_error *error);

/* Changes a uniform for later steps. WG_BAD_INPUT for an unknown name or a specialisation constant. */
WG_API wg_status wg_sim_set(wg_sim *sim, const char *name, const char *value, wg_error *error);

/* What uniforms named mouse or mousePos get: x and y from 0 to 1, and then two buttons. */
WG_API void wg_sim_set_pointer(wg_sim *sim, const double pointer[4]);

typedef struct wg_sim_info {
    size_t struct_size;
    uint64_t steps; /* since the start */
    double dt;
    double first_step_ms;  /* on the device; the first run of each pass is checked, and so slower */
    double later_steps_ms; /* in all */
    size_t resource_count;
    uint64_t races; /* with `finds_races` */
} wg_sim_info;

WG_API wg_status wg_sim_describe(const wg_sim *sim, wg_sim_info *info, wg_error *error);

/* A buffer or an image. Its pointers last as long as the simulation. */
typedef struct wg_sim_resource {
    size_t struct_size;
    const char *name;
    const char *type;      /* of a buffer's element, or an image's format */
    size_t index;          /* for wg_sim_resource_at */
    size_t count;          /* of elements */
    uint32_t size[3];      /* their number along x, y and z */
    uint32_t axes;         /* 1 for a list, or else 2 or 3 */
    wg_variable_kind kind; /* WG_VARIABLE_BUFFER or WG_VARIABLE_IMAGE */
    size_t component_count;
    const wg_scalar *scalars; /* a channel of any format is read and written as 32 bits */
    size_t element_size;
} wg_sim_resource;

/* WG_BAD_INPUT if `index` is not below `resource_count`, or with a list of the names if there is no such
 * name. */
WG_API wg_status wg_sim_resource_at(const wg_sim *sim, size_t index, wg_sim_resource *resource,
                                    wg_error *error);
WG_API wg_status wg_sim_find(const wg_sim *sim, const char *name, wg_sim_resource *resource, wg_error *error);

/* Copy a whole resource from or to the device, as elements with no padding; x changes fastest. WG_BAD_INPUT
 * unless `size` is count x element_size. */
WG_API wg_status wg_sim_read(wg_sim *sim, const char *name, void *data, size_t size, wg_error *error);
WG_API wg_status wg_sim_write(wg_sim *sim, const char *name, const void *data, size_t size, wg_error *error);

#ifdef __cplusplus
}
#endif

#endif
