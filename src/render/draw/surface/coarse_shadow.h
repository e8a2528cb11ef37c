// When the shadow map may be made of flat patches, which must keep the picture within 1% RMS of the exact
// one.
#pragma once

#include "render/draw/drawable.h"

// How far a patch may be from the true surface, in texels.
float coarse_shadow_tolerance(const uniform_blocks *blocks);

// Patches of tiny cubes block the right share of the texels, but not the same ones. This gives how many taps
// each pixel needs to average that noise out, or 0 if the map must be exact.
uint32_t coarse_shadow_taps(const drawable *cubes, const canvas *canvas);
