// A wg_surface is a scene of one object, whose look is given with each picture.
#pragma once

#include "api/scene.h"

struct wg_surface {
    wg_scene base;
    param *params; // there may be more than a scene holds
    char *color;   // of the last picture
};

// Gives the surface the look that the description asks for, and turns the rest into a shot's description.
wg_status surface_take_picture(wg_surface *surface, const wg_picture_desc *desc, shot_desc *shot,
                               wg_error *error);

// Bringing the model up to date changes nothing that a caller can see.
static inline wg_surface *surface_for_loading(const wg_surface *surface) {
    return (wg_surface *)surface;
}
