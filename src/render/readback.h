// Bringing the picture, or the point under one pixel, to the host. Both wait for the device.
#pragma once

#include "render/renderer.h"

wg_status renderer_read_pixels(renderer *renderer, uint8_t *pixels, wg_error *error);

// Only a picture that is watched can be picked from.
wg_status renderer_pick(renderer *renderer, uint32_t x, uint32_t y, bool *found, vec3 *point,
                        wg_error *error);
