// The commands, and what they share.
#pragma once

#include "api/model.h"
#include "app/settings.h"

// Each does its job, or fails with the message that main() prints. A check that ran and did not pass is
// WG_OK with `*passed` set to false.
typedef wg_status command_function(settings *settings, bool *passed, wg_error *error);

command_function command_view, command_render, command_export, command_export_page, command_validate,
    command_bench, command_kernel, command_filter, command_devices, command_list;

// Notes go to standard error, unless --quiet is given. Validation messages always do.
wg_notes app_notes(const settings *settings);

// For the lines of a kernel's printf: standard output, unless that carries data, and then standard error.
wg_notes app_printer(const settings *settings);

wg_context_desc app_context_desc(const settings *settings);
wg_status app_open_context(const settings *settings, wg_context **context, wg_error *error);

// Also measures the model: while the device opens, unless it has a kernel. Destroy the context even if this
// fails.
wg_status app_open_and_measure(const settings *settings, model *model, wg_context **context, wg_error *error);

load_desc app_load_desc(const settings *settings);

// Loads the scene's model, with a note for whatever in the scene has no effect, and refuses an output that is
// one of its files. It also prints the formulas if --explain is given. `desc` may be NULL for app_load_desc.
// Free the model, also after a failure.
wg_status app_open_model(const settings *settings, const load_desc *desc, model *model, wg_error *error);

// Loads it again after a change to the scene.
wg_status app_update_model(const settings *settings, model *model, wg_error *error);
