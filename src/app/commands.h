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

// A note for each parameter that neither the surface nor the colour uses.
void app_note_unused_params(const settings *settings);

// The scene's first frame. It points into the scene.
wg_picture_desc app_picture_desc(const scene *scene);

// wg_check_picture, with the scene file's line in the message if its colour is at fault.
wg_status app_check_picture(const settings *settings, const wg_surface *surface, const wg_picture_desc *desc,
                            wg_error *error);

// Writes the scene to a file, whole or not at all.
wg_status app_save_scene(const scene *scene, const char *path, wg_error *error);

// The names that flags use for these values.
const char *app_method_name(wg_method method);
const char *app_source_name(wg_source source);
