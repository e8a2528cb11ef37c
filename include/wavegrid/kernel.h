/* Running compute kernels of your own. Include wavegrid.h, whose rules hold here too. */
#include "wavegrid.h"

#ifndef WAVEGRID_KERNEL_H
#define WAVEGRID_KERNEL_H

#ifdef __cplusplus
extern "C" {
#endif

/* A uniform, push constant or specialisation constant, with its value as text: "2", "0.5,1,0". */
typedef struct wg_setting {
    const char *name;
    const char *value;
} wg_setting;

#define WG_MAX_KERNEL_BYTES 1048576U
#define WG_DEFAULT_TIME_LIMIT 10.0 /* seconds */
#define WG_DEFAULT_LOOP_LIMIT 1.0  /* seconds; half of what a desktop allows before it resets the GPU */

/* ---- Compiling ---- */

typedef struct wg_kernel wg_kernel;

typedef struct wg_kernel_desc {
    size_t struct_size;
    const char *path;   /* .comp or .glsl for GLSL, .compute or .hlsl for HLSL, or .spv */
    const char *source; /* GLSL or HLSL to take in place of the file's own text */
    const char *entry;  /* default: the only one */
    const wg_setting *settings;
    size_t setting_count;
    wg_notes notes;           /* the compiler's warnings; used during the call only */
    wg_notes files;           /* gets the path of each file just before it is read; likewise */
    const wg_setting *macros; /* each overrules the file's own #define of that name */
    size_t macro_count;
} wg_kernel_desc;

/* Compiles one entry of a file. It needs no device. WG_BAD_INPUT for a file that cannot be read or compiled,
 * an unknown entry or setting, or a resource or capability that is not supported; WG_SYSTEM_ERROR for HLSL
 * where shaderc was built without it. */
WG_API wg_status wg_kernel_create(const wg_kernel_desc *desc, wg_kernel **kernel, wg_error *error);
WG_API void wg_kernel_destroy(wg_kernel *kernel);

/* Calls `visit` with the name of each entry in the file. WG_BAD_INPUT if it cannot be read, or has none. */
WG_API wg_status wg_list_entries(const wg_kernel_desc *desc, void (*visit)(void *user, const char *entry),
                                 void *user, wg_error *error);

/* The names of the built-in filters, as static strings; NULL past the last. */
WG_API const char *wg_filter_name(size_t index);

/* A built-in filter's GLSL, as a static string; NULL for an unknown name. */
WG_API const char *wg_filter_source(const char *name);

/* ---- What a kernel takes ---- */

typedef struct wg_kernel_info {
    size_t struct_size;
    const char *entry; /* lasts as long as the kernel */
    uint32_t group_size[3];
    size_t variable_count;
} wg_kernel_info;

/* WG_BAD_INPUT if `struct_size` is not set. */
WG_API wg_status wg_kernel_describe(const wg_kernel *kernel, wg_kernel_info *info, wg_error *error);

/* A boolean is a WG_UINT32 that holds 0 or 1. */
typedef enum wg_scalar { WG_FLOAT32, WG_INT32, WG_UINT32, WG_FLOAT64, WG_INT64, WG_UINT64 } wg_scalar;

typedef enum wg_variable_kind {
    WG_VARIABLE_OTHER, /* a sampler, or something that only the file's other entries use */
    WG_VARIABLE_UNIFORM,
    WG_VARIABLE_PUSH_CONSTANT,
    WG_VARIABLE_SPECIALIZATION,
    WG_VARIABLE_BUFFER,
    WG_VARIABLE_IMAGE
} wg_variable_kind;

/* Its pointers last as long as the kernel. */
typedef struct wg_variable {
    size_t struct_size;
    const char *name;
    const char *type; /* of one element: "float3", or a struct's name */
    wg_variable_kind kind;
    bool used, written;       /* by this entry */
    size_t count;             /* of elements; 0 for a buffer whose length you choose */
    size_t component_count;   /* scalars in one element */
    const wg_scalar *scalars; /* the type of each, in the order of memory */
    size_t element_size;      /* their bytes, with no padding */
} wg_variable;

/* WG_BAD_INPUT if `index` is not below `variable_count`. */
WG_API wg_status wg_kernel_variable(const wg_kernel *kernel, size_t index, wg_variable *variable,
                                    wg_error *error);

/* The index of a buffer, by its own name or its block's. WG_BAD_INPUT, with a list of the buffers, if the
 * file declares no such thing. */
WG_API wg_status wg_kernel_find_buffer(const wg_kernel *kernel, const char *name, size_t *index,
                                       wg_error *error);

/* ---- Running ---- */

/* Elements with no padding, whatever their stride on the device: a float3 takes 12 bytes. The kernel starts
 * from `data`, and what it writes comes back there. */
typedef struct wg_buffer {
    const char *name;
    void *data;
    size_t size; /* in bytes */
} wg_buffer;

typedef struct wg_run_desc {
    size_t struct_size;
    /* Give at most one of these two; an axis left at 0 is 1. The default is a thread for each pixel of the
     * image, or else one group. */
    uint32_t threads[3]; /* rounded up to whole groups */
    uint32_t groups[3];

    const wg_setting *settings; /* for this run, on top of the kernel's own */
    size_t setting_count;
    const wg_buffer *buffers; /* one of fixed length may be left out, and then starts as zeros */
    size_t buffer_count;

    /* For a filter, which reads one image and writes another. Each holds width x height x 4 bytes: rows from
     * the top, and R, G, B, A. They may be the same memory. */
    uint32_t width, height;
    const uint8_t *source;
    uint8_t *destination;

    double time_limit; /* seconds; default WG_DEFAULT_TIME_LIMIT */
    bool timed;        /* run once more beforehand, without the counting below, to measure `gpu_ms` */
    wg_notes notes;    /* puts what went wrong into words; used during the call only */

    /* Seconds after which a thread that is still in a loop stops the kernel. Loops that count up to a bound
     * are exempt. The default is `time_limit` if that is given, else WG_DEFAULT_LOOP_LIMIT. */
    double loop_limit;
    uint32_t
        repeats; /* with `timed`: warm up, and give the median of this many runs, or of fewer slow ones */
    bool finds_races; /* run once more, and note the races on shared memory and buffers */
    wg_notes printed; /* gets each line of debugPrintfEXT or printf, 1,000 at most; default: `notes` */
} wg_run_desc;

typedef struct wg_run_result {
    size_t struct_size;
    uint32_t groups[3];
    double gpu_ms;
    uint64_t unwritten;    /* elements and pixels never written, of what the kernel writes to */
    uint64_t stray_writes; /* past the end of a buffer, array or image; they are dropped */
    uint64_t stray_reads;  /* past the end of a buffer or array; they give zero */
    bool loops_cut;        /* the driver ended a loop early, as lavapipe does */
    uint64_t races;        /* one for each variable and pair of lines, 8 at most */
    uint64_t timed_runs;
    double least_ms, most_ms; /* among them */
} wg_run_result;

/* Runs the kernel and waits for it. `desc` and `result` may be NULL. WG_BAD_INPUT for a missing or unknown
 * buffer, image or setting, and for what passes the device's limits. WG_TIMED_OUT when time runs out. Vulkan
 * cannot stop a kernel, so unless it was `loop_limit` that did, the context is good for nothing but
 * wg_context_destroy, and the device stays busy until the process ends. WG_SYSTEM_ERROR if the device fails.
 */
WG_API wg_status wg_kernel_run(wg_context *context, const wg_kernel *kernel, const wg_run_desc *desc,
                               wg_run_result *result, wg_error *error);

/* ---- A kernel as a surface ---- */

/* Uniforms named resolution, step and time, in any letter case and after any underscore, get N, 2 / N and the
 * time. Every buffer has N x N elements and starts each frame as zeros. A point never written is a hole.
 * Any call that runs it can give WG_TIMED_OUT. */
struct wg_surface_kernel_desc {
    size_t struct_size;
    const char *path;
    const char *entry;  /* default: the only one */
    const char *buffer; /* default: the only buffer of 3-vectors */
    const wg_setting *settings;
    size_t setting_count;
    double time_limit; /* seconds, for its first run, and for its loops in every run; defaults as in
                          wg_run_desc */
    wg_notes files;    /* as in wg_kernel_desc, and so are the macros */
    const wg_setting *macros;
    size_t macro_count;
};

#ifdef __cplusplus
}
#endif

#endif
