// Laying out a figure, and framing a shot so that the figure fits.
#pragma once

#include "scene/figure/figure.h"

// As shot_compose, but an automatic camera moves so that the title, the legend and all labels have room.
wg_status figure_compose_shot(const model *model, const shot_desc *desc, shot *shot, wg_error *error);

// No two labels overlap, and none crosses the picture's edge: one that finds no room is left out.
wg_status figure_lay_out(figure *figure, const model *model, const shot *shot, const text_ruler *ruler,
                         wg_error *error);
