// The one table of a scene's options. Flags, scene files, help, the panel and wg_scene_set all read it.
#pragma once

#include "scene/scene.h"

extern const option scene_options[];
extern const size_t scene_option_count;

#define FOR_EACH_SCENE_OPTION(row)                                                                           \
    for (const option *(row) = scene_options; (row) < scene_options + scene_option_count; (row)++)

extern const char *const option_group_titles[GROUP_COUNT];

// Ignores letter case, hyphens and underscores. NULL if there is none.
const option *scene_option(const char *name);

// The place of an option in the lists of authors.
static inline size_t scene_option_index(const char *name) {
    return (size_t)(scene_option(name) - scene_options);
}

// The error for a name that scene_option does not know.
wg_status fail_unknown_option(const char *name, wg_error *error);

const char *method_name(wg_method method);
const char *source_name(wg_source source);
