// Keeping the objects in the picture while a slider moves them, with as little motion of the camera as will
// do.
#pragma once

#include "scene/box.h"
#include "scene/orbit_camera.h"

// How a box shows in a picture. Both figures are infinite if part of it is behind the eye.
typedef struct sighting {
    double reach;   // of its farthest corner from the picture's middle, where the edges are at 1
    double size;    // its width or height as a share of the picture's, whichever is more
    bool is_missed; // all of it lies beyond one edge
} sighting;

// `aspect` is the picture's width over its height.
sighting sight_box(const orbit_camera *camera, const box *box, double aspect);

// Whether the box reaches past `limit`, or has dwindled to a speck.
bool sighting_is_poor(sighting now, sighting earlier, double limit);

// Follows a box that has changed from `old`, which showed as `earlier`. The direction of view stays. A camera
// that was zoomed in on a part is left alone until it has nothing to look at.
void keep_in_view(orbit_camera *camera, const box *old, sighting earlier, const box *fresh, double aspect);
