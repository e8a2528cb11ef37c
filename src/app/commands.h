// The commands, and what they share.
#pragma once

#include "app/settings.h"

// Each does its job, or fails with the message that main() prints. A check that ran and did not pass is
// WG_OK with `*passed` set to false.
typedef wg_status command_function(settings *settings, bool *passed, wg_error *error);

command_function command_view, command_render, command_export, command_validate, command_bench,
    command_kernel, command_filter, command_devices, command_list;

// Notes go to standard error, unless --quiet is given. Validation messages always do.
wg_notes app_notes(const settings *settings);

wg_context_desc app_context_desc(const settings *settings);
wg_status app_open_context(const settings *settings, wg_context **context, wg_error *error);

// The surface that the scene describes. It also prints the formula if --explain is given.
wg_status app_open_surface(const settings *settings, wg_surface **surface, wg_error *error);

// The scene's first frame. It points into the scene.
wg_picture_desc app_picture_desc(const scene *scene);

// The names that flags use for these values.
const char *app_method_name(wg_method method);
const char *app_source_name(wg_source source);
