// A user's kernel, compiled, with the values of its uniforms. It holds nothing of a device.
#pragma once

#include "core/number.h"
#include "shader/reflect.h"

struct wg_kernel {
    user_shader shader; // with its specialisation constants set
    shader_interface interface;
    name_list settings;                    // as given: a name, then its value, and so on
    uint8_t *blocks[SHADER_MAX_RESOURCES]; // the bytes of each uniform or push constant block
    bool *is_set;                          // for each variable
};

// A failure leaves NULL.
wg_status kernel_load(const wg_kernel_desc *desc, wg_kernel **kernel, wg_error *error);

// A kernel of its own, with further settings on top of those that `base` has.
wg_status kernel_derive(const wg_kernel *base, const wg_setting *settings, size_t count,
                        const wg_notes *notes, wg_kernel **kernel, wg_error *error);

void kernel_destroy(wg_kernel *kernel);

static inline const char *kernel_entry(const wg_kernel *kernel) {
    return spirv_entry_name(kernel->shader.module.entry);
}

static inline bool kernel_is_uniform(const shader_variable *variable) {
    return variable->kind == WG_VARIABLE_UNIFORM || variable->kind == WG_VARIABLE_PUSH_CONSTANT ||
           variable->kind == WG_VARIABLE_SPECIALIZATION;
}

// By name or alias: exactly, or else ignoring case and underscores. They also find what only other entries
// use. The error lists what there is.
wg_status kernel_find_buffer(const wg_kernel *kernel, const char *name, size_t *index, wg_error *error);
wg_status kernel_find_uniform(const wg_kernel *kernel, const char *name, size_t *index, wg_error *error);

// A uniform that Wavegrid should fill: a scalar or vector of about this name that is used and not set. NULL
// if none.
const shader_variable *kernel_open_uniform(const wg_kernel *kernel, const char *name);

// Settings that Wavegrid makes itself. Start from {0}.
enum { MAX_OFFERS = 4 };
typedef struct offered_settings {
    size_t count;
    wg_setting items[MAX_OFFERS];
    char values[MAX_OFFERS][4 * NUMBER_TEXT_SIZE];
} offered_settings;

// Sets the open uniform of this name, if there is one. A vector gets `first` and `second` by turns.
void kernel_offer(offered_settings *offers, const wg_kernel *kernel, const char *name, double first,
                  double second);

// Reflects the kernel and applies its settings. Those from index `first_new` on are new, and may get a note.
wg_status kernel_apply_settings(wg_kernel *kernel, size_t first_new, const wg_notes *notes, wg_error *error);

// Names the uniforms that are used and stay zero.
void kernel_note_unset(const wg_kernel *kernel, const wg_notes *notes);
