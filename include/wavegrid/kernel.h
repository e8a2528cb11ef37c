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

struct wg_surface_kernel_desc {
    size_t struct_size;
    const char *path;
    const char *entry;  /* default: the only one */
    const char *buffer; /* default: the only buffer of 3-vectors */
    const wg_setting *settings;
    size_t setting_count;
    double time_limit; /* seconds */
};

#ifdef __cplusplus
}
#endif

#endif
