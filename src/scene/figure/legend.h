// The column at the right: the objects' names and colours, and a bar for each colour map.
#pragma once

#include "scene/figure/layout.h"

// With the gap that parts it from the axes; 0 if there is no legend.
double legend_width(const layout *layout);

// Draws it between the room and the page's right edge.
void legend_lay_out(layout *layout);
