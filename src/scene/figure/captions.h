// The title, and the labels of points.
#pragma once

#include "scene/figure/layout.h"

// Takes the title's band from the top of the room. A long title is wrapped between words.
void title_lay_out(layout *layout);

// Each goes beside its point, on the first side that has room.
void point_labels_lay_out(layout *layout);
