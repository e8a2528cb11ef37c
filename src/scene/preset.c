#include "scene/preset.h"

#include <string.h>

// A saved scene always has these keys, so none may be sparse. Those that depend on what an object turns out
// to be are in model.c and surface/surface.c.
static const struct {
    const char *name, *value;
} plot_defaults[] = {
    {"style", "surface"}, {"aspect", "graph"}, {"axes", "on"}, {"background", "white"}, {"shadows", "off"},
};

static const char *plot_default(const option *option) {
    for (size_t k = 0; k < COUNT_OF(plot_defaults); k++)
        if (strcmp(plot_defaults[k].name, option->name) == 0)
            return plot_defaults[k].value;
    return NULL;
}

bool preset_changes(const option *option) {
    return plot_default(option) != NULL;
}

const char *preset_initial(const scene *scene, const option *option) {
    return scene_is_plot(scene) && preset_changes(option) ? plot_default(option) : option->initial;
}

const char *preset_distinct_color(size_t index) {
    static const char *const colors[] = {
        "steelblue", "darkorange", "seagreen",   "crimson",   "mediumpurple", "sienna",  "hotpink",
        "gray",      "olive",      "turquoise",  "navy",      "gold",         "darkred", "yellowgreen",
        "purple",    "skyblue",    "lightcoral", "darkgreen", "tan",          "darkcyan"};
    return colors[index % COUNT_OF(colors)];
}
