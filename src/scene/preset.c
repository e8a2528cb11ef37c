#include "scene/preset.h"

#include "scene/options/table.h"

#include <string.h>

// A view along an axis is a chart, whose scale must be the same at every depth.
static bool is_chart(const scene *scene) {
    return scene->camera.view.kind != VIEW_AUTO && scene->camera.view.kind != VIEW_BY_ANGLES;
}

// A distant eye distorts the box less. An eye that is given shows what it does in any other command.
static bool has_automatic_eye(const scene *scene) {
    return !scene->camera.eye.given;
}

typedef struct plot_default {
    const char *name, *value;
    bool (*applies)(const scene *scene); // NULL for always
} plot_default;

// Those that depend on what an object turns out to be are in model_build.c, shot.c, color/choose.c and
// surface/build.c.
static const plot_default plot_defaults[] = {
    {"style", "surface", NULL},
    {"aspect", "graph", NULL},
    {"axes", "on", NULL},
    {"background", "white", NULL},
    {"shadows", "off", NULL},
    {"fov", "24", has_automatic_eye},
    {"projection", "orthographic", is_chart},
};

static const plot_default *find_default(const option *option) {
    for (size_t k = 0; k < COUNT_OF(plot_defaults); k++)
        if (strcmp(plot_defaults[k].name, option->name) == 0)
            return &plot_defaults[k];
    return NULL;
}

bool preset_changes(const option *option) {
    return find_default(option) != NULL;
}

bool preset_depends_on(const option *option) {
    return strcmp(option->name, "defaults") == 0 || strcmp(option->name, "view") == 0 ||
           strcmp(option->name, "eye") == 0;
}

const char *preset_initial(const scene *scene, const option *option) {
    const plot_default *found = scene_is_plot(scene) ? find_default(option) : NULL;
    return found && (!found->applies || found->applies(scene)) ? found->value : option->initial;
}

bool preset_leaves_lighting_open(const scene *scene) {
    return scene_is_plot(scene) && scene->authors[scene_option_index("lighting")] == BY_DEFAULT;
}

const char *preset_distinct_color(size_t index) {
    static const char *const colors[] = {
        "steelblue", "darkorange", "seagreen",   "crimson",   "mediumpurple", "sienna",  "hotpink",
        "gray",      "olive",      "turquoise",  "navy",      "gold",         "darkred", "yellowgreen",
        "purple",    "skyblue",    "lightcoral", "darkgreen", "tan",          "darkcyan"};
    return colors[index % COUNT_OF(colors)];
}
