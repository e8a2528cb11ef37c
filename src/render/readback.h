// Bringing the picture, or the depths in it, to the host. These wait for the device.
#pragma once

#include "render/renderer.h"

wg_status renderer_read_pixels(renderer *renderer, uint8_t *pixels, wg_error *error);

// Only a picture that is watched can be picked from.
wg_status renderer_pick(renderer *renderer, uint32_t x, uint32_t y, bool *found, vec3 *point,
                        wg_error *error);

// Whether no object shows in the finished picture. `pixels` is that picture, or NULL if it is watched.
wg_status renderer_is_blank(renderer *renderer, const uint8_t *pixels, bool *is_blank, wg_error *error);
