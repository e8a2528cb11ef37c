// What lies behind a wg_scene.
#pragma once

#include "api/model.h"

struct wg_scene {
    pool pool;
    scene scene;
    load_desc loading;
    model model;
    bool is_loaded; // the model is that of the scene as it stands
};

// A failure leaves it fit to release.
wg_status api_scene_init(wg_scene *scene, wg_error *error);
void api_scene_release(wg_scene *scene);

// Brings the model up to date.
wg_status api_scene_load(wg_scene *scene, wg_error *error);

wg_status api_scene_set_param(wg_scene *scene, param *params, size_t count, const wg_param *changed,
                              wg_error *error);
