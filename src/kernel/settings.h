// From NAME=VALUE to the bytes of a kernel's uniform blocks, and to its specialisation constants.
#pragma once

#include "core/number.h"
#include "kernel/compiled.h"

// Settings that Wavegrid makes itself. Start from {0}.
enum { MAX_AUTOMATIC_SETTINGS = 4 };
typedef struct automatic_settings {
    size_t count;
    wg_setting items[MAX_AUTOMATIC_SETTINGS];
    char values[MAX_AUTOMATIC_SETTINGS][4 * NUMBER_TEXT_SIZE];
} automatic_settings;

// Sets the unset uniform of this name, if there is one. A vector gets `first` and `second` by turns.
void kernel_set_automatically(automatic_settings *settings, const wg_kernel *kernel, const char *name,
                              double first, double second);

// Reflects the kernel and applies its settings. Those from index `first_new` on are new, and may get a note.
wg_status kernel_apply_settings(wg_kernel *kernel, size_t first_new, const wg_notes *notes, wg_error *error);

// For a uniform that stays zero: notes it, and returns true, if the source seems to give it a value.
bool kernel_note_initialiser(const wg_kernel *kernel, const char *name, const wg_notes *notes);

// Names the uniforms that are used and stay zero.
void kernel_note_unset(const wg_kernel *kernel, const wg_notes *notes);
void note_zero_uniforms(const text *names, size_t count, const wg_notes *notes);

// These write one uniform into its block. Without a block, the first only checks the text. The other two take
// up to four numbers, and one that the type cannot hold leaves the last. Unity's float4 _Time gets (t/20, t,
// 2t, 3t).
wg_status uniform_parse(const shader_variable *variable, const char *value, uint8_t *block, wg_error *error);
void uniform_store(const shader_variable *variable, const double values[4], uint8_t *block);
void uniform_store_time(const shader_variable *variable, double time, uint8_t *block);
