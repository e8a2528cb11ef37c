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
